#include "core/analysis/arc_counter.hpp"

#include <algorithm>

namespace ringshift {

ArcCounter::ArcCounter(std::span<const Locator> locators)
    : space_(locators.front().getPlacement().getSpace().value_or(Space())) {
  std::vector<std::uint64_t> ends;
  for (const Locator& locator : locators) {
    const std::vector<std::uint64_t> stateEnds = locator.getPlacement().getArcs().ends;
    std::vector<std::uint64_t> mergedEnds(ends.size() + stateEnds.size());
    mergedEnds.erase(std::ranges::set_union(ends, stateEnds, mergedEnds.begin()).out,
                     mergedEnds.end());
    ends = std::move(mergedEnds);
  }
  index_ = BoundaryIndex(space_, std::move(ends));
}

void ArcCounter::readBatch(std::vector<std::uint64_t>& hashes, std::vector<KeyCount>& keyCounts) {
  hashes.clear();
  keyCounts.clear();
  arcIndexes_.clear();
  for (; nextArcIndex_ < getArcCount() && hashes.size() < kBatchKeyCount; ++nextArcIndex_) {
    if (const auto keyCount = static_cast<KeyCount>(index_.getValue(nextArcIndex_)); keyCount > 0) {
      hashes.push_back(space_.getHashAt(index_.getPositions()[nextArcIndex_]));
      keyCounts.push_back(keyCount);
      arcIndexes_.push_back(nextArcIndex_);
    }
  }
}

}  // namespace ringshift
