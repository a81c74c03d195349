#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/distinct_counter.hpp"
#include "core/analysis/step_placer.hpp"

namespace ringshift {

/// Finds the most frequent hashed part in fixed memory. Each fingerprint bucket runs a Boyer-Moore
/// majority vote, which retains any part frequent enough to affect a server's load.
class HeavyHitterSketch {
 public:
  struct Candidate {
    std::uint64_t fingerprint = 0;
    std::uint64_t votes = 0;
    /// Occurrences since it became the bucket's candidate: a lower bound on its frequency.
    std::uint64_t keyCount = 0;
    ServerIndex owner = kNoServer;
    /// Whether it is less than the whole key, such as a hash tag.
    bool isPartial = false;
    /// Prefixes of the hashed part and of its readable form.
    std::string part;
    std::string text;
  };

  void add(const KeyHashConfig& config, Key key, Key part, std::uint64_t fingerprint,
           ServerIndex owner);
  [[nodiscard]] const Candidate& getMostFrequent() const;

 private:
  std::vector<Candidate> buckets_ = std::vector<Candidate>(4096);
};

/// Counts the first `kMaxSize` distinct hashed parts per owner. Repeated keys and hash tags cannot
/// skew these counts, so any skew is caused by the hash function.
class DistinctSample {
 public:
  explicit DistinctSample(ServerIndex servers) : counts_(static_cast<std::size_t>(servers)) {}

  void add(std::uint64_t fingerprint, ServerIndex owner);
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t getCount(ServerIndex owner) const { return counts_[owner]; }

 private:
  static constexpr std::size_t kMaxSize = 1U << 17U;

  /// Open addressing, at most half full. 0 is free.
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(2 * kMaxSize);
  std::vector<std::uint64_t> counts_;
  std::uint64_t size_ = 0;
};

/// A number of keys with and without repeats.
struct KeyTotal {
  std::uint64_t lineCount = 0;
  std::uint64_t distinctCount = 0;

  void addLine(KeyCount distinctIncrement) {
    ++lineCount;
    distinctCount += distinctIncrement;
  }
  KeyTotal& operator+=(const KeyTotal& other) {
    lineCount += other.lineCount;
    distinctCount += other.distinctCount;
    return *this;
  }
};

/// The key statistics for findings, collected in one pass.
class KeyCounter {
 public:
  KeyCounter(const Scenario& scenario, std::size_t step);
  /// Call before `addKeys`. Otherwise every line counts as a distinct key.
  void enableDistinctCounts();
  void addKeys(KeyBatch batch);
  [[nodiscard]] bool areDistinctCountsEstimated() const;

  const AppliedStep& appliedStep;
  StepPlacer placer;
  KeyTotal all;
  KeyTotal unplaced;
  /// Keys whose replicas are all on servers that are down.
  KeyTotal unreachable;
  KeyTotal moved;
  /// The moved keys that their new owner lacks: all but those of a promoted replica.
  KeyTotal transferred;
  KeyTotal needless;
  /// Keys whose owner is unchanged but has lost its data or just failed.
  KeyTotal lost;
  /// The bitwise OR of all key hashes.
  std::uint64_t hashBits = 0;
  /// By primary.
  std::vector<KeyTotal> serverKeys;
  /// By primary: the keys with several replicas that are all in its zone.
  std::vector<KeyTotal> singleZoneKeys;
  DistinctSample distinctSample;
  HeavyHitterSketch heavyHitters;

 private:
  void countMoves(KeyBatch batch, std::span<const KeyCount> increments);
  void countMove(ServerIndex source, ServerIndex target, KeyCount increment);
  void countReplicaSets(const HashedKeys& keys, std::span<const KeyCount> increments);

  std::optional<DistinctCounter> distinctKeys_;
  /// Only if the step changes the key expression, so that a key's requests can move separately.
  std::optional<DistinctCounter> distinctMovedKeys_;
  std::vector<KeyCount> increments_;
  std::vector<std::uint64_t> fingerprints_;
  std::vector<ServerIndex> replicas_;
};

}  // namespace ringshift
