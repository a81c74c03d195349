#pragma once

#include <array>
#include <cstdint>

namespace ringshift {

/// A SIMD vector: 16 bytes of one key, or one word from each of 4 keys.
using Uint32x4 = std::uint32_t __attribute__((vector_size(16)));
using Int32x4 = std::int32_t __attribute__((vector_size(16)));

/// Converts the result of a comparison to a mask with one bit per word.
[[gnu::always_inline]] inline std::uint32_t packWordMatches(Int32x4 matches) {
#if defined(__wasm_simd128__)
  return __builtin_wasm_bitmask_i32x4(matches);
#else
  const Int32x4 bits = matches & Int32x4{1, 2, 4, 8};
  return static_cast<std::uint32_t>(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/// Hides a constant from V8, which would rebuild its vector with three instructions at each use.
inline std::uint32_t hideConstant(std::uint32_t value) {
  const volatile std::uint32_t copy = value;
  return copy;
}

/// Transposes the 4x4 matrix with the rows `a`, `b`, `c` and `d`.
[[gnu::always_inline]] inline std::array<Uint32x4, 4> transpose(Uint32x4 a, Uint32x4 b, Uint32x4 c,
                                                                Uint32x4 d) {
  const Uint32x4 lowAb = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  const Uint32x4 highAb = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Uint32x4 lowCd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  const Uint32x4 highCd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return {__builtin_shufflevector(lowAb, lowCd, 0, 1, 4, 5),
          __builtin_shufflevector(lowAb, lowCd, 2, 3, 6, 7),
          __builtin_shufflevector(highAb, highCd, 0, 1, 4, 5),
          __builtin_shufflevector(highAb, highCd, 2, 3, 6, 7)};
}

}  // namespace ringshift
