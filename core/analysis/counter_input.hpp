#pragma once

#include <cstddef>
#include <span>

#include "core/model/server.hpp"
#include "ringshift/report.hpp"

namespace ringshift {

/// The servers that one state assigns to a batch of keys.
struct PlacedBatch {
  const ServerIndex* primaries = nullptr;
  /// `replicaCount` entries per key, the primary first.
  const ServerIndex* replicas = nullptr;
  std::size_t replicaCount = 1;

  [[nodiscard]] std::span<const ServerIndex> getReplicas(std::size_t keyIndex) const {
    return {replicas + (keyIndex * replicaCount), replicaCount};
  }
};

/// Removes and returns the first value of a shard's serialized counters.
inline KeyCount popFront(std::span<const KeyCount>& partialResult) {
  const KeyCount front = partialResult.front();
  partialResult = partialResult.subspan(1);
  return front;
}

}  // namespace ringshift
