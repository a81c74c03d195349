#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/algorithms/boundary_index.hpp"
#include "core/model/locator.hpp"
#include "ringshift/report.hpp"

namespace ringshift {

/// Counts keys per arc, over the union of all states' arc boundaries. The keys of one arc have the
/// same placement in every state, so a key costs one lookup regardless of the step count, and each
/// arc is placed once at the end.
class ArcCounter {
 public:
  /// `haveComparableArcs` must be true for every pair of `locators`.
  explicit ArcCounter(std::span<const Locator> locators);

  void addHashes(std::span<const std::uint64_t> hashes);
  /// Outputs a representative hash and the key count of the next non-empty arcs; empty at the end.
  void readBatch(std::vector<std::uint64_t>& hashes, std::vector<KeyCount>& keyCounts);
  /// The arc of each hash that the last call of either method added or output.
  [[nodiscard]] std::span<const std::uint32_t> getArcIndexes() const { return arcIndexes_; }
  [[nodiscard]] std::size_t getArcCount() const { return index_.getPositions().size(); }
  [[nodiscard]] double getReadFraction() const {
    return static_cast<double>(nextArcIndex_) / static_cast<double>(getArcCount());
  }

 private:
  Space space_;
  BoundaryIndex index_;
  std::vector<std::uint32_t> arcIndexes_;
  std::uint32_t nextArcIndex_ = 0;
};

}  // namespace ringshift
