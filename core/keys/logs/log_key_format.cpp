#include "core/keys/logs/log_key_format.hpp"

#include "core/keys/formats/text.hpp"

namespace ringshift {

using Defect = RequestVariables::Defect;

namespace {

bool mayBeComment(std::string_view line) {
  return line.empty() || line.front() <= '#' || line.front() == '=';
}

}  // namespace

LogKeyFormat::LogKeyFormat(std::string_view formatName, std::unique_ptr<LogLayout> layout)
    : formatName_(formatName), layout_(std::move(layout)), variables_(*layout_) {}

Expected<void> LogKeyFormat::addExpression(const VariableTemplate& expression) {
  Expression compiled{.prefix = PaddedString(expression.prefix),
                      .isSingleVariable = expression.isSingleVariable(),
                      .hasLiterals = !expression.prefix.empty()};
  for (const auto& [name, suffix] : expression.variables) {
    VariableReader reader = variables_.compileVariable(name);
    if (!reader) {
      return makeError("key-variable"_code, "keys", MessageParams().set("variable", "$" + name));
    }
    const Term& term = compiled.terms.emplace_back(std::move(reader), getVariableType(name),
                                                   PaddedString(suffix), isMandatoryVariable(name));
    compiled.hasLiterals = compiled.hasLiterals || !suffix.empty();
    compiled.hasBinaryTerms =
        compiled.hasBinaryTerms || (!term.type.isText() && !compiled.isSingleVariable);
  }
  expressions_.push_back(std::move(compiled));
  requestCheck_ = variables_.compileRequestCheck();
  hasExpression_ = true;
  return {};
}

void LogKeyFormat::addField(VariableReader reader) {
  expressions_.emplace_back().terms.push_back({std::move(reader)});
}

void LogKeyFormat::enableItemSizes() {
  // The size of one response to a client says nothing about the data that its server keeps.
  if (!variables_.identifiesClients()) {
    sizeReader_ = SizeReader::create(*layout_);
  }
}

KeyValue LogKeyFormat::Expression::joinTerms(std::size_t row) {
  bool hasValue = hasLiterals;
  for (PaddedString* const buffer : {&text, &bytes}) {
    buffer->clear();
    buffer->appendPadded(prefix);
  }
  for (const Term& term : terms) {
    const OptionalText& value = term.values[row];
    if (!value && term.isMandatory) {
      return {};
    }
    hasValue = hasValue || value;
    const std::string_view valueText = value.value_or("");
    text.appendPadded(valueText);
    text.appendPadded(term.suffix);
    if (hasBinaryTerms) {
      char* const start = bytes.extend(term.type.getMaxByteCount(valueText.size()));
      const char* const end = term.type.encode(valueText, start);
      bytes.truncate(end != nullptr ? end : start);
      bytes.appendPadded(term.suffix);
    }
  }
  return hasValue ? KeyValue{text, hasBinaryTerms ? OptionalText(bytes) : std::nullopt}
                  : KeyValue();
}

void LogKeyFormat::beginBlock(KeyBatch lines) {
  nextRow_ = 0;
  layout_->parseBlock(lines);
  variables_.beginBlock(lines.size());
  if (requestCheck_) {
    requestCheck_(lines.size());
  }
  for (Expression& expression : expressions_) {
    for (Term& term : expression.terms) {
      term.reader(std::span(term.values).first(lines.size()));
    }
  }
}

Expected<void> LogKeyFormat::parseLines(KeyBatch& lines, KeyBuffer& keys) {
  const bool isPlain = expressions_.size() == 1 && expressions_.front().isSingleVariable;
  const OptionalText* const values =
      isPlain ? expressions_.front().terms.front().values.data() : nullptr;
  const Key* line = lines.data();
  const Key* const endLine = line + lines.size();
  Expected<void> status;
  std::size_t row = nextRow_;
  for (; line != endLine; ++line, ++row) {
    // The usual line: a request whose key is a part of it.
    if (isPlain && values[row] && values[row]->size() - 1 < limits::keyBytes.maximum &&
        variables_.getDefect(row) == Defect::none && !mayBeComment(*line)) [[likely]] {
      if (sizeReader_) {
        setNextItemSize(keys, sizeReader_->readSize(row));
      }
      if (keys.tryAddView(*values[row])) [[likely]] {
        continue;
      }
    }
    if (status = parseLine(*line, row, keys); !status) {
      ++line;
      ++row;
      break;
    }
  }
  nextRow_ = row;
  lines = {line, endLine};
  return status;
}

[[gnu::noinline]] Expected<void> LogKeyFormat::parseLine(std::string_view line, std::size_t row,
                                                         KeyBuffer& keys) {
  // `tail` puts "==> name <==" between files.
  if (trimWhitespace(line).empty() || line.starts_with('#') || hasShortPrefix(line, "==> ")) {
    return {};
  }
  if (const Defect defect = variables_.getDefect(row); defect != Defect::none) {
    return reportDefect(defect);
  }
  if (sizeReader_) {
    setNextItemSize(keys, sizeReader_->readSize(row));
  }
  if (hasExpression_ && (expressions_.size() > 1 || expressions_.front().hasBinaryTerms)) {
    return addRecord(row, keys);
  }
  const OptionalText text = expressions_.front().evaluate(row).text;
  if (!hasExpression_ && text.value_or("").empty()) {
    return {};
  }
  return text ? addKey(*text, keys) : addRecord(row, keys);
}

Expected<void> LogKeyFormat::addRecord(std::size_t row, KeyBuffer& keys) {
  record_.clear();
  record_ += kRecordPrefix;
  for (Expression& expression : expressions_) {
    appendKeyValue(expression.evaluate(row), record_);
  }
  return addKey(record_, keys);
}

Expected<void> LogKeyFormat::reportDefect(Defect defect) const {
  if (defect == Defect::idleConnection) {
    return {};
  }
  return defect == Defect::noRequest ? makeError("key-no-request"_code)
                                     : makeMalformedLineError(formatName_);
}

void LogKeyFormat::addNotes(Notes& notes) const {
  if (variables_.usesForwardedAddress()) {
    notes.add("key-forwarded-address"_code);
  }
}

}  // namespace ringshift
