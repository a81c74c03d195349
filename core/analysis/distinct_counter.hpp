#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/fingerprint_set.hpp"
#include "core/model/key_hash_config.hpp"
#include "core/scenario/job.hpp"
#include "core/scenario/scenario.hpp"
#include "ringshift/report.hpp"

namespace ringshift {

/// Beyond this many distinct keys, their counts are estimates.
inline constexpr std::size_t kMaxExactDistinctKeyCount = 25'000'000;

/// Whether the keys come from a pattern that never repeats one, and so need no counter.
bool areKeysDistinct(const Scenario& scenario, KeyOrigin origin);

/// Finds the first occurrence of each key, as one state reads it.
///
/// Keys are compared by their 64-bit XXH3. The probability that any two of n keys collide, and so
/// count as one, is below n^2 / 2^65: 1 in 59,000 at the default capacity.
class DistinctCounter {
 public:
  using Outcome = FingerprintSet::Outcome;

  explicit DistinctCounter(const KeyHashConfig& config,
                           std::size_t capacity = kMaxExactDistinctKeyCount);

  /// `hashedKeys` is null, or `keys` as the constructor's `config` hashes them. `sizes` is empty or
  /// parallel to `keys`.
  void addKeys(KeyBatch keys, const HashedKeys* hashedKeys = nullptr, ItemSizes sizes = {});
  /// One per key of the last batch. `marked` is the first line with a size for a known key, and a
  /// request without a key is never `inserted`.
  [[nodiscard]] std::span<const Outcome> getOutcomes() const { return outcomes_; }
  /// Whether the key at `keyIndex` in the last batch is known to have occurred before.
  [[nodiscard]] bool isRepeat(std::size_t keyIndex) const {
    return outcomes_[keyIndex] == Outcome::present || outcomes_[keyIndex] == Outcome::marked;
  }
  /// The number of distinct keys that it adds. Beyond the capacity, a sampled key also stands for
  /// those that are not sampled.
  [[nodiscard]] KeyCount getIncrement(std::size_t keyIndex) const {
    return outcomes_[keyIndex] == Outcome::inserted ? getSamplingInterval() : 0;
  }

  [[nodiscard]] KeyCount getSamplingInterval() const { return fingerprints_.getSamplingInterval(); }
  [[nodiscard]] std::uint64_t getCount() const { return count_; }
  [[nodiscard]] bool isEstimated() const { return fingerprints_.getSamplingInterval() > 1; }

 private:
  KeyHashConfig fingerprintConfig_;
  /// Whether the state's hashes are the fingerprints.
  bool sharesHash_;
  KeyHasher hasher_;
  FingerprintSet fingerprints_;
  std::vector<std::uint8_t> hasSize_;
  std::vector<Outcome> outcomes_;
  std::uint64_t count_ = 0;
};

}  // namespace ringshift
