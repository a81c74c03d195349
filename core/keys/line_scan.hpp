#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

#include "core/hash/key.hpp"
#include "core/keys/byte_scan.hpp"

// Vector versions of the string functions that run for each line. Every view that they take must be
// padded: followed by `kKeyPaddingBytes` readable bytes, as lines and their substrings are.

namespace ringshift {

/// Returns the first index that `match` selects, or `text.size()`. `match` takes the address of
/// `kBlockBytes` bytes and returns a mask of them; it may read one more, unless they are 64.
template <std::size_t kBlockBytes, class Matcher>
[[gnu::always_inline]] inline std::size_t findMatch(std::string_view text, std::size_t from,
                                                    Matcher match) {
  for (; from < text.size(); from += kBlockBytes) {
    if (const auto matches = match(text.data() + from)) {
      return std::min<std::size_t>(from + std::countr_zero(matches), text.size());
    }
  }
  return text.size();
}

/// Returns the index of the first of `targets` at or after `from`, or `text.size()`. It tests
/// `kBlockBytes` per iteration: 64 avoids a mispredicted branch where the distance varies widely.
template <std::size_t kBlockBytes = 16, class... Byte>
[[gnu::always_inline]] inline std::size_t findByte(std::string_view text, std::size_t from,
                                                   Byte... targets) {
  return findMatch<kBlockBytes>(text, from, [=] [[gnu::always_inline]] (const char* bytes) {
    return matchBytes<kBlockBytes>(bytes, targets...);
  });
}

/// Like `findByte`, for a target that is often, but not always, within 16 bytes.
template <class... Byte>
[[gnu::always_inline]] inline std::size_t findNearByte(std::string_view text, std::size_t from,
                                                       Byte... targets) {
  if (from < text.size()) {
    if (const std::uint32_t matches = matchBytes<16>(text.data() + from, targets...)) {
      return std::min<std::size_t>(from + std::countr_zero(matches), text.size());
    }
  }
  return findByte<64>(text, from + 16, targets...);
}

template <class... Byte>
[[gnu::always_inline]] inline bool containsByte(std::string_view text, Byte... targets) {
  return findByte<64>(text, 0, targets...) < text.size();
}

/// Like `consumeUntil`.
[[gnu::always_inline]] inline std::string_view consumeField(std::string_view& text,
                                                            char delimiter) {
  const std::string_view head(text.begin(), text.begin() + findNearByte(text, 0, delimiter));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

/// Whether `text` has `expected` at `index`, which is at most `text.size()`.
[[gnu::always_inline]] inline bool hasTextAt(std::string_view text, std::size_t index,
                                             std::string_view expected) {
  if (text.size() - index < expected.size()) {
    return false;
  }
  for (std::size_t offset = 0; offset < expected.size(); offset += 16) {
    const std::uint32_t matches = compareBytes16(text.data() + index + offset, &expected[offset]);
    if (const auto count = static_cast<std::size_t>(std::countr_one(matches)); count < 16) {
      return offset + count >= expected.size();
    }
  }
  return true;
}

/// Like `starts_with`, in one comparison, for a constant `prefix` of 1 to 8 bytes.
[[gnu::always_inline]] inline bool hasShortPrefix(std::string_view text, std::string_view prefix) {
  std::uint64_t expected = 0;
  std::memcpy(&expected, prefix.data(), prefix.size());
  return text.size() >= prefix.size() &&
         (loadWord<std::uint64_t>(text.data()) ^ expected) << (64 - (8 * prefix.size())) == 0;
}

/// Whether an odd number of backslashes precedes `text[index]`.
[[gnu::always_inline]] inline bool isEscaped(std::string_view text, std::size_t index) {
  std::size_t start = index;
  while (start > 0 && text[start - 1] == '\\') {
    --start;
  }
  return (index - start) % 2 == 1;
}

/// Copies `text` in whole blocks, so it overwrites up to `kKeyPaddingBytes` after the copy's end.
/// For a short text, that is several times as fast as WebAssembly's `memory.copy`.
[[gnu::always_inline]] inline void copyPadded(std::string_view text, char* output) {
  for (std::size_t block = 0; block < text.size(); block += kKeyPaddingBytes) {
    for (std::size_t offset = 0; offset < kKeyPaddingBytes; offset += sizeof(ByteVector)) {
      const auto bytes = loadWord<ByteVector>(text.data() + block + offset);
      std::memcpy(output + block + offset, &bytes, sizeof bytes);
    }
  }
}

}  // namespace ringshift
