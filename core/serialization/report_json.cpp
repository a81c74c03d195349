#include "core/serialization/report_json.hpp"

namespace ringshift {
namespace {

// For a plain `Report` these add nothing, which keeps them out of the basic module.
void setServerBytes(const Report& /*report*/, std::size_t /*offset*/, std::size_t /*index*/,
                    Json& /*row*/) {}
void setFlowBytes(const Report& /*report*/, std::size_t /*offset*/, std::size_t /*index*/,
                  Json& /*row*/) {}
void setMoveBytes(const Report& /*report*/, std::size_t /*offset*/, Json& /*row*/) {}

void setServerBytes(const SizedReport& report, std::size_t offset, std::size_t index, Json& row) {
  const std::vector<ServerBytes>& servers = report.serverBytes[offset];
  row.set("bytes", servers.empty() ? std::nullopt : std::optional(servers[index].primaryBytes));
  if (const auto usage = report.getMemoryUsage(offset, index)) {
    row.set("memoryUsage", *usage);
  }
}

void setFlowBytes(const SizedReport& report, std::size_t offset, std::size_t index, Json& row) {
  const auto& bytes = report.moveBytes[offset];
  row.set("bytes", bytes ? std::optional(bytes->flowBytes[index]) : std::nullopt);
}

void setMoveBytes(const SizedReport& report, std::size_t offset, Json& row) {
  const auto& bytes = report.moveBytes[offset];
  row.set("movedBytes", bytes ? std::optional(bytes->movedBytes) : std::nullopt);
  if (bytes) {
    row.set("transfer", Json::object()
                            .set("bytes", bytes->copiedBytes)
                            .set("seconds", report.getTransferSeconds(*bytes))
                            .set("rate", report.transferRate));
  }
}

Json stateToJson(const auto& report, std::size_t offset) {
  const StateReport& state = report.states[offset];
  Json servers = Json::array();
  for (const ServerLoad& server : state.servers) {
    Json row = Json::object().set("name", server.name);
    if (server.alias) {
      row.set("alias", *server.alias);
    }
    setServerBytes(report, offset, &server - state.servers.data(), row);
    servers.push(row.set("identity", server.getIdentity())
                     .set("down", server.isDown)
                     .set("weight", server.weight)
                     .set("standbys", server.standbyCount)
                     .set("keys", server.keyCount)
                     .set("copies", server.replicaCount)
                     .set("share", server.share)
                     .set("fairShare", server.fairShare));
  }
  return Json::object()
      .set("servers", servers)
      .set("unplaced", state.unplacedKeyCount)
      .set("unreachable", state.unreachableKeyCount)
      .set("peakToMean", state.peakToMean);
}

Json identityToJson(const StateReport& state, std::int32_t serverIndex) {
  return serverIndex < 0 ? Json() : Json(state.servers[std::size_t(serverIndex)].getIdentity());
}

Json moveToJson(const auto& report, std::size_t offset) {
  const MoveReport& move = report.moves[offset];
  const StateReport& before = report.states[offset];
  const StateReport& after = report.states[offset + 1];
  Json flows = Json::array();
  for (const Flow& flow : move.flows) {
    Json row = Json::object()
                   .set("from", identityToJson(before, flow.from))
                   .set("to", identityToJson(after, flow.to))
                   .set("keys", flow.keyCount);
    setFlowBytes(report, offset, &flow - move.flows.data(), row);
    flows.push(row);
  }
  Json json = Json::object()
                  .set("moved", move.movedKeyCount)
                  .set("distinctMoved", move.distinctMovedKeyCount)
                  .set("ideal", move.idealKeyCount)
                  .set("minimum", move.minimumKeyCount)
                  .set("needless", move.needlessKeyCount)
                  .set("rescanned", move.rescannedKeyCount)
                  .set("copies", move.newReplicaCount)
                  .set("cold", move.coldKeyCount)
                  .set("lost", move.lostKeyCount)
                  .set("movedShare", move.movedShare)
                  .set("flows", flows)
                  .set("flowCount", move.totalFlowCount);
  setMoveBytes(report, offset, json);
  return json;
}

Json reportToJson(const auto& report) {
  Json states = Json::array();
  Json moves = Json::array();
  for (std::size_t index = 0; index < report.totalStateCount; ++index) {
    // Before `firstStateIndex`, the unsigned difference wraps and fails both bounds checks.
    const std::size_t offset = index - report.firstStateIndex;
    states.push(offset < report.states.size() ? stateToJson(report, offset) : Json());
    if (index + 1 < report.totalStateCount) {
      moves.push(offset < report.moves.size() ? moveToJson(report, offset) : Json());
    }
  }
  Json json = Json::object();
  json.set("keys", report.keyCount)
      .set("requests", report.hasRequests)
      .set("distinctKeys", report.distinctKeyCount)
      .set("distinctEstimated", report.areDistinctCountsEstimated)
      .setInPlace("states", std::move(states))
      .set("moves", moves)
      .set("notes", toJson(report.notes));
  return json;
}

}  // namespace

Json toJson(const Report& report) { return reportToJson(report); }
Json toJson(const SizedReport& report) { return reportToJson(report); }

}  // namespace ringshift
