#include "core/analysis/distinct_counter.hpp"

#include <algorithm>

#include "core/keys/pattern.hpp"

namespace ringshift {

bool areKeysDistinct(const Scenario& scenario, KeyOrigin origin) {
  return origin == KeyOrigin::generated &&
         Pattern::fromKeyPattern(scenario.keys.pattern).isVariable();
}

DistinctCounter::DistinctCounter(const KeyHashConfig& config, std::size_t capacity)
    : fingerprintConfig_{.hash = {"xxh3", hashXxh3}, .encoder = config.encoder},
      sharesHash_(config == fingerprintConfig_),
      fingerprints_(capacity) {}

void DistinctCounter::addKeys(KeyBatch keys, const HashedKeys* hashedKeys, ItemSizes sizes) {
  const HashedKeys hashed =
      sharesHash_ && hashedKeys != nullptr ? *hashedKeys : hasher_(fingerprintConfig_, keys);
  outcomes_.resize(keys.size());
  Outcome* const outcomes = outcomes_.data();
  hasSize_.assign(keys.size(), 0);
  std::ranges::transform(sizes, hasSize_.begin(),
                         [](std::uint32_t size) { return size != kUnknownItemSize; });
  fingerprints_.insert(hashed.hashes, hasSize_.data(), outcomes);
  for (std::size_t index = 0; fingerprintConfig_.hasUnplacedKeys() && index < keys.size();
       ++index) {
    if (fingerprintConfig_.isUnplaced(hashed.parts[index]) && outcomes[index] <= Outcome::marked) {
      outcomes[index] = Outcome::untracked;
    }
  }
  count_ += std::uint64_t{getSamplingInterval()} * std::ranges::count(outcomes_, Outcome::inserted);
}

}  // namespace ringshift
