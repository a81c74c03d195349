#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/keys/formats/item_size.hpp"
#include "core/keys/line_scan.hpp"
#include "core/keys/logs/log_layout.hpp"

namespace ringshift {

/// Reads the size of each line's item: a log's response size, or a key dump's size member.
class SizeReader {
 public:
  /// Selects the fields in `layout`, which must outlive the result, after those of the key. Returns
  /// nullopt if the layout has no size.
  static std::optional<SizeReader> create(LogLayout& layout);

  /// `row` is a well-formed line of the layout's current block.
  [[gnu::always_inline]] [[nodiscard]] std::uint32_t readSize(std::size_t row) const {
    std::string_view text = sizes_[row];
    if (statuses_.empty()) {
      return parseItemSize(text);
    }
    std::string_view status = statuses_[row];
    if (hasHaproxyCounters_) {
      consumeField(text, ' ');
      status = consumeField(text, ' ');
    }
    // Any other response, such as a 304 or one to HEAD, does not carry the whole item. In the
    // common log format, the field extends to the end of the line.
    const std::uint32_t size = parseItemSize(text.substr(0, findByte(text, 0, ' ')));
    return status.size() == 3 && hasShortPrefix(status, "200") && size > 0 ? size
                                                                           : kUnknownItemSize;
  }

 private:
  KeyBatch sizes_;
  /// Empty unless the layout is a request log with a status.
  KeyBatch statuses_;
  /// Whether both are one field of HAProxy's log, which has timers, the status and the size.
  bool hasHaproxyCounters_ = false;
};

}  // namespace ringshift
