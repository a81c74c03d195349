#include "core/hash/client_hashes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/hash/hash.hpp"
#include "core/hash/murmur_variants.hpp"

namespace ringshift {
namespace {

/// Applies `transform` to the results of the 32-bit hash function `hash`.
void hashAndTransform(BatchHash hash, KeyBatch keys, std::uint64_t* hashes, auto transform) {
  hash(keys, 0, hashes);
  std::transform(hashes, hashes + keys.size(), hashes, [&](std::uint64_t value) -> std::uint32_t {
    return transform(static_cast<std::uint32_t>(value));
  });
}

constexpr std::uint64_t kFurcSeed = 4'193'360'111;

constexpr std::uint32_t kFurcMaxAttempts = 32;
constexpr std::uint32_t kFurcBitStride = 23;
constexpr std::uint32_t kFurcMaxDepth = 23;

/// The pseudorandom bits of one key: each word is the MurmurHash64A of the previous word.
class FurcBits {
 public:
  void reset(std::uint64_t firstWord) {
    words_[0] = firstWord;
    lastWord_ = 0;
  }
  /// Computes the bits up to `index`.
  void extend(std::uint32_t index) {
    for (; lastWord_ < index / 64; ++lastWord_) {
      const Key previous(reinterpret_cast<const char*>(&words_[lastWord_]), 8);
      words_[lastWord_ + 1] = computeMurmur64a(previous, kFurcSeed);
    }
  }
  [[nodiscard]] std::uint32_t getBit(std::uint32_t index) const {
    return (words_[index / 64] >> (index % 64)) & 1U;
  }

  /// Returns 1 followed by the bits of `depth` - 1 levels after `offset`, or 0 if `depth` is 0. It
  /// reads `maxDepth` - 1 levels, so that its loops are predictable.
  std::uint32_t readIndex(std::uint32_t offset, std::uint32_t depth, std::uint32_t maxDepth) {
    extend(std::max(offset, maxDepth) + ((maxDepth - 1) * kFurcBitStride));
    std::uint32_t index = 1;
    std::uint32_t level = 1;
    for (; level < maxDepth; level += 3) {
      index = (index << 3U) | getThreeLevels(offset + (level * kFurcBitStride));
    }
    return index >> (level - depth);
  }

 private:
  /// Returns the bit at `index` and those one and two strides later, from high to low.
  [[nodiscard]] std::uint32_t getThreeLevels(std::uint32_t index) const {
    constexpr std::uint64_t kLevelBits = 1 | (1ULL << 23U) | (1ULL << 46U);
    // It moves those bits to 63, 62 and 61, and no other product reaches there.
    constexpr std::uint64_t kMultiplier = (1ULL << 63U) | (1ULL << 39U) | (1ULL << 15U);
    const std::uint64_t bits =
        (words_[index / 64] >> (index % 64)) | (words_[(index / 64) + 1] << 1U << (~index % 64));
    return static_cast<std::uint32_t>(((bits & kLevelBits) * kMultiplier) >> 61U);
  }

  std::array<std::uint64_t, (kFurcMaxAttempts * kFurcMaxDepth * kFurcBitStride / 64) + 3> words_{};
  std::uint32_t lastWord_ = 0;
};

/// Descends a binary tree of index ranges, and retries an index that is out of range.
std::uint32_t findFurcIndex(std::uint64_t hash, std::uint32_t serverCount, FurcBits& bits) {
  const auto maxDepth = static_cast<std::uint32_t>(std::bit_width(serverCount - 1));
  // The highest set bit from 1 to `maxDepth` - 1 selects a level whose indexes are all in range.
  const auto lowerDepth =
      static_cast<std::uint32_t>(std::bit_width((hash & ((1U << maxDepth) - 1)) >> 1U));
  bits.reset(hash);
  std::uint32_t offset = maxDepth;
  for (std::uint32_t attempt = 0; attempt < kFurcMaxAttempts; ++attempt) {
    bits.extend(offset);
    const std::uint32_t topMask = 0 - bits.getBit(offset);
    const std::uint32_t index =
        bits.readIndex(lowerDepth + (topMask & (offset - lowerDepth)),
                       lowerDepth + (topMask & (maxDepth - lowerDepth)), maxDepth);
    if (index < serverCount) {
      return index;
    }
    offset += maxDepth * kFurcBitStride;
  }
  return 0;
}

}  // namespace

void hashAbsoluteFnv1a(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  hashAndTransform(hashFnv1a, keys, hashes,
                   [](std::uint32_t hash) { return std::min(hash, 0 - hash); });
}

void hashMaskedFnv1a(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  hashAndTransform(hashFnv1a, keys, hashes, [](std::uint32_t hash) { return hash & 0x7FFFFFFFU; });
}

void hashFoldedFnv1a(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  hashAndTransform(hashFnv1a, keys, hashes,
                   [](std::uint32_t hash) { return (hash >> 16U) ^ (hash & 0xFFFFU); });
}

void hashShortMd5(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  hashAndTransform(hashMd5, keys, hashes,
                   [](std::uint32_t hash) { return std::byteswap(hash) >> 16U; });
}

void hashFurc(KeyBatch keys, std::uint64_t serverCount, std::uint64_t* hashes) {
  hashMurmur64a(keys, kFurcSeed, hashes);
  FurcBits bits;
  for (std::uint64_t& hash : std::span(hashes, keys.size())) {
    hash = serverCount > 1 ? findFurcIndex(hash, static_cast<std::uint32_t>(serverCount), bits) : 0;
  }
}

}  // namespace ringshift
