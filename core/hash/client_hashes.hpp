#pragma once

#include <cstdint>

#include "core/hash/key.hpp"

// The key hashes of client libraries and routers. None uses `seed` unless stated.

namespace ringshift {

/// The absolute value of 32-bit FNV-1a read as a signed integer.
void hashAbsoluteFnv1a(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// 32-bit FNV-1a with its top bit cleared.
void hashMaskedFnv1a(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// 32-bit FNV-1a with its halves XORed into 16 bits.
void hashFoldedFnv1a(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// The first two bytes of the MD5 digest, big-endian.
void hashShortMd5(KeyBatch keys, std::uint64_t seed, std::uint64_t* hashes);
/// mcrouter's `furc_hash`: a consistent index below `serverCount`, or 0 if that is at most 1.
void hashFurc(KeyBatch keys, std::uint64_t serverCount, std::uint64_t* hashes);

}  // namespace ringshift
