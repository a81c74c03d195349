#include "core/analysis/simulate_distinct.hpp"
#include "core/api/task_cost.hpp"
#include "core/api/tasks.hpp"
#include "core/serialization/findings_json.hpp"
#include "core/serialization/migration_json.hpp"
#include "core/serialization/report_json.hpp"

namespace ringshift {
namespace {

Expected<TaskJob> startKeyFormat(const Scenario& scenario, JsonReader /*params*/) {
  return createKeyFileLayoutJob(scenario);
}

Expected<TaskJob> startKeyTexts(const Scenario& scenario, JsonReader params) {
  constexpr std::int64_t kDefaultKeyCount = 1000;
  const auto maxKeyCount = params["limit"].readInteger(0, kMaxKeyTextCount, kDefaultKeyCount);
  return createKeyTextsJob(*scenario.getState(readStepIndex(scenario, params["step"])),
                           static_cast<std::size_t>(maxKeyCount));
}

Expected<TaskJob> startKeyOwners(const Scenario& scenario, JsonReader params) {
  return createKeyOwnersJob(scenario.getState(readStepIndex(scenario, params["step"])));
}

Expected<TaskJob> startKeyPreview(const Scenario& scenario, JsonReader params) {
  KeyPreviewOptions options;
  options.maxKeyCount = params["count"].readInteger(0, kPreviewSampleSize,
                                                    static_cast<std::int64_t>(options.maxKeyCount));
  return createKeyPreviewJob(scenario.getState(readStepIndex(scenario, params["step"])), options);
}

Expected<TaskJob> startMovedKeys(const Scenario& scenario, JsonReader params) {
  const std::size_t step = readStepIndex(scenario, params["step"]);
  if (params["rows"].readBoolean()) {
    return createMovedKeyRowsJob(scenario, step);
  }
  return createMovedKeysJob(scenario, step);
}

Expected<TaskJob> startRanges(const Scenario& scenario, JsonReader params) {
  const Expected<MovedRangeList> list =
      listMovedRanges(scenario, readStepIndex(scenario, params["step"]));
  RINGSHIFT_RETURN_IF_ERROR(list);
  return TaskJob::fromResult(toJson(*list));
}

Expected<TaskJob> startFindings(const Scenario& scenario, JsonReader params) {
  FindingsOptions options{.step = readStepIndex(scenario, params["step"])};
  if (const JsonReader distinct = params["distinct"]; distinct.isPresent()) {
    options.countsDistinctKeys = distinct.readBoolean();
  }
  return createFindingsJob(scenario, options);
}

Expected<TaskJob> startSimulateDistinct(const Scenario& scenario, JsonReader params) {
  return createDistinctSimulateJob(scenario, readSimulateOptions(scenario, params));
}

Expected<TaskJob> startReview(const Scenario& scenario, JsonReader params) {
  const std::size_t step = readStepIndex(scenario, params["step"]);
  return createStepReviewJob(scenario, {.step = step, .countsDistinctKeys = true},
                             readSimulateOptions(scenario, params));
}

}  // namespace

constexpr Task kFindingsTask{.name = "findings", .start = startFindings, .replaysShards = true};
constexpr Task kKeyFormatTask{"keyFormat", startKeyFormat};
constexpr Task kKeyOwnersTask{"keyOwners", startKeyOwners};
constexpr Task kKeyPreviewTask{"keyPreview", startKeyPreview};
constexpr Task kKeyTextsTask{"keyTexts", startKeyTexts};
constexpr Task kMovedKeysTask{"movedKeys", startMovedKeys};
constexpr Task kRangesTask{"ranges", startRanges};
constexpr Task kReviewTask{.name = "review",
                           .start = startReview,
                           .estimateCost = estimateFlowCost,
                           .replaysShards = true};
constexpr Task kSimulateDistinctTask{.name = "simulateDistinct",
                                     .start = startSimulateDistinct,
                                     .estimateCost = estimateFlowCost,
                                     .replaysShards = true};

}  // namespace ringshift
