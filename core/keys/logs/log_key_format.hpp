#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/keys/key_format.hpp"
#include "core/keys/key_record.hpp"
#include "core/keys/logs/request_variables.hpp"
#include "core/keys/logs/size_reader.hpp"

namespace ringshift {

/// Yields one key per request, which holds a value for each expression that was added.
class LogKeyFormat final : public KeyFormat {
 public:
  LogKeyFormat(std::string_view formatName, std::unique_ptr<LogLayout> layout);

  [[nodiscard]] RequestVariables& getVariables() { return variables_; }
  /// Fails with the name of the first variable that the log cannot supply.
  Expected<void> addExpression(const VariableTemplate& expression);
  /// Adds a field in place of an expression. If it is the only one, a line without it is ignored.
  void addField(VariableReader reader);

  void enableItemSizes() override;
  void beginBlock(KeyBatch lines) override;
  Expected<void> parseLines(KeyBatch& lines, KeyBuffer& keys) override;
  [[nodiscard]] bool isShardable() const override { return layout_->isStateless(); }
  void addNotes(Notes& notes) const override;

 private:
  struct Term {
    VariableReader reader;
    KeyType type = {};
    PaddedString suffix = {};
    bool isMandatory = false;
    /// By row of the current block.
    std::array<OptionalText, kBlockLineCount> values = {};
  };

  struct Expression {
    PaddedString prefix = {};
    std::vector<Term> terms = {};
    bool isSingleVariable = true;
    bool hasLiterals = false;
    bool hasBinaryTerms = false;
    /// The buffers of the latest value.
    PaddedString text = {};
    PaddedString bytes = {};

    /// The key type converts a single binary variable.
    KeyValue evaluate(std::size_t row) {
      return isSingleVariable ? KeyValue{terms.front().values[row]} : joinTerms(row);
    }
    KeyValue joinTerms(std::size_t row);
  };

  Expected<void> parseLine(std::string_view line, std::size_t row, KeyBuffer& keys);
  Expected<void> addRecord(std::size_t row, KeyBuffer& keys);
  Expected<void> reportDefect(RequestVariables::Defect defect) const;

  std::string formatName_;
  std::unique_ptr<LogLayout> layout_;
  RequestVariables variables_;
  std::vector<Expression> expressions_;
  RequestCheck requestCheck_;
  std::optional<SizeReader> sizeReader_;
  PaddedString record_;
  std::size_t nextRow_ = 0;
  bool hasExpression_ = false;
};

}  // namespace ringshift
