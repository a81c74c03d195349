#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "core/hash/hash.hpp"
#include "core/keys/formats/text.hpp"
#include "core/keys/key_origin.hpp"

namespace ringshift {

/// The names of a column or a member that holds an item's size in bytes, in order of preference.
inline constexpr std::array<std::string_view, 13> kItemSizeNames{
    "size_in_bytes", "size_bytes",   "size_(bytes)", "bytes",      "size",
    "memory_usage",  "memory_bytes", "memory",       "value_size", "value_bytes",
    "item_size",     "value_length", "length"};

inline std::uint32_t saturateItemSize(std::uint64_t size) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(size, kUnknownItemSize - 1));
}

/// Parses 1 to 8 padded decimal digits. Returns `kUnknownItemSize` for any other bytes.
[[gnu::always_inline]] inline std::uint32_t parseShortNumber(std::string_view text) {
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  std::uint64_t digits = (loadWord<std::uint64_t>(text.data()) ^ ('0' * kEachByte))
                         << (8 * (8 - text.size()));
  // Adding 118 sets the top bit of a byte from 10 up.
  if (((digits | (digits + (118 * kEachByte))) & (128 * kEachByte)) != 0) {
    return kUnknownItemSize;
  }
  // Each step joins adjacent groups, of 1, 2 and 4 digits.
  digits = ((digits * ((10U << 8U) + 1)) >> 8U) & 0x00FF00FF00FF00FF;
  digits = ((digits * ((100U << 16U) + 1)) >> 16U) & 0x0000FFFF0000FFFF;
  return static_cast<std::uint32_t>((digits * ((std::uint64_t{10'000} << 32U) + 1)) >> 32U);
}

[[gnu::noinline]] inline std::uint32_t parseLongItemSize(std::string_view text) {
  text = trimWhitespace(text);
  std::uint32_t size = text.empty() ? kUnknownItemSize : 0;
  while (!text.empty()) {
    const std::size_t count = ((text.size() - 1) % 8) + 1;
    const std::uint32_t digits = parseShortNumber(text.substr(0, count));
    if (digits == kUnknownItemSize) {
      return kUnknownItemSize;
    }
    size = saturateItemSize((std::uint64_t{size} * 100'000'000) + digits);
    text.remove_prefix(count);
  }
  return size;
}

/// Parses padded decimal digits, with any whitespace around them. Returns `kUnknownItemSize` for
/// any other text.
[[gnu::always_inline]] inline std::uint32_t parseItemSize(std::string_view text) {
  const std::uint32_t size = text.size() - 1 < 8 ? parseShortNumber(text) : kUnknownItemSize;
  return size != kUnknownItemSize ? size : parseLongItemSize(text);
}

}  // namespace ringshift
