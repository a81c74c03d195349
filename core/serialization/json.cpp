#include "core/serialization/json.hpp"

#include <rapidjson/writer.h>

#include <cstring>
#include <utility>

namespace ringshift {
namespace {

/// A buffered RapidJSON output stream that appends to a string.
class TextStream {
 public:
  using Ch = char;

  explicit TextStream(std::string& text) : text_(&text) {}
  [[gnu::always_inline]] void Put(char byte) {
    if (size_ == sizeof buffer_) {
      Flush();
    }
    buffer_[size_++] = byte;
  }
  void write(std::string_view bytes) {
    if (bytes.size() > sizeof buffer_ - size_) {
      Flush();
      text_->append(bytes);
      return;
    }
    // For a few bytes, this is faster than WebAssembly's `memory.copy`.
    char* output = buffer_ + std::exchange(size_, size_ + bytes.size());
    for (; bytes.size() >= 4; bytes.remove_prefix(4), output += 4) {
      std::memcpy(output, bytes.data(), 4);
    }
    for (const char byte : bytes) {
      *static_cast<volatile char*>(output++) = byte;
    }
  }
  void Flush() { text_->append(buffer_, std::exchange(size_, 0)); }

 private:
  std::string* text_;
  std::size_t size_ = 0;
  char buffer_[256];
};

}  // namespace

Json::Json(std::nullptr_t) : text_("null") {}

Json::Json(std::string_view text) {
  TextStream stream(text_);
  rapidjson::Writer<TextStream>(stream).String(text.empty() ? "" : text.data(),
                                               static_cast<rapidjson::SizeType>(text.size()));
}

Json Json::object() {
  // Most objects are report rows, which fit without reallocation.
  constexpr std::size_t kTypicalRowBytes = 160;
  Json json;
  json.text_.reserve(kTypicalRowBytes);
  json.text_ = "{}";
  return json;
}

Json Json::array() {
  Json json;
  json.text_ = "[]";
  return json;
}

Json& Json::set(std::string_view name, const Json& value) & {
  append(name, value);
  return *this;
}

Json& Json::setInPlace(std::string_view name, Json value) {
  // The member is written with an empty value, and then both parts surround the real one.
  Json empty;
  empty.text_.clear();
  append(name, empty);
  text_ = std::move(value.text_.insert(0, text_, 0, text_.size() - 1) += '}');
  return *this;
}

Json& Json::push(const Json& value) {
  append({}, value);
  return *this;
}

void Json::append(std::string_view name, const Json& value) {
  const char closingBracket = text_.back();
  text_.pop_back();
  TextStream stream(text_);
  if (text_.size() > 1) {
    stream.Put(',');
  }
  if (closingBracket == '}') {
    stream.Put('"');
    stream.write(name);
    stream.write("\":");
  }
  stream.write(value.text_);
  stream.Put(closingBracket);
  stream.Flush();
}

}  // namespace ringshift
