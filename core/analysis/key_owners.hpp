#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/cluster_state.hpp"
#include "core/scenario/job.hpp"

namespace ringshift {

struct KeyOwners {
  /// The keys' texts, each followed by a line feed. A byte is written as the code point of its
  /// value. Tabs and line breaks are written as `\xNN`.
  std::string lines;
  /// One per key, or none if the placement depends on all keys.
  std::vector<ServerIndex> owners;
};

/// Streams every key with its owner in `state`, and returns the key file's notes.
std::unique_ptr<StreamingJob<Notes, KeyOwners>> createKeyOwnersJob(
    std::shared_ptr<const ClusterState> state);

}  // namespace ringshift
