#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/hash/key.hpp"
#include "core/keys/consume_prefix.hpp"
#include "core/keys/padded_string.hpp"

namespace ringshift {

/// Removes and returns the text before the first `delimiter`, which is removed too. Without a
/// delimiter, it consumes all of `text`.
std::string_view consumeUntil(std::string_view& text, char delimiter);
/// Removes a leading double-quoted string and returns its content, still escaped.
std::optional<std::string_view> consumeQuoted(std::string_view& text);

/// A space or a tab. The first comparison decides for printable text.
constexpr bool isWhitespace(char c) {
  return static_cast<unsigned char>(c) <= ' ' && (c == ' ' || c == '\t');
}
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
/// ASCII only.
constexpr bool isLetter(char c) { return toLower(c) >= 'a' && toLower(c) <= 'z'; }

constexpr std::string_view trimWhitespace(std::string_view text) {
  while (!text.empty() && isWhitespace(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && isWhitespace(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

bool isDigits(std::string_view text);
/// Ignores the case of ASCII letters.
constexpr bool equalsIgnoringCase(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, toLower, toLower);
}

/// Converts a 1-based column number to an index. Returns nullopt if `field` is not one.
std::optional<std::size_t> parseColumnIndex(std::string_view field);

/// Parses the 2 hex digits at the start of `text`.
std::optional<char> parseHexByte(std::string_view text);
/// Decodes backslash escapes such as `\xNN` and `\n`. The result views `text` or `buffer`.
std::string_view decodeEscapes(std::string_view text, PaddedString& buffer);
/// Decodes `%HH`, or the same after another `marker`. `text` must be padded. The result views
/// `buffer`.
std::string_view decodePercentEscapes(std::string_view text, PaddedString& buffer,
                                      char marker = '%');

enum class Escaped : bool { invalidUtf8, alsoControls };
/// Appends `key` to `text`, with the `escaped` bytes written as `\xNN`.
void appendEscapedKey(std::string_view key, std::string& text,
                      Escaped escaped = Escaped::alsoControls);
std::string escapeKey(std::string_view key);

/// Appends `key`, which must be padded, to `keys`. Fails if it exceeds `limits::keyBytes`.
[[gnu::always_inline]] inline Expected<void> addKey(std::string_view key, KeyBuffer& keys) {
  if (key.size() > limits::keyBytes.maximum) [[unlikely]] {
    return limits::keyBytes.makeError("");
  }
  if (!keys.tryAddView(key)) {
    copyPadded(key, keys.extend(key.size()));
  }
  return {};
}

/// The error for a line that does not match `format`.
std::unexpected<Error> makeMalformedLineError(std::string_view format);

}  // namespace ringshift
