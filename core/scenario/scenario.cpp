#include "core/scenario/scenario.hpp"

#include <algorithm>

#include "core/keys/key_schema.hpp"
#include "core/keys/pattern.hpp"
#include "core/scenario/cost.hpp"
#include "core/scenario/step_resolver.hpp"
#include "core/scenario/validation.hpp"

namespace ringshift {
namespace {

/// A state stores these even if its algorithm ignores them.
double countExplicitPositions(const ClusterState& state) {
  std::size_t count = 0;
  for (const auto& server : state.servers) {
    count += (server->tokens ? server->tokens->size() : 0) + server->pins.size() +
             (server->slots ? server->slots->size() : 0);
  }
  return static_cast<double>(count);
}

/// Sets the encoder of each step that changes it.
void assignKeyEncoders(Scenario& scenario, Step& initialStep) {
  const auto& encoders = scenario.keySchema->encoders;
  initialStep.keyEncoder = encoders[0].get();
  for (std::size_t index = 1; index < encoders.size(); ++index) {
    if (encoders[index] != encoders[index - 1]) {
      scenario.steps[index - 1].keyEncoder = encoders[index].get();
    }
  }
}

Expected<void> applySteps(Scenario& scenario, const Step& initialStep, std::uint32_t replicas,
                          double maxCost) {
  ClusterState emptyState;
  emptyState.replicas = replicas;
  double pointCount = 0;
  double serverCount = 0;
  double nameBytes = 0;
  double hashedBytes = 0;
  for (std::size_t index = 0; index <= scenario.steps.size(); ++index) {
    const Step& step = index == 0 ? initialStep : scenario.steps[index - 1];
    if (step.changesCluster()) {
      Expected<AppliedStep> applied =
          applyStep(index == 0 ? emptyState : *scenario.getState(index - 1), step, scenario.notes,
                    maxCost - scenario.blockingCost);
      RINGSHIFT_RETURN_IF_ERROR(applied);
      pointCount += std::max(applied->entryCount, countExplicitPositions(*applied->state));
      hashedBytes += estimateHashedBytes(*applied);
      scenario.appliedSteps.push_back(std::move(*applied));
    } else {
      const AppliedStep& previous = scenario.appliedSteps.back();
      scenario.appliedSteps.push_back(
          AppliedStep{previous.state, std::vector<bool>(previous.unchanged.size(), true), false,
                      previous.entryCount});
    }
    serverCount += scenario.getState(index)->size();
    nameBytes += countNameBytes(*scenario.getState(index));
    RINGSHIFT_RETURN_IF_ERROR(limits::pointsInAllStates.check(pointCount, step.origin));
    RINGSHIFT_RETURN_IF_ERROR(limits::serversInAllStates.check(serverCount, step.origin));
    RINGSHIFT_RETURN_IF_ERROR(limits::repeatedNameBytes.check(nameBytes, step.origin));
    RINGSHIFT_RETURN_IF_ERROR(limits::hashedLabelBytes.check(hashedBytes, step.origin));
    scenario.blockingCost += estimateBlockingCost(scenario.appliedSteps.back());
    if (scenario.blockingCost > maxCost) {
      return makeError("needs-thread"_code);
    }
  }
  return {};
}

}  // namespace

double countNameBytes(const ClusterState& state) {
  std::size_t bytes = 0;
  for (const auto& server : state.servers) {
    bytes += server->name.size() + (server->alias ? server->alias->size() : 0);
  }
  return static_cast<double>(bytes);
}

Expected<std::unique_ptr<const Scenario>> resolveScenario(ScenarioSpec&& spec,
                                                          const AlgorithmRegistry& registry,
                                                          double maxCost) {
  RINGSHIFT_RETURN_IF_ERROR(validateScenario(spec));
  auto scenario = std::make_unique<Scenario>();
  if (registry.resolveKeySchema != nullptr) {
    auto schema = registry.resolveKeySchema(spec, registry);
    RINGSHIFT_RETURN_IF_ERROR(schema);
    scenario->keySchema = std::move(*schema);
  } else if (needsKeySchema(spec)) {
    return makeError("needs-full"_code, "", MessageParams().set("value", "keyType"));
  }
  scenario->serverSpecs = std::move(spec.servers);
  scenario->stepSpecs = std::move(spec.steps);
  scenario->traffic = spec.traffic;
  scenario->quorum = spec.quorum;
  KeySpec& keys = scenario->keys = std::move(spec.keys);
  if (keys.kind == KeySpec::Kind::list) {
    keys.count = keys.list.size();
  } else if (keys.count > 1 && !Pattern::fromKeyPattern(keys.pattern).isVariable()) {
    scenario->notes.add("pattern-constant"_code);
  }

  StepResolver resolver(registry, scenario->identities);
  Step initialStep;
  RINGSHIFT_RETURN_IF_ERROR(resolver.resolveAlgorithm(spec.algorithm, initialStep));
  initialStep.servers = resolver.resolveServers(scenario->serverSpecs, FieldPath("servers"));
  scenario->steps.resize(scenario->stepSpecs.size());
  for (std::uint32_t index = 0; index < scenario->steps.size(); ++index) {
    RINGSHIFT_RETURN_IF_ERROR(
        resolver.resolveStep(scenario->stepSpecs[index], index, scenario->steps[index]));
  }
  if (scenario->keySchema) {
    assignKeyEncoders(*scenario, initialStep);
  }
  RINGSHIFT_RETURN_IF_ERROR(
      applySteps(*scenario, initialStep, static_cast<std::uint32_t>(spec.replicas), maxCost));
  return scenario;
}

}  // namespace ringshift
