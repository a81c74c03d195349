#pragma once

#include "core/api/task.hpp"

// Each task reads its JSON parameters into typed options and starts a typed job.

namespace ringshift {

// The tasks of the basic build.
extern const Task kOutlineTask;
extern const Task kSceneTask;
extern const Task kSimulateTask;

struct SimulateOptions;
SimulateOptions readSimulateOptions(const Scenario& scenario, JsonReader params);

// Choosing an algorithm and its options.
extern const Task kSweepTask;
extern const Task kFewestPointsTask;
extern const Task kPlaceTokensTask;
extern const Task kRiskTask;
extern const Task kLookupsTask;

// Planning a migration.
extern const Task kKeyFormatTask;
extern const Task kKeyPreviewTask;
extern const Task kKeyTextsTask;
extern const Task kKeyOwnersTask;
extern const Task kMovedKeysTask;
extern const Task kRangesTask;
extern const Task kFindingsTask;
extern const Task kSimulateDistinctTask;
extern const Task kReviewTask;

extern const Task kTrafficTask;
extern const Task kReplayTask;
extern const Task kAnalyzeFailuresTask;
extern const Task kPlanRolloutTask;

extern const Task kIdentifyAlgorithmTask;

/// Lists the algorithms, limits and defaults, from which the page builds its forms.
extern const Task kCatalogueTask;

}  // namespace ringshift
