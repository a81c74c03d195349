#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "core/keys/logs/log_layout.hpp"
#include "core/keys/logs/request_parts.hpp"

namespace ringshift {

/// A variable's value by row.
using ValueColumn = std::span<OptionalText>;
/// Writes a variable's values for the layout's current block. They are padded, and valid until its
/// next call.
using VariableReader = std::function<void(ValueColumn)>;
/// Sets the defects of the current block, which has `rowCount` lines.
using RequestCheck = std::function<void(std::size_t rowCount)>;

/// Derives the variables of a key expression from the fields that a log has. Every method that
/// returns a reader returns a null one if the log cannot supply the value.
class RequestVariables {
 public:
  /// Why a line yields no key. A reader sets it when it finds out.
  enum class Defect : std::uint8_t { none, idleConnection, noRequest, malformed };

  /// `layout` and this object must outlive the readers.
  explicit RequestVariables(LogLayout& layout) : layout_(&layout) {}
  RequestVariables(const RequestVariables&) = delete;
  RequestVariables& operator=(const RequestVariables&) = delete;

  /// The value of a binary variable is its text form.
  VariableReader compileVariable(std::string_view name);
  /// `field` is a standard name of `keys.file.field`, such as `path`.
  VariableReader compileStandardField(std::string_view field);
  VariableReader compileColumn(std::size_t index);
  /// Detects a line whose request the proxy rejected, unless another reader already does.
  RequestCheck compileRequestCheck();

  /// Resets the defects, after the layout has parsed a block of `rowCount` lines.
  void beginBlock(std::size_t rowCount);
  [[nodiscard]] Defect getDefect(std::size_t row) const { return defects_[row]; }
  /// Whether a reader takes the client's address from X-Forwarded-For.
  [[nodiscard]] bool usesForwardedAddress() const { return usesForwardedAddress_; }
  /// Whether the readers take the client's address and no part of the target.
  [[nodiscard]] bool identifiesClients() const { return readsAddress_ && !readsTarget_; }

 private:
  VariableReader compileLoggedVariable(std::string_view name);
  VariableReader compileNginxVariable(std::string_view name);
  VariableReader compileHaproxyVariable(std::string_view name);
  /// The request target as the client sent it.
  VariableReader compileTarget();
  VariableReader compileLoggedTarget();
  VariableReader compileQuery();
  VariableReader compileHost();
  VariableReader compileAddress(bool acceptsHostName);
  OptionalText parseRequest(OptionalText request, std::size_t row);
  /// Returns `value`, and if it is null sets `defect` as the row's first.
  OptionalText require(OptionalText value, Defect defect, std::size_t row);

  LogLayout* layout_;
  std::array<Defect, kBlockLineCount> defects_{};
  bool checksRequest_ = false;
  bool readsAddress_ = false;
  bool readsTarget_ = false;
  bool usesForwardedAddress_ = false;
};

/// Whether `field` is uri, path, decoded-path, client, referer, agent or `arg:NAME`.
bool isStandardField(std::string_view field);
/// Whether a request without this variable has no key. nginx's variables are empty instead.
bool isMandatoryVariable(std::string_view name);

}  // namespace ringshift
