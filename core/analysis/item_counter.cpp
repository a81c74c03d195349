#include "core/analysis/item_counter.hpp"

#include <algorithm>

#include "core/analysis/machines.hpp"
#include "core/base/limits.hpp"

namespace ringshift {
namespace {

constexpr ServerIndex kAbsentServer = -2;

std::uint32_t getFlowKey(ServerIndex from, ServerIndex to) {
  return static_cast<std::uint32_t>(((from + 1) * (limits::servers.maximum + 1)) + to + 1);
}

}  // namespace

ItemCounter::ItemCounter(const ClusterState* before, const ClusterState& after)
    : before_(before), after_(&after), servers_(after.servers.size() + 1) {
  if (before == nullptr) {
    return;
  }
  for (ServerIndex oldIndex = 0; const ServerIndex newIndex : mapMachines(*before, after)) {
    const Server& server = (*before)[oldIndex++];
    indexesAfter_.push_back(newIndex == kNoServer ? kAbsentServer : newIndex);
    isReplaced_.push_back(newIndex != kNoServer && isMachineReplaced(server, after[newIndex]));
  }
}

void ItemCounter::addItems(std::span<const Item> items, const PlacedBatch& before,
                           const PlacedBatch& after) {
  for (const Item& item : items) {
    servers_[after.primaries[item.keyIndex] + 1].primaryBytes += item.byteCount;
    for (const ServerIndex replica : after.getReplicas(item.keyIndex)) {
      servers_[replica + 1].storedBytes += item.byteCount;
    }
  }
  if (before_ != nullptr) {
    countMoves(items, before, after);
  }
}

void ItemCounter::countMoves(std::span<const Item> items, const PlacedBatch& before,
                             const PlacedBatch& after) {
  const bool isReplicated = before.replicaCount > 1 || after.replicaCount > 1;
  for (const auto& [keyIndex, keyCount, byteCount] : items) {
    const ServerIndex from = before.primaries[keyIndex];
    const ServerIndex to = after.primaries[keyIndex];
    const bool hasMoved = indexesAfter_[from + 1] != to;
    movedKeyCount_ += hasMoved ? keyCount : 0;
    if (byteCount == 0 || !(hasMoved || isReplicated)) {
      continue;
    }
    if (hasMoved) {
      flowBytes_[getFlowKey(from, to)] += byteCount;
    }
    for (const ServerIndex replica : after.getReplicas(keyIndex)) {
      const auto hasItem = [&](ServerIndex source) {
        return source != kNoServer &&
               ((indexesAfter_[source + 1] == replica && isReplaced_[source + 1] == 0) ||
                isPromotedReplica((*before_)[source], (*after_)[replica]));
      };
      if (replica != kNoServer && std::ranges::none_of(before.getReplicas(keyIndex), hasItem)) {
        copiedBytes_ += byteCount;
      }
    }
  }
}

std::vector<ServerBytes> ItemCounter::getServerBytes() const {
  return {servers_.begin() + 1, servers_.end()};
}

MoveBytes ItemCounter::getMoveBytes(std::span<const Flow> flows) const {
  MoveBytes bytes{.copiedBytes = copiedBytes_};
  for (const auto& [flowKey, byteCount] : flowBytes_) {
    bytes.movedBytes += byteCount;
  }
  for (const Flow& flow : flows) {
    const auto found = flowBytes_.find(getFlowKey(flow.from, flow.to));
    bytes.flowBytes.push_back(found == flowBytes_.end() ? 0 : found->second);
  }
  return bytes;
}

}  // namespace ringshift
