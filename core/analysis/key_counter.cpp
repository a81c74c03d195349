#include "core/analysis/key_counter.hpp"

#include <algorithm>

#include "core/analysis/machines.hpp"

namespace ringshift {

void HeavyHitterSketch::add(const KeyHashConfig& config, Key key, Key part,
                            std::uint64_t fingerprint, ServerIndex owner) {
  constexpr std::size_t kTextBytes = 80;
  Candidate& bucket = buckets_[fingerprint % buckets_.size()];
  if (bucket.fingerprint != fingerprint && bucket.votes > 0) {
    --bucket.votes;
    return;
  }
  if (bucket.fingerprint != fingerprint) {
    bucket.fingerprint = fingerprint;
    bucket.keyCount = 0;
  }
  ++bucket.votes;
  // Most parts occur once, so the text is copied on the second occurrence.
  if (++bucket.keyCount == 2) {
    bucket.owner = owner;
    const Key text = config.getPartText(key, part);
    bucket.isPartial = text.size() < config.getKeyText(key).size();
    bucket.part = part.substr(0, kTextBytes);
    bucket.text = text.substr(0, kTextBytes);
  }
}

const HeavyHitterSketch::Candidate& HeavyHitterSketch::getMostFrequent() const {
  return *std::ranges::max_element(buckets_, {}, &Candidate::keyCount);
}

void DistinctSample::add(std::uint64_t fingerprint, ServerIndex owner) {
  if (size_ == kMaxSize) {
    return;
  }
  std::size_t slot = fingerprint % (2 * kMaxSize);
  const std::uint64_t nonzeroFingerprint = fingerprint | 1U;
  while (slots_[slot] != 0 && slots_[slot] != nonzeroFingerprint) {
    slot = (slot + 1) % (2 * kMaxSize);
  }
  if (slots_[slot] == 0) {
    slots_[slot] = nonzeroFingerprint;
    ++counts_[owner];
    ++size_;
  }
}

KeyCounter::KeyCounter(const Scenario& scenario, std::size_t step)
    : appliedStep(scenario.appliedSteps[step]),
      placer(scenario, step),
      serverKeys(appliedStep.state->servers.size()),
      singleZoneKeys(serverKeys.size()),
      distinctSample(appliedStep.state->size()) {}

void KeyCounter::enableDistinctCounts() {
  distinctKeys_.emplace(placer.getAfter().getKeyHashConfig());
  if (!hasSameKeyExpression(placer.getBefore().getState(), placer.getAfter().getState())) {
    distinctMovedKeys_.emplace(placer.getBefore().getKeyHashConfig());
  }
}

bool KeyCounter::areDistinctCountsEstimated() const {
  return (distinctKeys_ && distinctKeys_->isEstimated()) ||
         (distinctMovedKeys_ && distinctMovedKeys_->isEstimated());
}

void KeyCounter::addKeys(KeyBatch batch) {
  const HashedKeys hashed = placer.locateKeys(batch);
  increments_.resize(batch.size(), 1);
  if (distinctKeys_) {
    distinctKeys_->addKeys(batch, &hashed);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      increments_[index] = distinctKeys_->getIncrement(index);
    }
  }
  const std::span<const KeyCount> increments = increments_;
  const KeyHashConfig& config = placer.getAfter().getKeyHashConfig();
  fingerprints_.assign(hashed.hashes.begin(), hashed.hashes.end());
  if (config.hash.batch != hashXxh3 || !config.salt.empty()) {
    hashXxh3(hashed.parts, 0, fingerprints_.data());
  }
  for (std::size_t index = 0; index < batch.size(); ++index) {
    all.addLine(increments[index]);
    const ServerIndex owner = placer.getTarget(index);
    if (owner == kNoServer) {
      unplaced.addLine(increments[index]);
      continue;
    }
    serverKeys[owner].addLine(increments[index]);
    hashBits |= hashed.hashes[index];
    distinctSample.add(fingerprints_[index], owner);
    heavyHitters.add(config, batch[index], hashed.parts[index], fingerprints_[index], owner);
  }
  countMoves(batch, increments);
  countReplicaSets(hashed, increments);
}

void KeyCounter::countMoves(KeyBatch batch, std::span<const KeyCount> increments) {
  if (distinctMovedKeys_) {
    distinctMovedKeys_->addKeys(placer.selectMovedKeys(batch));
  }
  for (std::size_t index = 0, movedIndex = 0; index < batch.size(); ++index) {
    const ServerIndex source = placer.getSource(index);
    const ServerIndex target = placer.getTarget(index);
    if (placer.hasMoved(index)) {
      countMove(
          source, target,
          distinctMovedKeys_ ? distinctMovedKeys_->getIncrement(movedIndex++) : increments[index]);
    } else if (target != kNoServer) {
      const Server& oldServer = placer.getBefore().getState()[source];
      const Server& newServer = (*appliedStep.state)[target];
      if (isMachineReplaced(oldServer, newServer) || (newServer.down && !oldServer.down)) {
        lost.addLine(increments[index]);
      }
    }
  }
}

void KeyCounter::countMove(ServerIndex source, ServerIndex target, KeyCount increment) {
  moved.addLine(increment);
  if (source < 0 || target < 0 ||
      !isPromotedReplica(placer.getBefore().getState()[source], (*appliedStep.state)[target])) {
    transferred.addLine(increment);
  }
  const ServerIndex sourceAfter = placer.getIndexAfter(source);
  if (sourceAfter >= 0 && target >= 0 && appliedStep.unchanged[sourceAfter] &&
      appliedStep.unchanged[target]) {
    needless.addLine(increment);
  }
}

void KeyCounter::countReplicaSets(const HashedKeys& keys, std::span<const KeyCount> increments) {
  const ClusterState& state = *appliedStep.state;
  const Placement& placement = placer.getAfter().getPlacement();
  const std::size_t replicaCount = placement.getReplicaCount();
  if (replicaCount == 1 && std::ranges::none_of(state.servers, &Server::down)) {
    return;
  }
  replicas_.resize(keys.size() * replicaCount);
  placement.placeReplicas(keys, placer.getTargets(), replicas_.data());
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const ServerIndex primary = placer.getTarget(index);
    if (primary == kNoServer) {
      continue;
    }
    const auto replicas = std::span(replicas_).subspan(index * replicaCount, replicaCount);
    if (std::ranges::all_of(replicas, [&](ServerIndex server) { return state[server].down; })) {
      unreachable.addLine(increments[index]);
    }
    const std::string& zone = state[primary].zone;
    if (replicaCount > 1 && !zone.empty() && std::ranges::all_of(replicas, [&](ServerIndex server) {
          return state[server].zone == zone;
        })) {
      singleZoneKeys[primary].addLine(increments[index]);
    }
  }
}

}  // namespace ringshift
