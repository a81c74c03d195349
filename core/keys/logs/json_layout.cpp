#include <algorithm>
#include <array>

#include "core/keys/formats/text.hpp"
#include "core/keys/line_scan.hpp"
#include "core/keys/logs/json_shape.hpp"
#include "core/keys/logs/log_layout.hpp"
#include "core/keys/logs/member_scanner.hpp"

namespace ringshift {
namespace {

/// The member names under which nginx configs, Envoy, Caddy, Traefik, Google Cloud, Cloudflare and
/// the Elastic Common Schema log a variable, in order of preference. Its own name precedes them.
constexpr std::array<std::array<std::string_view, 2>, 8> kAliases{{
    {"request_uri",
     "requesturi requesturl clientrequesturi url.original url uri requestpath path url.path"},
    {"args", "query_string query querystring url.query"},
    {"remote_addr",
     "client_ip clientip client remote_ip remoteip client_addr clienthost client.ip source.ip "
     "downstream_remote_address remote_address ip"},
    {"http_user_agent",
     "useragent agent user_agent.original request_user_agent clientrequestuseragent"},
    {"http_referer", "referrer http_referrer"},
    {"http_host", "authority requesthost clientrequesthost"},
    {"request_method", "method requestmethod"},
    {"scheme", "requestscheme"},
}};
/// The objects whose members describe the request.
constexpr std::array<std::string_view, 6> kRequestPrefixes{
    "http.", "httprequest.", "request.", "req.", "headers.", "request_headers."};
constexpr std::size_t kMaxColumnCount = 1000;

std::string normalizeName(std::string_view path) {
  std::string name(path);
  std::ranges::transform(name, name.begin(), [](char c) { return c == '-' ? '_' : toLower(c); });
  std::string_view remainder = name;
  for (const std::string_view prefix : kRequestPrefixes) {
    consumePrefix(remainder, prefix);
  }
  return std::string(remainder);
}

class JsonLayout final : public LogLayout {
 public:
  explicit JsonLayout(const FileHead& head) {
    for (const Key line : head.lines.getKeys()) {
      MemberScanner(line).scanLine(prefix_, [this](std::string_view path, std::string_view value) {
        addColumn(path, value);
        return columns_.size() < kMaxColumnCount;
      });
    }
    traits_ = {.escape = LogEscape::json,
               .forwardsClient = findName("upstream_host") && findName("x_forwarded_for"),
               .splitsQuery = !findName("request_uri")};
  }

  [[nodiscard]] std::optional<std::size_t> findVariable(std::string_view name) const override {
    // A member named `uri` holds the target more often than nginx's decoded `$uri`.
    if (name == "uri" || (name == "request" && !hasRequestLine_)) {
      return std::nullopt;
    }
    std::optional<std::size_t> index = findName(name);
    if (std::string_view header = name; !index && consumePrefix(header, "http_")) {
      index = findName(header);
    }
    const auto row = std::ranges::find_if(kAliases, [&](auto entry) { return entry[0] == name; });
    for (std::string_view aliases = row != kAliases.end() ? (*row)[1] : "";
         !index && !aliases.empty();) {
      index = findName(consumeUntil(aliases, ' '));
    }
    // Some configs name the target `request`.
    return !index && name == "request_uri" && !hasRequestLine_ ? findName("request") : index;
  }

  void selectField(std::size_t index, bool isRequired) override {
    if (!isSelected(index)) {
      allocateField(index);
      shape_ = {};
      selections_.push_back({index, PaddedString(columns_[index]), isRequired});
    }
  }

  void parseBlock(KeyBatch lines) override {
    std::size_t missCount = 0;
    for (std::size_t row = 0; row < lines.size(); ++row) {
      // The shape is replaced once it has missed half of a block.
      isValid_[row] = shape_.match(lines[row], row) ||
                      parseLine(lines[row], row, ++missCount == (lines.size() + 1) / 2);
    }
  }

 private:
  struct Selection {
    std::size_t index;
    PaddedString path;
    bool isRequired;
  };

  [[gnu::noinline]] bool parseLine(std::string_view line, std::size_t row, bool isSample) {
    for (const Selection& selection : selections_) {
      fields_[selection.index][row] = {};
    }
    std::vector<JsonShape::Value> sampleValues;
    std::size_t missingCount = selections_.size();
    MemberScanner scanner(line);
    const bool isValid =
        scanner.scanLine(prefix_, [&](std::string_view path, std::string_view value) {
          const bool isInLine = getOffset(value, line) <= line.size();
          std::string_view* column = nullptr;
          for (const auto& [index, selectedPath, isRequired] : selections_) {
            if (path.size() == selectedPath.size() && hasTextAt(path, 0, selectedPath) &&
                fields_[index][row].data() == nullptr) {
              column = fields_[index].data();
              column[row] = JsonShape::clearIfMissing(value, !isInLine || value.data()[-1] == '"');
              isSample = isSample && isInLine;
              --missingCount;
            }
          }
          if (isSample && isInLine) {
            sampleValues.push_back({value, column});
          }
          return missingCount > 0;
        });
    if (isSample && missingCount == 0) {
      shape_ = JsonShape(scanner.getScannedText(), sampleValues);
    }
    // A syntax error after the last required member does not matter.
    return isValid || std::ranges::all_of(selections_, [&](const Selection& selection) {
             return !selection.isRequired || fields_[selection.index][row].data() != nullptr;
           });
  }

  void addColumn(std::string_view path, std::string_view value) {
    if (columns_.size() < kMaxColumnCount && !std::ranges::contains(columns_, path)) {
      columns_.emplace_back(path);
      names_.push_back(normalizeName(path));
    }
    hasRequestLine_ =
        hasRequestLine_ || (value.contains(" HTTP") && normalizeName(path) == "request");
  }

  [[nodiscard]] std::optional<std::size_t> findName(std::string_view name) const {
    const auto found = std::ranges::find(names_, name);
    return found == names_.end() ? std::nullopt : std::optional(found - names_.begin());
  }

  PaddedString prefix_;
  /// The columns' paths, normalized.
  std::vector<std::string> names_;
  std::vector<Selection> selections_;
  JsonShape shape_;
  bool hasRequestLine_ = false;
};

}  // namespace

std::unique_ptr<LogLayout> createJsonLayout(const FileHead& head) {
  return std::make_unique<JsonLayout>(head);
}

bool isJsonLine(std::string_view line) {
  bool hasMember = false;
  const auto visit = [&](std::string_view, std::string_view) { return hasMember = true; };
  PaddedString prefix;
  return trimWhitespace(line).ends_with('}') && MemberScanner(line).scanLine(prefix, visit) &&
         hasMember;
}

}  // namespace ringshift
