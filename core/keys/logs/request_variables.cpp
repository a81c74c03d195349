#include "core/keys/logs/request_variables.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "core/keys/formats/text.hpp"
#include "core/keys/line_scan.hpp"

namespace ringshift {
namespace {

using Text = std::string_view;

/// By row, the storage of a value that is not a substring of its line.
using RowBuffers = std::array<PaddedString, kBlockLineCount>;

/// Replaces each value of `reader` with `function(value, row)`.
template <class Function>
VariableReader transformRows(VariableReader reader, Function function) {
  if (!reader) {
    return nullptr;
  }
  return [reader = std::move(reader),
          function = std::move(function)] [[gnu::flatten]] (ValueColumn values) mutable {
    reader(values);
    for (std::size_t row = 0; row < values.size(); ++row) {
      values[row] = function(values[row], row);
    }
  };
}

/// Applies `function` to each value of `reader` that is not null.
template <class Function>
VariableReader transformValue(VariableReader reader, Function function) {
  return transformRows(std::move(reader),
                       [function = std::move(function)](const OptionalText& value, std::size_t) {
                         return value ? OptionalText(function(*value)) : std::nullopt;
                       });
}

/// Replaces each value of `reader` with `function(value, otherValue, buffer)`, where `otherValue`
/// is that of `other`. A null reader has null values.
template <class Function>
VariableReader combineValues(VariableReader reader, VariableReader other, Function function) {
  return [reader = std::move(reader), other = std::move(other), function,
          buffers = RowBuffers()](ValueColumn values) mutable {
    std::array<OptionalText, kBlockLineCount> otherValues;
    if (reader) {
      reader(values);
    }
    if (other) {
      other(std::span(otherValues).first(values.size()));
    }
    for (std::size_t row = 0; row < values.size(); ++row) {
      values[row] = function(reader ? values[row] : std::nullopt, otherValues[row], buffers[row]);
    }
  };
}

OptionalText appendQuery(OptionalText path, OptionalText query, PaddedString& buffer) {
  if (!path || !query || containsByte(*path, '?')) {
    return path;
  }
  buffer.clear();
  buffer.appendPadded(*path);
  if (!query->starts_with('?')) {
    buffer += '?';
  }
  buffer.appendPadded(*query);
  return buffer;
}

OptionalText selectHost(OptionalText header, OptionalText target, PaddedString& buffer) {
  const Text origin = getOrigin(target.value_or(""));
  const OptionalText host = origin.empty() ? header : origin.substr(origin.find('/') + 2);
  return host ? OptionalText(normalizeHost(*host, buffer)) : std::nullopt;
}

}  // namespace

bool isStandardField(Text field) {
  constexpr std::array<Text, 6> kNames{"uri", "path", "decoded-path", "client", "referer", "agent"};
  return std::ranges::contains(kNames, field) || (consumePrefix(field, "arg:") && !field.empty());
}

bool isMandatoryVariable(Text name) {
  return name.starts_with("url_param_") || name.starts_with("urlp_") ||
         name.starts_with("req_hdr_") || name == "haproxy_path";
}

void RequestVariables::beginBlock(std::size_t rowCount) {
  for (std::size_t row = 0; row < rowCount; ++row) {
    defects_[row] = layout_->isValid(row) ? Defect::none : Defect::malformed;
  }
}

OptionalText RequestVariables::require(OptionalText value, Defect defect, std::size_t row) {
  if (!value && defects_[row] == Defect::none) {
    defects_[row] = defect;
  }
  return value;
}

[[gnu::always_inline, gnu::flatten]] inline OptionalText RequestVariables::parseRequest(
    OptionalText request, std::size_t row) {
  if (!request || isEmptyRequest(*request)) {
    return require(std::nullopt,
                   request && request->size() > 1 ? Defect::noRequest : Defect::idleConnection,
                   row);
  }
  const OptionalText target = require(parseRequestTarget(*request), Defect::malformed, row);
  return require(target && !target->empty() ? target : std::nullopt, Defect::idleConnection, row);
}

VariableReader RequestVariables::compileColumn(std::size_t index) {
  layout_->selectField(index, true);
  return [layout = layout_, index, buffers = RowBuffers()](ValueColumn values) mutable {
    const KeyBatch field = layout->getField(index);
    const LogEscape escape = layout->getTraits().escape;
    for (std::size_t row = 0; row < values.size(); ++row) {
      values[row] =
          layout->isValid(row) ? decodeLogValue(field[row], escape, buffers[row]) : std::nullopt;
    }
  };
}

VariableReader RequestVariables::compileLoggedVariable(Text name) {
  std::string lowerName(name);
  std::ranges::transform(lowerName, lowerName.begin(), toLower);
  readsTarget_ = readsTarget_ || lowerName == "uri";
  const std::optional<std::size_t> index = layout_->findVariable(lowerName);
  return index ? compileColumn(*index) : nullptr;
}

RequestCheck RequestVariables::compileRequestCheck() {
  const std::optional<std::size_t> index = layout_->findVariable("request");
  if (checksRequest_ || !index) {
    return nullptr;
  }
  // HAProxy truncates a long line, whose other fields are still valid.
  layout_->selectField(*index, false);
  return [this, index = *index] [[gnu::flatten]] (std::size_t rowCount) {
    const KeyBatch requests = layout_->getField(index);
    for (std::size_t row = 0; row < rowCount; ++row) {
      if (layout_->isValid(row) && requests[row].data() != nullptr) {
        parseRequest(requests[row], row);
      }
    }
  };
}

VariableReader RequestVariables::compileLoggedTarget() {
  VariableReader target = compileLoggedVariable("haproxy_uri");
  if (VariableReader requestLine = target ? nullptr : compileLoggedVariable("request")) {
    checksRequest_ = true;
    return transformRows(std::move(requestLine),
                         [this](const OptionalText& request, std::size_t row) {
                           return parseRequest(request, row);
                         });
  }
  target = transformRows(target ? target : compileLoggedVariable("request_uri"),
                         [this](const OptionalText& path, std::size_t row) {
                           return require(path, Defect::noRequest, row);
                         });
  const VariableReader query =
      target && layout_->getTraits().splitsQuery ? compileLoggedVariable("args") : nullptr;
  return query ? combineValues(target, query, appendQuery) : target;
}

VariableReader RequestVariables::compileTarget() {
  readsTarget_ = true;
  return layout_->getTraits().addsOrigin ? transformValue(compileLoggedTarget(), getRequestUri)
                                         : compileLoggedTarget();
}

VariableReader RequestVariables::compileQuery() {
  if (VariableReader query = transformValue(compileTarget(), getQuery)) {
    return query;
  }
  VariableReader query = compileLoggedVariable("args");
  return query ? query : compileLoggedVariable("query_string");
}

VariableReader RequestVariables::compileHost() {
  const VariableReader header = compileLoggedVariable("http_host");
  if (!header && !layout_->getTraits().addsOrigin) {
    return nullptr;
  }
  return combineValues(header, compileLoggedTarget(), selectHost);
}

VariableReader RequestVariables::compileAddress(bool acceptsHostName) {
  readsAddress_ = true;
  VariableReader client = compileLoggedVariable("remote_addr");
  if (!client && layout_->getTraits().forwardsClient) {
    usesForwardedAddress_ = true;
    client = transformValue(compileLoggedVariable("http_x_forwarded_for"), getLastHeaderValue);
  }
  return transformRows(
      std::move(client), [this, acceptsHostName](const OptionalText& value, std::size_t row) {
        const OptionalText text = require(value, Defect::noRequest, row);
        const OptionalText address = text ? parseClientAddress(*text) : std::nullopt;
        return acceptsHostName && !address ? text : require(address, Defect::malformed, row);
      });
}

VariableReader RequestVariables::compileNginxVariable(Text name) {
  if (name == "request_uri") {
    return transformValue(compileTarget(), [](Text target) { return getRequestUri(target); });
  }
  if (name == "uri" || name == "document_uri") {
    if (VariableReader logged = compileLoggedVariable("uri")) {
      return logged;
    }
    return transformRows(compileTarget(), [this, buffers = RowBuffers()](const OptionalText& target,
                                                                         std::size_t row) mutable {
      return target ? require(normalizeUri(getRequestUri(*target), buffers[row]), Defect::noRequest,
                              row)
                    : std::nullopt;
    });
  }
  if (name == "args" || name == "query_string") {
    return compileQuery();
  }
  if (name == "is_args") {
    return transformValue(compileQuery(),
                          [](Text query) { return query.empty() ? query : getPaddedByte<'?'>(); });
  }
  if (name == "host") {
    return compileHost();
  }
  if (name == "scheme" && layout_->getTraits().addsOrigin) {
    return transformValue(compileLoggedTarget(), [](Text url) { return consumeField(url, ':'); });
  }
  if (name == "request_method") {
    return transformValue(compileLoggedVariable("request"),
                          [](Text request) { return consumeField(request, ' '); });
  }
  if (consumePrefix(name, "arg_")) {
    return transformValue(compileQuery(), [name = std::string(name)](Text query) {
      return findNginxArgument(query, name);
    });
  }
  if (consumePrefix(name, "cookie_")) {
    return transformValue(
        compileLoggedVariable("http_cookie"),
        [name = std::string(name)](Text header) { return findCookie(header, name); });
  }
  return nullptr;
}

VariableReader RequestVariables::compileHaproxyVariable(Text name) {
  if (name == "haproxy_uri") {
    return compileTarget();
  }
  if (name == "haproxy_origin") {
    return transformValue(compileTarget(), getOrigin);
  }
  if (name == "haproxy_path") {
    return transformValue(compileTarget(), getHaproxyPath);
  }
  if (name == "haproxy_query") {
    return transformValue(compileTarget(),
                          [](Text target) { return target.substr(findByte(target, 0, '?')); });
  }
  if (consumePrefix(name, "req_hdr_")) {
    return transformValue(compileLoggedVariable("http_" + std::string(name)), getLastHeaderValue);
  }
  const bool isInteger = consumePrefix(name, "urlp_val_");
  const bool isFetch = isInteger || consumePrefix(name, "urlp_");
  if (!isFetch && !consumePrefix(name, "url_param_")) {
    return nullptr;
  }
  VariableReader parameter =
      transformValue(compileTarget(), [name = std::string(name), isFetch](Text target) {
        return findUrlParameter(target, name, isFetch);
      });
  if (!isInteger) {
    return parameter;
  }
  return transformRows(std::move(parameter), [buffers = RowBuffers()](const OptionalText& value,
                                                                      std::size_t row) mutable {
    buffers[row].clear();
    return value ? OptionalText(buffers[row] += std::to_string(parseHaproxyInteger(*value)))
                 : std::nullopt;
  });
}

VariableReader RequestVariables::compileVariable(Text name) {
  std::string lowerName(name);
  std::ranges::transform(lowerName, lowerName.begin(), toLower);
  if (lowerName == "remote_addr" || lowerName == "binary_remote_addr") {
    return compileAddress(false);
  }
  // A field under one of these names may need joining or trimming.
  const bool isDerived = lowerName == "request_uri" || lowerName == "args";
  VariableReader reader = isDerived ? nullptr : compileLoggedVariable(name);
  if (!reader) {
    reader = compileNginxVariable(lowerName);
  }
  return reader ? reader : compileHaproxyVariable(name);
}

VariableReader RequestVariables::compileStandardField(Text field) {
  const bool isHaproxyLog = layout_->getTraits().escape == LogEscape::hash;
  if (field == "uri" || field == "path") {
    VariableReader uri = compileVariable(isHaproxyLog ? "haproxy_uri" : "request_uri");
    uri = uri ? uri : compileVariable("uri");
    return field == "uri" ? uri
                          : transformValue(uri, [](Text text) { return consumeField(text, '?'); });
  }
  if (field == "client") {
    return compileAddress(true);
  }
  if (consumePrefix(field, "arg:")) {
    return compileVariable((isHaproxyLog ? "url_param_" : "arg_") + std::string(field));
  }
  return compileVariable(field == "referer" ? "http_referer"
                         : field == "agent" ? "http_user_agent"
                                            : "uri");
}

}  // namespace ringshift
