#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/model/space.hpp"

namespace ringshift {

/// Returns the right shift that maps the positions of `space` to at most 2 x `bucketCount` buckets.
unsigned getBucketShift(const Space& space, std::size_t bucketCount);

/// A lower-bound index over sorted positions, with one value per position. A table on the top bits
/// replaces binary search, and one vector comparison finishes, with no unpredictable branch.
/// Hashes above the last position map to one extra value.
class BoundaryIndex {
 public:
  BoundaryIndex() = default;
  /// All values start at 0.
  BoundaryIndex(const Space& space, std::vector<std::uint64_t> sortedPositions);

  [[nodiscard]] std::span<const std::uint64_t> getPositions() const { return positions_; }
  [[nodiscard]] std::int32_t getValue(std::size_t index) const { return values_[index]; }
  void setValue(std::size_t index, std::int32_t value) { values_[index] = value; }

  /// Writes each hash's index among the positions, or their count when it is past the last.
  void find(std::span<const std::uint64_t> hashes, std::uint32_t* indexes) const;
  /// Writes the value at that index instead.
  void lookUpValues(std::span<const std::uint64_t> hashes, std::int32_t* values) const;
  /// Adds one to the value at each index.
  void incrementValues(std::span<const std::uint32_t> indexes);
  [[nodiscard]] std::size_t getMemoryBytes() const;

 private:
  [[nodiscard]] std::uint32_t searchBucket(std::uint64_t hash, std::uint32_t highWord) const;

  Space space_;
  /// The left shift that moves the top bit of the space to bit 63.
  unsigned alignmentShift_ = 0;
  /// The right shift from a high word to its bucket.
  unsigned bucketShift_ = 0;
  std::vector<std::uint64_t> positions_;
  /// The top 32 bits of each position, offset by 2^31 for signed vector comparisons.
  std::vector<std::int32_t> highWords_;
  std::vector<std::int32_t> values_;
  std::vector<std::uint32_t> bucketStarts_;
};

}  // namespace ringshift
