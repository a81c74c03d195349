#include "core/keys/logs/request_parts.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "core/keys/formats/text.hpp"
#include "core/keys/key_type.hpp"
#include "core/keys/line_scan.hpp"

namespace ringshift {
namespace {

bool isAddress(std::string_view text) {
  std::array<char, kMaxAddressBytes> bytes{};
  return encodeAddress(text, bytes.data()) != nullptr;
}

bool hasValidPercentEscapes(std::string_view path) {
  for (std::size_t index = findByte(path, 0, '%'); index < path.size();
       index = findByte(path, index + 1, '%')) {
    if (parseHexByte(path.substr(index + 1)).value_or(0) == 0) {
      return false;
    }
  }
  return true;
}

/// Whether `path` has no escape, no repeated slash and no segment that starts with a dot.
bool isNormalPath(std::string_view path) {
  const auto matchIrregular = [](const char* bytes) {
    return matchBytes<32>(bytes, '%') |
           (matchBytes<32>(bytes, '/') & matchBytes<32>(bytes + 1, '/', '.'));
  };
  return findMatch<32>(path, 0, matchIrregular) == path.size();
}

/// Merges slashes and resolves `.` and `..` in place. Returns false for `..` above the root.
bool resolveSegments(PaddedString& buffer) {
  const std::string_view path = buffer;
  std::size_t size = 1;
  for (std::string_view remainder = path.substr(1); !remainder.empty();) {
    const std::size_t remainingLength = remainder.size();
    const std::string_view segment = consumeField(remainder, '/');
    if (segment == "..") {
      if (size == 1) {
        return false;
      }
      size = path.rfind('/', size - 2) + 1;
    } else if (!segment.empty() && segment != ".") {
      const std::size_t length = std::min(segment.size() + 1, remainingLength);
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): includes the slash after it.
      std::char_traits<char>::move(buffer.data() + size, segment.data(), length);
      size += length;
    }
  }
  buffer.resize(size);
  return true;
}

}  // namespace

bool isEmptyRequest(std::string_view request) {
  return request.empty() || (request.front() == '-' && (request.size() == 1 || request[1] == ' '));
}

OptionalText parseRequestTarget(std::string_view request) {
  const std::size_t methodLength = findMatch<16>(request, 0, [](const char* address) {
    const auto bytes = loadWord<ByteVector>(address);
    return packMatches(((bytes < splatByte('A')) | (bytes > splatByte('Z'))) &
                       ~((bytes == splatByte('-')) | (bytes == splatByte('_'))));
  });
  if (methodLength < request.size() && request[methodLength] != ' ') {
    return std::nullopt;
  }
  request.remove_prefix(std::min(methodLength + 1, request.size()));
  // All but HTTP/0.9 and HTTP/2 end in a version of the same length.
  constexpr std::string_view kVersionPrefix = " HTTP/";
  constexpr std::size_t kVersionLength = kVersionPrefix.size() + 3;
  const std::size_t usualEnd = request.size() - std::min(request.size(), kVersionLength);
  const bool isUsual = hasShortPrefix(request.substr(usualEnd), kVersionPrefix);
  return trimWhitespace(request.substr(0, isUsual ? usualEnd : request.rfind(kVersionPrefix)));
}

OptionalText parseClientAddress(std::string_view text) {
  if (consumePrefix(text, "[")) {
    text = consumeUntil(text, ']');
  } else if (isAddress(text)) {
    return text;
  } else {
    text = text.substr(0, text.rfind(':'));
  }
  return isAddress(text) ? OptionalText(text) : std::nullopt;
}

std::string_view getOrigin(std::string_view target) {
  if (target.starts_with('/')) [[likely]] {
    return target.substr(0, 0);
  }
  const std::size_t slash = findByte(target, 0, '/', '?');
  const bool isAbsolute = slash > 0 && target.substr(slash - 1).starts_with("://");
  return target.substr(0, isAbsolute ? findByte(target, slash + 2, '/', '?') : 0);
}

std::string_view getRequestUri(std::string_view target) {
  target.remove_prefix(getOrigin(target).size());
  return target.empty() ? getPaddedByte<'/'>() : target;
}

OptionalText getQuery(std::string_view target) {
  target = target.substr(findByte<64>(target, 0, '?', '#'));
  return consumePrefix(target, "?") ? OptionalText(consumeField(target, '#')) : std::nullopt;
}

OptionalText normalizeUri(std::string_view requestUri, PaddedString& buffer) {
  const std::string_view path = requestUri.substr(0, findByte<64>(requestUri, 0, '?', '#'));
  if (!path.starts_with('/')) {
    return path.empty() ? OptionalText(getPaddedByte<'/'>()) : std::nullopt;
  }
  if (isNormalPath(path)) {
    return path;
  }
  if (!hasValidPercentEscapes(path)) {
    return std::nullopt;
  }
  decodePercentEscapes(path, buffer);
  return resolveSegments(buffer) ? OptionalText(buffer) : std::nullopt;
}

std::string_view normalizeHost(std::string_view host, PaddedString& buffer) {
  host = host.substr(0, findByte(host, host.starts_with('[') ? findByte(host, 0, ']') : 0, ':'));
  host.remove_suffix(host.ends_with('.') ? 1 : 0);
  buffer.clear();
  std::ranges::transform(host, buffer.extend(host.size()), toLower);
  return buffer;
}

OptionalText getHaproxyPath(std::string_view target) {
  target.remove_prefix(getOrigin(target).size());
  return target.starts_with('/') ? OptionalText(consumeField(target, '?')) : std::nullopt;
}

OptionalText findNginxArgument(std::string_view query, std::string_view name) {
  while (!query.empty()) {
    const std::string_view argument = consumeField(query, '&');
    if (argument.size() > name.size() && argument[name.size()] == '=' &&
        equalsIgnoringCase(argument.substr(0, name.size()), name)) {
      return argument.substr(name.size() + 1);
    }
  }
  return std::nullopt;
}

OptionalText findUrlParameter(std::string_view target, std::string_view name,
                              bool hasExtraSeparators) {
  for (std::size_t start = findByte(target, 0, '?') + 1; start < target.size();) {
    const std::size_t end =
        hasExtraSeparators ? findByte(target, start, '&', ';', '?') : findByte(target, start, '&');
    std::string_view parameter = target.substr(start, end - start);
    if (consumePrefix(parameter, name) && consumePrefix(parameter, "=")) {
      return parameter;
    }
    start = end + 1;
  }
  return std::nullopt;
}

std::int32_t parseHaproxyInteger(std::string_view text) {
  const bool isNegative = consumePrefix(text, "-");
  std::uint32_t value = 0;
  // Only a byte above '9' ends the number, and `char` is signed on x86.
  for (const char byte : text) {
    const int digit = static_cast<std::int8_t>(byte) - '0';
    if (digit > 9) {
      break;
    }
    value = (value * 10) + static_cast<std::uint32_t>(digit);
  }
  return static_cast<std::int32_t>(isNegative ? -value : value);
}

OptionalText findCookie(std::string_view header, std::string_view name) {
  while (!header.empty()) {
    std::string_view cookie = consumeField(header, ';');
    if (cookie.contains('=') &&
        equalsIgnoringCase(trimWhitespace(consumeField(cookie, '=')), name)) {
      return cookie.substr(std::min(cookie.find_first_not_of(' '), cookie.size()));
    }
  }
  return std::nullopt;
}

std::string_view getLastHeaderValue(std::string_view header) {
  std::size_t start = 0;
  bool isQuoted = false;
  for (std::size_t index = 0; index < header.size(); ++index) {
    if (header[index] == '"') {
      isQuoted = !isQuoted;
    } else if (isQuoted && header[index] == '\\') {
      ++index;
    } else if (!isQuoted && header[index] == ',') {
      start = index + 1;
    }
  }
  return trimWhitespace(header.substr(start));
}

}  // namespace ringshift
