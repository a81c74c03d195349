#include "core/analysis/fingerprint_set.hpp"

#include <algorithm>
#include <map>

#include "tests/core/support.hpp"

namespace ringshift::test {
namespace {

using Outcome = FingerprintSet::Outcome;

void checkAgainstStdMap(const std::vector<std::uint64_t>& fingerprints) {
  SeededRandom random(3);
  std::vector<std::uint8_t> marks;
  std::map<std::uint64_t, bool> reference;
  std::vector<Outcome> expected;
  expected.reserve(fingerprints.size());
  for (const std::uint64_t fingerprint : fingerprints) {
    const bool mark = marks.emplace_back(random.nextInt(0, 1)) == 1;
    const auto [entry, isNew] = reference.emplace(fingerprint, mark);
    const bool isNewMark = mark && !entry->second;
    expected.push_back(isNew ? Outcome::inserted : isNewMark ? Outcome::marked : Outcome::present);
    entry->second = entry->second || mark;
  }
  FingerprintSet set(reference.size());
  std::vector<Outcome> outcomes(fingerprints.size());
  for (std::size_t first = 0; first < fingerprints.size(); first += 100) {
    set.insert(std::span(fingerprints).subspan(first, 100), &marks[first], &outcomes[first]);
  }
  CHECK((outcomes == expected));
  CHECK(set.getSamplingInterval() == 1);
}

TEST_CASE("the set agrees with std::map up to its capacity", "[distinct]") {
  SeededRandom random(1);
  std::vector<std::uint64_t> fingerprints(60'000);
  std::ranges::generate(fingerprints, [&] { return applySplitMix64(random.nextInt(0, 30'000)); });
  checkAgainstStdMap(fingerprints);
}

TEST_CASE("fingerprints that share the last bucket wrap around", "[distinct]") {
  SeededRandom random(2);
  std::vector<std::uint64_t> fingerprints(1000);
  std::ranges::generate(fingerprints,
                        [&] { return (std::uint64_t(random.nextInt(1, 300)) << 16U) | 0xFFFFU; });
  fingerprints[10] = fingerprints[20] = 0;
  checkAgainstStdMap(fingerprints);
}

TEST_CASE("fingerprints that differ in any one bit are distinct", "[distinct]") {
  std::vector<std::uint64_t> fingerprints;
  for (unsigned index = 0; index < 400; ++index) {
    const std::uint64_t base = index < 200 ? 0 : applySplitMix64(1);
    fingerprints.push_back(base ^ (index % 65 == 64 ? 0 : std::uint64_t{1} << (index % 65)));
  }
  checkAgainstStdMap(fingerprints);
}

}  // namespace
}  // namespace ringshift::test
