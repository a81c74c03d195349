#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/keys/formats/csv_cell.hpp"

namespace ringshift {

/// Gives access to the first cells of a padded CSV row by index.
class CsvRow {
 public:
  /// Later cells are not located. With `hasLeadingSpaces`, one space is removed from each cell.
  void configure(std::size_t maxCellCount, bool hasLeadingSpaces) {
    cellStarts_.assign(maxCellCount + 1, 0);
    hasLeadingSpaces_ = hasLeadingSpaces;
  }

  /// Returns the number of cells, up to the maximum, or 0 if a quote is left open.
  [[gnu::always_inline]] std::size_t split(std::string_view row, char separator) {
    row_ = row;
    separator_ = separator;
    const std::size_t cellCount = splitByMasks(row, separator);
    return cellCount > 0 ? cellCount : splitCellByCell();
  }

  /// The result views the row or `buffer`.
  [[gnu::always_inline]] std::string_view getCell(std::size_t index, PaddedString& buffer) const {
    std::string_view cell(row_.data() + cellStarts_[index],
                          row_.data() + cellStarts_[index + 1] - 1);
    if (hasLeadingSpaces_) {
      consumePrefix(cell, " ");
    }
    return cell.starts_with('"')
               ? consumeCsvCell<consumeField>(cell, separator_, buffer).value_or(cell)
               : cell;
  }

  [[nodiscard]] bool hasTextAfterFirstCell() const { return cellStarts_[1] < row_.size(); }

 private:
  /// Sets each bit to the parity of the bits up to it.
  static std::uint64_t computePrefixParity(std::uint64_t bits) {
    for (unsigned shift = 1; shift < 64; shift *= 2) {
      bits ^= bits << shift;
    }
    return bits;
  }

  /// Returns 0 unless every quoted section starts its cell and is closed.
  [[gnu::always_inline]] std::size_t splitByMasks(std::string_view row, char separator) {
    std::uint32_t* const firstStart = cellStarts_.data() + 1;
    const std::uint32_t* const endStart = cellStarts_.data() + cellStarts_.size();
    std::uint32_t* nextStart = firstStart;
    // These two carry the last bit of a block into the next.
    std::uint64_t isQuoted = 0;
    std::uint64_t mayOpenQuote = 1;
    for (std::uint32_t offset = 0; offset < row.size(); offset += 64) {
      const std::uint64_t rowBits =
          UINT64_MAX >> (64 - std::min<std::size_t>(row.size() - offset, 64));
      const std::uint64_t quotes = matchBytes<64>(row.data() + offset, '"') & rowBits;
      std::uint64_t separators = matchBytes<64>(row.data() + offset, separator) & rowBits;
      if ((quotes | isQuoted) != 0) {
        const std::uint64_t quoted = computePrefixParity(quotes ^ isQuoted);
        separators &= ~quoted;
        if ((quotes & quoted & ~(((separators | quotes) << 1U) | mayOpenQuote)) != 0) {
          return 0;
        }
        isQuoted = quoted >> 63U;
      }
      mayOpenQuote = (separators | quotes) >> 63U;
      for (; nextStart != endStart && separators != 0; separators &= separators - 1) {
        *nextStart++ = offset + std::countr_zero(separators) + 1;
      }
    }
    if (nextStart != endStart) {
      *nextStart++ = static_cast<std::uint32_t>(row.size() + 1);
    }
    return isQuoted != 0 ? 0 : static_cast<std::size_t>(nextStart - firstStart);
  }

  [[gnu::noinline]] std::size_t splitCellByCell() {
    std::size_t cellCount = 0;
    const auto addCell = [&](std::size_t nextStart) {
      if (cellCount + 1 < cellStarts_.size()) {
        cellStarts_[++cellCount] = static_cast<std::uint32_t>(nextStart);
      }
    };
    for (std::string_view remainder = row_; !remainder.empty();) {
      if (hasLeadingSpaces_) {
        consumePrefix(remainder, " ");
      }
      if (!consumeCsvCell<consumeField>(remainder, separator_, buffer_)) {
        return 0;
      }
      if (!remainder.empty() || row_.ends_with(separator_)) {
        addCell(row_.size() - remainder.size());
      }
    }
    addCell(row_.size() + 1);
    return cellCount;
  }

  std::string_view row_;
  /// A cell ends one byte before the next starts.
  std::vector<std::uint32_t> cellStarts_;
  PaddedString buffer_;
  char separator_ = 0;
  bool hasLeadingSpaces_ = false;
};

}  // namespace ringshift
