#include "core/keys/logs/template_layout.hpp"

#include <algorithm>

#include "core/keys/formats/text.hpp"
#include "core/keys/line_scan.hpp"
#include "core/keys/logs/request_parts.hpp"

namespace ringshift {
namespace {

bool isPlausible(std::string_view name, std::string_view value) {
  if (value == "-") {
    return true;
  }
  if (name == "remote_addr") {
    return parseClientAddress(value).has_value();
  }
  if (name == "request") {
    return value.contains(" HTTP/") || isEmptyRequest(value);
  }
  if (name == "request_uri" || name == "uri" || name == "haproxy_uri") {
    return value.empty() || value.starts_with('/') || value.starts_with("http") || value == "*";
  }
  return name != "status" || isDigits(value);
}

}  // namespace

std::string_view removeSyslogHeader(std::string_view line) {
  if (line.starts_with('<')) {
    consumeField(line, '>');
    if (line.starts_with("1 ")) {
      for (int wordIndex = 0; wordIndex < 7; ++wordIndex) {
        consumeField(line, ' ');
      }
      return line;
    }
  }
  // The header ends with the first word that ends in one colon, unless a bracket or a quote starts
  // a word up to there.
  const auto isOpening = [](char c) { return c == '[' || c == '"' || c == '{'; };
  if (line.empty() || isOpening(line.front())) {
    return line;
  }
  const auto matchCandidates = [](const char* bytes) {
    return (matchBytes<32>(bytes, ':') & matchBytes<32>(bytes + 1, ' ')) |
           (matchBytes<32>(bytes, ' ') & matchBytes<32>(bytes + 1, '[', '"', '{'));
  };
  for (std::size_t index = 0;; ++index) {
    index = std::min(findMatch<32>(line, index, matchCandidates), line.size() - 1);
    const bool isColon = line[index] == ':';
    if (isColon && (index == 0 || line[index - 1] != ':')) {
      return line.substr(std::min(index + 2, line.size()));
    }
    if (!isColon || index + 1 == line.size()) {
      return line;
    }
  }
}

TemplateLayout::TemplateLayout(const VariableTemplate& lineTemplate, Traits traits,
                               bool hasSyslogHeader)
    : prefix_(lineTemplate.prefix),
      hasSyslogHeader_(hasSyslogHeader),
      hasBackslashEscapes_(traits.escape == LogEscape::backslash ||
                           traits.escape == LogEscape::json) {
  traits_ = traits;
  for (auto [name, suffix] : lineTemplate.variables) {
    std::ranges::transform(name, name.begin(), toLower);
    if (!segments_.empty() && segments_.back().suffix.empty()) {
      // Adjacent variables cannot be told apart, except for a path and its query.
      Segment& previous = segments_.back();
      const bool isTarget = previous.name == "haproxy_path" && name == "haproxy_query";
      previous = {isTarget ? "request_uri" : "", PaddedString(suffix)};
      continue;
    }
    const int spaceCount = name == "request" ? 2 : name == "time_local" ? 1 : 0;
    segments_.push_back({name, PaddedString(suffix), suffix.starts_with(' ') ? spaceCount : 0,
                         name == "remote_addr" && suffix.starts_with(':')});
  }
  fields_.resize(segments_.size());
}

std::optional<std::size_t> TemplateLayout::findVariable(std::string_view name) const {
  const auto found = std::ranges::find(segments_, name, &Segment::name);
  return found == segments_.end() || name == "_" ? std::nullopt
                                                 : std::optional(found - segments_.begin());
}

void TemplateLayout::selectField(std::size_t index, bool isRequired) {
  allocateField(index);
  selectedCount_ = std::max(selectedCount_, index + 1);
  requiredCount_ = std::max(requiredCount_, isRequired ? index + 1 : 0);
}

[[gnu::noinline]] std::string_view TemplateLayout::consumeSegment(std::string_view& remainder,
                                                                  const Segment& segment) const {
  const std::string_view text = remainder;
  const std::string_view suffix = segment.suffix;
  if (suffix.empty()) {
    remainder.remove_prefix(text.size());
    return text;
  }
  std::size_t end = 0;
  for (int skipped = 0; skipped < segment.spaceCount; ++skipped) {
    end = findNearByte(text, end, ' ') + 1;
  }
  if (segment.endsAtLastColon) {
    const std::size_t colon = text.substr(0, findNearByte(text, end, ' ', '"')).rfind(':');
    end = colon == std::string_view::npos ? end : std::max(end, colon);
  }
  for (; (end = findNearByte(text, end, suffix.front())) < text.size(); ++end) {
    if ((suffix.size() == 1 || hasTextAt(text, end, suffix)) &&
        !(hasBackslashEscapes_ && isEscaped(text, end))) {
      remainder.remove_prefix(end + suffix.size());
      return {text.begin(), text.begin() + end};
    }
  }
  return remainder = {};
}

[[gnu::always_inline]] inline std::string_view TemplateLayout::removePrefixes(
    std::string_view line) const {
  line = hasSyslogHeader_ ? removeSyslogHeader(line) : line;
  return hasTextAt(line, 0, prefix_) ? line.substr(prefix_.size()) : std::string_view();
}

template <std::size_t kBlockBytes>
[[gnu::noinline]] void TemplateLayout::consumeColumn(Segment& segment,
                                                     std::span<std::string_view> remainders,
                                                     std::string_view* values) const {
  const std::string_view suffix = segment.suffix;
  const ByteVector firstByte = splatByte(suffix.front());
  const auto suffixBytes = loadWord<ByteVector>(suffix.data());
  const std::uint32_t suffixBits = (1U << suffix.size()) - 1;
  std::size_t lengthBits = 0;
  for (std::string_view& remainder : remainders) {
    const char* const start = remainder.data();
    const std::size_t size = remainder.size();
    const std::size_t end = findMatch<kBlockBytes>({start, size}, 0, [&](const char* bytes) {
      return matchSplats<kBlockBytes>(bytes, firstByte);
    });
    lengthBits |= end;
    // Most often the first candidate is the suffix.
    if (const std::size_t next = end + suffix.size();
        next <= size &&
        (suffixBits & ~packMatches(loadWord<ByteVector>(start + end) == suffixBytes)) == 0 &&
        start[end - (end > 0 ? 1 : 0)] != '\\') [[likely]] {
      *values++ = {start, end};
      remainder = {start + next, size - next};
    } else {
      *values++ = consumeSegment(remainder, segment);
    }
  }
  segment.lengthBits = lengthBits;
}

void TemplateLayout::parseBlock(KeyBatch lines) {
  const std::span remainders = std::span(remainders_).first(lines.size());
  if (hasSyslogHeader_ || !prefix_.empty()) {
    std::ranges::transform(lines, remainders.begin(),
                           [this](Key line) { return removePrefixes(line); });
  } else {
    std::ranges::copy(lines, remainders.begin());
  }
  isValid_.fill(true);
  for (std::size_t index = 0; index < selectedCount_; ++index) {
    std::string_view* const values =
        isSelected(index) ? fields_[index].data() : unusedField_.data();
    Segment& segment = segments_[index];
    if (segment.suffix.empty() || segment.suffix.size() > sizeof(ByteVector) ||
        segment.spaceCount > 0 || segment.endsAtLastColon) {
      for (std::size_t row = 0; row < remainders.size(); ++row) {
        values[row] = consumeSegment(remainders[row], segment);
      }
    } else if (segment.lengthBits < 16) {
      consumeColumn<16>(segment, remainders, values);
    } else if (segment.lengthBits < 32) {
      consumeColumn<32>(segment, remainders, values);
    } else {
      consumeColumn<64>(segment, remainders, values);
    }
    for (std::size_t row = 0; index + 1 == requiredCount_ && row < remainders.size(); ++row) {
      isValid_[row] = values[row].data() != nullptr;
    }
  }
}

bool TemplateLayout::matchesLine(std::string_view line) const {
  std::string_view remainder = removePrefixes(line);
  return !segments_.empty() && std::ranges::all_of(segments_, [&](const Segment& segment) {
    const std::string_view value = consumeSegment(remainder, segment);
    return value.data() != nullptr && isPlausible(segment.name, value);
  });
}

}  // namespace ringshift
