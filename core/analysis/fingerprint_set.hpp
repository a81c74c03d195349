#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ringshift {

/// A set of 64-bit hashes in bounded memory: 256 MiB at a capacity of 25 million.
///
/// The top bits of a fingerprint select a partition, an open-addressing table that grows on its
/// own, so no insertion stalls or doubles the memory. Each time that the set exceeds its capacity
/// it discards half of its partitions, and the rest remain a uniform sample (Wegman's adaptive
/// sampling).
class FingerprintSet {
 public:
  enum class Outcome : std::uint8_t {
    inserted,
    /// It was present without a mark, and now has one.
    marked,
    present,
    /// Its partition was discarded, so it may or may not have occurred before.
    untracked,
  };

  explicit FingerprintSet(std::size_t capacity) : capacity_(capacity) {}

  /// Takes a mark, 0 or 1, and writes an outcome for each fingerprint. `getSamplingInterval()`
  /// afterwards applies to this batch.
  void insert(std::span<const std::uint64_t> fingerprints, const std::uint8_t* marks,
              Outcome* outcomes);
  /// One fingerprint in this many is tracked: 1 until the capacity is exceeded.
  [[nodiscard]] std::uint32_t getSamplingInterval() const {
    return kPartitionCount / trackedPartitionCount_;
  }

 private:
  static constexpr std::uint32_t kPartitionCount = 256;

  /// One cache line, whose slots fill from the front. A slot has a fingerprint's bits 25 to 55 in
  /// its tag, and the lower ones and the mark in its remainder. The partition implies the others.
  struct alignas(64) Bucket {
    static constexpr std::size_t kSlotCount = 8;
    /// Odd, or 0 for a free slot.
    std::array<std::uint32_t, kSlotCount> tags = {};
    std::array<std::uint32_t, kSlotCount> remainders = {};
  };

  struct Partition {
    Outcome insert(std::uint64_t fingerprint, std::uint32_t mark);
    void grow();

    std::vector<Bucket> buckets = std::vector<Bucket>(1);
    /// The number of buckets, a power of two, minus 1.
    std::uint32_t bucketMask = 0;
    std::uint32_t size = 0;
    std::uint32_t maxSize = 6;
  };

  void discardHalf();

  std::array<Partition, kPartitionCount> partitions_;
  std::uint32_t trackedPartitionCount_ = kPartitionCount;
  std::size_t capacity_;
};

}  // namespace ringshift
