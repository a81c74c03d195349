#include <algorithm>
#include <array>

#include "core/keys/formats/formats.hpp"
#include "core/keys/formats/item_size.hpp"
#include "core/keys/formats/text.hpp"

namespace ringshift {
namespace {

/// Prefixes of the lines in a telnet or nc session that contain no key.
constexpr std::array<std::string_view, 8> kSessionLinePrefixes{
    "EN", "OK", "lru_crawler ", "quit", "Trying ", "Connect", "Escape ", "$ "};

bool decodeBase64(std::string_view text, PaddedString& bytes) {
  constexpr std::string_view kAlphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  bytes.clear();
  unsigned pendingBits = 0;
  unsigned bitCount = 0;
  for (const char digit : consumeUntil(text, '=')) {
    const std::size_t value = kAlphabet.find(digit);
    if (value == kAlphabet.npos) {
      return false;
    }
    pendingBits = (pendingBits << 6U) | static_cast<unsigned>(value);
    bitCount += 6;
    if (bitCount >= 8) {
      bitCount -= 8;
      bytes += static_cast<char>(pendingBits >> bitCount);
    }
  }
  return true;
}

/// Returns the value of `size=` in a padded line.
[[gnu::always_inline]] inline std::uint32_t findMetadumpSize(std::string_view line) {
  constexpr std::string_view kName = " size=";
  const auto matchName = [](const char* bytes) {
    return matchBytes<32>(bytes, ' ') & matchBytes<32>(bytes + 1, 's');
  };
  while (line.remove_prefix(findMatch<32>(line, 0, matchName)), !line.empty()) {
    if (hasShortPrefix(line, kName)) {
      line.remove_prefix(kName.size());
      return parseItemSize(consumeField(line, ' '));
    }
    line.remove_prefix(1);
  }
  return kUnknownItemSize;
}

class MetadumpFormat final : public LineFormat<MetadumpFormat> {
 public:
  [[gnu::always_inline]] Expected<void> parseLine(std::string_view line, KeyBuffer& keys) {
    line = trimWhitespace(line);
    if (readsItemSizes()) {
      setNextItemSize(keys, findMetadumpSize(line));
    }
    if (constexpr std::string_view kName = "key="; hasShortPrefix(line, kName)) {
      line.remove_prefix(kName.size());
      return addKey(decodePercentEscapes(consumeField(line, ' '), buffer_), keys);
    }
    if (consumePrefix(line, "mg ")) {
      const std::string_view key = consumeField(line, ' ');
      if (line != "b") {
        return addKey(key, keys);
      }
      return decodeBase64(key, buffer_) ? addKey(buffer_, keys)
                                        : makeMalformedLineError("metadump");
    }
    const auto hasPrefix = [&](std::string_view prefix) { return line.starts_with(prefix); };
    return line.empty() || std::ranges::any_of(kSessionLinePrefixes, hasPrefix)
               ? Expected<void>()
               : makeMalformedLineError("metadump");
  }

  [[nodiscard]] bool isShardable() const override { return true; }

 private:
  PaddedString buffer_;
};

}  // namespace

std::unique_ptr<KeyFormat> createMetadumpFormat() { return std::make_unique<MetadumpFormat>(); }

bool isMetadump(std::string_view line) {
  line = trimWhitespace(line);
  return line.starts_with("mg ") || (line.starts_with("key=") && line.contains(" exp="));
}

}  // namespace ringshift
