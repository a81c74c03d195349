#include "core/analysis/simulate.hpp"

#include <algorithm>
#include <array>

#include "core/analysis/arc_counter.hpp"
#include "core/analysis/moved_ranges.hpp"
#include "core/analysis/report_builder.hpp"
#include "core/base/limits.hpp"

namespace ringshift {
namespace {

/// The budget for the flow matrices of all steps. A step over its part uses a slower hash map.
constexpr std::size_t kMaxDenseCellCount = std::size_t{1} << 22U;

/// Approximately the number of server and flow rows that a page can receive within one frame.
constexpr std::size_t kMaxWindowRowCount = 30'000;

struct StateRange {
  std::size_t firstIndex;
  std::size_t count;
};

/// The states within `kMaxWindowRowCount`, and at least `centerStep` and the state before it.
StateRange selectStatesAround(const Scenario& scenario, std::size_t centerStep) {
  constexpr std::size_t kTypicalFlowCount = 100;
  std::size_t maxServerCount = 0;
  for (const AppliedStep& step : scenario.appliedSteps) {
    maxServerCount = std::max(maxServerCount, step.state->servers.size());
  }
  const std::size_t totalCount = scenario.appliedSteps.size();
  const std::size_t count =
      std::min(totalCount,
               std::max<std::size_t>(2, kMaxWindowRowCount / (maxServerCount + kTypicalFlowCount)));
  return {std::min(centerStep - std::min(centerStep, count / 2), totalCount - count), count};
}

class SimulateJob final : public ResultJob<Report> {
 public:
  SimulateJob(const Scenario& scenario, const SimulateOptions& options)
      : scenario_(&scenario), options_(options), notes_(scenario.notes) {
    for (const AppliedStep& step : scenario.appliedSteps) {
      if (!locators_.empty()) {
        moveCounters_.emplace_back(locators_.back().getState(), *step.state,
                                   kMaxDenseCellCount / scenario.steps.size());
      }
      loadCounters_.emplace_back(*step.state);
      const bool isSameState =
          !locators_.empty() && &locators_.back().getState() == step.state.get();
      if (options.locators.empty()) {
        locators_.push_back(isSameState ? locators_.back().clone() : Locator(step.state));
      } else {
        locators_.push_back(options.locators[locators_.size()].clone());
      }
      const KeyHashConfig& config = locators_.back().getKeyHashConfig();
      const auto group = std::ranges::find(hashGroups_, config, &HashGroup::config);
      hashGroupIndexes_.push_back(static_cast<std::size_t>(group - hashGroups_.begin()));
      if (group == hashGroups_.end()) {
        hashGroups_.emplace_back().config = config;
      }
    }
    countsByArc_ = std::ranges::all_of(locators_, [&](const Locator& locator) {
      return haveComparableArcs(locators_.front().getPlacement(), locator.getPlacement());
    });
  }

  [[nodiscard]] Input getInput() const override {
    const auto dependsOnKeys = [](const Locator& locator) {
      return locator.getPlacement().dependsOnKeys();
    };
    return std::ranges::any_of(locators_, dependsOnKeys) ? Input::countedKeys : Input::keys;
  }

  [[nodiscard]] bool isShardable() const override { return getInput() == Input::keys; }

  Expected<void> beginPass(std::uint64_t keyCount) override {
    for (Locator& locator : locators_) {
      locator.beginPass(keyCount);
    }
    // With fewer keys than virtual nodes, merging the boundaries costs more than it saves.
    countsByArc_ =
        countsByArc_ && static_cast<double>(keyCount) >= scenario_->appliedSteps[0].entryCount;
    return {};
  }

  Expected<void> feed(KeyBatch keys) override {
    keyCount_ += keys.size();
    for (HashGroup& group : hashGroups_) {
      group.hashedKeys = group.hasher(group.config, keys);
    }
    const HashGroup& group = hashGroups_.front();
    const bool isByArc =
        countsByArc_ && !(group.config.hasUnplacedKeys() &&
                          std::ranges::any_of(group.hashedKeys.parts, &Key::empty));
    if (isByArc) {
      if (!arcCounter_) {
        arcCounter_ = std::make_unique<ArcCounter>(locators_);
      }
      arcCounter_->addHashes(group.hashedKeys.hashes);
    }
    if (options_.observer != nullptr) {
      options_.observer->beginKeys(keys, group.hashedKeys, isByArc ? arcCounter_.get() : nullptr);
    }
    unitCounts_.resize(keys.size(), 1);
    return isByArc ? Expected<void>() : countBatch(unitCounts_);
  }

  [[nodiscard]] Notes* getNotes() override { return &notes_; }

  Expected<double> work() override {
    if (!arcCounter_) {
      return 1.0;
    }
    std::vector<std::uint64_t> arcHashes;
    std::vector<KeyCount> keyCounts;
    arcCounter_->readBatch(arcHashes, keyCounts);
    hashGroups_.front().hashedKeys = {{}, arcHashes};
    if (options_.observer != nullptr) {
      options_.observer->beginArcs(*arcCounter_);
    }
    RINGSHIFT_RETURN_IF_ERROR(countBatch(keyCounts));
    return arcCounter_->getReadFraction();
  }

  [[nodiscard]] std::vector<KeyCount> getPartialResult() const override {
    std::vector<KeyCount> partialResult{static_cast<KeyCount>(keyCount_)};
    for (const LoadCounter& counter : loadCounters_) {
      counter.appendPartialResult(partialResult);
    }
    for (const MoveCounter& counter : moveCounters_) {
      counter.appendPartialResult(partialResult);
    }
    return partialResult;
  }

  Expected<void> merge(std::span<const KeyCount> partialResult) override {
    keyCount_ += popFront(partialResult);
    for (LoadCounter& counter : loadCounters_) {
      counter.mergePartialResult(partialResult);
    }
    for (MoveCounter& counter : moveCounters_) {
      counter.mergePartialResult(partialResult);
    }
    return keyCount_ > limits::keys.maximum ? limits::keys.makeError("keys") : Expected<void>();
  }

  Expected<Report> finish() override {
    for (const Locator& locator : locators_) {
      locator.getPlacement().addNotes(notes_);
    }
    const StateRange range = options_.centerStep
                                 ? selectStatesAround(*scenario_, *options_.centerStep)
                                 : StateRange{0, locators_.size()};
    Report report{
        .keyCount = keyCount_,
        .hasRequests = isRequestOrigin(getKeyOrigin()),
        .states = std::vector<StateReport>(range.count),
        .moves = std::vector<MoveReport>(range.count - 1),
        .firstStateIndex = range.firstIndex,
        .totalStateCount = locators_.size(),
        .notes = std::move(notes_),
    };
    std::size_t flowCount = 0;
    for (std::size_t offset = 0; offset < range.count; ++offset) {
      const std::size_t index = range.firstIndex + offset;
      const AppliedStep& step = scenario_->appliedSteps[index];
      fillStateReport(getCountedState(index), step, report.states[offset]);
      if (offset > 0) {
        MoveReport& move = report.moves[offset - 1];
        fillMoveReport(getCountedState(index - 1), getCountedState(index), step,
                       moveCounters_[index - 1], options_.maxFlowCount, move);
        flowCount += move.flows.size();
      }
      if (flowCount > limits::flows.maximum) {
        return limits::flows.makeError("steps");
      }
    }
    return report;
  }

 private:
  /// The current batch, hashed once for all the states that use `config`.
  struct HashGroup {
    KeyHashConfig config;
    KeyHasher hasher;
    HashedKeys hashedKeys;
  };

  struct BatchBuffer {
    std::vector<ServerIndex> primaries;
    std::vector<ServerIndex> replicas;
  };

  [[nodiscard]] CountedState getCountedState(std::size_t stateIndex) const {
    return {&locators_[stateIndex].getPlacement(), &loadCounters_[stateIndex]};
  }

  PlacedBatch placeBatch(std::size_t stateIndex) {
    const HashedKeys& keys = hashGroups_[hashGroupIndexes_[stateIndex]].hashedKeys;
    const Placement& placement = locators_[stateIndex].getPlacement();
    auto& [primaries, replicas] = buffers_[stateIndex % 2];
    primaries.resize(keys.size());
    locators_[stateIndex].assignOwners(keys, primaries.data());
    if (placement.getReplicaCount() == 1) {
      return {primaries.data(), primaries.data(), 1};
    }
    replicas.resize(keys.size() * placement.getReplicaCount());
    placement.placeReplicas(keys, primaries.data(), replicas.data());
    return {primaries.data(), replicas.data(), placement.getReplicaCount()};
  }

  /// Places the current batch in every state and adds it to the counters.
  Expected<void> countBatch(std::span<const KeyCount> keyCounts) {
    PlacedBatch previous;
    std::size_t flowCount = 0;
    for (std::size_t stateIndex = 0; stateIndex < locators_.size(); ++stateIndex) {
      const PlacedBatch current = placeBatch(stateIndex);
      loadCounters_[stateIndex].addBatch(current, keyCounts);
      if (stateIndex > 0) {
        moveCounters_[stateIndex - 1].addBatch(previous, current, keyCounts);
        flowCount += moveCounters_[stateIndex - 1].getSparseFlowCount();
      }
      if (options_.observer != nullptr) {
        options_.observer->addPlacement(stateIndex, previous, current);
      }
      previous = current;
    }
    return flowCount > limits::flows.maximum ? limits::flows.makeError("steps") : Expected<void>();
  }

  const Scenario* scenario_;
  SimulateOptions options_;
  Notes notes_;
  std::vector<Locator> locators_;
  std::vector<HashGroup> hashGroups_;
  /// By state index.
  std::vector<std::size_t> hashGroupIndexes_;
  std::vector<LoadCounter> loadCounters_;
  std::vector<MoveCounter> moveCounters_;
  bool countsByArc_;
  std::unique_ptr<ArcCounter> arcCounter_;
  /// Consecutive states alternate between the two.
  std::array<BatchBuffer, 2> buffers_;
  std::vector<KeyCount> unitCounts_;
  std::uint64_t keyCount_ = 0;
};

}  // namespace

std::unique_ptr<ResultJob<Report>> createSimulateJob(const Scenario& scenario,
                                                     const SimulateOptions& options) {
  return std::make_unique<SimulateJob>(scenario, options);
}

}  // namespace ringshift
