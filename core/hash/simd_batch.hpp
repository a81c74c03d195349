#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/hash/hash.hpp"
#include "core/hash/simd_vector.hpp"

// Runs a 32-bit hash on one key per SIMD lane, which hides the latency of its serial steps.

namespace ringshift::simd_batch {

inline constexpr std::size_t kLaneCount = 4;
inline constexpr std::size_t kVectorCount = 4;
inline constexpr std::size_t kGroupKeyCount = kLaneCount * kVectorCount;
inline constexpr std::size_t kBlockBytes = 16;

inline std::int32_t toSigned(std::uint32_t word) { return static_cast<std::int32_t>(word); }
inline Int32x4 toSigned(Uint32x4 words) { return std::bit_cast<Int32x4>(words); }

/// Loads the 16 bytes at `offset` of 4 keys. Element i holds word i of each key.
inline std::array<Uint32x4, 4> loadTransposedBlock(const Key* keys, std::size_t offset) {
  std::array<Uint32x4, kLaneCount> rows;
  for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
    rows[lane] = loadWord<Uint32x4>(keys[lane].data() + std::min(offset, keys[lane].size()));
  }
  return transpose(rows[0], rows[1], rows[2], rows[3]);
}

/// Returns `getWord` of each of 4 keys.
[[gnu::always_inline]] inline Uint32x4 gather(const Key* keys, auto getWord) {
  return Uint32x4{getWord(keys[0]), getWord(keys[1]), getWord(keys[2]), getWord(keys[3])};
}

inline std::uint32_t getLength(Key key) { return static_cast<std::uint32_t>(key.size()); }

/// Returns the bytes after the key's last full word.
inline std::uint32_t loadTail(Key key) {
  return loadTailWord<std::uint32_t>(key.data() + key.size() - (key.size() % 4), key.size() % 4);
}

template <class Hasher>
void hashGroup(const Hasher& hasher, const Key* keys, std::uint64_t* hashes) {
  std::array<Uint32x4, kVectorCount> remainingBytes;
  std::array<Uint32x4, kVectorCount> states;
  const std::uint32_t wordBytes = hideConstant(4);
  std::size_t maxLength = 0;
  for (std::size_t index = 0; index < kGroupKeyCount; ++index) {
    maxLength = std::max(maxLength, keys[index].size());
  }
  for (std::size_t vector = 0; vector < kVectorCount; ++vector) {
    remainingBytes[vector] = gather(keys + (vector * kLaneCount), getLength);
    states[vector] = hasher.initialize(remainingBytes[vector]);
  }
  for (std::size_t offset = 0; offset < maxLength; offset += kBlockBytes) {
    std::array<std::array<Uint32x4, 4>, kVectorCount> blocks;
    for (std::size_t vector = 0; vector < kVectorCount; ++vector) {
      blocks[vector] = loadTransposedBlock(keys + (vector * kLaneCount), offset);
    }
#pragma GCC unroll 4
    for (std::size_t word = 0; word < 4; ++word) {
      if (offset + 4 * word >= maxLength) {
        break;
      }
      for (std::size_t vector = 0; vector < kVectorCount; ++vector) {
        states[vector] =
            hasher.update(states[vector], blocks[vector][word], toSigned(remainingBytes[vector]));
        remainingBytes[vector] -= wordBytes;
      }
    }
  }
  for (const Uint32x4 state : states) {
    const Uint32x4 digests =
        hasher.finalize(state, gather(keys, loadTail), gather(keys, getLength));
    keys += kLaneCount;
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
      *hashes++ = digests[lane];
    }
  }
}

/// `Hasher` provides `initialize(length)`, `update(state, word, remainingBytes)` and
/// `finalize(state, tail, length)`, for both scalars and vectors. `update` must ignore the bytes of
/// `word` beyond `remainingBytes`.
template <class Hasher>
void hashBatch(const Hasher& hasher, KeyBatch keys, std::uint64_t* hashes) {
  for (; keys.size() >= kGroupKeyCount;
       keys = keys.subspan(kGroupKeyCount), hashes += kGroupKeyCount) {
    hashGroup(hasher, keys.data(), hashes);
  }
  for (const Key key : keys) {
    const std::uint32_t length = getLength(key);
    std::uint32_t state = hasher.initialize(length);
    for (std::uint32_t offset = 0; offset < length; offset += 4) {
      state = hasher.update(state, loadWord<std::uint32_t>(key.data() + offset),
                            toSigned(length - offset));
    }
    *hashes++ = hasher.finalize(state, loadTail(key), length);
  }
}

}  // namespace ringshift::simd_batch
