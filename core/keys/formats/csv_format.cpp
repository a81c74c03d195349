#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/limits.hpp"
#include "core/keys/formats/csv_row.hpp"
#include "core/keys/formats/formats.hpp"
#include "core/keys/formats/item_size.hpp"
#include "core/keys/formats/session_lines.hpp"
#include "core/keys/formats/text.hpp"

namespace ringshift {
namespace {

constexpr std::string_view kSeparators = ",;\t";
/// The maximum number of title lines above the header row.
constexpr std::size_t kMaxTitleLines = 20;
constexpr std::size_t kNoColumn = SIZE_MAX;

std::vector<std::string> splitRow(std::string_view row, char separator) {
  std::vector<std::string> cells;
  PaddedString buffer;
  while (!row.empty()) {
    const auto cell = consumeCsvCell<consumeUntil>(row, separator, buffer);
    if (!cell) {
      break;
    }
    cells.emplace_back(*cell);
  }
  return cells;
}

/// Returns the most frequent separator outside quotes, or a comma if `row` has none.
char detectSeparator(std::string_view row) {
  std::string unquotedText;
  while (!row.empty()) {
    unquotedText += consumeUntil(row, '"');
    consumeUntil(row, '"');
  }
  return std::ranges::max(kSeparators, {},
                          [&](char c) { return std::ranges::count(unquotedText, c); });
}

/// A title has text in its first cell only.
bool isTitleRow(std::string_view line) {
  const std::vector<std::string> cells = splitCsvLine(line);
  return cells.size() < 2 ||
         std::all_of(cells.begin() + 1, cells.end(), std::mem_fn(&std::string::empty));
}

[[gnu::always_inline]] inline bool isBlankRow(std::string_view row) {
  return std::ranges::all_of(row, [](char c) { return c == ',' || c == ';' || isWhitespace(c); });
}

constexpr std::array<std::string_view, 8> kTotalsLabels{"total", "totals", "grand total", "sum",
                                                        "合计",  "总计",   "gesamt",      "summe"};

/// False for most rows, whose first cell then needs no closer look.
[[gnu::always_inline]] inline bool mayStartWithTotalsLabel(std::string_view row) {
  static constexpr auto kIsInitial = [] {
    std::array<bool, 256> isInitial{};
    for (std::size_t value = 0; value < isInitial.size(); ++value) {
      const char byte = toLower(static_cast<char>(value));
      isInitial[value] = byte == '"' || isWhitespace(byte) ||
                         std::ranges::any_of(kTotalsLabels, [&](std::string_view label) {
                           return label.starts_with(byte);
                         });
    }
    return isInitial;
  }();
  return kIsInitial[static_cast<unsigned char>(
      row[row.starts_with('"') && row.size() > 1 ? 1 : 0])];
}

bool isTotalsLabel(std::string_view cell) {
  cell = trimWhitespace(cell);
  cell.remove_suffix(cell.ends_with(':') ? 1 : 0);
  return std::ranges::any_of(
      kTotalsLabels, [&](std::string_view label) { return equalsIgnoringCase(cell, label); });
}

/// Appends one column of a composite key, in the syntax that `KeyType` parses.
void appendComponent(std::string_view cell, PaddedString& key) {
  if (!containsByte(cell, ',', '"')) {
    key.appendPadded(cell);
    return;
  }
  key += '"';
  for (const char byte : cell) {
    key += byte == '"' ? R"("")" : std::string_view(&byte, 1);
  }
  key += '"';
}

class CsvFormat final : public LineFormat<CsvFormat> {
 public:
  CsvFormat(std::string_view field, bool hasHeader, std::size_t columnCount, bool hasTitles)
      : columnName_(field),
        columnIndex_(hasHeader ? std::nullopt : parseColumnIndex(field)),
        columnCount_(columnCount),
        hasTitles_(hasTitles) {
    configureRow(false);
  }

  [[gnu::always_inline]] Expected<void> parseLine(std::string_view line, KeyBuffer& keys) {
    if (separator_ == 0 || !pendingRow_.empty()) [[unlikely]] {
      return parseIrregularLine(line, keys);
    }
    return isBlankRow(line) ? Expected<void>() : parseRow(line, separator_, keys);
  }

  Expected<void> finish(KeyBuffer& /*keys*/) override {
    if (!columnIndex_) {
      return makeMissingColumnError();
    }
    // Whether a shard's last row is the table's totals depends on the next shard.
    const bool isComplete =
        pendingRow_.empty() && !missesLayout_ && (isLastShard_ || totalsKey_.empty());
    return isComplete ? Expected<void>() : makeError("key-quote"_code, "");
  }

  [[nodiscard]] bool isShardable() const override { return true; }

  void selectShard(Shard shard, KeyBatch headLines) override {
    isLastShard_ = shard.index + 1 == shard.count;
    if (shard.index == 0) {
      return;
    }
    KeyBuffer headKeys;
    for (const Key line : headLines) {
      if (separator_ != 0 || !parseLine(line, headKeys)) {
        break;
      }
    }
    missesLayout_ = separator_ == 0;
    totalsKey_.clear();
  }

 private:
  [[nodiscard]] std::unexpected<Error> makeMissingColumnError() const {
    return makeError("key-heading"_code, "keys.file.field",
                     MessageParams().set("field", columnName_));
  }

  void configureRow(bool hasLeadingSpaces) {
    // A second cell tells a row from a line of a terminal session.
    row_.configure(std::max<std::size_t>({2, columnIndex_.value_or(0) + columnCount_,
                                          sizeIndex_ == kNoColumn ? 0 : sizeIndex_ + 1}),
                   hasLeadingSpaces);
  }

  /// Takes a line up to the first row, or one that continues a quoted cell.
  [[gnu::noinline]] Expected<void> parseIrregularLine(std::string_view line, KeyBuffer& keys) {
    PaddedString joinedRow;
    if (!pendingRow_.empty()) {
      (pendingRow_ += '\n') += line;
      if (pendingRow_.size() > 4 * limits::keyBytes.maximum) {
        return makeError("key-quote"_code, "");
      }
      if (!line.contains('"')) {
        return {};
      }
      line = joinedRow = std::exchange(pendingRow_, {});
    } else if (isBlankRow(line) || isSessionLine(line) || line.starts_with("sep=")) {
      return {};
    } else if (!columnIndex_) {
      return parseHeaderRow(line);
    }
    return parseRow(line, separator_ != 0 ? separator_ : detectSeparator(line), keys);
  }

  Expected<void> parseHeaderRow(std::string_view line) {
    const std::vector<std::string> cells = splitCsvLine(line);
    auto found = std::ranges::find_if(cells, [&](std::string_view cell) {
      return equalsIgnoringCase(trimWhitespace(cell), trimWhitespace(columnName_));
    });
    if (const auto index = parseColumnIndex(columnName_)) {
      found = *index < cells.size() && !(hasTitles_ && isTitleRow(line)) ? cells.begin() + *index
                                                                         : cells.end();
    }
    if (found == cells.end()) {
      return ++titleLineCount_ > kMaxTitleLines ? makeMissingColumnError() : Expected<void>();
    }
    columnIndex_ = static_cast<std::size_t>(found - cells.begin());
    sizeIndex_ = readsItemSizes() ? findSizeColumn(cells) : kNoColumn;
    separator_ = detectSeparator(line);
    // A space after the header row's separator is expected in every row.
    configureRow(*columnIndex_ > 0 && found->starts_with(' '));
    return {};
  }

  [[nodiscard]] std::size_t findSizeColumn(const std::vector<std::string>& headings) const {
    const auto normalize = [](char c) { return c == ' ' || c == '-' ? '_' : toLower(c); };
    for (const std::string_view name : kItemSizeNames) {
      for (std::size_t index = 0; index < headings.size(); ++index) {
        if (index - *columnIndex_ >= columnCount_ &&
            std::ranges::equal(trimWhitespace(headings[index]), name, {}, normalize)) {
          return index;
        }
      }
    }
    return kNoColumn;
  }

  [[gnu::always_inline]] Expected<void> addItem(std::string_view key, std::uint32_t size,
                                                KeyBuffer& keys) {
    if (sizeIndex_ != kNoColumn) {
      setNextItemSize(keys, size);
    }
    return addKey(key, keys);
  }

  [[gnu::always_inline]] Expected<void> parseRow(std::string_view line, char separator,
                                                 KeyBuffer& keys) {
    const std::size_t cellCount = row_.split(line, separator);
    if (cellCount < 2 && separator_ != 0 && !containsByte(line, separator, '\n') &&
        isSessionLine(line)) {
      return {};
    }
    if (cellCount == 0) [[unlikely]] {
      pendingRow_ = PaddedString(line);
      return {};
    }
    separator_ = separator;
    if (const std::size_t endIndex = *columnIndex_ + columnCount_; cellCount < endIndex)
        [[unlikely]] {
      return makeError("key-column"_code, "", MessageParams().set("column", endIndex));
    }
    const std::uint32_t size = sizeIndex_ < cellCount
                                   ? parseItemSize(row_.getCell(sizeIndex_, buffer_))
                                   : kUnknownItemSize;
    const std::string_view key =
        columnCount_ == 1 ? row_.getCell(*columnIndex_, keyBuffer_) : joinKeyCells();
    if (!totalsKey_.empty()) [[unlikely]] {
      RINGSHIFT_RETURN_IF_ERROR(addItem(std::exchange(totalsKey_, {}), totalsSize_, keys));
    }
    if (mayStartWithTotalsLabel(line) && isTotalsRow()) {
      totalsKey_.appendPadded(key);
      totalsSize_ = size;
      return {};
    }
    return key.empty() ? Expected<void>() : addItem(key, size, keys);
  }

  [[gnu::noinline]] bool isTotalsRow() {
    return row_.hasTextAfterFirstCell() && isTotalsLabel(row_.getCell(0, buffer_));
  }

  [[gnu::noinline]] std::string_view joinKeyCells() {
    keyBuffer_.clear();
    for (std::size_t offset = 0; offset < columnCount_; ++offset) {
      if (offset > 0) {
        keyBuffer_ += ',';
      }
      appendComponent(row_.getCell(*columnIndex_ + offset, buffer_), keyBuffer_);
    }
    return keyBuffer_;
  }

  std::string columnName_;
  std::optional<std::size_t> columnIndex_;
  std::size_t columnCount_;
  std::size_t sizeIndex_ = kNoColumn;
  /// False for a table of one column, whose header row looks like a title.
  bool hasTitles_;
  /// Detected from the header row or the first complete row; 0 until then.
  char separator_ = 0;
  bool isLastShard_ = true;
  /// Whether this is a later shard, and the file's head did not give the column and the separator.
  bool missesLayout_ = false;
  std::size_t titleLineCount_ = 0;
  /// The buffered lines of a row with a line break inside a quoted cell.
  PaddedString pendingRow_;
  /// The key of a row that looks like a spreadsheet's totals. It is dropped if that row is the
  /// last.
  PaddedString totalsKey_;
  std::uint32_t totalsSize_ = kUnknownItemSize;
  CsvRow row_;
  PaddedString keyBuffer_;
  PaddedString buffer_;
};

}  // namespace

std::unique_ptr<KeyFormat> createCsvFormat(std::string_view field, bool hasHeader,
                                           std::size_t columnCount, const FileHead& head) {
  if (isDigits(field) && !parseColumnIndex(field)) {
    return nullptr;
  }
  return std::make_unique<CsvFormat>(field.empty() ? "1" : field, hasHeader, columnCount,
                                     findFirstCsvRow(head.getSample()) < head.getSample().size());
}

std::vector<std::string> splitCsvLine(std::string_view line) {
  return splitRow(line, detectSeparator(line));
}

std::size_t findFirstCsvRow(KeyBatch lines) {
  return static_cast<std::size_t>(std::ranges::find_if_not(lines, isTitleRow) - lines.begin());
}

}  // namespace ringshift
