#pragma once

#include "core/keys/logs/log_layout.hpp"

namespace ringshift {

/// Removes `<134>Jan  7 19:53:03 lb1 haproxy[9543]: `, any part of it, or an RFC 5424 header.
std::string_view removeSyslogHeader(std::string_view line);

/// Matches lines against a template. A variable ends at the literal text that follows it.
class TemplateLayout final : public LogLayout {
 public:
  TemplateLayout(const VariableTemplate& lineTemplate, Traits traits, bool hasSyslogHeader);

  [[nodiscard]] std::optional<std::size_t> findVariable(std::string_view name) const override;
  void selectField(std::size_t index, bool isRequired) override;
  /// Matches one field of all lines at a time: the searches in different lines are independent, so
  /// the processor overlaps them.
  void parseBlock(KeyBatch lines) override;

  /// Whether all of the template matches `line`, with plausible values in the standard variables.
  [[nodiscard]] bool matchesLine(std::string_view line) const;

 private:
  struct Segment {
    /// In lower case. Empty if the variable's bounds are unknown.
    std::string name;
    PaddedString suffix;
    /// The number of spaces in every value.
    int spaceCount = 0;
    /// An address that is followed by `:port`.
    bool endsAtLastColon = false;
    /// The union of the last block's lengths, which selects the search width for the next.
    std::size_t lengthBits = 0;
  };

  /// Returns the text from the first field on; null if `line` lacks the template's prefix.
  [[nodiscard]] std::string_view removePrefixes(std::string_view line) const;
  /// Removes a field and its suffix from `remainder`. Both become null if the suffix is missing.
  std::string_view consumeSegment(std::string_view& remainder, const Segment& segment) const;
  /// The same for all rows, if the suffix has 1 to 16 bytes and nothing else delimits the field.
  template <std::size_t kBlockBytes>
  void consumeColumn(Segment& segment, std::span<std::string_view> remainders,
                     std::string_view* values) const;

  PaddedString prefix_;
  std::vector<Segment> segments_;
  /// By row, the text after the fields matched so far. Null after a mismatch.
  std::array<std::string_view, kBlockLineCount> remainders_;
  std::array<std::string_view, kBlockLineCount> unusedField_;
  std::size_t selectedCount_ = 0;
  std::size_t requiredCount_ = 0;
  bool hasSyslogHeader_;
  bool hasBackslashEscapes_;
};

}  // namespace ringshift
