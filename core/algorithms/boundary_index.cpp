#include "core/algorithms/boundary_index.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/hash/hash.hpp"
#include "core/hash/simd_vector.hpp"

namespace ringshift {
namespace {

std::uint32_t getHighWord(std::uint64_t position, unsigned alignmentShift) {
  return static_cast<std::uint32_t>((position << alignmentShift) >> 32U);
}

std::int32_t toOffsetWord(std::uint32_t word) {
  return static_cast<std::int32_t>(word) ^ INT32_MIN;
}

}  // namespace

unsigned getBucketShift(const Space& space, std::size_t bucketCount) {
  const auto spaceBits = static_cast<int>(std::bit_width(space.last));
  return static_cast<unsigned>(
      std::clamp(spaceBits - static_cast<int>(std::bit_width(bucketCount)), 0, 63));
}

BoundaryIndex::BoundaryIndex(const Space& space, std::vector<std::uint64_t> sortedPositions)
    : space_(space),
      alignmentShift_(std::countl_zero(space.last | 1U)),
      // Between 0.5 and 1 positions per bucket.
      bucketShift_(std::countl_zero(static_cast<std::uint32_t>(sortedPositions.size()) | 1U)),
      positions_(std::move(sortedPositions)),
      // A lookup reads five consecutive words, so five sentinels follow the last position.
      highWords_(positions_.size() + 5, INT32_MAX),
      values_(positions_.size() + 1),
      bucketStarts_((UINT32_MAX >> bucketShift_) + 2) {
  std::int32_t* highWords = highWords_.data();
  for (const std::uint64_t position : positions_) {
    const std::uint32_t highWord = getHighWord(position, alignmentShift_);
    *highWords++ = toOffsetWord(highWord);
    ++bucketStarts_[(highWord >> bucketShift_) + 1];
  }
  std::uint32_t total = 0;
  for (std::uint32_t& start : bucketStarts_) {
    total += start;
    start = total;
  }
}

[[gnu::noinline]] std::uint32_t BoundaryIndex::searchBucket(std::uint64_t hash,
                                                            std::uint32_t highWord) const {
  const std::uint32_t* const bucket = &bucketStarts_[highWord >> bucketShift_];
  const std::uint64_t* const positions = positions_.data();
  return static_cast<std::uint32_t>(
      std::lower_bound(positions + bucket[0], positions + bucket[1], space_.getPosition(hash)) -
      positions);
}

void BoundaryIndex::find(std::span<const std::uint64_t> hashes, std::uint32_t* indexes) const {
  constexpr std::size_t kChunkSize = 256;
  const unsigned alignmentShift = alignmentShift_;
  const unsigned bucketShift = bucketShift_;
  // Equal high words do not determine the order of wider positions.
  const std::int64_t tieMargin = alignmentShift < 32 ? 1 : 0;
  const std::uint32_t* const starts = bucketStarts_.data();
  const std::int32_t* const highWords = highWords_.data();
  const Space space = space_;
  std::array<std::uint32_t, kChunkSize> keyWords;
  // Short loops let the processor overlap the cache misses of many keys.
  while (!hashes.empty()) {
    const std::span chunk = hashes.first(std::min(kChunkSize, hashes.size()));
    if (space.isPowerOfTwo()) {
      for (std::size_t key = 0; key < chunk.size(); ++key) {
        keyWords[key] = getHighWord(space.getHashAt(chunk[key]) & space.last, alignmentShift);
      }
    } else {
      for (std::size_t key = 0; key < chunk.size(); ++key) {
        keyWords[key] = getHighWord(chunk[key] % (space.last + 1), alignmentShift);
      }
    }
    for (std::size_t key = 0; key < chunk.size(); ++key) {
      indexes[key] = starts[keyWords[key] >> bucketShift];
    }
    for (std::size_t key = 0; key < chunk.size(); ++key) {
      const std::int32_t keyWord = toOffsetWord(keyWords[key]);
      std::uint32_t index = indexes[key];
      index += std::popcount(packWordMatches(loadWord<Int32x4>(highWords + index) < keyWord));
      if (highWords[index] < keyWord + tieMargin) [[unlikely]] {
        index = searchBucket(chunk[key], keyWords[key]);
      }
      indexes[key] = index;
    }
    hashes = hashes.subspan(chunk.size());
    indexes += chunk.size();
  }
}

void BoundaryIndex::lookUpValues(std::span<const std::uint64_t> hashes,
                                 std::int32_t* values) const {
  // `values` doubles as the buffer of indexes, which avoids an allocation.
  find(hashes, reinterpret_cast<std::uint32_t*>(values));
  const std::int32_t* const valuesByIndex = values_.data();
  for (std::int32_t& value : std::span(values, hashes.size())) {
    value = valuesByIndex[value];
  }
}

void BoundaryIndex::incrementValues(std::span<const std::uint32_t> indexes) {
  std::int32_t* const values = values_.data();
  for (const std::uint32_t index : indexes) {
    ++values[index];
  }
}

std::size_t BoundaryIndex::getMemoryBytes() const {
  return (positions_.size() * (sizeof(std::uint64_t) + (2 * sizeof(std::int32_t)))) +
         (bucketStarts_.size() * sizeof(std::uint32_t));
}

}  // namespace ringshift
