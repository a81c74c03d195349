#pragma once

#include <bit>
#include <cstdint>

// Each C library rounds `log2` and `exp2` its own way. These use only IEEE arithmetic, so they give
// the same bits everywhere, within about 1e-14 of the true value.

namespace ringshift {

inline constexpr double kLn2 = 0.6931471805599453;

/// For a positive, normal number.
constexpr double portableLog2(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const auto mantissa =
      std::bit_cast<double>((bits << 12U >> 12U) | std::bit_cast<std::uint64_t>(1.0));
  const double t = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int odd = 29; odd > 0; odd -= 2) {
    series = series * t * t + 2.0 / odd;
  }
  return static_cast<double>(bits >> 52U) - 1023 + t * series / kLn2;
}

/// For an exponent below 1023. Results too small to be normal are 0.
constexpr double portableExp2(double exponent) {
  if (exponent < -1021) {
    return 0;
  }
  const auto whole = static_cast<std::int64_t>(exponent);
  const double rest = (exponent - static_cast<double>(whole)) * kLn2;
  double series = 1;
  for (int term = 16; term > 0; --term) {
    series = 1 + series * rest / term;
  }
  return series * std::bit_cast<double>(static_cast<std::uint64_t>(whole + 1023) << 52U);
}

}  // namespace ringshift
