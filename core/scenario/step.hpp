#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/model/algorithm_descriptor.hpp"

namespace ringshift {

/// A step's operand.
struct ServerReference {
  /// -1 if no earlier server has this identity.
  ServerId serverId = -1;
  std::string_view identity = {};
  FieldPath origin = {};
  /// Set in `Step::update` only.
  const ServerUpdate* update = nullptr;
};

/// A `StepSpec` with its names resolved. The members apply in declaration order.
struct Step {
  /// The index of the resulting state.
  std::uint32_t number = 0;
  /// Null if the algorithm is unchanged.
  const AlgorithmDescriptor* descriptor = nullptr;
  Options options;
  /// Null if `keyExpression` and `keyType` are unchanged.
  const KeyEncoder* keyEncoder = nullptr;
  std::optional<std::vector<Server>> servers;
  std::vector<ServerReference> remove;
  std::vector<Server> add;
  std::vector<ServerReference> update;
  /// Weight overrides for one stage of a ramp. Only the traffic simulation sets them.
  std::vector<std::pair<ServerId, double>> weights;
  std::vector<ServerReference> fail;
  std::vector<ServerReference> recover;
  std::span<const std::pair<std::string, std::string>> set;
  std::span<const std::string> get;
  std::optional<double> at;
  double over = 0;
  FieldPath origin;

  /// False for a step that only has `set` and `get`. It shares the previous state.
  [[nodiscard]] bool changesCluster() const {
    return descriptor != nullptr || keyEncoder != nullptr || servers || !remove.empty() ||
           !add.empty() || !update.empty() || !fail.empty() || !recover.empty();
  }
};

struct AppliedStep {
  std::shared_ptr<const ClusterState> state;
  /// Per server of `state`: whether the previous state had it with the same settings.
  std::vector<bool> unchanged;
  bool algorithmChanged = false;
  /// The number of virtual nodes or table cells that building `state` allocates.
  double entryCount = 0;
};

/// Returns the next state, validated and prepared by its algorithm. For a scenario's first state,
/// `before` is empty.
Expected<AppliedStep> applyStep(const ClusterState& before, const Step& step, Notes& notes,
                                double maxCost = kMaxSafeInteger);

}  // namespace ringshift
