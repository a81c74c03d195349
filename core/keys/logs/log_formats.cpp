#include "core/keys/logs/log_formats.hpp"

#include <algorithm>
#include <array>

#include "core/keys/formats/text.hpp"
#include "core/keys/logs/log_key_format.hpp"

namespace ringshift {
namespace {

/// In order of preference.
constexpr std::array<std::string_view, 4> kKeyMemberNames{"key", "cache_key", "cacheKey", "id"};

bool hasTarget(LogLayout& layout) {
  return RequestVariables(layout).compileVariable("request_uri") != nullptr;
}

std::string detectJsonField(const FileHead& head, bool hasExpression) {
  const std::unique_ptr<LogLayout> layout = createJsonLayout(head);
  const bool isRequestLog = hasTarget(*layout);
  for (const std::string_view name : kKeyMemberNames) {
    // A member overrides the key expression, and `id` may be a request's.
    const bool isCandidate =
        name == "id" ? !isRequestLog && !hasExpression : !(isRequestLog && hasExpression);
    if (isCandidate && std::ranges::contains(layout->getColumns(), name)) {
      return std::string(name);
    }
  }
  return isRequestLog ? "uri" : layout->getColumns().size() == 1 && !hasExpression ? "1" : "";
}

/// The layout that has named columns, if `format` has one.
std::unique_ptr<LogLayout> createNamedLayout(std::string_view format, const FileHead& head) {
  return format == "json-lines" ? createJsonLayout(head)
         : format == "w3c"      ? createW3cLayout(head)
                                : nullptr;
}

std::unique_ptr<LogLayout> selectLayout(std::string_view format, std::string_view field,
                                        const KeySchema& schema, const FileHead& head) {
  if (!isStandardField(field)) {
    return format == "access-log" ? createColumnLayout() : createNamedLayout(format, head);
  }
  if (auto layout = matchConfiguredLayout(head, schema)) {
    return layout;
  }
  if (format != "access-log") {
    return createNamedLayout(format, head);
  }
  if (auto layout = detectProxyLayout(head)) {
    return layout;
  }
  // A field asks for a quoted string by position, so the text around it may be anything.
  const bool hasExpression = schema.hasExpression();
  auto layout = detectCombinedLayout(head);
  if (layout && (hasExpression || (field == "client" && layout->findVariable("remote_addr")))) {
    return layout;
  }
  const bool hasSizes =
      layout && layout->findVariable("body_bytes_sent") && field != "referer" && field != "agent";
  return createQuotedRequestLayout(hasExpression ? AfterRequest::nothing
                                   : hasSizes    ? AfterRequest::statusAndSize
                                                 : AfterRequest::refererAndAgent);
}

/// `field` is a column's number or name.
Expected<std::size_t> findColumn(const LogLayout& layout, std::string_view format,
                                 const std::string& field) {
  const std::vector<std::string>& columns = layout.getColumns();
  const std::size_t index = parseColumnIndex(field).value_or(
      static_cast<std::size_t>(std::ranges::find(columns, field) - columns.begin()));
  if (format == "access-log" ? parseColumnIndex(field).has_value() : index < columns.size()) {
    return index;
  }
  return makeError(format == "access-log" ? "key-log-field"_code : "key-member"_code,
                   "keys.file.field", MessageParams().set("actual", field));
}

}  // namespace

bool isLogFormat(std::string_view format) {
  return format == "access-log" || format == "json-lines" || format == "w3c";
}

std::optional<DetectedFormat> detectLogFormat(const FileHead& head, const KeySchema& schema) {
  if (createW3cLayout(head)) {
    return DetectedFormat{"w3c", "uri"};
  }
  const bool isConfigured = matchConfiguredLayout(head, schema) != nullptr;
  if (!isConfigured && head.matchesMostLines(isJsonLine)) {
    return DetectedFormat{"json-lines", detectJsonField(head, schema.hasExpression())};
  }
  std::unique_ptr<LogLayout> layout = detectProxyLayout(head);
  if (!layout) {
    layout = detectCombinedLayout(head);
  }
  if (layout || isConfigured) {
    return DetectedFormat{"access-log", !layout || hasTarget(*layout) ? "uri" : "client"};
  }
  return std::nullopt;
}

Expected<OpenedFormat> openLogFormat(const KeySpec& spec, const KeySchema& schema,
                                     const FileHead& head) {
  if (head.lines.size() == 0 && head.isComplete) {
    return OpenedFormat{nullptr, KeyOrigin::log};
  }
  const std::string field = spec.field.empty() ? "uri" : spec.field;
  std::unique_ptr<LogLayout> layout = selectLayout(spec.format, field, schema, head);
  if (!layout) {
    return makeError("key-w3c-fields"_code, "keys");
  }
  const bool isStandard = isStandardField(field);
  const auto column = isStandard ? 0 : findColumn(*layout, spec.format, field);
  RINGSHIFT_RETURN_IF_ERROR(column);
  const bool isKeyDump =
      !isStandard && spec.format == "json-lines" && !hasTarget(*createJsonLayout(head));

  auto format = std::make_unique<LogKeyFormat>(spec.format, std::move(layout));
  RequestVariables& variables = format->getVariables();
  if (!isStandard) {
    // The column holds the value of every expression, as a plain key does.
    format->addField(variables.compileColumn(*column));
    return OpenedFormat{std::move(format), isKeyDump ? KeyOrigin::plainFile : KeyOrigin::trace};
  }
  for (const VariableTemplate& expression : schema.expressions) {
    if (!expression.isEmpty()) {
      RINGSHIFT_RETURN_IF_ERROR(format->addExpression(expression));
    } else if (VariableReader reader = variables.compileStandardField(field)) {
      format->addField(std::move(reader));
    } else {
      return makeError("key-field-missing"_code, "keys.file.field",
                       MessageParams().set("field", field));
    }
  }
  return OpenedFormat{std::move(format), KeyOrigin::log};
}

std::vector<std::string> listLogColumns(std::string_view format, const FileHead& head) {
  const std::unique_ptr<LogLayout> layout = createNamedLayout(format, head);
  return layout ? layout->getColumns() : std::vector<std::string>();
}

}  // namespace ringshift
