#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "core/hash/hash.hpp"

namespace ringshift {

using ByteVector = char __attribute__((vector_size(16)));

/// Converts the result of a `ByteVector` comparison to a mask with one bit per byte.
template <class Matches>
[[gnu::always_inline]] inline std::uint32_t packMatches(Matches matches) {
#if defined(__wasm_simd128__)
  return __builtin_wasm_bitmask_i8x16(matches);
#elif defined(__SSE2__)
  return static_cast<std::uint32_t>(__builtin_ia32_pmovmskb128(std::bit_cast<ByteVector>(matches)));
#else
  std::uint32_t bits = 0;
  for (unsigned index = 0; index < 16; ++index) {
    bits |= (matches[index] != 0 ? 1U : 0U) << index;
  }
  return bits;
#endif
}

/// Returns `byte` in every lane.
[[gnu::always_inline]] inline ByteVector splatByte(char byte) {
#if defined(__wasm_simd128__)
  // V8 rebuilds a vector constant with three instructions at each use. A load takes one.
  alignas(ByteVector) static constexpr auto kSplats = [] {
    std::array<std::array<char, sizeof(ByteVector)>, 256> splats{};
    for (std::size_t value = 0; value < splats.size(); ++value) {
      splats[value].fill(static_cast<char>(value));
    }
    return splats;
  }();
  return *reinterpret_cast<const volatile ByteVector*>(&kSplats[static_cast<std::uint8_t>(byte)]);
#else
  return ByteVector{} + byte;
#endif
}

template <std::size_t kByteCount, class... Vector>
[[gnu::always_inline]] inline auto matchSplats(const char* bytes, Vector... splats) {
  if constexpr (kByteCount == 16) {
    const auto vector = loadWord<ByteVector>(bytes);
    return packMatches(((vector == splats) | ...));
  } else {
    using Mask = std::conditional_t<kByteCount == 64, std::uint64_t, std::uint32_t>;
    constexpr std::size_t kHalf = kByteCount / 2;
    return matchSplats<kHalf>(bytes, splats...) |
           (Mask{matchSplats<kHalf>(bytes + kHalf, splats...)} << kHalf);
  }
}

/// Returns a mask in which bit i is set if `bytes[i]` is one of `targets`, for 16, 32 or 64 bytes.
template <std::size_t kByteCount, class... Byte>
[[gnu::always_inline]] inline auto matchBytes(const char* bytes, Byte... targets) {
  return matchSplats<kByteCount>(bytes, splatByte(targets)...);
}

/// Returns a mask in which bit i is set if `left[i] == right[i]`, for 16 bytes.
inline std::uint32_t compareBytes16(const char* left, const char* right) {
  return packMatches(loadWord<ByteVector>(left) == loadWord<ByteVector>(right));
}

}  // namespace ringshift
