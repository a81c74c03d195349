#include "core/algorithms/boundary_index.hpp"

#include <algorithm>

#include "tests/core/support.hpp"

namespace ringshift::test {
namespace {

TEST_CASE("the boundary index equals a binary search in any space", "[ring]") {
  for (const Space space :
       {Space::fromSize(1), Space::fromSize(2), Space::fromSize(360), Space::bits32(),
        Space::fromSize((std::uint64_t{1} << 32U) + 15), Space::fromSize(std::uint64_t{1} << 53U),
        Space::bits64(), Space::bits64(true)}) {
    for (const std::uint64_t count : {0, 1, 7, 900}) {
      CAPTURE(space.last, space.isSigned, count);
      // Every third position is near an end of the space, where it shares a bucket or a high word.
      std::vector<std::uint64_t> positions;
      std::vector<std::uint64_t> hashes{0, UINT64_MAX, space.last};
      for (std::uint64_t index = 0; index < count; ++index) {
        const std::uint64_t nearEnd = space.getHashAt(space.last - 20 + (index % 41));
        const std::uint64_t hash = index % 3 == 0 ? nearEnd : applySplitMix64(index);
        positions.push_back(space.getPosition(hash));
        hashes.insert(hashes.end(), {hash - 1, hash, hash + 1, applySplitMix64(hash)});
      }
      std::ranges::sort(positions);
      std::vector<std::uint32_t> expected(hashes.size());
      std::ranges::transform(hashes, expected.begin(), [&](std::uint64_t hash) {
        return static_cast<std::uint32_t>(
            std::ranges::lower_bound(positions, space.getPosition(hash)) - positions.begin());
      });
      std::vector<std::uint32_t> indexes(hashes.size());
      BoundaryIndex(space, positions).find(hashes, indexes.data());
      CHECK(indexes == expected);
    }
  }
}

}  // namespace
}  // namespace ringshift::test
