// The per-key loops of `ArcCounter`, `LoadCounter` and `MoveCounter`. They are in a separate file
// so that only they are compiled for speed.

#include <algorithm>

#include "core/analysis/arc_counter.hpp"
#include "core/analysis/load_counter.hpp"
#include "core/analysis/move_counter.hpp"

namespace ringshift {

void ArcCounter::addHashes(std::span<const std::uint64_t> hashes) {
  arcIndexes_.resize(hashes.size());
  index_.find(hashes, arcIndexes_.data());
  index_.incrementValues(arcIndexes_);
}

void LoadCounter::addBatch(const PlacedBatch& batch, std::span<const KeyCount> keyCounts) {
  KeyCount* const primaryCounts = primaryCounts_.data() + 1;
  const ServerIndex* const primaries = batch.primaries;
  for (std::size_t index = 0; index < keyCounts.size(); ++index) {
    primaryCounts[primaries[index]] += keyCounts[index];
  }
  KeyCount* const secondaryCounts = secondaryCounts_.data() + 1;
  const std::uint8_t* const isDown = isDown_.data() + 1;
  for (std::size_t index = 0; batch.replicaCount > 1 && index < keyCounts.size(); ++index) {
    bool hasLiveReplica = false;
    for (std::size_t rank = 1; rank < batch.replicaCount; ++rank) {
      const ServerIndex replica = batch.replicas[(index * batch.replicaCount) + rank];
      secondaryCounts[replica] += keyCounts[index];
      hasLiveReplica = hasLiveReplica || (replica != kNoServer && isDown[replica] == 0);
    }
    failoverKeyCount_ += hasLiveReplica && isDown[primaries[index]] != 0 ? keyCounts[index] : 0;
  }
}

void MoveCounter::addBatch(const PlacedBatch& before, const PlacedBatch& after,
                           std::span<const KeyCount> keyCounts) {
  const ServerIndex* const from = before.primaries;
  const ServerIndex* const to = after.primaries;
  if (denseCounts_.empty()) {
    for (std::size_t index = 0; index < keyCounts.size(); ++index) {
      if (getIndexAfter(from[index]) != to[index]) {
        sparseCounts_[getCellIndex(from[index], to[index])] += keyCounts[index];
      }
    }
  } else {
    // Counting the unmoved keys too is faster than a branch that skips them.
    const auto columnCount = static_cast<ServerIndex>(columnCount_);
    KeyCount* const cells = denseCounts_.data();
    for (std::size_t index = 0; index < keyCounts.size(); ++index) {
      cells[((from[index] + 1) * columnCount) + to[index] + 1] += keyCounts[index];
    }
  }
  if (before.replicaCount > 1 || after.replicaCount > 1) {
    countReplicaChanges(before, after, keyCounts);
  }
}

void MoveCounter::countReplicaChanges(const PlacedBatch& before, const PlacedBatch& after,
                                      std::span<const KeyCount> keyCounts) {
  for (std::size_t index = 0; index < keyCounts.size(); ++index) {
    const std::span oldReplicas = before.getReplicas(index);
    for (const ServerIndex replica : after.getReplicas(index)) {
      const auto isSameServer = [&](ServerIndex server) {
        return machineIndexes_[server + 1] == replica;
      };
      newReplicaCount_ += replica != kNoServer && std::ranges::none_of(oldReplicas, isSameServer)
                              ? keyCounts[index]
                              : 0;
    }
    unsigned statuses = kAlreadyDown;
    for (const ServerIndex replica : oldReplicas) {
      statuses |= dataStatuses_[replica + 1];
    }
    lostKeyCount_ += statuses == kDataLost ? keyCounts[index] : 0;
  }
}

}  // namespace ringshift
