#include "core/keys/formats/formats.hpp"

#include <catch2/catch_test_macros.hpp>
#include <format>
#include <string>
#include <vector>

#include "core/keys/formats/text.hpp"
#include "tests/core/keys/key_files.hpp"

namespace ringshift {
namespace {

using namespace test;

constexpr std::string_view kKeysReply = R"(127.0.0.1:6379> KEYS *
 1) "42"
 2) "caf\xc3\xa9:2"
10) "say \"hi\"\n\\"
11) ""
(0.52s)
)";

constexpr std::string_view kScanReplies = R"(127.0.0.1:6379[2]> SCAN 0
1) "17"
2)  1) "7"
    2) "cart 7"
127.0.0.1:6379[2]> SCAN 17
1) "0"
2) (empty array)
)";

constexpr std::string_view kHotKeys = R"([00.00%] Hot key '"user:1"' found so far with counter 6
[50.00%] Biggest string found so far "cart 7" with 5 bytes
Sampled 5 keys in the keyspace!
hot key found with counter: 6	keyname: "user:1"
)";

constexpr std::string_view kMetadump =
    "key=user%3A1 exp=-1 la=1 cas=1 fetch=no cls=1 size=66\n"
    "key=caf%C3%A9%2541%4 exp=1 la=1 cas=2 fetch=yes cls=1 size=67\nEND\r\n";

constexpr std::string_view kLog =
    R"(192.0.2.9 - - [05/Mar/2024:10:00:01 +0000] "GET /a%20b.png?w=64&id=7 HTTP/1.1" 200 512 "-" "curl/8.0"
2001:db8::9 - - [05/Mar/2024:10:00:02 +0000] "GET /caf\xC3\xA9?q=\x22x\x22 HTTP/1.1" 404 90 "/r" "-"
192.0.2.7 - - [05/Mar/2024:10:00:03 +0000] "-" 400 0 "-" "-"
192.0.2.7 - - [05/Mar/2024:10:00:04 +0000] "\x16\x03 \x01" 400 0 "-" "-"
)";

constexpr std::string_view kTrace = "0,ab:u:Qx7,13,120,4,get,0\n1,cd,t,11,0,4,set,3600\n";

TEST_CASE("redis-cli output is decoded to key bytes", "[keys]") {
  CHECK(readKeys(kKeysReply, "redis") == Strings{"42", "café:2", "say \"hi\"\n\\", ""});
  CHECK(readKeys(kScanReplies, "redis") == Strings{"7", "cart 7"});
  CHECK(readKeys("1) \"42\"", "redis") == Strings{"42"});
  CHECK(readKeys("\"a b\"\r\n\"c\"\r\n", "redis") == Strings{"a b", "c"});
  CHECK(readKeys(R"("a,b","c")", "redis") == Strings{"a,b", "c"});
  CHECK(readKeys(" cart 7\ncaf\\x41\n", "redis") == Strings{" cart 7", "caf\\x41"});
  CHECK(readKeys("$ redis-cli --scan | sort\na\nb\n", "redis") == Strings{"a", "b"});
  CHECK(readKeys("[me@db ~]$ redis-cli keys '*'\n1) \"a\"\n", "redis") == Strings{"a"});
  CHECK(readKeys(kHotKeys, "redis-report") == Strings{"user:1", "cart 7"});
}

TEST_CASE("the cursor of a SCAN with --csv is skipped", "[keys]") {
  CHECK(readKeys("\"17\",\"a\",\"5\"\n\"9\",\n\"0\",\"b\"\n", "redis") == Strings{"a", "5", "b"});
  CHECK(readKeys(R"("17","5")", "redis") == Strings{"17", "5"});
}

TEST_CASE("malformed lines are skipped unless they are the majority", "[keys]") {
  CHECK(readKeys("1) \"a\"\n2) \"b", "redis") == Strings{"a"});
  CHECK(readKeys("key=a exp=1\nBUSY currently processing", "metadump") == Strings{"a"});
  CHECK(readKeys("a,b\nTotal\n", "csv", "2") == Strings{"b"});
  CHECK(readKeys("a,b\n\nc\nd\n", "csv", "2") == Strings{"keys, line 3: key-column"});
  CHECK(readKeys(R"({"uri": "/a"})", "access-log") == Strings{"keys, line 1: key-line"});
}

TEST_CASE("a metadump is decoded once", "[keys]") {
  CHECK(readKeys(kMetadump, "metadump") == Strings{"user:1", "café%41%4"});
  CHECK(readKeys("mg a%41\r\nmg Y2Fmw6k= b\r\nEN\r\n", "metadump") == Strings{"a%41", "café"});
}

TEST_CASE("decoded-path matches $uri in nginx 1.22", "[keys]") {
  std::string log;
  for (const char* target : {"/a%20b.png?x", "//a//b/", "/a/./b/../c", "/a/b/..", "/a/.",
                             "/a%2F%2Fb%2e%2E/%2e%2e/c", "/a%3Fb+c%2541", "/..a/.b/...", "/a/.."}) {
    log.append("::1 - - [now] \"GET ").append(target).append(" HTTP/1.1\" 200 1\n");
  }
  CHECK(readKeys(log, "access-log", "decoded-path") == Strings{"/a b.png", "/a/b/", "/a/c", "/a/",
                                                               "/a/", "/a/c", "/a?b+c%41",
                                                               "/..a/.b/...", "/"});
}

TEST_CASE("a piped Redis key is not parsed as a prompt", "[keys]") {
  CHECK(readKeys("u:1\ncache:List<User>\nu:2\n", "redis") ==
        Strings{"u:1", "cache:List<User>", "u:2"});
}

TEST_CASE("access-log extracts the selected field of each request", "[keys]") {
  CHECK(readKeys(kLog, "access-log") == Strings{"/a%20b.png?w=64&id=7", "/café?q=\"x\""});
  CHECK(readKeys(kLog, "access-log", "path") == Strings{"/a%20b.png", "/café"});
  CHECK(readKeys(kLog, "access-log", "client") ==
        Strings{"192.0.2.9", "2001:db8::9", "192.0.2.7", "192.0.2.7"});
  CHECK(readKeys(kLog, "access-log", "arg:id") == Strings{"7"});
  CHECK(readKeys(kLog, "access-log", "referer") == Strings{"/r"});
  CHECK(readKeys(kLog, "access-log", "agent") == Strings{"curl/8.0"});
  CHECK(readKeys(kLog, "access-log", "6") == Strings{"200", "404", "400", "400"});
  CHECK(readKeys(kLog, "access-log", "99") == Strings{"keys, line 1: key-line"});
  CHECK(readKeys(kLog, "access-log", "host") == Strings{"keys.file.field: key-log-field"});
}

TEST_CASE("csv extracts the selected column", "[keys]") {
  CHECK(readKeys("Dump;;\r\n;;\r\nsize;Key\r\n1;a,b\r\n2;\"c;\"\"d\"\"\"\r\n3;\r\n", "csv",
                 "key") == Strings{"a,b", "c;\"d\""});
  CHECK(readKeys("\"x\n\ny\",a\n2, b \n", "csv", "2") == Strings{"a", " b "});
  CHECK(readKeys("\"x\n\ny\"\tz\n", "csv", "1") == Strings{"x\n\ny"});
  CHECK(readKeys("size, key\n1, a\n2, \"b,c\"\n", "csv", "key") == Strings{"a", "b,c"});
  CHECK(readKeys("key\na;b\n", "csv", "key") == Strings{"a;b"});
  CHECK(readKeys("a,b\n", "csv", "key") == Strings{"keys.file.field: key-heading"});
  CHECK(readKeys("a\n\"b\nc\n", "csv")[0].ends_with("key-quote"));
  CHECK(readKeys("a\n", "csv", "0") == Strings{"keys.file.field: key-csv-field"});
  CHECK(readKeys(kTrace, "cache-trace") == Strings{"ab:u:Qx7", "cd,t"});
  CHECK(readKeys(",,,,,,\n0,a,1,2,3,get,0\n", "cache-trace") == Strings{"a"});
}

TEST_CASE("an invalid field is named in the error", "[keys]") {
  for (const auto& [format, field] :
       {std::pair{"access-log", "host"}, {"csv", "0"}, {"csv", "4000000000"}}) {
    const auto result = openKeyFormat({.format = format, .field = field}, {}, splitHead(kLog));
    REQUIRE_FALSE(result);
    CHECK(result.error().params == MessageParams().set("actual", field));
  }
}

TEST_CASE("a format enforces the key size limit", "[keys]") {
  CHECK(readKeys("a\n" + std::string(65'537, 'k'), "csv") == Strings{"keys, line 2: limit"});
}

TEST_CASE("format detection falls back to lines", "[keys]") {
  CHECK(detectFormat(kKeysReply) == "redis");
  CHECK(detectFormat(kScanReplies) == "redis");
  CHECK(detectFormat(R"("a","b")", "keys.csv") == "redis");
  CHECK(detectFormat(kHotKeys) == "redis-report");
  CHECK(detectFormat(kMetadump) == "metadump");
  CHECK(detectFormat(kLog) == "access-log uri");
  CHECK(detectFormat(kTrace, "cluster1.csv") == "cache-trace");
  CHECK(detectFormat("Dump\nsize,Key\n1,a\n") == "csv Key");
  CHECK(detectFormat("name,size\na,1\n", "K.CSV.gz") == "csv 1 header");
  CHECK(detectFormat("a,1\nb,2\n", "k.csv") == "csv 1");
  CHECK(detectFormat("a,1\nb,2\n") == "lines");
  CHECK(detectFormat("key\nkey=1\n\"quoted\"\ncart 7\n") == "lines");
  CHECK(detectFormat("") == "lines");
}

TEST_CASE("prompts and code fences around pasted keys are skipped", "[keys]") {
  for (const std::string line :
       {"me@box:~$ valkey-cli --scan", "me@box:/srv$", "[root@box tmp]# cat keys",
        "me@mac ~ % cat keys", "```", "```text"}) {
    CAPTURE(line);
    CHECK(readKeys(line + "\na\nb\nc\nd\n") == Strings{"a", "b", "c", "d"});
    CHECK(readKeys("a\nb\nc\nd\n" + line) == Strings{"a", "b", "c", "d"});
    CHECK(readKeys(std::format("{0}\nkey,size\na,1\n{0}", line)) == Strings{"a"});
  }
  CHECK(readKeys("redis /run/redis.sock> keys *\n1) \"a\"\n") == Strings{"a"});
  CHECK(readKeys("me@corp.example\nme@corp.example:cart\n").size() == 2);
  CHECK(readKeys("```\na\n", "lines") == Strings{"```", "a"});
}

TEST_CASE("a totals row is skipped if it is the last", "[keys]") {
  CHECK(readKeys("key\thits\na\t1\nTotal\t1\n") == Strings{"a"});
  CHECK(readKeys("key,hits\ntotal,1\nb,2\n合计,3\n") == Strings{"total", "b"});
}

TEST_CASE("the output of --keystats is read as a report", "[keys]") {
  constexpr std::string_view kKeyStats = R"(Keys sampled: 3

--- Top 10 key sizes ---
  1    7.00K stream     "race:1"
  2     120B string     "cart 7"

--- Top size per type ---
list       "queue" is 104B
string     "cart 7" is 120B

Key size Percentile Total keys
)";
  CHECK(readKeys(kKeyStats) == Strings{"race:1", "cart 7", "queue"});
}

TEST_CASE("MONITOR yields the keys of each client command", "[keys]") {
  std::string log = "OK\n1700000000.1 [0 lua] \"get\" \"inner\"\n";
  for (const char* command :
       {R"("MSET" "a" "1" "b" "2")", R"("auth" "secret")",
        R"("eval" "return 1" "1" "c" "argument")", R"("blpop" "d" "e" "0")",
        R"("xread" "COUNT" "1" "STREAMS" "f" "g" "0" "0")", R"("hget" "h\"" "field")"}) {
    log.append("1700000000.2 [0 [::1]:4711] ").append(command).append("\n");
  }
  CHECK(readKeys(log) == Strings{"a", "b", "c", "d", "e", "f", "g", "h\""});
}

TEST_CASE("a config or a scenario is rejected in any format", "[keys]") {
  for (const char* text :
       {"pool:\n  listen: 127.0.0.1:22121\n  redis_auth: secret\n  servers:\n   - a:1:1\n",
        "upstream app {\n  server a;\n}\n", "backend app\n  server s1 a:80\n",
        "{\n  \"v\": 1,\n  \"servers\": [\n    \"a\"\n  ]\n}\n", R"({"servers":["a"]})"}) {
    CHECK(readKeys(text) == Strings{"keys: keys-config"});
    CHECK(readKeys(text, "lines") == Strings{"keys: keys-config"});
  }
  CHECK(readKeys("servers:1\nlisten:2\nupstream:3\n").size() == 3);
}

TEST_CASE("a detected field is never other text of the file", "[keys]") {
  CHECK(detectFormat("alice@corp.example,active\nbob1@corp.example,idle\n", "k.csv") == "csv 1");
  const KeySpec spec{.format = "csv", .field = "2", .hasHeader = true};
  CHECK(readInChunks("Report\nsize,name\n1,a\n", spec, nullptr, 5) == Strings{"a"});
  CHECK(readInChunks("name\na\n", {.format = "csv", .field = "1", .hasHeader = true}, nullptr, 5) ==
        Strings{"a"});
}

TEST_CASE("escapeKey escapes control bytes and invalid UTF-8", "[keys]") {
  CHECK(escapeKey("缓存 é😀") == "缓存 é😀");
  CHECK(escapeKey("a\n\xff\xc3") == R"(a\x0a\xff\xc3)");
  CHECK(escapeKey("\xc0\x80\xed\xa0\x80") == R"(\xc0\x80\xed\xa0\x80)");
}

}  // namespace
}  // namespace ringshift
