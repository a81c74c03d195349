#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/analysis/counter_input.hpp"
#include "core/analysis/item_selector.hpp"
#include "core/analysis/sized_report.hpp"

namespace ringshift {

/// Sums the distinct keys and their sizes in one state, and those that moved there.
class ItemCounter {
 public:
  /// `before` is null for a state without a move. Both must outlive the counter.
  ItemCounter(const ClusterState* before, const ClusterState& after);

  /// Each item's `keyIndex` refers to both batches. `before` is unused without a move.
  void addItems(std::span<const Item> items, const PlacedBatch& before, const PlacedBatch& after);

  [[nodiscard]] std::uint64_t getMovedKeyCount() const { return movedKeyCount_; }
  [[nodiscard]] std::vector<ServerBytes> getServerBytes() const;
  /// `flows` are those that the move's report lists.
  [[nodiscard]] MoveBytes getMoveBytes(std::span<const Flow> flows) const;

 private:
  void countMoves(std::span<const Item> items, const PlacedBatch& before, const PlacedBatch& after);

  const ClusterState* before_;
  const ClusterState* after_;
  // These three are indexed by server index + 1, so that `kNoServer` needs no branch.
  std::vector<ServerBytes> servers_;
  /// Maps the servers of `before_` to those of `after_`.
  std::vector<ServerIndex> indexesAfter_ = {kNoServer};
  std::vector<std::uint8_t> isReplaced_ = {0};
  /// By `getFlowKey`.
  std::unordered_map<std::uint32_t, double> flowBytes_;
  double copiedBytes_ = 0;
  std::uint64_t movedKeyCount_ = 0;
};

}  // namespace ringshift
