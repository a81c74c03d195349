#include "core/hash/key.hpp"

#include <algorithm>

namespace ringshift {

void KeyBuffer::clear() {
  byteCount_ = 0;
  keyCount_ = 0;
}

void KeyBuffer::add(std::string_view key) { std::ranges::copy(key, extend(key.size())); }

char* KeyBuffer::extend(std::size_t length, std::size_t count) {
  const std::size_t requiredSize = byteCount_ + (length * count) + kKeyPaddingBytes;
  if (requiredSize > bytes_.size()) {
    std::vector<char> newBytes(std::max(requiredSize, 2 * bytes_.size()));
    std::copy_n(bytes_.begin(), byteCount_, newBytes.begin());
    for (Key& key : std::span(keys_.data(), keyCount_)) {
      if (const std::uintptr_t offset = getOffset(key, std::string_view(bytes_));
          offset < bytes_.size()) {
        key = {newBytes.data() + offset, key.size()};
      }
    }
    bytes_ = std::move(newBytes);
  }
  if (keyCount_ + count > keys_.size()) {
    keys_.resize(std::max(keyCount_ + count, 2 * keys_.size()));
  }
  char* const start = bytes_.data() + byteCount_;
  Key* const newKeys = keys_.data() + keyCount_;
  for (std::size_t index = 0; index < count; ++index) {
    newKeys[index] = {start + (index * length), length};
  }
  byteCount_ += length * count;
  keyCount_ += count;
  return start;
}

}  // namespace ringshift
