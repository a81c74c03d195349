#include "core/keys/formats/text.hpp"

#include <algorithm>
#include <charconv>

namespace ringshift {
namespace {

/// Returns the byte length of the printable UTF-8 character at the start of `text`, or 0.
std::size_t getPrintableLength(std::string_view text, Escaped escaped) {
  const auto getByte = [&](std::size_t offset) {
    return offset < text.size() ? static_cast<unsigned char>(text[offset]) : 0;
  };
  const int lead = getByte(0);
  if (lead < 0xC2 || lead > 0xF4) {
    const bool isKeptControl = escaped == Escaped::invalidUtf8 && !text.empty() && lead < 0x80;
    return isKeptControl || (lead >= ' ' && lead <= '~') ? 1 : 0;
  }
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  // These bounds exclude overlong encodings, surrogates and code points above U+10FFFF.
  const int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  bool isValid = getByte(1) >= low && getByte(1) <= high;
  for (std::size_t offset = 2; offset < length; ++offset) {
    isValid = isValid && getByte(offset) >= 0x80 && getByte(offset) <= 0xBF;
  }
  return isValid ? length : 0;
}

}  // namespace

std::string_view consumeUntil(std::string_view& text, char delimiter) {
  const std::string_view head = text.substr(0, text.find(delimiter));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

std::optional<std::string_view> consumeQuoted(std::string_view& text) {
  if (!text.starts_with('"')) {
    return std::nullopt;
  }
  for (std::size_t offset = 1; offset < text.size(); offset += text[offset] == '\\' ? 2 : 1) {
    if (text[offset] == '"') {
      const std::string_view content = text.substr(1, offset - 1);
      text.remove_prefix(offset + 1);
      return content;
    }
  }
  return std::nullopt;
}

bool isDigits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, isDigit); }

std::optional<std::size_t> parseColumnIndex(std::string_view field) {
  std::size_t number = 0;
  if (isDigits(field)) {
    std::from_chars(field.data(), field.data() + field.size(), number);
  }
  // No table has more, and the parsers allocate an entry for each.
  constexpr std::size_t kMaxColumnCount = 100'000;
  return number > 0 && number <= kMaxColumnCount ? std::optional(number - 1) : std::nullopt;
}

std::optional<char> parseHexByte(std::string_view text) {
  const auto getValue = [](char c) {
    return isDigit(c) ? c - '0' : isLetter(c) ? toLower(c) - 'a' + 10 : 16;
  };
  if (text.size() < 2 || getValue(text[0]) > 15 || getValue(text[1]) > 15) {
    return std::nullopt;
  }
  return static_cast<char>((getValue(text[0]) * 16) + getValue(text[1]));
}

std::string_view decodeEscapes(std::string_view text, PaddedString& buffer) {
  constexpr std::string_view kEscapeLetters = "nrtabv";
  constexpr std::string_view kControlCharacters = "\n\r\t\a\b\v";
  if (!text.contains('\\')) {
    return text;
  }
  buffer.clear();
  while (buffer += consumeUntil(text, '\\'), !text.empty()) {
    const auto byte = text.front() == 'x' ? parseHexByte(text.substr(1)) : std::nullopt;
    const std::size_t escapeIndex = kEscapeLetters.find(text.front());
    buffer += byte.value_or(
        escapeIndex == std::string_view::npos ? text.front() : kControlCharacters[escapeIndex]);
    text.remove_prefix(byte ? 3 : 1);
  }
  return buffer;
}

std::string_view decodePercentEscapes(std::string_view text, PaddedString& buffer, char marker) {
  buffer.clear();
  char* output = buffer.extend(text.size());
  while (!text.empty()) {
    const std::size_t length = findByte<64>(text, 0, marker);
    copyPadded(text.substr(0, length), output);
    output += length;
    text.remove_prefix(length);
    if (!text.empty()) {
      const auto byte = parseHexByte(text.substr(1));
      *output++ = byte.value_or(marker);
      text.remove_prefix(byte ? 3 : 1);
    }
  }
  buffer.truncate(output);
  return buffer;
}

void appendEscapedKey(std::string_view key, std::string& text, Escaped escaped) {
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  while (!key.empty()) {
    std::size_t printableLength = 0;
    while (const std::size_t length = getPrintableLength(key.substr(printableLength), escaped)) {
      printableLength += length;
    }
    text += key.substr(0, printableLength);
    if (printableLength < key.size()) {
      const auto byte = static_cast<unsigned char>(key[printableLength++]);
      text += {'\\', 'x', kHexDigits[byte / 16], kHexDigits[byte % 16]};
    }
    key.remove_prefix(printableLength);
  }
}

std::string escapeKey(std::string_view key) {
  std::string text;
  appendEscapedKey(key, text);
  return text;
}

std::unexpected<Error> makeMalformedLineError(std::string_view format) {
  return makeError("key-line"_code, "", MessageParams().set("format", format));
}

}  // namespace ringshift
