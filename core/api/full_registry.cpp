#include "core/algorithms/descriptors.hpp"
#include "core/api/registry.hpp"
#include "core/api/tasks.hpp"
#include "core/scenario/key_schema_resolver.hpp"
#include "core/systems/systems.hpp"

namespace ringshift {

Registry createFullRegistry() {
  Registry registry;
  registry.complete = true;
  for (const auto descriptors : {getTextbookDescriptors(), getSystemDescriptors()}) {
    registry.algorithms.insert(registry.algorithms.end(), descriptors.begin(), descriptors.end());
  }
  // One per line, to keep diffs small.
  // clang-format off
  registry.tasks = {
      kAnalyzeFailuresTask,
      kCatalogueTask,
      kFewestPointsTask,
      kFindingsTask,
      kIdentifyAlgorithmTask,
      kKeyFormatTask,
      kKeyPreviewTask,
      kKeyTextsTask,
      kKeyOwnersTask,
      kLookupsTask,
      kMovedKeysTask,
      kOutlineTask,
      kPlaceTokensTask,
      kPlanRolloutTask,
      kRangesTask,
      kReplayTask,
      kReviewTask,
      kRiskTask,
      kSceneTask,
      kSimulateDistinctTask,
      kSimulateTask,
      kSweepTask,
      kTrafficTask,
  };
  // clang-format on
  registry.openKeyFile = openKeyFile;
  registry.resolveKeySchema = resolveKeySchema;
  return registry;
}

}  // namespace ringshift
