#include "core/hash/murmur_variants.hpp"

#include <bit>

#include "core/hash/simd_batch.hpp"

namespace ringshift {
namespace {

struct Murmur2 {
  template <class Word>
  [[nodiscard]] Word initialize(Word length) const {
    return (length * seedPerByte + seed) ^ length;
  }
  template <class Word>
  [[nodiscard]] Word update(Word state, Word word, auto remainingBytes) const {
    const Word block = word * multiplier;
    const Word mixed = (block ^ (block >> 24U)) * multiplier;
    return remainingBytes > maxTailLength ? (state * multiplier) ^ mixed : state;
  }
  template <class Word>
  [[nodiscard]] Word finalize(Word state, Word tail, Word length) const {
    state = (length & 3U) == 0 ? state : (state ^ tail) * multiplier;
    state = (state ^ (state >> 13U)) * multiplier;
    return (state ^ (state >> 15U)) & outputMask;
  }

  std::uint32_t seed = 0;
  std::uint32_t seedPerByte = 0;
  std::uint32_t outputMask = 0xFFFFFFFF;
  std::uint32_t multiplier = hideConstant(0x5BD1E995);
  std::int32_t maxTailLength = simd_batch::toSigned(hideConstant(3));
};

constexpr std::uint64_t kMultiplier1 = 0x87C37B91114253D5;
constexpr std::uint64_t kMultiplier2 = 0x4CF5AD432745937F;

std::uint64_t mixLowWord(std::uint64_t word) {
  return std::rotl(word * kMultiplier1, 31) * kMultiplier2;
}

std::uint64_t mixHighWord(std::uint64_t word) {
  return std::rotl(word * kMultiplier2, 33) * kMultiplier1;
}

std::uint64_t applyFmix64(std::uint64_t hash) {
  hash = (hash ^ (hash >> 33U)) * 0xFF51AFD7ED558CCD;
  hash = (hash ^ (hash >> 33U)) * 0xC4CEB9FE1A85EC53;
  return hash ^ (hash >> 33U);
}

/// Returns the XOR of the sign-extended bytes of `word`: a negative byte inverts all higher bytes.
std::uint64_t extendSigns(std::uint64_t word) {
  constexpr std::uint64_t kLowBits = 0x0101010101010101;
  const std::uint64_t negativesBelow = ((word >> 7U) & kLowBits) * (kLowBits << 8U);
  return word ^ ((negativesBelow & kLowBits) * 0xFF);
}

template <bool signedTail>
std::uint64_t computeMurmur3x64(Key key, std::uint64_t seed) {
  const std::size_t tail = key.size() % 16;
  const char* const end = key.data() + key.size() - tail;
  std::uint64_t hash1 = seed;
  std::uint64_t hash2 = seed;
  for (const char* cursor = key.data(); cursor != end; cursor += 16) {
    hash1 ^= mixLowWord(loadWord<std::uint64_t>(cursor));
    hash1 = (std::rotl(hash1, 27) + hash2) * 5 + 0x52DCE729;
    hash2 ^= mixHighWord(loadWord<std::uint64_t>(cursor + 8));
    hash2 = (std::rotl(hash2, 31) + hash1) * 5 + 0x38495AB5;
  }
  const auto fullWord = loadWord<std::uint64_t>(end);
  const auto partialWord = loadTailWord<std::uint64_t>(end + (tail & 8U), tail % 8);
  const std::uint64_t low = tail < 8 ? partialWord : fullWord;
  const std::uint64_t high = tail < 8 ? 0 : partialWord;
  hash1 ^= mixLowWord(signedTail ? extendSigns(low) : low) ^ key.size();
  hash2 ^= mixHighWord(signedTail ? extendSigns(high) : high) ^ key.size();
  hash1 += hash2;
  return applyFmix64(hash1) + applyFmix64(hash2 + hash1);
}

std::uint64_t computeCassandraToken(Key key, std::uint64_t seed) {
  constexpr std::uint64_t kMinToken = std::uint64_t{1} << 63U;
  if (key.empty()) {
    return kMinToken;
  }
  const std::uint64_t token = computeMurmur3x64<true>(key, seed);
  return token == kMinToken ? kMinToken - 1 : token;
}

}  // namespace

void hashTwemproxyMurmur2(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  simd_batch::hashBatch(Murmur2{.seedPerByte = 0xDEADBEEF}, keys, hashes);
}

void hashKafkaMurmur2(KeyBatch keys, std::uint64_t /*seed*/, std::uint64_t* hashes) {
  simd_batch::hashBatch(Murmur2{.seed = 0x9747B28C, .outputMask = 0x7FFFFFFF}, keys, hashes);
}

void hashMurmur64a(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes) {
  hashEachKey<computeMurmur64a>(keys, seed, hashes);
}

void hashMurmur3x64(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes) {
  hashEachKey<computeMurmur3x64<false>>(keys, seed, hashes);
}

void hashCassandraToken(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes) {
  hashEachKey<computeCassandraToken>(keys, seed, hashes);
}

}  // namespace ringshift
