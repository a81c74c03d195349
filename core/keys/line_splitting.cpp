// Line splitting is a separate translation unit so that it is optimized for speed.

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/limits.hpp"
#include "core/keys/byte_scan.hpp"
#include "core/keys/line_key_reader.hpp"

namespace ringshift {
namespace {

constexpr std::size_t kScanBytes = 64;

/// Writes the offsets of line feeds from `scanOffset` on, until `lineEnds` is full, and returns how
/// many. It overruns `lineEnds` by up to a block: each iteration writes `kUnrolledCount` offsets,
/// even past the last match, to avoid a mispredicted branch.
template <int kUnrolledCount>
[[gnu::noinline]] std::size_t findLineEnds(std::string_view bytes, std::size_t& scanOffset,
                                           std::span<std::uint32_t> lineEnds) {
  const ByteVector lineFeeds = splatByte('\n');
  std::uint32_t* next = lineEnds.data();
  const std::uint32_t* const end = next + lineEnds.size();
  auto offset = static_cast<std::uint32_t>(scanOffset);
  for (; offset < bytes.size() && next < end; offset += kScanBytes) {
    std::uint64_t matches = matchSplats<kScanBytes>(bytes.data() + offset, lineFeeds);
    std::uint32_t* output = next;
    next += std::popcount(matches);
    do {  // NOLINT(cppcoreguidelines-avoid-do-while)
      for (int unrolled = 0; unrolled < kUnrolledCount; ++unrolled) {
        *output++ = offset + static_cast<std::uint32_t>(std::countr_zero(matches));
        matches &= matches - 1;
      }
    } while (matches != 0);
  }
  scanOffset = std::min<std::size_t>(offset, bytes.size());
  return static_cast<std::size_t>(next - lineEnds.data());
}

/// Writes the lines from `start` on, and returns the union of their lengths minus 1.
[[gnu::noinline]] std::size_t sliceLines(const char* bytes, std::size_t start,
                                         std::span<const std::uint32_t> lineEnds, Key* lines) {
  std::size_t lengthBits = 0;
  // No byte precedes the buffer's first.
  if (!lineEnds.empty() && lineEnds.front() == 0) {
    *lines++ = {bytes, bytes};
    lineEnds = lineEnds.subspan(start = 1);
    lengthBits = SIZE_MAX;
  }
  for (const std::size_t end : lineEnds) {
    const std::size_t length = end - start - (bytes[end - 1] == '\r' ? 1 : 0);
    *lines++ = {bytes + start, length};
    lengthBits |= length - 1;
    start = end + 1;
  }
  return lengthBits;
}

}  // namespace

std::span<Key> LineKeyReader::splitLines(std::size_t maxCount) {
  if (isClosed_ && lineStart_ < byteCount_ && bytes_[byteCount_ - 1] != '\n') {
    *reserve(1) = '\n';
    commit(1);
  }
  if (scanOffset_ == byteCount_) {
    return {};
  }
  // The last block extends into the padding, which must hold no line feed.
  std::fill_n(&bytes_[byteCount_], kScanBytes, 0);
  std::array<std::uint32_t, kBatchKeyCount + kScanBytes + 4> buffer;
  const auto find = meanLineBytes_ < 32   ? findLineEnds<4>
                    : meanLineBytes_ < 96 ? findLineEnds<2>
                                          : findLineEnds<1>;
  const std::size_t count = find(getBufferedBytes(), scanOffset_,
                                 std::span(buffer).first(std::min(maxCount, kBatchKeyCount)));
  if (count == 0) {
    return {};
  }
  lines_.resize(std::max(lines_.size(), count));
  static_assert(std::has_single_bit(limits::keyBytes.maximum));
  allLengthsValid_ = sliceLines(bytes_.data(), lineStart_, std::span(buffer).first(count),
                                lines_.data()) < limits::keyBytes.maximum;
  const std::size_t nextStart = buffer[count - 1] + 1;
  meanLineBytes_ = (nextStart - lineStart_) / count;
  lineStart_ = nextStart;
  lineCount_ += count;
  return {lines_.data(), count};
}

}  // namespace ringshift
