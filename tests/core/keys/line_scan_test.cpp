// Compares the vector scanners with bytewise models, on random text around the block sizes.

#include "core/keys/line_scan.hpp"

#include <arpa/inet.h>

#include <array>
#include <catch2/generators/catch_generators.hpp>
#include <format>
#include <random>

#include "core/keys/formats/csv_row.hpp"
#include "core/keys/formats/text.hpp"
#include "core/keys/logs/template_layout.hpp"
#include "tests/core/keys/key_files.hpp"

namespace ringshift::test {
namespace {

class TextGenerator {
 public:
  std::size_t nextInt(std::size_t bound) { return engine_() % bound; }

  /// Up to `maxLength` bytes, of which none, a few or many are from `specialBytes`.
  std::string nextText(std::string_view specialBytes, std::size_t maxLength = 150) {
    const std::size_t interval = std::array{2, 12, 1000}[nextInt(3)];
    std::string text(nextInt(maxLength + 1), '\0');
    for (char& byte : text) {
      byte = nextInt(interval) == 0 ? specialBytes[nextInt(specialBytes.size())]
                                    : static_cast<char>('b' + nextInt(3));
    }
    return text;
  }

  /// Followed by exactly `kKeyPaddingBytes` of `specialBytes`, which no scanner may take for text.
  std::string_view pad(std::string_view text, std::string_view specialBytes) {
    padded_ = std::vector<char>(text.size() + kKeyPaddingBytes);
    std::ranges::generate(padded_, [&] { return specialBytes[nextInt(specialBytes.size())]; });
    std::ranges::copy(text, padded_.begin());
    return {padded_.data(), text.size()};
  }

 private:
  std::mt19937 engine_{19};  // NOLINT(bugprone-random-generator-seed): reproducible.
  std::vector<char> padded_;
};

/// Replaces each of `specialBytes` with `escape(byte)`.
template <class Escape>
std::string escapeBytes(std::string_view text, std::string_view specialBytes, Escape escape) {
  std::string escaped;
  for (const char byte : text) {
    escaped += specialBytes.contains(byte) ? escape(byte) : std::string(1, byte);
  }
  return escaped;
}

std::string escapeAsHex(std::string_view text, std::string_view specialBytes, const char* marker) {
  return escapeBytes(text, specialBytes,
                     [=](unsigned char byte) { return std::format("{}{:02X}", marker, byte); });
}

std::string quoteWith(std::string_view text, char escape) {
  const std::string specialBytes{'"', escape};
  return '"' + escapeBytes(text, specialBytes, [=](char c) { return std::string{escape, c}; }) +
         '"';
}

/// Writes random keys with `formatLine`, between blank and malformed lines, and reads them back.
template <class LineFormatter>
void checkRoundTrip(const KeySpec& spec, const std::string& header, std::string_view malformedLine,
                    LineFormatter formatLine) {
  constexpr std::string_view kSpecialBytes = " \"\\,:%#{}[]\xC3";
  TextGenerator generator;
  std::string file = header;
  Strings expected;
  for (std::size_t index = 0; index < 5 * kBlockLineCount; ++index) {
    expected.push_back("/" + generator.nextText(kSpecialBytes) + "x");
    file += formatLine(expected.back(), generator.nextText(kSpecialBytes));
    file += generator.nextInt(2) == 0 ? "\n" : "\r\n";
    if (generator.nextInt(10) == 0) {
      file.append(generator.nextInt(2) == 0 ? malformedLine : "") += '\n';
    }
  }
  for (const std::size_t chunkSize : {file.size(), std::size_t{4099}, std::size_t{61}}) {
    CAPTURE(spec.format, spec.field, chunkSize);
    CHECK(readInChunks(file, spec, nullptr, chunkSize) == expected);
  }
}

std::string_view removeSyslogHeaderByWords(std::string_view line) {
  for (std::string_view remainder = line; !remainder.empty();) {
    const std::string_view word = consumeUntil(remainder, ' ');
    if (word.find_first_of("[\"{") == 0) {
      break;
    }
    if (word.ends_with(':') && !word.ends_with("::")) {
      return remainder;
    }
  }
  return line;
}

}  // namespace

TEST_CASE("vector searches equal those of string_view", "[keys]") {
  constexpr std::string_view kSpecialBytes = " :\"[\xFF";
  TextGenerator generator;
  for (int trial = 0; trial < 3000; ++trial) {
    const std::string original = generator.nextText(kSpecialBytes);
    const std::string_view text = generator.pad(original, kSpecialBytes);
    const std::size_t from = generator.nextInt(text.size() + 1);
    CAPTURE(original, from);
    const std::size_t expected = std::min(text.find_first_of(":\xFF", from), text.size());
    REQUIRE(findByte(text, from, ':', '\xFF') == expected);
    REQUIRE(findByte<64>(text, from, ':', '\xFF') == expected);
    REQUIRE(findNearByte(text, from, ':', '\xFF') == expected);
    REQUIRE(removeSyslogHeader(text) == removeSyslogHeaderByWords(text));

    const std::string pattern =
        original.substr(from, generator.nextInt(40)) + generator.nextText(kSpecialBytes, 1);
    REQUIRE(hasTextAt(text, from, PaddedString(pattern)) == text.substr(from).starts_with(pattern));
  }
}

TEST_CASE("a CSV row has the cells of a bytewise state machine", "[keys]") {
  TextGenerator generator;
  CsvRow row;
  row.configure(200, false);
  PaddedString buffer;
  for (int round = 0; round < 3000; ++round) {
    // Most rows have quotes at the ends of cells only.
    std::string text = "x";
    for (std::size_t cellCount = generator.nextInt(5); cellCount > 0; --cellCount) {
      const std::string cell = generator.nextText(round % 4 == 0 ? ",\"" : ",", 70);
      text += generator.nextInt(2) == 0 ? "," + cell
                                        : ",\"" + cell + (round % 3 == 0 ? R"(""")" : "\"");
    }
    enum class State : std::uint8_t { start, unquoted, quoted, afterQuote } state = State::start;
    Strings expected(1);
    for (const char byte : text) {
      if (byte == ',' && state != State::quoted) {
        expected.emplace_back();
        state = State::start;
      } else if (byte == '"' && state != State::unquoted) {
        expected.back() += state == State::afterQuote ? "\"" : "";
        state = state == State::quoted ? State::afterQuote : State::quoted;
      } else {
        expected.back() += byte;
        state = state == State::quoted ? state : State::unquoted;
      }
    }
    Strings cells(row.split(generator.pad(text, ",\""), ','));
    for (std::size_t index = 0; index < cells.size(); ++index) {
      cells[index] = row.getCell(index, buffer);
    }
    CAPTURE(text);
    REQUIRE(cells == (state == State::quoted ? Strings() : expected));
  }
}

TEST_CASE("a JSON line that departs from its neighbours' shape is parsed by itself", "[keys]") {
  const std::string usual = R"({"n":1,"a":["x"],"s":"y","key":"k","z":0})";
  const auto [line, expected] = GENERATE(table<std::string, std::string>({
      {R"({"n":null,"a":[""],"s":"","key":"other"})", "other"},
      {R"({"n":"1,","a":["x"],"s":"y","key":"text"})", "text"},
      {R"({"n":{"m":1,"a":["x"],"s":"y","key":"inner"},"key":"outer"})", "outer"},
      {R"({"n":1,"a":["x"],"s":"y\",\"key\":\"","key":"quoted"})", "quoted"},
      {R"({"n":1,"a":["x"],"s":"y\\","key":"a\"b"})", "a\"b"},
      {R"({"n":1,"a":["x","w"],"s":"y","key":17})", "17"},
      {R"({"key":"first","n":1,"a":["x"],"s":"y","key":"k"})", "first"},
      {R"({"n":1,"a":["x"],"s":"y","key":"-"})", ""},
      {R"({"n":1,"a":["x"],"s":"y","key":null})", ""},
      {R"({"n":1,"a":["x"],"s":"y","key":"truncated)", ""},
  }));
  constexpr std::size_t kUsualCount = 300;
  std::string file;
  for (std::size_t index = 0; index < kUsualCount; ++index) {
    file += usual + "\n";
  }
  Strings expectedKeys(kUsualCount, "k");
  expectedKeys.insert(expectedKeys.end(), expected.empty() ? 0 : 1, expected);
  expectedKeys.emplace_back("k");
  CHECK(readKeys(file + line + "\n" + usual, "json-lines", "key") == expectedKeys);
}

TEST_CASE("IPv4 addresses parse as with inet_pton", "[keys]") {
  const Strings octets{"0", "7", "42", "100", "255", "9", "19", "256", "01", "1000", "", "1a", "/"};
  TextGenerator generator;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text = octets[generator.nextInt(octets.size())];
    for (std::size_t count = 2 + generator.nextInt(3); count > 0; --count) {
      text += "." + octets[generator.nextInt(octets.size())];
    }
    CAPTURE(text);
    std::array<char, kMaxAddressBytes> expected{};
    std::array<char, kMaxAddressBytes> actual{};
    const bool isValid = inet_pton(AF_INET, text.c_str(), expected.data()) == 1;
    REQUIRE(encodeAddress(text, actual.data()) == (isValid ? &actual[4] : nullptr));
    REQUIRE((!isValid || actual == expected));
  }
}

TEST_CASE("random keys survive each format's escapes, in any chunk size", "[keys]") {
  using Text = const std::string&;
  checkRoundTrip({.format = "access-log"}, "", "192.0.2.1 - - [", [](Text key, Text other) {
    return std::format(
        R"(192.0.2.1 - - [05/Mar/2024:10:00:01 +0000] "GET {} HTTP/1.1" 200 1 "-" {})",
        escapeAsHex(key, "\"\\\xC3", "\\x"), quoteWith(other, '\\'));
  });
  checkRoundTrip({.format = "access-log", .field = "agent"}, "", "x", [](Text key, Text other) {
    return std::format(R"(192.0.2.1 - - [05/Mar/2024:10:00:01 +0000] "GET / HTTP/1.1" 200 1 {} {})",
                       quoteWith(other, '\\'), quoteWith(key, '\\'));
  });
  checkRoundTrip({.format = "access-log"}, "", "lb1 haproxy[1]: Proxy started.",
                 [](Text key, Text) {
                   return std::format(
                       R"(Mar  5 10:00:01 lb1 haproxy[1]: 192.0.2.1:80 [05/Mar/2024:10:00:01.000] )"
                       R"(web app/a 0/0/0/1/1 200 9 - - ---- 1/1/0/0/0 0/0 "GET {} HTTP/1.1")",
                       escapeAsHex(key, "\"#\xC3", "#"));
                 });
  checkRoundTrip(
      {.format = "json-lines", .field = "b.key"}, "", R"({"a":"x)", [](Text key, Text other) {
        return std::format(
            R"({{"a":{0},"n":{{"key":[{0},{{}}],"e":{{}}}}, "b" : {{"i":-1,"key":{1}}}}})",
            quoteWith(other, '\\'), quoteWith(key, '\\'));
      });
  checkRoundTrip({.format = "w3c"}, "#Fields: cs(Referer) cs-uri\n", "x", [](Text key, Text other) {
    return std::format("-{}\t{}", other, escapeAsHex(key, "% ", "%"));
  });
  checkRoundTrip({.format = "csv", .field = "key"}, "a,key,b\n", "x", [](Text key, Text other) {
    const bool needsQuotes = key.contains(',') || key.size() % 2 == 0;
    return std::format("{0},{1},{0}", quoteWith(other.size() % 5 == 0 ? other + "\n" : other, '"'),
                       needsQuotes ? quoteWith(key, '"') : key);
  });
  checkRoundTrip({.format = "metadump"}, "", "x", [](Text key, Text) {
    return std::format("key={} exp=-1 la=1 size=70", escapeAsHex(key, " %:\xC3", "%"));
  });
}

}  // namespace ringshift::test
