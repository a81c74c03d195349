#include "core/analysis/simulate_distinct.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/analysis/arc_counter.hpp"
#include "core/analysis/item_counter.hpp"
#include "core/analysis/item_selector.hpp"
#include "core/analysis/step_placer.hpp"

namespace ringshift {
namespace {

/// Each counter may take 256 MiB. With more, they share the memory of this many.
constexpr std::size_t kMaxFullCounterCount = 3;
/// The steps after this many changes of `keyExpression` get no distinct count.
constexpr std::size_t kMaxExpressionChangeCount = 8;

std::vector<Locator> createLocators(const Scenario& scenario) {
  std::vector<Locator> locators;
  for (const AppliedStep& step : scenario.appliedSteps) {
    const bool isSameState = !locators.empty() && &locators.back().getState() == step.state.get();
    locators.push_back(isSameState ? locators.back().clone() : Locator(step.state));
  }
  return locators;
}

/// Consecutive states with one key expression. A key's requests all move together between them,
/// so its first occurrence gives the distinct movement.
struct StateRun {
  std::size_t firstIndex;
  DistinctCounter keys;
  ItemSelector items;
  /// One per state.
  std::vector<ItemCounter> counters = {};
};

/// A step that changes the key expression. A key of the earlier state moves if any of its requests
/// does.
struct ExpressionChange {
  std::size_t stateIndex;
  StepPlacer placer;
  DistinctCounter movedKeys;
};

class DistinctSimulateJob final : public ResultJob<SizedReport>, SimulationObserver {
 public:
  DistinctSimulateJob(const Scenario& scenario, SimulateOptions options, std::size_t capacity)
      : scenario_(&scenario), locators_(createLocators(scenario)), capacity_(capacity) {
    options.locators = locators_;
    options.observer = this;
    lines_ = createSimulateJob(scenario, options);
  }

  [[nodiscard]] Input getInput() const override { return lines_->getInput(); }
  [[nodiscard]] bool readsItemSizes() const override { return true; }
  [[nodiscard]] Notes* getNotes() override { return lines_->getNotes(); }

  Expected<void> beginPass(std::uint64_t keyCount) override { return lines_->beginPass(keyCount); }

  Expected<void> feed(KeyBatch keys) override {
    if (!std::exchange(hasStarted_, true) && !areKeysDistinct(*scenario_, getKeyOrigin())) {
      createCounters();
    }
    for (ExpressionChange& change : changes_) {
      change.placer.locateKeys(keys);
      change.movedKeys.addKeys(change.placer.selectMovedKeys(keys));
    }
    return lines_->feed(keys);
  }

  Expected<double> work() override { return lines_->work(); }

  Expected<SizedReport> finish() override {
    Expected<Report> report = lines_->finish();
    RINGSHIFT_RETURN_IF_ERROR(report);
    report->hasRequests = isRequestOrigin(getKeyOrigin());
    const std::uint64_t distinctCount =
        runs_.empty() ? report->keyCount : runs_.front().keys.getCount();
    report->distinctKeyCount = static_cast<KeyCount>(std::min(distinctCount, report->keyCount));
    if (runs_.empty()) {
      for (MoveReport& move : report->moves) {
        move.distinctMovedKeyCount = move.movedKeyCount;
      }
    }
    for (const ExpressionChange& change : changes_) {
      setDistinctMoved(change.stateIndex, change.movedKeys.getCount(), *report);
      report->areDistinctCountsEstimated |= change.movedKeys.isEstimated();
    }
    SizedReport sizedReport(std::move(*report), *scenario_);
    if (runs_.empty() && scenario_->keys.averageBytes) {
      sizedReport.setBytesFromCounts(*scenario_->keys.averageBytes);
    }
    for (const StateRun& run : runs_) {
      setRunCounts(run, sizedReport);
    }
    return sizedReport;
  }

 private:
  void beginKeys(KeyBatch keys, const HashedKeys& hashedKeys, const ArcCounter* arcs) override {
    for (StateRun& run : runs_) {
      run.keys.addKeys(keys, run.firstIndex == 0 ? &hashedKeys : nullptr, getItemSizes());
      run.items.selectItems(run.keys, getItemSizes());
      if (arcs != nullptr) {
        run.items.addToArcs(arcs->getArcIndexes(), arcs->getArcCount());
      }
    }
  }

  void beginArcs(const ArcCounter& arcs) override {
    for (StateRun& run : runs_) {
      run.items.selectArcs(arcs.getArcIndexes());
    }
  }

  void addPlacement(std::size_t stateIndex, const PlacedBatch& before,
                    const PlacedBatch& after) override {
    for (StateRun& run : runs_) {
      if (const std::size_t offset = stateIndex - run.firstIndex; offset < run.counters.size()) {
        run.counters[offset].addItems(run.items.getItems(), before, after);
      }
    }
  }

  /// Returns the index of each run's first state, and then the number of states.
  [[nodiscard]] std::vector<std::size_t> findRunBounds() const {
    std::vector<std::size_t> bounds{0};
    for (std::size_t index = 1; getKeyOrigin() == KeyOrigin::log && index < locators_.size();
         ++index) {
      if (!hasSameKeyExpression(locators_[index - 1].getState(), locators_[index].getState())) {
        bounds.push_back(index);
      }
    }
    bounds.push_back(locators_.size());
    bounds.resize(std::min(bounds.size(), kMaxExpressionChangeCount + 2));
    return bounds;
  }

  void createCounters() {
    const std::vector<std::size_t> bounds = findRunBounds();
    const std::size_t counterCount = (2 * bounds.size()) - 3;
    const std::size_t capacity =
        std::min(capacity_, capacity_ * kMaxFullCounterCount / counterCount);
    const bool hasFixedOwners = getInput() == Input::keys;
    for (std::size_t index = 0; index + 1 < bounds.size(); ++index) {
      const std::size_t first = bounds[index];
      const std::size_t last = bounds[index + 1] - 1;
      if (first > 0 && hasFixedOwners) {
        changes_.push_back({first,
                            StepPlacer(locators_[first - 1].clone(), locators_[first].clone()),
                            DistinctCounter(locators_[first - 1].getKeyHashConfig(), capacity)});
      }
      if (first > 0 && first == last) {
        continue;
      }
      StateRun& run =
          runs_.emplace_back(first, DistinctCounter(locators_[first].getKeyHashConfig(), capacity),
                             ItemSelector(scenario_->keys.averageBytes));
      for (std::size_t state = first; state <= last; ++state) {
        run.counters.emplace_back(state == first ? nullptr : &locators_[state - 1].getState(),
                                  locators_[state].getState());
      }
    }
  }

  /// Returns the move that leads to state `stateIndex`, or null if `report` omits it.
  static MoveReport* findMove(Report& report, std::size_t stateIndex) {
    const std::size_t offset = stateIndex - report.firstStateIndex - 1;
    return offset < report.moves.size() ? &report.moves[offset] : nullptr;
  }

  static void setDistinctMoved(std::size_t stateIndex, std::uint64_t keyCount, Report& report) {
    if (MoveReport* move = findMove(report, stateIndex)) {
      // An estimate can exceed the exact count with repeats.
      move->distinctMovedKeyCount =
          static_cast<KeyCount>(std::min<std::uint64_t>(keyCount, move->movedKeyCount));
    }
  }

  void setRunCounts(const StateRun& run, SizedReport& report) const {
    report.areDistinctCountsEstimated |= run.keys.isEstimated();
    // With bounded loads the repeats of a key can have different owners, so its movement is
    // undefined.
    if (getInput() != Input::keys && run.keys.getCount() != report.keyCount) {
      return;
    }
    for (std::size_t index = run.firstIndex; const ItemCounter& counter : run.counters) {
      const std::size_t offset = index - report.firstStateIndex;
      if (run.items.hasSizes() && offset < report.states.size()) {
        report.serverBytes[offset] = counter.getServerBytes();
      }
      if (const MoveReport* move = findMove(report, index);
          move != nullptr && index > run.firstIndex) {
        setDistinctMoved(index, counter.getMovedKeyCount(), report);
        if (run.items.hasSizes()) {
          report.moveBytes[offset - 1] = counter.getMoveBytes(move->flows);
        }
      }
      ++index;
    }
  }

  const Scenario* scenario_;
  std::vector<Locator> locators_;
  std::size_t capacity_;
  /// Counts every line, repeats included.
  std::unique_ptr<ResultJob<Report>> lines_;
  bool hasStarted_ = false;
  /// Empty if no key can repeat.
  std::vector<StateRun> runs_;
  std::vector<ExpressionChange> changes_;
};

}  // namespace

std::unique_ptr<ResultJob<SizedReport>> createDistinctSimulateJob(const Scenario& scenario,
                                                                  const SimulateOptions& options,
                                                                  std::size_t capacity) {
  return std::make_unique<DistinctSimulateJob>(scenario, options, capacity);
}

}  // namespace ringshift
