#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/keys/line_scan.hpp"
#include "core/keys/padded_string.hpp"

namespace ringshift {

/// The text between the values of a sample line. A line that repeats it has the same members in the
/// same order, so its values are found without parsing.
class JsonShape {
 public:
  struct Value {
    /// A string's content or a literal, within the sample line.
    std::string_view text;
    /// Receives the value by row, unless it is null.
    std::string_view* column = nullptr;
  };

  JsonShape() = default;
  /// `values` are all those in `head`, a line's first members. The rest of a line is not compared.
  JsonShape(std::string_view head, std::span<const Value> values) {
    for (const auto& [text, column] : values) {
      const std::string_view before = head.substr(0, getOffset(text, head));
      members_.push_back({PaddedString(before), column, before.ends_with('"'), text.size() > 12});
      head.remove_prefix(before.size() + text.size());
    }
    end_ += head;
  }

  /// Writes the values of a padded `line` to `row` of their columns, or returns false.
  [[gnu::always_inline]] bool match(std::string_view line, std::size_t row) const {
    std::size_t index = 0;
    for (const Member& member : members_) {
      if (!hasTextAt(line, index, member.before)) {
        return false;
      }
      const std::size_t start = index + member.before.size();
      index = !member.isString ? findByte(line, start, ',', '}', ' ', '"', '[', '{')
              : member.isLong  ? findByte<64>(line, start, '"')
                               : findByte(line, start, '"');
      if (index == line.size() || line[index - 1] == '\\' ||
          (!member.isString && line[index] != ',' && line[index] != '}')) {
        return false;
      }
      if (member.column != nullptr) {
        member.column[row] = clearIfMissing({&line[start], index - start}, member.isString);
      }
    }
    return !members_.empty() && hasTextAt(line, index, end_);
  }

  /// Empties `null`, and the dash that Envoy writes for a missing value.
  [[gnu::always_inline]] static std::string_view clearIfMissing(std::string_view value,
                                                                bool isString) {
    const bool isMissing = (value.size() == 1 && value.front() == '-') ||
                           (!isString && value.size() == 4 && hasShortPrefix(value, "null"));
    return {value.data(), isMissing ? 0 : value.size()};
  }

 private:
  struct Member {
    PaddedString before;
    std::string_view* column;
    bool isString;
    bool isLong;
  };

  std::vector<Member> members_;
  PaddedString end_;
};

}  // namespace ringshift
