// Java's `String.hashCode`, of the UTF-16 form of a key.

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "core/hash/hash.hpp"

namespace ringshift {
namespace {

/// Returns the polynomial hash with base 31 of the 8 ASCII bytes of `word`.
std::uint32_t hashAsciiWord(std::uint64_t word) {
  constexpr std::uint64_t kEvenBytes = 0x00FF00FF00FF00FF;
  constexpr std::uint64_t kEvenPairs = 0x0000FFFF0000FFFF;
  word = ((word & kEvenBytes) * 31) + ((word >> 8U) & kEvenBytes);
  word = ((word & kEvenPairs) * 961) + ((word >> 16U) & kEvenPairs);
  return static_cast<std::uint32_t>((word * 923'521) + (word >> 32U));
}

/// Adds the code units of the sequence at `offset` to `hash`, and returns its length in bytes.
[[gnu::noinline]] std::size_t addRareSequence(Key key, std::size_t offset, std::uint32_t& hash) {
  constexpr unsigned kReplacementCharacter = 0xFFFD;
  rapidjson::MemoryStream stream(key.data() + offset, key.size() - offset);
  unsigned codePoint = 0;
  const bool isValid = rapidjson::UTF8<>::Decode(stream, &codePoint);
  codePoint = isValid ? codePoint : kReplacementCharacter;
  if (codePoint > 0xFFFF) {
    hash = (hash * 31) + 0xD7C0 + (codePoint >> 10U);
    codePoint = 0xDC00 + (codePoint & 0x3FFU);
  }
  hash = (hash * 31) + codePoint;
  return isValid ? stream.Tell() : 1;
}

/// Decodes ASCII and the valid 3-byte sequences from U+0800 inline.
std::uint32_t computeNonAsciiJavaHash(Key key) {
  std::uint32_t hash = 0;
  for (std::size_t offset = 0; offset < key.size();) {
    const auto word = loadWord<std::uint32_t>(key.data() + offset);
    const std::uint32_t codeUnit =
        ((word & 0xFU) << 12U) | ((word >> 2U) & 0xFC0U) | ((word >> 16U) & 0x3FU);
    if ((word & 0x80U) == 0) {
      hash = (hash * 31) + (word & 0xFFU);
      ++offset;
    } else if ((word & 0xC0C0F0U) == 0x8080E0U && offset + 3 <= key.size() && codeUnit >= 0x800 &&
               (codeUnit & 0xF800U) != 0xD800) {
      hash = (hash * 31) + codeUnit;
      offset += 3;
    } else {
      // A copy keeps `hash` in a register.
      std::uint32_t extended = hash;
      offset += addRareSequence(key, offset, extended);
      hash = extended;
    }
  }
  return hash;
}

std::uint32_t computeUnsignedJavaHash(Key key, std::uint64_t /*seed*/) {
  constexpr std::uint32_t kBasePerWord = 923'521U * 923'521U;
  // The partial word comes first, because leading zero bytes leave the hash unchanged.
  const std::size_t headSize = key.size() % 8;
  std::uint64_t allBits = loadWord<std::uint64_t>(key.data()) << 8U << (56 - (8 * headSize));
  std::uint32_t hash = hashAsciiWord(allBits);
  for (std::size_t offset = headSize; offset < key.size(); offset += 8) {
    const auto word = loadWord<std::uint64_t>(key.data() + offset);
    hash = (hash * kBasePerWord) + hashAsciiWord(word);
    allBits |= word;
  }
  return (allBits & 0x8080808080808080) == 0 ? hash : computeNonAsciiJavaHash(key);
}

}  // namespace

void hashUnsignedJavaString(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes) {
  hashEachKey<computeUnsignedJavaHash>(keys, seed, hashes);
}

void hashJavaString(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes) {
  hashUnsignedJavaString(keys, seed, hashes);
  for (std::uint64_t& hash : std::span(hashes, keys.size())) {
    hash = static_cast<std::uint32_t>(hash > 0x7FFFFFFFU ? 0x7FFFFFFFU - hash : hash);
  }
}

}  // namespace ringshift
