#include "core/model/key_hash_config.hpp"

#include <algorithm>

namespace ringshift {

Key KeyHashConfig::getPartText(Key key, Key part) const {
  const Key text = getKeyText(key);
  return getOffset(part, text) <= text.size() ? part : text;
}

HashedKeys KeyHasher::operator()(const KeyHashConfig& config, KeyBatch keys) {
  if (keys.size() > hashes_.size()) {
    hashes_.resize(keys.size());
    parts_.resize(keys.size());
  }
  if (config.encoder != nullptr) {
    config.encoder->encodeKeys(keys, encodedKeys_, parts_.data());
    keys = {parts_.data(), keys.size()};
  }
  if (config.cut != nullptr) {
    for (std::size_t index = 0; index < keys.size(); ++index) {
      parts_[index] = config.cut(keys[index], config.cutSettings);
    }
    keys = {parts_.data(), keys.size()};
  }
  if (config.salt.empty()) {
    config.hash(keys, hashes_.data());
  } else {
    saltedKeys_.clear();
    for (const Key key : keys) {
      char* const bytes = saltedKeys_.extend(key.size() + config.salt.size());
      std::ranges::copy(config.salt, std::ranges::copy(key, bytes).out);
    }
    config.hash(saltedKeys_.getKeys(), hashes_.data());
  }
  return {keys, {hashes_.data(), keys.size()}};
}

}  // namespace ringshift
