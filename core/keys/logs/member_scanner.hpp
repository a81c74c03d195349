#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "core/keys/line_scan.hpp"
#include "core/keys/padded_string.hpp"

namespace ringshift {

/// Visits the members of one JSON object without building a tree. It checks only the syntax that it
/// needs to find them. Its methods are inlined so that the position stays in a register.
class MemberScanner {
 public:
  /// `line` must be padded.
  explicit MemberScanner(std::string_view line) : text_(line) {}

  /// Calls `visit(path, value)` until that returns false. A value views a literal or a string's
  /// content. An array's is its first element if that is a string, and otherwise is empty and
  /// outside the line. `prefix` is a buffer for the names of the enclosing objects, each followed
  /// by a dot.
  template <class Visitor>
  [[gnu::always_inline]] bool scanLine(PaddedString& prefix, const Visitor& visit) {
    if (!consumeByte('{')) {
      return false;
    }
    prefix.clear();
    std::array<std::size_t, kMaxDepth> outerLengths;
    std::size_t depth = 0;
    for (bool isFirst = true;;) {
      const bool hasName = isFirst ? consumeByte('"') : consumeByte(',');
      if (!hasName) {
        if (!consumeByte('}')) {
          return false;
        }
        if (depth == 0) {
          return true;
        }
        prefix.resize(outerLengths[--depth]);
        isFirst = false;
        continue;
      }
      const auto name = isFirst || consumeByte('"') ? consumeString() : std::nullopt;
      if (!name || !consumeByte(':')) {
        return false;
      }
      const std::size_t prefixLength = prefix.size();
      isFirst = depth < kMaxDepth && consumeByte('{');
      if (isFirst) {
        outerLengths[depth++] = prefixLength;
        prefix.appendPadded(*name);
        prefix += '.';
        continue;
      }
      const auto value = consumeValue();
      if (!value) {
        return false;
      }
      std::string_view path = *name;
      if (depth > 0) {
        prefix.appendPadded(path);
        path = prefix;
        prefix.resize(prefixLength);
      }
      if (!visit(path, *value)) {
        return true;
      }
    }
  }

  [[nodiscard]] std::string_view getScannedText() const { return text_.substr(0, index_); }

 private:
  static constexpr std::size_t kMaxDepth = 8;

  [[gnu::always_inline]] bool consumeByte(char byte) {
    for (; index_ < text_.size(); ++index_) {
      if (text_[index_] == byte) {
        ++index_;
        return true;
      }
      if (text_[index_] != ' ') {
        break;
      }
    }
    return false;
  }

  /// Precondition: the opening quote is consumed.
  [[gnu::always_inline]] std::optional<std::string_view> consumeString() {
    const std::size_t start = index_;
    for (;;) {
      const std::size_t end = findNearByte(text_, index_, '"');
      if (end == text_.size()) {
        return std::nullopt;
      }
      index_ = end + 1;
      if (!isEscaped(text_, end)) {
        return std::string_view(text_.data() + start, end - start);
      }
    }
  }

  /// Consumes the remainder of an array or an object.
  [[gnu::always_inline]] bool skipContainer() {
    for (int depth = 1; depth > 0;) {
      index_ = findByte(text_, index_, '"', '[', ']', '{', '}');
      if (index_ == text_.size()) {
        return false;
      }
      const char byte = text_[index_++];
      if (byte == '"' && !consumeString()) {
        return false;
      }
      depth += byte == '"' ? 0 : byte == '[' || byte == '{' ? 1 : -1;
    }
    return true;
  }

  [[gnu::always_inline]] std::optional<std::string_view> consumeValue() {
    if (consumeByte('"')) {
      return consumeString();
    }
    if (consumeByte('[') || consumeByte('{')) {
      const auto first = consumeByte('"') ? consumeString() : "";
      return skipContainer() ? first : std::nullopt;
    }
    const std::size_t start = index_;
    index_ = findByte(text_, start, ',', '}', ' ');
    return std::string_view(text_.data() + start, index_ - start);
  }

  std::string_view text_;
  std::size_t index_ = 0;
};

}  // namespace ringshift
