#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "core/model/cluster_state.hpp"
#include "core/scenario/job.hpp"

namespace ringshift {

inline constexpr std::size_t kMaxKeyTextCount = 1'000'000;

struct KeyTexts {
  /// Bytes that are not valid UTF-8 are written as `\xNN`. Empty for a request without a value.
  std::vector<std::string> texts;
};

/// Lists the first `maxKeyCount` keys as `state` receives them. `state` must outlive the job.
std::unique_ptr<ResultJob<KeyTexts>> createKeyTextsJob(const ClusterState& state,
                                                       std::size_t maxKeyCount);

}  // namespace ringshift
