#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ringshift {

/// A key's bytes.
using Key = std::string_view;

/// The number of bytes that must be readable after each key of a batch, so that vector loads need
/// no bounds check. `KeyBuffer` and the key sources guarantee it, for substrings too.
inline constexpr std::size_t kKeyPaddingBytes = 64;

/// A batch of keys, each followed by `kKeyPaddingBytes` readable bytes.
using KeyBatch = std::span<const Key>;

/// The default batch size, chosen so that keys, hashes and server indexes fit in the L1 cache.
inline constexpr std::size_t kBatchKeyCount = 1024;

/// Returns the distance from the start of `bytes` to `key`, which is very large if `key` precedes
/// it.
inline std::uintptr_t getOffset(Key key, std::string_view bytes) {
  return std::bit_cast<std::uintptr_t>(key.data()) - std::bit_cast<std::uintptr_t>(bytes.data());
}

/// Owns the bytes of a batch.
class KeyBuffer {
 public:
  void clear();
  /// Keeps the first `count` keys.
  void truncate(std::size_t count) { keyCount_ = count; }
  void add(std::string_view key);
  /// Appends `count` contiguous, uninitialized keys of `length` bytes and returns their address,
  /// which is valid until the next append. The caller may write `kKeyPaddingBytes` past the end.
  char* extend(std::size_t length, std::size_t count = 1);
  /// Declares padded bytes that stay valid as long as the keys, so that they need no copy.
  void setStableBytes(std::string_view bytes) { stableBytes_ = bytes; }
  /// Appends `key` without copying it, if it is within the stable bytes and there is capacity.
  [[gnu::always_inline]] bool tryAddView(Key key) {
    if (getOffset(key, stableBytes_) >= stableBytes_.size() || keyCount_ == keys_.size()) {
      return false;
    }
    keys_[keyCount_++] = key;
    return true;
  }

  [[nodiscard]] KeyBatch getKeys() const { return {keys_.data(), keyCount_}; }
  [[nodiscard]] std::size_t size() const { return keyCount_; }
  [[nodiscard]] std::size_t getByteCount() const { return byteCount_; }

 private:
  std::string_view stableBytes_;
  std::vector<char> bytes_;
  std::vector<Key> keys_;
  std::size_t byteCount_ = 0;
  std::size_t keyCount_ = 0;
};

}  // namespace ringshift
