#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/keys/key_format.hpp"
#include "core/keys/key_source.hpp"

namespace ringshift {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Returns the error path for a 1-based line number in the key file.
std::string formatLinePath(std::uint64_t line);

/// Splits a byte stream into keys. It buffers only one chunk and one incomplete line. Lines end in
/// LF or CRLF; a leading BOM and empty lines are skipped.
class LineKeyReader final : public KeySource {
 public:
  /// Starts a new stream of plain lines, reusing the buffers.
  void restart();
  /// Returns a buffer for up to `size` more bytes. Invalidates the previous batch.
  char* reserve(std::size_t size);
  void commit(std::size_t size);
  void close();
  [[nodiscard]] bool isClosed() const { return isClosed_; }

  /// Without a format, each line is a key. Precondition for both: no batch has been read.
  void setFormat(std::unique_ptr<KeyFormat> format) { format_ = std::move(format); }
  [[nodiscard]] std::string_view getBufferedBytes() const { return {bytes_.data(), byteCount_}; }

  Expected<KeyBatch> readBatch(std::size_t maxCount) override;

 private:
  Expected<KeyBatch> readPlainBatch(std::size_t maxCount);
  Expected<KeyBatch> readFormattedBatch(std::size_t maxCount);
  /// Returns the next complete lines, including empty ones.
  std::span<Key> splitLines(std::size_t maxCount);
  [[nodiscard]] std::string getLinePath(std::size_t linesFromEnd) const;

  std::unique_ptr<KeyFormat> format_;
  KeyBuffer parsedKeys_;
  std::vector<char> bytes_;
  std::vector<Key> lines_;
  std::size_t lineStart_ = 0;
  std::size_t scanOffset_ = 0;
  std::size_t byteCount_ = 0;
  std::uint64_t lineCount_ = 0;
  /// Of the last lines that were split. It selects the fastest loop for the next.
  std::size_t meanLineBytes_ = 0;
  bool isStreamStart_ = true;
  /// True if the last `splitLines` call returned no empty or oversized line.
  bool allLengthsValid_ = true;
  bool isClosed_ = false;
  bool isFinished_ = false;
};

}  // namespace ringshift
