#include "core/scenario/cost.hpp"

#include <algorithm>

namespace ringshift {
namespace {

constexpr double kCostPerServer = 120;
constexpr double kHashedBytesPerUnit = 32;

}  // namespace

double estimateHashedBytes(const AppliedStep& step) {
  const ClusterState& state = *step.state;
  if (state.descriptor->getHashedText == nullptr || step.entryCount == 0 || state.servers.empty()) {
    return 0;
  }
  const auto longest = std::ranges::max_element(state.servers, {}, [](const auto& server) {
    return server->tokens ? 0 : server->getIdentity().size();
  });
  const auto text = state.descriptor->getHashedText(
      state, static_cast<ServerIndex>(longest - state.servers.begin()));
  return text ? step.entryCount * static_cast<double>(text->size()) : 0;
}

double estimateBlockingCost(const AppliedStep& step) {
  return step.entryCount + (estimateHashedBytes(step) / kHashedBytesPerUnit) +
         (kCostPerServer * step.state->size());
}

}  // namespace ringshift
