#include "core/hash/sha.hpp"

#include <array>
#include <bit>

#include "core/hash/block_batch.hpp"

namespace ringshift {
namespace {

using block_batch::Block;
using block_batch::computeState;
using block_batch::rotateLeft;
using block_batch::Words;

/// Scalar only, because no production system hashes keys with it.
struct Sha1 {
  static constexpr std::array<std::uint32_t, 5> kInitialState{0x67452301, 0xEFCDAB89, 0x98BADCFE,
                                                              0x10325476, 0xC3D2E1F0};
  static constexpr bool kIsBigEndian = true;

  static void compress(Words<std::uint32_t, 1, 5>& state, const Block<std::uint32_t, 1>& block) {
    auto schedule = std::bit_cast<std::array<std::uint32_t, 16>>(block);
    auto [a, b, c, d, e] = std::bit_cast<std::array<std::uint32_t, 5>>(state);
#pragma GCC unroll 80
    for (std::size_t round = 0; round < 80; ++round) {
      std::uint32_t& word = schedule[round % 16];
      if (round >= 16) {
        word = std::rotl(word ^ schedule[(round + 2) % 16] ^ schedule[(round + 8) % 16] ^
                             schedule[(round + 13) % 16],
                         1);
      }
      const std::uint32_t mixed = round < 20   ? (d ^ (b & (c ^ d))) + 0x5A827999
                                  : round < 40 ? (b ^ c ^ d) + 0x6ED9EBA1
                                  : round < 60 ? ((b & c) | (d & (b | c))) + 0x8F1BBCDC
                                               : (b ^ c ^ d) + 0xCA62C1D6;
      const std::uint32_t sum = std::rotl(a, 5) + mixed + e + word;
      e = d;
      d = c;
      c = std::rotl(b, 30);
      b = a;
      a = sum;
    }
    for (std::size_t index = 0; const std::uint32_t word : {a, b, c, d, e}) {
      state[index++][0] += word;
    }
  }
};

constexpr std::array<std::uint32_t, 64> kSha256RoundConstants{
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2};

struct Sha256 {
  static constexpr std::array<std::uint32_t, 8> kInitialState{0x6A09E667, 0xBB67AE85, 0x3C6EF372,
                                                              0xA54FF53A, 0x510E527F, 0x9B05688C,
                                                              0x1F83D9AB, 0x5BE0CD19};
  static constexpr bool kIsBigEndian = true;
  /// One stream's state and temporaries fill the vector registers.
  static constexpr std::size_t kStreamCount = 1;

  template <class Word>
  [[gnu::noinline]] static void compress(Words<Word, 1, 8>& state, const Block<Word, 1>& block) {
    std::array<Word, 64> schedule;
    std::memcpy(schedule.data(), block.data(), sizeof block);
    auto [a, b, c, d, e, f, g, h] = std::bit_cast<std::array<Word, 8>>(state);
#pragma GCC unroll 8
    for (std::size_t round = 0; round < 64; ++round) {
      if (round < 48) {
        const Word older = schedule[round + 1];
        const Word newer = schedule[round + 14];
        schedule[round + 16] = schedule[round] + schedule[round + 9] +
                               (rotateLeft<25>(older) ^ rotateLeft<14>(older) ^ (older >> 3U)) +
                               (rotateLeft<15>(newer) ^ rotateLeft<13>(newer) ^ (newer >> 10U));
      }
      const Word sum = h + (schedule[round] + kSha256RoundConstants[round]) + (g ^ (e & (f ^ g))) +
                       (rotateLeft<26>(e) ^ rotateLeft<21>(e) ^ rotateLeft<7>(e));
      const Word mixed =
          (rotateLeft<30>(a) ^ rotateLeft<19>(a) ^ rotateLeft<10>(a)) + (b ^ ((a ^ b) & (b ^ c)));
      h = g;
      g = f;
      f = e;
      e = d + sum;
      d = c;
      c = b;
      b = a;
      a = sum + mixed;
    }
    for (std::size_t index = 0; const Word word : {a, b, c, d, e, f, g, h}) {
      state[index++][0] += word;
    }
  }
};

template <class Algorithm>
std::uint64_t reduceDigest(Key key, std::uint64_t modulus) {
  std::uint64_t remainder = 0;
  for (const std::uint32_t word : computeState<Algorithm>(key)) {
    remainder = (remainder << 32U) | word;
    if (modulus != 0) {
      remainder %= modulus;
    }
  }
  return remainder;
}

template <class Algorithm>
std::string formatDigest(Key key) {
  std::string padded(key);
  padded.append(kKeyPaddingBytes, '\0');
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  std::string text;
  for (std::uint32_t word : computeState<Algorithm>({padded.data(), key.size()})) {
    for (std::size_t digitIndex = 0; digitIndex < 8; ++digitIndex) {
      word = std::rotl(word, 4);
      text += kHexDigits[word & 0xFU];
    }
  }
  return text;
}

}  // namespace

void hashSha1Prefix(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  for (const Key key : keys) {
    *hashes++ = computeState<Sha1>(key)[0];
  }
}

void hashSha256Prefix(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  block_batch::hashBatch<Sha256>(keys, 0, hashes);
}

void hashSha256Suffix(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  block_batch::hashBatch<Sha256>(keys, 7, hashes);
  for (std::uint64_t& hash : std::span(hashes, keys.size())) {
    hash = std::byteswap(static_cast<std::uint32_t>(hash));
  }
}

void hashSha1(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes) {
  hashEachKey<reduceDigest<Sha1>>(keys, seed, hashes);
}

void hashSha256(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes) {
  hashEachKey<reduceDigest<Sha256>>(keys, seed, hashes);
}

std::string formatSha1Digest(Key key) { return formatDigest<Sha1>(key); }

std::string formatSha256Digest(Key key) { return formatDigest<Sha256>(key); }

}  // namespace ringshift
