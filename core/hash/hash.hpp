#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "core/hash/key.hpp"

namespace ringshift {

static_assert(std::endian::native == std::endian::little, "hashes read words in memory order");

/// Writes one hash per key to `hashes`. A 32-bit hash is zero-extended. The meaning of `seed`
/// depends on the function.
using BatchHash = void (*)(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);

/// Returns a key's whole digest in hexadecimal. `key` needs no padding.
using DigestFormatter = std::string (*)(Key key);

/// A hash function and its seed.
struct Hash {
  std::string_view name;
  BatchHash batch = nullptr;
  std::uint64_t seed = 0;
  /// Set if `batch` reduces a digest of more than 64 bits modulo `seed`.
  DigestFormatter formatDigest = nullptr;

  void operator()(KeyBatch keys, std::uint64_t* hashes) const { batch(keys, seed, hashes); }
  /// Hashes a copy of `text`, so `text` needs no padding.
  [[nodiscard]] std::uint64_t hashText(std::string_view text) const;
  bool operator==(const Hash&) const = default;
};

/// Implements a `BatchHash` by calling `function(key, seed)` for each key.
template <auto function>
void hashEachKey(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes) {
  for (const Key key : keys) {
    *hashes++ = function(key, seed);
  }
}

template <class Word>
Word loadWord(const void* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// Loads the last `count` bytes of a padded key as a little-endian integer. Requires `count <
/// sizeof(Word)`.
template <class Word>
Word loadTailWord(const char* bytes, std::size_t count) {
  return loadWord<Word>(bytes) & static_cast<Word>((Word{1} << (8 * count)) - 1);
}

/// Returns SplitMix64's output for the state `value`. The function is a bijection.
constexpr std::uint64_t applySplitMix64(std::uint64_t value) {
  value += 0x9E3779B97F4A7C15;
  value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27U)) * 0x94D049BB133111EB;
  return value ^ (value >> 31U);
}

/// XXH3-64, unseeded.
void hashXxh3(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
void hashXxh64(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// MurmurHash3, x86 32-bit.
void hashMurmur3(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// The digest's first four bytes, little-endian.
void hashMd5(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// zlib's CRC-32. As in zlib, `seed` is the CRC of the preceding bytes.
void hashCrc32(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
void hashFnv1a(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// Java's `String.hashCode`, unsigned.
void hashUnsignedJavaString(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// Java's `String.hashCode` h, a negative h becoming |h| + 2^31 - 1.
void hashJavaString(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// Parses the first run of decimal digits. A value that overflows 64 bits is reduced modulo `seed`
/// (2^64 if `seed` is 0), so its position stays exact.
void hashDigits(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);

using Md5Digest = std::array<std::uint32_t, 4>;
void computeMd5Digests(KeyBatch keys, Md5Digest* digests);

/// The values of a textbook algorithm's `hash` option. The first is the default.
inline constexpr std::array<std::string_view, 10> kHashNames{
    "xxh3", "xxh64", "murmur3", "md5", "sha1", "sha256", "crc32", "fnv1a", "java", "digits"};

/// `name` must be in `kHashNames`. `modulus` is the caller's modulus for the hashes, or 0.
Hash getHashByName(std::string_view name, std::uint64_t modulus = 0);

}  // namespace ringshift
