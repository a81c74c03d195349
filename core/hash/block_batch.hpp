#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "core/hash/hash.hpp"
#include "core/hash/simd_vector.hpp"

// The padding that MD5 and SHA share. The steps for one key are serial, so a batch hashes one key
// per SIMD lane.
//
// An `Algorithm` provides `kInitialState`, `kIsBigEndian`, `kStreamCount` and
// `compress(state, block)`, for both scalars and vectors.

namespace ringshift::block_batch {

inline constexpr std::size_t kBlockBytes = 64;

/// Four consecutive words of the final state.
using Digest = std::array<std::uint32_t, 4>;

/// `kWordCount` words, scalar or vector, for each of `kStreamCount` independent instruction
/// streams, which the CPU pipelines.
template <class Word, std::size_t kStreamCount, std::size_t kWordCount>
using Words = std::array<std::array<Word, kStreamCount>, kWordCount>;
template <class Word, std::size_t kStreamCount>
using Block = Words<Word, kStreamCount, 16>;

template <unsigned kCount, class Word>
[[gnu::always_inline]] inline Word rotateLeft(Word word) {
  return (word << kCount) | (word >> (32 - kCount));
}

template <class Algorithm, class Word, std::size_t kStreamCount>
auto createInitialState() {
  Words<Word, kStreamCount, Algorithm::kInitialState.size()> state{};
  for (std::size_t word = 0; word < state.size(); ++word) {
    state[word].fill(Word{} + Algorithm::kInitialState[word]);
  }
  return state;
}

inline std::size_t countBlocks(Key key) { return ((key.size() + 8) / kBlockBytes) + 1; }

/// One block of a key's padded message, without the trailing length field.
class PaddedBlock {
 public:
  [[gnu::always_inline]] PaddedBlock(Key key, std::size_t blockIndex) {
    const std::size_t offset = blockIndex * kBlockBytes;
    const auto remainingBytes = static_cast<std::ptrdiff_t>(key.size() - offset);
    bytes_ = key.data() + std::min(offset, key.size());
    masks_ = &kMasks[kBlockBytes - std::clamp<std::ptrdiff_t>(remainingBytes, -1, kBlockBytes)];
  }

  template <class Algorithm>
  [[gnu::always_inline]] [[nodiscard]] Uint32x4 loadWords(std::size_t offset) const {
    const Uint32x4 words =
        (loadWord<Uint32x4>(bytes_ + offset) & loadWord<Uint32x4>(masks_ + offset)) |
        loadWord<Uint32x4>(masks_ + kMarkerOffset + offset);
    if constexpr (Algorithm::kIsBigEndian) {
      using Bytes = std::uint8_t __attribute__((vector_size(16)));
      const auto bytes = std::bit_cast<Bytes>(words);
      return std::bit_cast<Uint32x4>(__builtin_shufflevector(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4,
                                                             11, 10, 9, 8, 15, 14, 13, 12));
    } else {
      return words;
    }
  }

 private:
  static constexpr std::size_t kMarkerOffset = (2 * kBlockBytes) + 1;
  /// The first half masks the key's bytes, and the second appends the 0x80 padding byte.
  static constexpr auto kMasks = [] {
    std::array<std::uint8_t, 2 * kMarkerOffset> masks{};
    std::fill_n(masks.begin(), kBlockBytes, 0xFF);
    masks[kMarkerOffset + kBlockBytes] = 0x80;
    return masks;
  }();

  const char* bytes_;
  const std::uint8_t* masks_;
};

/// The low word of the 64-bit length field.
template <class Algorithm>
inline constexpr std::size_t kLengthWordIndex = Algorithm::kIsBigEndian ? 15 : 14;

inline std::uint32_t getLengthWord(Key key, std::size_t block) {
  return block + 1 == countBlocks(key) ? static_cast<std::uint32_t>(key.size() * 8) : 0;
}

template <class Algorithm>
auto computeState(Key key) {
  auto state = createInitialState<Algorithm, std::uint32_t, 1>();
  for (std::size_t index = 0; index < countBlocks(key); ++index) {
    std::array<Uint32x4, 4> chunks{};
    for (std::size_t chunk = 0; chunk < 4; ++chunk) {
      chunks[chunk] = PaddedBlock(key, index).loadWords<Algorithm>(chunk * sizeof(Uint32x4));
    }
    chunks[3][kLengthWordIndex<Algorithm> % 4] |= getLengthWord(key, index);
    Algorithm::compress(state, std::bit_cast<Block<std::uint32_t, 1>>(chunks));
  }
  return std::bit_cast<std::array<std::uint32_t, Algorithm::kInitialState.size()>>(state);
}

/// Loads the block at `index` of 4 keys per stream, of which the longest has `maxLength` bytes.
template <class Algorithm, std::size_t kStreamCount>
[[gnu::noinline]] void loadBlock(const Key* keys, std::size_t maxLength, std::size_t index,
                                 Block<Uint32x4, kStreamCount>& block) {
#pragma GCC unroll 1
  for (std::size_t stream = 0; stream < kStreamCount; ++stream) {
    const Key* laneKeys = &keys[4 * stream];
    const std::array<PaddedBlock, 4> lanes{
        {{laneKeys[0], index}, {laneKeys[1], index}, {laneKeys[2], index}, {laneKeys[3], index}}};
#pragma GCC unroll 4
    for (std::size_t chunk = 0; chunk < 4; ++chunk) {
      const std::size_t offset = chunk * sizeof(Uint32x4);
      const auto words = (index * kBlockBytes) + offset > maxLength
                             ? std::array<Uint32x4, 4>{}
                             : transpose(lanes[0].loadWords<Algorithm>(offset),
                                         lanes[1].loadWords<Algorithm>(offset),
                                         lanes[2].loadWords<Algorithm>(offset),
                                         lanes[3].loadWords<Algorithm>(offset));
      for (std::size_t word = 0; word < 4; ++word) {
        block[(4 * chunk) + word][stream] = words[word];
      }
    }
    block[kLengthWordIndex<Algorithm>][stream] |=
        Uint32x4{getLengthWord(laneKeys[0], index), getLengthWord(laneKeys[1], index),
                 getLengthWord(laneKeys[2], index), getLengthWord(laneKeys[3], index)};
  }
}

/// Pending keys of equal block count, or of any count from `kMaxGroupedBlockCount`.
template <class Algorithm>
struct KeyGroup {
  static constexpr std::size_t kStreamCount = Algorithm::kStreamCount;
  static constexpr std::size_t kCapacity = 4 * kStreamCount;

  std::array<Key, kCapacity> keys;
  std::array<Digest*, kCapacity> digests{};
  std::size_t size = 0;
  std::size_t maxLength = 0;

  void add(Key key, Digest* digest) {
    keys[size] = key;
    digests[size++] = digest;
    maxLength = std::max(maxLength, key.size());
  }

  /// Hashes a full group and empties it.
  [[gnu::noinline]] void flush(std::size_t firstWord) {
    auto state = createInitialState<Algorithm, Uint32x4, kStreamCount>();
    for (std::size_t index = 0; index * kBlockBytes <= maxLength + 8; ++index) {
      Block<Uint32x4, kStreamCount> block;
      loadBlock<Algorithm>(keys.data(), maxLength, index, block);
      Algorithm::compress(state, block);
#pragma GCC unroll 1
      for (std::size_t stream = 0; stream < kStreamCount; ++stream) {
        const auto laneDigests =
            transpose(state[firstWord][stream], state[firstWord + 1][stream],
                      state[firstWord + 2][stream], state[firstWord + 3][stream]);
        for (std::size_t lane = 0; lane < 4; ++lane) {
          if (index + 1 == countBlocks(keys[(4 * stream) + lane])) {
            *digests[(4 * stream) + lane] = std::bit_cast<Digest>(laneDigests[lane]);
          }
        }
      }
    }
    size = 0;
    maxLength = 0;
  }
};

inline constexpr std::size_t kMaxGroupedBlockCount = 5;

template <class Algorithm>
void computeDigests(KeyBatch keys, Digest* digests, std::size_t firstWord = 0) {
  using Group = KeyGroup<Algorithm>;
  // A group takes as long as its longest key.
  std::array<Group, kMaxGroupedBlockCount> groups;
  for (const Key key : keys) {
    Group& group = groups[std::min(countBlocks(key), groups.size()) - 1];
    group.add(key, digests++);
    if (group.size == Group::kCapacity) {
      group.flush(firstWord);
    }
  }
  for (Group& group : groups) {
    if (group.size <= Group::kStreamCount) {
      for (std::size_t lane = 0; lane < group.size; ++lane) {
        const auto state = computeState<Algorithm>(group.keys[lane]);
        *group.digests[lane] = loadWord<Digest>(&state[firstWord]);
      }
    } else {
      while (group.size < Group::kCapacity) {
        group.add(group.keys[0], group.digests[0]);
      }
      group.flush(firstWord);
    }
  }
}

/// Like `hashBatch`, for as long as whole groups of keys fit one block, as most keys do. Returns
/// the number of hashes.
template <class Algorithm>
std::size_t hashShortKeys(KeyBatch keys, std::size_t wordIndex, std::uint64_t* hashes) {
  using Group = KeyGroup<Algorithm>;
  const auto initialState = createInitialState<Algorithm, Uint32x4, Group::kStreamCount>();
  std::size_t count = 0;
  for (; count + Group::kCapacity <= keys.size(); count += Group::kCapacity) {
    std::size_t maxLength = 0;
    for (std::size_t lane = 0; lane < Group::kCapacity; ++lane) {
      maxLength = std::max(maxLength, keys[count + lane].size());
    }
    if (maxLength + 8 >= kBlockBytes) {
      break;
    }
    Block<Uint32x4, Group::kStreamCount> block;
    loadBlock<Algorithm>(&keys[count], maxLength, 0, block);
    auto state = initialState;
    Algorithm::compress(state, block);
    std::ranges::copy(std::bit_cast<std::array<std::uint32_t, Group::kCapacity>>(state[wordIndex]),
                      hashes + count);
  }
  return count;
}

/// Writes the word at `wordIndex` of each key's final state.
template <class Algorithm>
void hashBatch(KeyBatch keys, std::size_t wordIndex, std::uint64_t* hashes) {
  if (keys.size() == 1) {
    *hashes = computeState<Algorithm>(keys[0])[wordIndex];
    return;
  }
  const std::size_t shortCount = hashShortKeys<Algorithm>(keys, wordIndex, hashes);
  hashes += shortCount;
  std::array<Digest, kBatchKeyCount> digests;
  for (std::size_t batchStart = shortCount; batchStart < keys.size();
       batchStart += digests.size()) {
    const KeyBatch batch =
        keys.subspan(batchStart, std::min(digests.size(), keys.size() - batchStart));
    computeDigests<Algorithm>(batch, digests.data(), wordIndex - (wordIndex % 4));
    for (std::size_t index = 0; index < batch.size(); ++index) {
      *hashes++ = digests[index][wordIndex % 4];
    }
  }
}

}  // namespace ringshift::block_batch
