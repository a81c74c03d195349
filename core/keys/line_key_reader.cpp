#include "core/keys/line_key_reader.hpp"

#include <algorithm>
#include <cstring>

#include "core/base/limits.hpp"

namespace ringshift {
std::string formatLinePath(std::uint64_t line) { return "keys, line " + std::to_string(line); }

void LineKeyReader::restart() {
  LineKeyReader reader;
  reader.bytes_ = std::move(bytes_);
  reader.lines_ = std::move(lines_);
  *this = std::move(reader);
}

char* LineKeyReader::reserve(std::size_t size) {
  if (lineStart_ > 0) {
    std::memmove(bytes_.data(), bytes_.data() + lineStart_, byteCount_ - lineStart_);
    byteCount_ -= lineStart_;
    scanOffset_ -= lineStart_;
    lineStart_ = 0;
  }
  bytes_.resize(std::max(bytes_.size(), byteCount_ + size + kKeyPaddingBytes));
  return bytes_.data() + byteCount_;
}

void LineKeyReader::commit(std::size_t size) { byteCount_ += size; }

void LineKeyReader::close() { isClosed_ = true; }

std::string LineKeyReader::getLinePath(std::size_t linesFromEnd) const {
  return formatLinePath(lineCount_ + 1 - linesFromEnd);
}

Expected<KeyBatch> LineKeyReader::readBatch(std::size_t maxCount) {
  if (isStreamStart_) {
    if (!isClosed_ && byteCount_ < kByteOrderMark.size()) {
      return KeyBatch();
    }
    isStreamStart_ = false;
    lineStart_ = scanOffset_ =
        getBufferedBytes().starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  }
  Expected<KeyBatch> keys = format_ ? readFormattedBatch(maxCount) : readPlainBatch(maxCount);
  // Reject an oversized line before it is fully buffered. The extra byte allows for a CR.
  const Limit& limit = format_ ? limits::lineBytes : limits::keyBytes;
  if (keys && keys->empty() && byteCount_ - lineStart_ > limit.maximum + 1) {
    return limit.makeError(getLinePath(0));
  }
  return keys;
}

Expected<KeyBatch> LineKeyReader::readPlainBatch(std::size_t maxCount) {
  for (std::span<Key> lines = splitLines(maxCount); !lines.empty(); lines = splitLines(maxCount)) {
    if (allLengthsValid_) {
      return KeyBatch(lines);
    }
    std::size_t keptCount = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (lines[index].size() > limits::keyBytes.maximum) {
        return limits::keyBytes.makeError(getLinePath(lines.size() - index));
      }
      lines[keptCount] = lines[index];
      keptCount += lines[index].empty() ? 0 : 1;
    }
    if (keptCount > 0) {
      return KeyBatch(lines.first(keptCount));
    }
  }
  return KeyBatch();
}

Expected<KeyBatch> LineKeyReader::readFormattedBatch(std::size_t maxCount) {
  parsedKeys_.clear();
  const auto locateError = [&](Error& error, std::size_t linesFromEnd) {
    if (error.path.empty()) {
      error.path = getLinePath(linesFromEnd);
    }
    return std::unexpected(std::move(error));
  };
  while (parsedKeys_.size() == 0 && !isFinished_) {
    const std::span<Key> lines = splitLines(maxCount);
    parsedKeys_.setStableBytes(getBufferedBytes());
    KeyBatch remainingLines = lines;
    if (Expected<void> status = format_->parseLines(remainingLines, parsedKeys_); !status) {
      return locateError(status.error(), remainingLines.size() + 1);
    }
    if (lines.empty()) {
      isFinished_ = isClosed_;
      if (auto status = isClosed_ ? format_->finish(parsedKeys_) : Expected<void>(); !status) {
        return locateError(status.error(), 1);
      }
      break;
    }
  }
  return parsedKeys_.getKeys();
}

}  // namespace ringshift
