#include "core/scenario/job_runner.hpp"

#include <algorithm>
#include <utility>

#include "core/base/limits.hpp"
#include "core/keys/key_schema.hpp"

namespace ringshift {

JobRunner::JobRunner(Job& job, const Scenario& scenario, JobRunnerOptions options)
    : job_(&job),
      keys_(&scenario.keys),
      keySchema_(scenario.keySchema.get()),
      options_(options),
      isCountingPass_(hasFile() && job.getInput() == Job::Input::countedKeys),
      isInputComplete_(job.getInput() == Job::Input::nothing) {}

Expected<void> JobRunner::start() {
  const bool isPattern = keys_->kind == KeySpec::Kind::pattern;
  job_->setKeyOrigin(hasFile()   ? KeyOrigin::plainFile
                     : isPattern ? KeyOrigin::generated
                                 : KeyOrigin::list);
  if (isInputComplete_ || hasFile()) {
    return {};
  }
  if (keys_->kind == KeySpec::Kind::file) {
    return makeError("keys-missing"_code, "keys.file",
                     MessageParams().set("name", keys_->fileName));
  }
  return job_->beginPass(std::min(keys_->count, options_.keyLimit));
}

void JobRunner::inspectFile(std::string_view name, std::string_view head) {
  if (hasFile()) {
    openSource();
    fileReader_->describeFile(name, true);
    isFileShardable_ = fileReader_->prepareSharding(head, replaysShards()) &&
                       (job_->isShardable() || replaysShards());
  }
}

bool JobRunner::isShardable() const {
  return !isCountingPass_ && options_.keyLimit == kMaxSafeInteger &&
         (hasFile() ? isFileShardable_ : job_->isShardable());
}

void JobRunner::selectShard(Shard shard) {
  shard_ = shard;
  if (fileReader_ != nullptr) {
    fileReader_->selectShard(shard);
  }
}

std::optional<std::uint64_t> JobRunner::getKeyCount() const {
  return hasFile() ? std::nullopt
                   : std::optional(std::min(keys_->count / shard_.count, options_.keyLimit));
}

void JobRunner::openSource() {
  if (source_) {
    return;
  }
  if (hasFile()) {
    std::unique_ptr<KeyFile> file = options_.openKeyFile(*keys_, keySchema_);
    fileReader_ = file.get();
    if (job_->readsItemSizes()) {
      fileReader_->enableItemSizes();
    }
    source_ = std::move(file);
  } else {
    source_ = openKeySource(*keys_, shard_);
  }
}

Expected<JobPhase> JobRunner::feedKeys(std::size_t maxKeyCount) {
  openSource();
  const bool readsHead = hasFile() && job_->getInput() == Job::Input::fileHead;
  const std::uint64_t targetCount = readKeyCount_ + maxKeyCount;
  while (readKeyCount_ < targetCount) {
    if (job_->isSatisfied() || readKeyCount_ == options_.keyLimit) {
      return endPass();
    }
    const Expected<KeyBatch> batch = readsHead ? fileReader_->readHead()
                                               : source_->readBatch(std::min<std::uint64_t>(
                                                     kBatchKeyCount, targetCount - readKeyCount_));
    RINGSHIFT_RETURN_IF_ERROR(batch);
    if (hasFile()) {
      job_->setKeyOrigin(fileReader_->getOrigin());
      job_->setItemSizes(fileReader_->getItemSizes());
    }
    if (batch->empty()) {
      return fileReader_ == nullptr || fileReader_->isClosed() ? endPass() : JobPhase::needsBytes;
    }
    const KeyBatch keys =
        batch->first(std::min<std::uint64_t>(batch->size(), options_.keyLimit - readKeyCount_));
    readKeyCount_ += keys.size();
    if (readKeyCount_ > limits::keys.maximum) {
      return limits::keys.makeError("keys");
    }
    if (replaysShards() && shard_.index > 0) {
      fileReader_->recordBatch(keys);
    } else if (!isCountingPass_) {
      RINGSHIFT_RETURN_IF_ERROR(job_->feed(keys));
    }
  }
  return JobPhase::busy;
}

void JobRunner::addNotes() {
  Notes* const notes = job_->getNotes();
  if (notes == nullptr || hasUnmergedShards()) {
    return;
  }
  if (fileReader_ != nullptr) {
    fileReader_->addNotes(*notes);
  }
  if (keySchema_ != nullptr && job_->getKeyOrigin() != KeyOrigin::log) {
    for (const Note& note : keySchema_->plainKeyNotes.getAll()) {
      notes->add(note.code, note.params);
    }
  }
}

std::vector<std::uint32_t> JobRunner::getPartialResult() const {
  std::vector<std::uint32_t> partialResult = job_->getPartialResult();
  if (fileReader_ != nullptr) {
    fileReader_->appendPartialResult(partialResult);
  }
  return partialResult;
}

Expected<void> JobRunner::merge(std::span<const std::uint32_t> partialResult) {
  if (fileReader_ != nullptr) {
    fileReader_->mergePartialResult(partialResult);
  }
  ++mergedShardCount_;
  if (replaysShards()) {
    return {};
  }
  addNotes();
  return job_->merge(partialResult);
}

Expected<JobPhase> JobRunner::endPass() {
  if (replaysShards() && hasUnmergedShards()) {
    return JobPhase::ready;
  }
  if (!std::exchange(isCountingPass_, false)) {
    addNotes();
    isInputComplete_ = true;
    return JobPhase::busy;
  }
  source_ = nullptr;
  fileReader_ = nullptr;
  RINGSHIFT_RETURN_IF_ERROR(job_->beginPass(std::exchange(readKeyCount_, 0)));
  return JobPhase::needsRewind;
}

Expected<JobPhase> JobRunner::advance(std::size_t maxKeyCount) {
  if (!isInputComplete_) {
    return feedKeys(maxKeyCount);
  }
  const Expected<double> fraction = job_->work();
  RINGSHIFT_RETURN_IF_ERROR(fraction);
  workFraction_ = *fraction;
  return workFraction_ >= 1 ? JobPhase::ready : JobPhase::busy;
}

Expected<void> JobRunner::runUntilReady(std::string_view file) {
  for (;;) {
    const Expected<JobPhase> phase = advance(kBatchKeyCount);
    RINGSHIFT_RETURN_IF_ERROR(phase);
    if (*phase == JobPhase::ready) {
      return {};
    }
    if (*phase == JobPhase::needsBytes) {
      std::ranges::copy(file, fileReader_->reserve(file.size()));
      fileReader_->commit(file.size());
      fileReader_->close();
    }
  }
}

}  // namespace ringshift
