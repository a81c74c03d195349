#include "core/scenario/step.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/scenario/server_list_editor.hpp"

namespace ringshift {
namespace {

/// Explicit positions are only valid for one algorithm and hash space.
void clearPositions(ClusterState& state) {
  constexpr unsigned kPositionFields = kTokens | kPins | kSlots;
  for (ServerIndex index = 0; index < state.size(); ++index) {
    if ((getAssignedFields(state[index]) & kPositionFields) != 0) {
      copyServerFields({}, kPositionFields, state.editServer(index));
    }
  }
}

bool isServerUnchanged(const Server& before, const Server& after) {
  // A failover does not affect placement, and absent `slots` are left to the algorithm.
  const unsigned ignoredFields =
      kResourceFields | kPromotedFrom | (after.slots ? 0U : unsigned{kSlots});
  return before.joinedAtStep == after.joinedAtStep &&
         areServerFieldsEqual(before, after, ~ignoredFields);
}

std::vector<bool> findUnchangedServers(const ClusterState& before, const ClusterState& after) {
  std::vector<bool> unchanged;
  for (const ServerIndex previousIndex : after.mapIndexesTo(before)) {
    const Server& server = *after.servers[unchanged.size()];
    unchanged.push_back(
        previousIndex != kNoServer &&
        (&before[previousIndex] == &server || isServerUnchanged(before[previousIndex], server)));
  }
  return unchanged;
}

void addIgnoredFieldNotes(const ClusterState& state, Notes& notes) {
  const AlgorithmDescriptor& descriptor = *state.descriptor;
  unsigned fields = 0;
  for (const auto& server : state.servers) {
    fields |= getAssignedFields(*server);
  }
  std::vector<std::string_view> ignoredFields = getFieldNames(fields & ~descriptor.fields);
  if (state.replicas > 1 && !descriptor.supportsReplicas) {
    ignoredFields.emplace_back("replicas");
  }
  for (const std::string_view field : ignoredFields) {
    notes.add("field-ignored"_code,
              MessageParams().set("rule", descriptor.type).set("field", field));
  }
}

/// The first state has no step, so its errors name the scenario's own `member`.
FieldPath getErrorPath(const Step& step, std::string_view member) {
  return step.number == 0 ? step.origin[member] : step.origin;
}

Expected<void> checkReplicaCount(const ClusterState& state, const Step& step, Notes& notes) {
  if (state.replicas == 1 || !state.descriptor->supportsReplicas) {
    return {};
  }
  if (const std::size_t liveCount = state.getLiveServers().size(); liveCount < state.replicas) {
    notes.add("too-few-for-replicas"_code,
              MessageParams().set("replicas", state.replicas).set("servers", liveCount));
  }
  return limits::copies.check(std::min<std::size_t>(state.replicas, state.servers.size()),
                              getErrorPath(step, "replicas"));
}

}  // namespace

Expected<AppliedStep> applyStep(const ClusterState& before, const Step& step, Notes& notes,
                                double maxCost) {
  auto state = std::make_shared<ClusterState>(before);
  AppliedStep applied;
  if (step.descriptor != nullptr) {
    applied.algorithmChanged =
        step.descriptor != before.descriptor || step.options != before.options;
    state->descriptor = step.descriptor;
    state->options = step.options;
    if (step.descriptor != before.descriptor || state->getSpaceSize() != before.getSpaceSize()) {
      clearPositions(*state);
    }
  }
  if (step.keyEncoder != nullptr) {
    applied.algorithmChanged = true;
    state->keyEncoder = step.keyEncoder;
  }
  const AlgorithmDescriptor& descriptor = *state->descriptor;
  const bool isSameAlgorithm = &descriptor == before.descriptor;
  if (!isSameAlgorithm) {
    state->algorithmState = nullptr;
  }
  RINGSHIFT_RETURN_IF_ERROR(editServerList(*state, step));
  applied.unchanged = findUnchangedServers(before, *state);
  addIgnoredFieldNotes(*state, notes);
  RINGSHIFT_RETURN_IF_ERROR(checkReplicaCount(*state, step, notes));
  if (descriptor.prepare != nullptr) {
    const Transition transition{isSameAlgorithm ? &before : nullptr, step.servers.has_value(),
                                maxCost};
    RINGSHIFT_RETURN_IF_ERROR(descriptor.prepare(*state, transition, notes));
  }
  applied.entryCount = descriptor.countEntries != nullptr ? descriptor.countEntries(*state) : 0;
  RINGSHIFT_RETURN_IF_ERROR(
      limits::points.check(applied.entryCount, getErrorPath(step, "servers")));
  applied.state = std::move(state);
  return applied;
}

}  // namespace ringshift
