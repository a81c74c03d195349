// MD5 (RFC 1321).

#include <array>

#include "core/hash/block_batch.hpp"

namespace ringshift {
namespace {

constexpr std::array<std::uint32_t, 64> kSines{
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};
constexpr std::array<unsigned, 16> kRotations{7, 12, 17, 22, 5, 9,  14, 20,
                                              4, 11, 16, 23, 6, 10, 15, 21};

using block_batch::Block;
using block_batch::rotateLeft;
using block_batch::Words;

template <std::size_t kRound, unsigned kRotation, class Word>
[[gnu::always_inline]] inline void mixStep(Word& a, Word b, Word c, Word d, Word addend) {
  // The round functions are arranged to use `b`, the output of the previous step, last.
  a += addend;
  if constexpr (kRound == 0) {
    a += d ^ (b & (c ^ d));
  } else if constexpr (kRound == 1) {
    a += (c & ~d) + (b & d);
  } else if constexpr (kRound == 2) {
    a += b ^ (c ^ d);
  } else {
    // Equals `c ^ (b | ~d)` + 1. Vectors have an and-not instruction, and no or-not.
    a -= c ^ (~b & d);
  }
  a = b + rotateLeft<kRotation>(a);
}

template <class Word, std::size_t kStreamCount>
using State = Words<Word, kStreamCount, 4>;

template <std::size_t kRound, std::size_t kStepOffset, class Word, std::size_t kStreamCount>
[[gnu::always_inline]] inline void mixStreams(State<Word, kStreamCount>& state,
                                              const Block<Word, kStreamCount>& block,
                                              std::size_t firstStep) {
  const std::size_t step = firstStep + kStepOffset;
  const std::array<std::size_t, 4> wordByRound{step, (5 * step) + 1, (3 * step) + 5, 7 * step};
  const std::array<Word, kStreamCount>& words = block[wordByRound[kRound] % 16];
  const std::uint32_t sine = kSines[(16 * kRound) + step] - (kRound == 3 ? 1 : 0);
#pragma GCC unroll 4
  for (std::size_t stream = 0; stream < kStreamCount; ++stream) {
    mixStep<kRound, kRotations[(4 * kRound) + kStepOffset]>(
        state[(4 - kStepOffset) % 4][stream], state[(5 - kStepOffset) % 4][stream],
        state[(6 - kStepOffset) % 4][stream], state[(7 - kStepOffset) % 4][stream],
        words[stream] + sine);
  }
}

template <std::size_t kRound, class Word, std::size_t kStreamCount>
[[gnu::always_inline]] inline void mixRound(State<Word, kStreamCount>& state,
                                            const Block<Word, kStreamCount>& block) {
  // If the vector version is fully unrolled, V8 reorders it and spills registers.
#ifdef __clang__
#pragma clang loop unroll_count(kStreamCount == 1 ? 4 : 1)
#endif
  for (std::size_t firstStep = 0; firstStep < 16; firstStep += 4) {
    mixStreams<kRound, 0>(state, block, firstStep);
    mixStreams<kRound, 1>(state, block, firstStep);
    mixStreams<kRound, 2>(state, block, firstStep);
    mixStreams<kRound, 3>(state, block, firstStep);
  }
}

struct Md5 {
  static constexpr Md5Digest kInitialState{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
  static constexpr bool kIsBigEndian = false;
  static constexpr std::size_t kStreamCount = 4;

  template <class Word, std::size_t kCount>
  [[gnu::noinline]] static void compress(State<Word, kCount>& state,
                                         const Block<Word, kCount>& block) {
    State<Word, kCount> mixed = state;
    mixRound<0>(mixed, block);
    mixRound<1>(mixed, block);
    mixRound<2>(mixed, block);
    mixRound<3>(mixed, block);
    for (std::size_t word = 0; word < 4; ++word) {
      for (std::size_t stream = 0; stream < kCount; ++stream) {
        state[word][stream] += mixed[word][stream];
      }
    }
  }
};

}  // namespace

void computeMd5Digests(KeyBatch keys, Md5Digest* digests) {
  block_batch::computeDigests<Md5>(keys, digests);
}

void hashMd5(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  block_batch::hashBatch<Md5>(keys, 0, hashes);
}

}  // namespace ringshift
