#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/keys/padded_string.hpp"

namespace ringshift {

/// How a log encodes its values. The first four are the choices of `logFormat.escape`.
enum class LogEscape : std::uint8_t {
  /// nginx's default and Apache's: `\xHH`, `\"`. `-` is a missing value.
  backslash,
  json,
  none,
  /// HAProxy's `#HH`. `-` is a missing value.
  hash,
  /// Envoy's and AWS load balancers': only `-` for a missing value.
  dash,
  /// CloudFront's `%HH`. `-` is a missing value.
  percent,
};

/// Decodes the escapes of a padded `text` to `buffer`, and returns a view of it.
std::string_view decodeLogEscapes(std::string_view text, LogEscape escape, PaddedString& buffer);

/// Returns the bytes that were logged as `text`, or nullopt for a missing value. `text` must be
/// padded like a key. So is the result, which views `text` or `buffer`.
[[gnu::always_inline]] inline std::optional<std::string_view> decodeLogValue(std::string_view text,
                                                                             LogEscape escape,
                                                                             PaddedString& buffer) {
  using enum LogEscape;
  if (text.empty() ||
      (text.size() == 1 && text.front() == '-' && escape != json && escape != none)) {
    return std::nullopt;
  }
  const char marker = escape == hash ? '#' : escape == percent ? '%' : '\\';
  return escape == none || escape == dash || !containsByte(text, marker)
             ? text
             : decodeLogEscapes(text, escape, buffer);
}

}  // namespace ringshift
