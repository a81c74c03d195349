#include "core/keys/key_parts.hpp"

#include <algorithm>
#include <bit>

#include "core/keys/byte_scan.hpp"

namespace ringshift {
namespace {

/// Returns the index of the first of `targets` at or after `from`, or an index >= `key.size()`.
/// Most keys need one iteration, so the loop branch is predictable.
template <class... Byte>
[[gnu::always_inline]] inline std::size_t findFirst(Key key, std::size_t from, Byte... targets) {
  for (; from < key.size(); from += 64) {
    const std::uint64_t matches =
        (matchBytes<64>(key.data() + from, static_cast<char>(targets)) | ...);
    const std::size_t index = from + std::countr_zero(matches);
    if (key.size() - from <= 64 || matches != 0) {
      return index;
    }
  }
  return from;
}

Key truncateKey(Key key, std::size_t end) { return key.substr(0, end); }

/// Returns the index after the last Java line terminator in `text`, or 0.
std::size_t findLastLineStart(Key text) {
  for (; !text.empty(); text.remove_suffix(1)) {
    const bool isPrintableAscii = static_cast<std::int8_t>(text.back()) > '\r';
    if (!isPrintableAscii &&
        (text.ends_with('\n') || text.ends_with('\r') || text.ends_with("\u0085") ||
         text.ends_with("\u2028") || text.ends_with("\u2029"))) {
      break;
    }
  }
  return text.size();
}

Key removeOrigin(Key uri) {
  const std::size_t slash = findFirst(uri, 0, '/');
  if (slash == 0 || slash >= uri.size() || !uri.substr(slash - 1).starts_with("://")) {
    return uri;
  }
  return uri.substr(std::min(findFirst(uri, slash + 2, '/'), uri.size()));
}

/// Returns the index after the quoted string that starts at the index `quote`.
std::size_t skipQuotedString(Key key, std::size_t quote) {
  std::size_t next = findFirst(key, quote + 1, '"', '\\');
  while (next < key.size() && key[next] == '\\') {
    next = findFirst(key, next + 2, '"', '\\');
  }
  return next + 1;
}

bool isBlank(char byte) { return byte == ' ' || byte == '\t'; }

}  // namespace

Key extractHashTag(Key key, const ExtractorSettings& settings) {
  const std::size_t start = findFirst(key, 0, settings[0]) + 1;
  const std::size_t end = findFirst(key, start, settings[1]);
  return start < end && end < key.size() ? Key(key.data() + start, end - start) : key;
}

Key extractJedisKeyTag(Key key, const ExtractorSettings& /*settings*/) {
  for (std::size_t from = 0;;) {
    const std::size_t start = findFirst(key, from, '{') + 1;
    const std::size_t end = findFirst(key, start + 1, '}');
    if (end >= key.size()) {
      return key;
    }
    const Key tag(key.data() + start, end - start);
    const std::size_t lineStart = findLastLineStart(tag);
    if (lineStart == 0) {
      return tag;
    }
    from = start + lineStart;
  }
}

Key extractRoutingKey(Key key, const ExtractorSettings& /*settings*/) {
  if (key.starts_with('/')) {
    const std::size_t clusterEnd = findFirst(key, findFirst(key, 1, '/') + 1, '/');
    key.remove_prefix(clusterEnd < key.size() ? clusterEnd + 1 : 0);
  }
  const std::size_t firstBar = findFirst(key, 0, '|');
  return firstBar < key.size() ? truncateKey(key, key.find("|#|", firstBar)) : key;
}

Key extractUriPart(Key key, const ExtractorSettings& settings) {
  if (settings[kUriPathOnly] != 0) {
    key = removeOrigin(key);
  }
  if (settings[kUriLength] != 0) {
    key = truncateKey(key, settings[kUriLength]);
  }
  if (settings[kUriWhole] == 0) {
    key = truncateKey(key, findFirst(key, 0, '?'));
  }
  if (settings[kUriDepth] != 0) {
    std::size_t slash = findFirst(key, 0, '/');
    for (std::uint32_t depth = 0; depth < settings[kUriDepth] && slash < key.size(); ++depth) {
      slash = findFirst(key, slash + 1, '/');
    }
    key = truncateKey(key, slash);
  }
  return key;
}

Key extractParameterValue(Key key, const ExtractorSettings& /*settings*/) {
  return truncateKey(key, findFirst(key, 0, '&'));
}

Key extractHeaderValue(Key key, const ExtractorSettings& /*settings*/) {
  std::size_t end = findFirst(key, 0, ',', '"');
  while (end < key.size() && key[end] == '"') {
    end = findFirst(key, skipQuotedString(key, end), ',', '"');
  }
  key = truncateKey(key, end);
  while (!key.empty() && isBlank(key.front())) {
    key.remove_prefix(1);
  }
  while (!key.empty() && isBlank(key.back())) {
    key.remove_suffix(1);
  }
  return key;
}

Key extractHeaderDomain(Key key, const ExtractorSettings& settings) {
  key = extractHeaderValue(key, settings);
  const std::size_t end = key.rfind('.');
  if (end == Key::npos || end == 0) {
    return key;
  }
  // HAProxy keeps the byte before that dot, even if it is another dot.
  const std::size_t start = truncateKey(key, end - 1).rfind('.') + 1;
  return key.substr(start, end - start);
}

}  // namespace ringshift
