#include "core/analysis/item_selector.hpp"

#include <algorithm>

namespace ringshift {

void ItemSelector::selectItems(const DistinctCounter& counter, ItemSizes sizes) {
  using enum FingerprintSet::Outcome;
  const std::span outcomes = counter.getOutcomes();
  items_.resize(std::max(items_.size(), outcomes.size()));
  Item* const items = items_.data();
  // Writing every index avoids an unpredictable branch.
  Item* end = items;
  for (std::uint32_t index = 0; index < outcomes.size(); ++index) {
    end->keyIndex = index;
    end += outcomes[index] <= marked ? 1 : 0;
  }
  itemCount_ = static_cast<std::size_t>(end - items);

  const KeyCount interval = counter.getSamplingInterval();
  const double averageBytes = averageBytes_;
  for (Item& item : std::span(items, end)) {
    const bool isNew = outcomes[item.keyIndex] == inserted;
    const std::uint32_t size = sizes.empty() ? kUnknownItemSize : sizes[item.keyIndex];
    item.keyCount = isNew ? interval : 0;
    item.byteCount =
        interval * ((size == kUnknownItemSize ? averageBytes : size) - (isNew ? 0 : averageBytes));
  }
  hasSizes_ = hasSizes_ || std::ranges::any_of(
                               sizes, [](std::uint32_t size) { return size != kUnknownItemSize; });
}

void ItemSelector::addToArcs(std::span<const std::uint32_t> arcIndexes, std::size_t arcCount) {
  arcSums_.resize(arcCount);
  Item* const sums = arcSums_.data();
  for (const Item& item : getItems()) {
    Item& sum = sums[arcIndexes[item.keyIndex]];
    sum.keyCount += item.keyCount;
    sum.byteCount += item.byteCount;
  }
}

void ItemSelector::selectArcs(std::span<const std::uint32_t> arcIndexes) {
  items_.resize(std::max(items_.size(), arcIndexes.size()));
  itemCount_ = arcIndexes.size();
  for (std::uint32_t index = 0; index < arcIndexes.size(); ++index) {
    items_[index] = arcSums_[arcIndexes[index]];
    items_[index].keyIndex = index;
  }
}

}  // namespace ringshift
