#include "core/keys/formats/item_size.hpp"

#include "core/keys/padded_string.hpp"
#include "tests/core/keys/key_files.hpp"

namespace ringshift::test {
namespace {

using Sizes = std::vector<std::uint32_t>;
constexpr std::uint32_t kUnknown = kUnknownItemSize;

/// Also checks that reading the sizes leaves the keys as they are.
Sizes readSizes(std::string_view file, const KeySpec& spec = {}, KeyEncodingSpec encoding = {}) {
  ScenarioSpec scenario{.keyEncoding = std::move(encoding)};
  const auto schema = createKeySchema(scenario).value();
  Sizes sizes;
  CHECK(readInChunks(file, spec, schema.get(), 7, &sizes) ==
        readInChunks(file, spec, schema.get(), 7));
  return sizes;
}

}  // namespace

TEST_CASE("a size is a decimal integer, and saturates", "[keys]") {
  const auto parseSize = [](std::string_view text) { return parseItemSize(PaddedString(text)); };
  for (std::uint64_t size = 0; size < kUnknown; size += 1 + (size / 3)) {
    REQUIRE(parseSize(std::to_string(size)) == size);
  }
  CHECK(parseSize("00000000000000000012") == 12);
  CHECK(parseSize("4294967295") == kUnknown - 1);
  CHECK(parseSize("99999999999999999999999") == kUnknown - 1);
  for (const char* text : {"", "-", "-1", "+1", "1.5", "12 KB", "1:", "/1", "123456789\xFF"}) {
    CHECK(parseSize(text) == kUnknown);
  }
}

TEST_CASE("key dumps give item sizes", "[keys]") {
  CHECK(readSizes("key=a exp=-1 la=1 cls=1 size=63\nkey=b exp=-1 slab=2 size=1048576 flags=0\n"
                  "key=c exp=-1\nEND\n") == Sizes{63, 1048576, kUnknown});
  CHECK(readSizes("0,k,10,200,1,get,0\n1,l,3,0,1,get,0\n") == Sizes{210, 3});
  CHECK(readSizes("a\nb\n").empty());
  CHECK(readSizes("key,owner\na,1\n").empty());
  CHECK(readSizes("Length;key;Size in bytes\r\n1;a; 70\r\n1;Total;\"8\"\r\n1;b;2 KB\r\n1;c\r\n") ==
        Sizes{70, 8, kUnknown, kUnknown});
  CHECK(readSizes("key,size\nsum,5\na,6\nTotal,11\n") == Sizes{5, 6});
  CHECK(readSizes("size,b\n1,2\n", {.format = "csv", .field = "size"}).empty());
  CHECK(readSizes("key,size\n1,10\nx,20\n3,30\n", {}, {.type = "int32"}) == Sizes{10, 30});
  CHECK(readSizes(R"({"key":"a","status":"active","Size":12})"
                  "\n"
                  R"({"Size":"34","key":"b"})"
                  "\n"
                  R"({"key":"c","status":"trunc)") == Sizes{12, 34, kUnknown});
}

TEST_CASE("a log gives the size of each 200 response", "[keys]") {
  const auto formatLog = [](std::string_view before, std::string_view between,
                            std::string_view after) {
    std::string log;
    for (const auto& [status, size] : {std::pair{"200", "2326"}, {"304", "150"}, {"200", "-"}}) {
      log.append(before).append(status).append(between).append(size).append(after) += '\n';
    }
    return log;
  };
  const std::string client = R"(192.0.2.1 - - [05/Mar/2024:10:00:01 +0000] "GET /a HTTP/1.1" )";
  const std::string envoy = R"([2024-03-05T10:00:01.000Z] "GET /a HTTP/1.1" )";
  for (const std::string& log : {
           formatLog(client, " ", ""),
           formatLog(client, " ", R"( "-" "curl/8")"),
           formatLog("192.0.2.1:80 [05/Mar/2024:10:00:01.000] web app/a 0/0/0/1/1 ", " ",
                     R"( - - ---- 1/1/0/0/0 0/0 "GET /a HTTP/1.1")"),
           formatLog(envoy, " - 7 ", R"( 5 4 "192.0.2.1" "curl/8" "id" "host" "10.0.0.1:80")"),
           formatLog(envoy, R"( - via_upstream - "-" 7 )",
                     R"( 5 4 "-" "curl/8" "id" "host" "10.0.0.1:80" in 10.0.0.2:1 10.0.0.1:80 )"
                     "192.0.2.1:9 - default"),
           formatLog("http 2024-03-05T10:00:01Z app/lb 192.0.2.1:80 10.0.0.1:80 0.0 0.0 0.0 ",
                     " 200 7 ", R"( "GET http://example.com:80/a HTTP/1.1" "curl/8" - -)"),
           formatLog(R"({"path":"/a","response_code":)", R"(,"bytes_received":7,"bytes_sent":")",
                     R"("})"),
           "#Fields: cs-uri-stem sc-status sc-bytes\n" + formatLog("/a ", " ", ""),
       }) {
    CAPTURE(log);
    CHECK(readSizes(log) == Sizes{2326, kUnknown, kUnknown});
    CHECK(readSizes(log, {}, {"$uri"}) == Sizes{2326, kUnknown, kUnknown});
  }
  const std::string commonLog = formatLog(client, " ", "");
  CHECK(readSizes(commonLog, {}, {"$remote_addr"}).empty());
  CHECK(readSizes(commonLog, {}, {"$remote_addr$uri"}) == Sizes{2326, kUnknown, kUnknown});
  CHECK(readSizes("#Fields: cs-uri-stem sc-bytes\n/a 5\n/b\n") == Sizes{5, kUnknown});
  CHECK(readSizes("2024-03-05 \"GET /a HTTP/1.1\" 200 15\n").empty());
}

}  // namespace ringshift::test
