#include "core/analysis/fingerprint_set.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/hash/hash.hpp"
#include "core/hash/simd_vector.hpp"

namespace ringshift {
namespace {

constexpr unsigned kRemainderShift = 7;

std::size_t getPartitionIndex(std::uint64_t fingerprint) { return fingerprint >> 56U; }

}  // namespace

[[gnu::always_inline]] inline FingerprintSet::Outcome FingerprintSet::Partition::insert(
    std::uint64_t fingerprint, std::uint32_t mark) {
  const std::uint32_t tag = static_cast<std::uint32_t>(fingerprint >> 24U) | 1U;
  const auto lowBits = static_cast<std::uint32_t>(fingerprint);
  const std::uint32_t remainder = lowBits << kRemainderShift;
  for (std::uint32_t index = lowBits;; ++index) {
    Bucket& bucket = buckets[index & bucketMask];
    const auto matchTags = [&](std::size_t first) {
      const auto tags = loadWord<Uint32x4>(&bucket.tags[first]);
      return packWordMatches((tags == tag) | (tags == 0));
    };
    // A match precedes the free slots. Treating both alike avoids an unpredictable branch.
    for (std::uint32_t matches = matchTags(0) | (matchTags(4) << 4U); matches != 0;
         matches &= matches - 1) {
      const int slot = std::countr_zero(matches);
      const std::uint32_t previous = bucket.remainders[slot];
      const std::uint32_t isPresent = bucket.tags[slot] & 1U;
      if (((previous ^ remainder) & -isPresent) > 1) [[unlikely]] {
        continue;
      }
      bucket.tags[slot] = tag;
      bucket.remainders[slot] = previous | remainder | mark;
      size += 1 - isPresent;
      if (size > maxSize) [[unlikely]] {
        grow();
      }
      return static_cast<Outcome>((2 - (mark & ~previous)) & -isPresent);
    }
  }
}

[[gnu::noinline]] void FingerprintSet::Partition::grow() {
  // Small tables quadruple, which halves the rehashing.
  const std::uint32_t bucketCount = (bucketMask + 1) * (bucketMask < 255 ? 4 : 2);
  const std::vector<Bucket> previous = std::exchange(buckets, std::vector<Bucket>(bucketCount));
  const std::uint32_t mask = bucketMask = bucketCount - 1;
  // The maximum load is 80%.
  maxSize = bucketCount * 32 / 5;
  // Counting the used slots is faster than scanning them, and no fingerprint repeats here.
  std::vector<std::uint8_t> usedCountBuffer(bucketCount);
  std::uint8_t* const usedCounts = usedCountBuffer.data();
  Bucket* const targets = buckets.data();
  for (const Bucket& bucket : previous) {
    // Copying a free slot changes nothing, and is faster than a branch that skips it.
    for (std::size_t slot = 0; slot < Bucket::kSlotCount; ++slot) {
      const std::uint32_t tag = bucket.tags[slot];
      const std::uint32_t remainder = bucket.remainders[slot];
      std::uint32_t index = (remainder >> kRemainderShift) & mask;
      while (usedCounts[index] == Bucket::kSlotCount) [[unlikely]] {
        index = (index + 1) & mask;
      }
      const std::uint32_t usedCount = usedCounts[index];
      targets[index].tags[usedCount] = tag;
      targets[index].remainders[usedCount] = remainder;
      usedCounts[index] = static_cast<std::uint8_t>(usedCount + (tag & 1U));
    }
  }
}

void FingerprintSet::discardHalf() {
  trackedPartitionCount_ /= 2;
  for (Partition& partition : std::span(partitions_).subspan(trackedPartitionCount_)) {
    partition = {};
  }
}

void FingerprintSet::insert(std::span<const std::uint64_t> fingerprints, const std::uint8_t* marks,
                            Outcome* outcomes) {
  const std::size_t size = std::ranges::fold_left(
      partitions_, std::size_t{0},
      [](std::size_t sum, const Partition& partition) { return sum + partition.size; });
  if (size > capacity_ && trackedPartitionCount_ > 1) {
    discardHalf();
  }
  // WebAssembly has no prefetch instruction. Loads whose values are unused overlap as well.
  for (const std::uint64_t fingerprint : fingerprints) {
    const Partition& partition = partitions_[getPartitionIndex(fingerprint)];
    const volatile std::uint32_t* const tags =
        partition.buckets[fingerprint & partition.bucketMask].tags.data();
    [[maybe_unused]] const std::uint32_t tag = *tags;
  }
  const std::uint32_t trackedCount = trackedPartitionCount_;
  for (std::size_t index = 0; index < fingerprints.size(); ++index) {
    const std::size_t partitionIndex = getPartitionIndex(fingerprints[index]);
    outcomes[index] = partitionIndex < trackedCount
                          ? partitions_[partitionIndex].insert(fingerprints[index], marks[index])
                          : Outcome::untracked;
  }
}

}  // namespace ringshift
