#include "core/analysis/key_texts.hpp"

#include "core/analysis/key_sample_job.hpp"
#include "core/base/limits.hpp"
#include "core/keys/formats/text.hpp"
#include "core/model/key_hash_config.hpp"

namespace ringshift {
namespace {

constexpr Limit kTextLimit{"keyTextBytes", 128U << 20U};

class KeyTextsJob final : public KeySampleJob<KeyTexts> {
 public:
  KeyTextsJob(const ClusterState& state, std::size_t maxKeyCount)
      : KeySampleJob(maxKeyCount), config_{.hash = {}, .encoder = state.keyEncoder} {}

  Expected<void> feed(KeyBatch keys) override {
    RINGSHIFT_RETURN_IF_ERROR(KeySampleJob::feed(keys));
    return kTextLimit.check(getSampleByteCount(), "limit");
  }

  Expected<KeyTexts> finish() override {
    KeyTexts result;
    for (const Key key : getSample()) {
      appendEscapedKey(config_.getKeyText(key), result.texts.emplace_back(), Escaped::invalidUtf8);
    }
    return result;
  }

 private:
  KeyHashConfig config_;
};

}  // namespace

std::unique_ptr<ResultJob<KeyTexts>> createKeyTextsJob(const ClusterState& state,
                                                       std::size_t maxKeyCount) {
  return std::make_unique<KeyTextsJob>(state, maxKeyCount);
}

}  // namespace ringshift
