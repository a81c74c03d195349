#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "core/algorithms/descriptors.hpp"
#include "core/algorithms/live_server_lookup.hpp"
#include "core/algorithms/table.hpp"
#include "core/model/dialect_family.hpp"

namespace ringshift {
namespace {

struct PartitionOptions {
  std::uint32_t count = 0;
};

constexpr std::array kPartitionOptions{
    kHashOption, bindInteger<&PartitionOptions::count>("partitions", 1, 1U << 20U, 1024)};

struct Partition {
  ServerId owner = -1;
  /// The failed server that owned it, which has priority for it on recovery.
  ServerId previousOwner = -1;
};

struct Assignment final : AlgorithmState {
  std::vector<Partition> partitions;
};

const std::vector<Partition>& getPartitions(const ClusterState& state) {
  return static_cast<const Assignment&>(*state.algorithmState).partitions;
}

/// Moves the fewest partitions that bring every server to its quota.
class Rebalancer {
 public:
  Rebalancer(const ClusterState& state, std::vector<Partition>& partitions)
      : state_(state), findLiveServer_(state), partitions_(partitions), excess_(state.size()) {
    for (const ServerIndex server : state.getLiveServersByIdentity()) {
      if (state[server].weight > 0) {
        eligibleServers_.push_back(server);
      }
    }
  }

  void rebalance() {
    computeQuotas();
    restorePreviousOwners();
    assignPartitions(releaseSurplus());
  }

 private:
  /// Largest remainder method. Ties favour the server that already owns more partitions.
  void computeQuotas() {
    std::vector<std::int64_t> retainedCounts(state_.size());
    for (const Partition& partition : partitions_) {
      const ServerIndex owner = findLiveServer_(partition.owner);
      const ServerIndex previousOwner = findLiveServer_(partition.previousOwner);
      if (owner != kNoServer) {
        ++excess_[owner];
      }
      if (const ServerIndex retainer = previousOwner != kNoServer ? previousOwner : owner;
          retainer != kNoServer) {
        ++retainedCounts[retainer];
      }
    }
    const double total = sumWeights(state_, eligibleServers_);
    std::vector<std::tuple<double, std::int64_t, std::int64_t, std::size_t>> remainders;
    std::size_t unassignedCount = partitions_.size();
    for (const ServerIndex server : eligibleServers_) {
      const double exactQuota =
          static_cast<double>(partitions_.size()) * state_[server].weight / total;
      const auto quota = static_cast<std::size_t>(exactQuota);
      remainders.emplace_back(static_cast<double>(quota) - exactQuota, -retainedCounts[server],
                              -excess_[server], remainders.size());
      excess_[server] -= static_cast<std::int64_t>(quota);
      unassignedCount -= quota;
    }
    std::sort(remainders.begin(), remainders.end());
    for (std::size_t i = 0; i < std::min(unassignedCount, remainders.size()); ++i) {
      --excess_[eligibleServers_[std::get<3>(remainders[i])]];
    }
  }

  /// Unassigns `partition` if its owner is over quota, down or removed.
  bool tryRelease(Partition& partition) {
    if (const ServerIndex owner = findLiveServer_(partition.owner); owner != kNoServer) {
      if (excess_[owner] <= 0) {
        return false;
      }
      --excess_[owner];
    }
    partition.owner = -1;
    return true;
  }

  void assignPartition(Partition& partition, ServerIndex server) {
    partition.owner = state_[server].serverId;
    ++excess_[server];
  }

  void restorePreviousOwners() {
    std::vector<ServerId> down;
    for (const auto& server : state_.servers) {
      if (server->down) {
        down.push_back(server->serverId);
      }
    }
    std::sort(down.begin(), down.end());
    const auto isDown = [&](ServerId serverId) {
      return std::binary_search(down.begin(), down.end(), serverId);
    };
    for (Partition& partition : partitions_) {
      if (const ServerIndex previousOwner = findLiveServer_(partition.previousOwner);
          previousOwner != kNoServer && excess_[previousOwner] < 0 && tryRelease(partition)) {
        assignPartition(partition, previousOwner);
      }
      if (!isDown(partition.previousOwner)) {
        partition.previousOwner = isDown(partition.owner) ? partition.owner : -1;
      }
    }
  }

  /// Releases surplus partitions with a golden-ratio stride, which spreads them over the table.
  std::vector<std::uint32_t> releaseSurplus() {
    const std::size_t count = partitions_.size();
    std::size_t stride = count * 618 / 1000;
    while (std::gcd(stride, count) != 1) {
      ++stride;
    }
    std::vector<std::uint32_t> released;
    for (std::size_t i = 0, index = 0; i < count; ++i, index = (index + stride) % count) {
      if (tryRelease(partitions_[index])) {
        released.push_back(index);
      }
    }
    std::sort(released.begin(), released.end());
    return released;
  }

  /// Interleaves the receiving servers over `released`, so that adjacent partitions differ in
  /// owner.
  void assignPartitions(const std::vector<std::uint32_t>& released) {
    std::vector<std::pair<double, std::size_t>> schedule;
    for (std::size_t eligibleIndex = 0; eligibleIndex < eligibleServers_.size(); ++eligibleIndex) {
      const std::int64_t deficit = -excess_[eligibleServers_[eligibleIndex]];
      for (std::int64_t ordinal = 0; ordinal < deficit; ++ordinal) {
        schedule.emplace_back(static_cast<double>(ordinal) / static_cast<double>(deficit),
                              eligibleIndex);
      }
    }
    std::sort(schedule.begin(), schedule.end());
    for (std::size_t i = 0; i < schedule.size(); ++i) {
      assignPartition(partitions_[released[i]], eligibleServers_[schedule[i].second]);
    }
  }

  const ClusterState& state_;
  LiveServerLookup findLiveServer_;
  std::vector<Partition>& partitions_;
  /// The live servers with a positive weight, sorted by identity.
  std::vector<ServerIndex> eligibleServers_;
  /// Each server's partition count minus its quota.
  std::vector<std::int64_t> excess_;
};

Expected<void> preparePartitions(ClusterState& state, const Transition& transition, Notes& notes) {
  const std::size_t count = state.options.get<PartitionOptions>().count;
  constexpr double kCostPerPartition = 3;
  if (kCostPerPartition * static_cast<double>(count) > transition.maxCost) {
    return makeError("needs-thread"_code);
  }
  if (count < state.getLiveServers().size()) {
    notes.add("fewer-slots-than-servers"_code, MessageParams().set("slots", count));
  }
  auto assignment = std::make_shared<Assignment>();
  const bool isReusable =
      transition.before != nullptr && getPartitions(*transition.before).size() == count;
  assignment->partitions =
      isReusable ? getPartitions(*transition.before) : std::vector<Partition>(count);
  Rebalancer(state, assignment->partitions).rebalance();
  state.algorithmState = std::move(assignment);
  return {};
}

std::unique_ptr<Placement> buildPartitionTable(const ClusterState& state) {
  const LiveServerLookup findLiveServer(state);
  std::vector<ServerIndex> cells;
  for (const Partition& partition : getPartitions(state)) {
    cells.push_back(findLiveServer(partition.owner));
  }
  const KeyHashConfig keyHashConfig = createKeyHashConfig(state, cells.size());
  return std::make_unique<Table>(state, keyHashConfig, std::move(cells), TableUnit::partition);
}

DialectFamilies getPartitionDialects(const Evidence& /*evidence*/) {
  return {{.options = {{"hash"}, {"partitions", {1024, 64, 256, 4096}}}, .hashesAlias = true}};
}

}  // namespace

/// Fixed partitions, the third strategy of Dynamo (DeCandia et al., 2007).
const AlgorithmDescriptor kPartitionsDescriptor{
    .type = "partitions",
    .options = kPartitionOptions,
    .fields = kWeight | kZone,
    .supportsReplicas = true,
    .isSpecialist = true,
    .remapStrategy = RemapStrategy::rebalance,
    .prepare = preparePartitions,
    .countEntries = [](const ClusterState& state) -> double {
      return state.options.get<PartitionOptions>().count;
    },
    .build = buildPartitionTable,
    .getDialects = getPartitionDialects,
};

}  // namespace ringshift
