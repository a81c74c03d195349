#include "wasm/bindings/bindings.hpp"

#include <emscripten/bind.h>

#include "core/api/task_runner.hpp"

namespace ringshift::wasm {
namespace {

class TaskHandle : public FallibleHandle {
 public:
  TaskHandle(const std::string& taskName, const std::string& scenario, const std::string& params,
             bool hasFile) {
    if (auto runner = TaskRunner::create(getRegistry(), taskName, scenario, params, hasFile);
        checkResult(runner)) {
      runner_ = std::move(*runner);
    }
  }

  void inspectFile(const std::string& name, const std::string& head) {
    runner_->inspectFile(name, head);
  }
  bool isShardable() { return runner_->isShardable(); }
  bool replaysShards() { return runner_->replaysShards(); }
  bool needsCountingPass() { return runner_->needsCountingPass(); }
  void selectShard(std::uint32_t index, std::uint32_t count) {
    runner_->selectShard({index, count});
  }
  std::uint32_t getKeyCount() { return runner_->getKeyCount().value_or(0); }
  std::uint32_t getReadKeyCount() { return runner_->getReadKeyCount(); }
  double getReadingFraction() { return runner_->getJob().getReadingFraction(); }
  double getWorkFraction() { return runner_->getWorkFraction(); }

  /// Also returns `ready` after an error, so the caller must then call `takeError`.
  JobPhase advance(std::uint32_t maxKeyCount) {
    const Expected<JobPhase> phase = runner_->advance(maxKeyCount);
    return checkResult(phase) ? *phase : JobPhase::ready;
  }
  std::string takeOutput() {
    const std::optional<Json> output = runner_->takeOutput();
    return output ? output->getText() : "";
  }
  std::string finish() {
    Expected<Json> result = runner_->finish();
    return checkResult(result) ? result->takeText() : "";
  }

  void describeFile(const std::string& name, bool isLast) {
    runner_->getFileReader().describeFile(name, isLast);
  }
  std::uintptr_t reserveBytes(std::uint32_t size) {
    return toAddress(runner_->getFileReader().reserve(size));
  }
  void commitBytes(std::uint32_t size) { runner_->getFileReader().commit(size); }
  void closeBytes() { runner_->getFileReader().close(); }

  /// Stores this shard's counters, and returns their size in bytes.
  std::uint32_t savePartialResult() {
    partialResult_ = runner_->getPartialResult();
    return partialResult_.size() * sizeof(std::uint32_t);
  }
  std::uintptr_t reservePartialResult(std::uint32_t size) {
    partialResult_.resize(size / sizeof(std::uint32_t));
    return toAddress(partialResult_.data());
  }
  void mergePartialResult() { checkResult(runner_->merge(partialResult_)); }

 private:
  std::unique_ptr<TaskRunner> runner_;
  std::vector<std::uint32_t> partialResult_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(task) {
  emscripten::enum_<JobPhase>("JobPhase")
      .value("busy", JobPhase::busy)
      .value("needsBytes", JobPhase::needsBytes)
      .value("needsRewind", JobPhase::needsRewind)
      .value("ready", JobPhase::ready);

  emscripten::class_<TaskHandle>("TaskHandle")
      .constructor<const std::string&, const std::string&, const std::string&, bool>()
      .function("takeError", static_cast<std::string (TaskHandle::*)()>(&TaskHandle::takeError))
      .function("inspectFile", &TaskHandle::inspectFile)
      .function("isShardable", &TaskHandle::isShardable)
      .function("replaysShards", &TaskHandle::replaysShards)
      .function("needsCountingPass", &TaskHandle::needsCountingPass)
      .function("selectShard", &TaskHandle::selectShard)
      .function("getKeyCount", &TaskHandle::getKeyCount)
      .function("getReadKeyCount", &TaskHandle::getReadKeyCount)
      .function("getReadingFraction", &TaskHandle::getReadingFraction)
      .function("getWorkFraction", &TaskHandle::getWorkFraction)
      .function("advance", &TaskHandle::advance)
      .function("takeOutput", &TaskHandle::takeOutput)
      .function("finish", &TaskHandle::finish)
      .function("describeFile", &TaskHandle::describeFile)
      .function("reserveBytes", &TaskHandle::reserveBytes)
      .function("commitBytes", &TaskHandle::commitBytes)
      .function("closeBytes", &TaskHandle::closeBytes)
      .function("savePartialResult", &TaskHandle::savePartialResult)
      .function("reservePartialResult", &TaskHandle::reservePartialResult)
      .function("mergePartialResult", &TaskHandle::mergePartialResult);
}

}  // namespace ringshift::wasm
