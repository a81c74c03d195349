#include "core/api/task_runner.hpp"

#include <algorithm>

#include "core/serialization/scenario_reader.hpp"

namespace ringshift {
namespace {

/// Each shard builds the placements anew. Above this cost, that takes as long as its parsing.
constexpr double kMaxReplayCost = 200'000;
constexpr double kJsonBytesPerUnit = 4;

}  // namespace

TaskRunner::TaskRunner(std::unique_ptr<const Scenario> scenario,
                       std::unique_ptr<JsonDocument> params, TaskJob job, JobRunnerOptions options)
    : JobRunner(job.getJob(), *scenario, options),
      scenario_(std::move(scenario)),
      params_(std::move(params)),
      taskJob_(std::move(job)) {}

Expected<std::unique_ptr<const Scenario>> loadScenario(std::string_view json,
                                                       const AlgorithmRegistry& registry,
                                                       double maxCost) {
  maxCost -= static_cast<double>(json.size()) / kJsonBytesPerUnit;
  if (maxCost < 0) {
    return makeError("needs-thread"_code);
  }
  Expected<ScenarioSpec> spec = parseScenario(json);
  RINGSHIFT_RETURN_IF_ERROR(spec);
  return resolveScenario(std::move(*spec), registry, maxCost);
}

Expected<std::unique_ptr<TaskRunner>> TaskRunner::create(const Registry& registry,
                                                         std::string_view taskName,
                                                         std::string_view scenarioJson,
                                                         std::string_view paramsJson,
                                                         bool hasFile) {
  const auto task = std::ranges::find(registry.tasks, taskName, &Task::name);
  if (task == registry.tasks.end()) {
    return makeError(registry.complete ? "unknown-task"_code : "needs-full"_code, "",
                     MessageParams().set("value", taskName));
  }
  auto params = std::make_unique<JsonDocument>(paramsJson);
  const double maxCost =
      params->getRoot()["maxCost"].readNumber(0, kMaxSafeInteger, kMaxSafeInteger);
  auto scenario = loadScenario(scenarioJson, registry, maxCost);
  if (!scenario && !registry.complete && scenario.error().code == "unknown-choice"_code) {
    scenario.error().code = "needs-full"_code;
  }
  RINGSHIFT_RETURN_IF_ERROR(scenario);
  if (task->estimateCost != nullptr &&
      (*scenario)->blockingCost + task->estimateCost(**scenario, params->getRoot()) > maxCost) {
    return makeError("needs-thread"_code);
  }

  const JobRunnerOptions options{
      .openKeyFile = hasFile ? registry.openKeyFile : nullptr,
      .keyLimit = static_cast<std::uint64_t>(
          params->getRoot()["keyLimit"].readInteger(0, kMaxSafeInteger, kMaxSafeInteger)),
      .replaysShards =
          hasFile && task->replaysShards && (*scenario)->blockingCost <= kMaxReplayCost};
  auto job = task->start(**scenario, params->getRoot());
  RINGSHIFT_RETURN_IF_ERROR(params->getStatus());
  RINGSHIFT_RETURN_IF_ERROR(job);
  if (hasFile && options.openKeyFile == nullptr &&
      job->getJob().getInput() != Job::Input::nothing) {
    return makeError("needs-full"_code, "keys.file", MessageParams().set("value", "keys.file"));
  }
  auto runner = std::make_unique<TaskRunner>(std::move(*scenario), std::move(params),
                                             std::move(*job), options);
  RINGSHIFT_RETURN_IF_ERROR(runner->start());
  return runner;
}

Expected<Json> runTask(const Registry& registry, std::string_view taskName,
                       std::string_view scenarioJson, std::string_view paramsJson,
                       std::optional<std::string_view> file) {
  const auto runner =
      TaskRunner::create(registry, taskName, scenarioJson, paramsJson, file.has_value());
  RINGSHIFT_RETURN_IF_ERROR(runner);
  RINGSHIFT_RETURN_IF_ERROR((*runner)->runUntilReady(file.value_or("")));
  return (*runner)->finish();
}

}  // namespace ringshift
