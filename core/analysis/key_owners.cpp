#include "core/analysis/key_owners.hpp"

#include <utility>

#include "core/model/locator.hpp"

namespace ringshift {
namespace {

bool isPrintableAscii(Key text) {
  std::uint8_t isSpecial = 0;
  for (const char byte : text) {
    isSpecial |= static_cast<signed char>(byte) < ' ' ? 1 : 0;
  }
  return isSpecial == 0;
}

void appendKeyLine(Key text, std::string& lines) {
  if (isPrintableAscii(text)) {
    (lines += text) += '\n';
    return;
  }
  for (const std::uint8_t byte : text) {
    if (byte >= 0x80) {
      lines += static_cast<char>(0xC0U | (byte >> 6U));
      lines += static_cast<char>(byte & 0xBFU);
    } else if (byte == '\t' || byte == '\n' || byte == '\r') {
      lines += byte == '\t' ? R"(\x09)" : byte == '\n' ? R"(\x0a)" : R"(\x0d)";
    } else {
      lines += static_cast<char>(byte);
    }
  }
  lines += '\n';
}

class KeyOwnersJob final : public StreamingJob<Notes, KeyOwners> {
 public:
  explicit KeyOwnersJob(std::shared_ptr<const ClusterState> state) : locator_(std::move(state)) {}

  [[nodiscard]] Input getInput() const override { return Input::keys; }
  [[nodiscard]] Notes* getNotes() override { return &notes_; }

  Expected<void> feed(KeyBatch keys) override {
    const KeyHashConfig& config = locator_.getKeyHashConfig();
    for (const Key key : keys) {
      appendKeyLine(config.getKeyText(key), output_.lines);
    }
    if (const Placement& placement = locator_.getPlacement(); !placement.dependsOnKeys()) {
      output_.owners.resize(output_.owners.size() + keys.size(), kNoServer);
      if (placement.supportsLookup()) {
        locator_.lookUpOwners(hasher_(config, keys),
                              std::span(output_.owners).last(keys.size()).data());
      }
    }
    return {};
  }

  std::optional<KeyOwners> takeOutput() override {
    return output_.lines.empty() ? std::nullopt : std::optional(std::exchange(output_, {}));
  }

  Expected<Notes> finish() override { return std::move(notes_); }

 private:
  Locator locator_;
  KeyHasher hasher_;
  KeyOwners output_;
  Notes notes_;
};

}  // namespace

std::unique_ptr<StreamingJob<Notes, KeyOwners>> createKeyOwnersJob(
    std::shared_ptr<const ClusterState> state) {
  return std::make_unique<KeyOwnersJob>(std::move(state));
}

}  // namespace ringshift
