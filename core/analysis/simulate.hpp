#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "core/analysis/counter_input.hpp"
#include "core/model/locator.hpp"
#include "core/scenario/job.hpp"
#include "core/scenario/scenario.hpp"
#include "ringshift/report.hpp"

namespace ringshift {

class ArcCounter;

/// Counts more than lines from a simulation's work, so that no key is hashed or located twice.
class SimulationObserver {
 public:
  /// Starts a batch of keys, which the first state hashes to `hashedKeys`. If `arcs` is not null,
  /// it has just counted them, and they are placed later, with their arcs.
  virtual void beginKeys(KeyBatch keys, const HashedKeys& hashedKeys, const ArcCounter* arcs) = 0;
  /// Starts the batch that `arcs` has just output.
  virtual void beginArcs(const ArcCounter& arcs) = 0;
  /// Receives the current batch's servers in a state and in the state before it.
  virtual void addPlacement(std::size_t stateIndex, const PlacedBatch& before,
                            const PlacedBatch& after) = 0;

 protected:
  ~SimulationObserver() = default;
};

struct SimulateOptions {
  /// Each move lists at most this many flows, the largest first.
  std::size_t maxFlowCount = std::numeric_limits<std::size_t>::max();
  /// If set, the report has only the states near this one, up to about 30,000 rows. It must not
  /// exceed the number of steps.
  std::optional<std::size_t> centerStep;
  /// If not empty, one per state: their placements are shared instead of built.
  std::span<const Locator> locators;
  SimulationObserver* observer = nullptr;
};

/// Places every key in every state, and reports loads and movement. A key is hashed once for all
/// states with the same `KeyHashConfig`, and memory use is independent of the key count.
/// `scenario` must outlive the job.
std::unique_ptr<ResultJob<Report>> createSimulateJob(const Scenario& scenario,
                                                     const SimulateOptions& options);

}  // namespace ringshift
