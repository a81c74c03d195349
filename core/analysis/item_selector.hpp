#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/distinct_counter.hpp"

namespace ringshift {

/// What one entry of a batch adds to the distinct keys and to their bytes.
struct Item {
  std::uint32_t keyIndex = 0;
  KeyCount keyCount = 0;
  double byteCount = 0;
};

/// Selects the lines that introduce a key or give it its size, so that no item counts twice. A key
/// has its first known size; until then, such as after a 304 response, it has the average size.
class ItemSelector {
 public:
  explicit ItemSelector(std::optional<double> averageBytes)
      : averageBytes_(averageBytes.value_or(0)), hasSizes_(averageBytes.has_value()) {}

  /// `counter` must have just counted the lines that have these `sizes`.
  void selectItems(const DistinctCounter& counter, ItemSizes sizes);
  /// Sums the selected items by arc, where `arcIndexes` has one entry per line.
  void addToArcs(std::span<const std::uint32_t> arcIndexes, std::size_t arcCount);
  /// Selects the sums of these arcs instead.
  void selectArcs(std::span<const std::uint32_t> arcIndexes);
  [[nodiscard]] std::span<const Item> getItems() const { return {items_.data(), itemCount_}; }

  /// Whether there is an average size, or any line so far had a size.
  [[nodiscard]] bool hasSizes() const { return hasSizes_; }

 private:
  double averageBytes_;
  bool hasSizes_;
  std::vector<Item> items_;
  std::size_t itemCount_ = 0;
  std::vector<Item> arcSums_;
};

}  // namespace ringshift
