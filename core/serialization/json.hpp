#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/error.hpp"

namespace ringshift {

/// A JSON value under construction. It is stored as text, so a report of a million rows costs no
/// more than its encoding. `JsonReader` is the reading side.
class Json {
 public:
  // NOLINTBEGIN(google-explicit-constructor): values convert so that reports read as literals.
  Json(std::nullptr_t = nullptr);
  Json(double number);
  /// A number where a double holds it exactly, else a decimal string.
  Json(Int64Value number);
  Json(std::string_view text);
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const std::string& text) : Json(std::string_view(text)) {}
  template <std::same_as<bool> Flag>
  Json(Flag flag) : text_(flag ? "true" : "false") {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Json(Integer number) : Json(static_cast<double>(number)) {}
  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
  // NOLINTEND(google-explicit-constructor)

  static Json object();
  static Json array();
  template <class Range>
  static Json array(const Range& values) {
    Json result = array();
    for (const auto& value : values) {
      result.push(value);
    }
    return result;
  }

  /// `name` is a literal of the core, so it is not escaped.
  Json& set(std::string_view name, const Json& value) &;
  Json&& set(std::string_view name, const Json& value) && { return std::move(set(name, value)); }
  /// Like `set`, but reuses the memory of a large `value`.
  Json& setInPlace(std::string_view name, Json value);
  Json& push(const Json& value);

  [[nodiscard]] const std::string& getText() const { return text_; }
  [[nodiscard]] std::string takeText() { return std::move(text_); }
  bool operator==(const Json&) const = default;

 private:
  void append(std::string_view name, const Json& value);

  std::string text_;
};

inline Json toJson(Json json) { return json; }
Json toJson(const MessageParams& params);
Json toJson(const Error& error);
Json toJson(const Note& note);
Json toJson(const Notes& notes);

/// An array of `toJson` of each value.
template <class Range>
Json toJsonArray(const Range& values) {
  Json array = Json::array();
  for (const auto& value : values) {
    array.push(toJson(value));
  }
  return array;
}

}  // namespace ringshift
