#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/cluster_state.hpp"
#include "core/model/placement.hpp"

namespace ringshift {

struct DialectFamily;
struct Evidence;

/// The step that produced a state.
struct Transition {
  /// The previous state. Null for the first state and after a change of `algorithm.type`.
  const ClusterState* before = nullptr;
  /// Whether the step replaced the whole server list.
  bool newList = false;
  /// A `prepare` that would take longer answers `needs-thread`. See `core/scenario/cost.hpp`.
  double maxCost = kMaxSafeInteger;
};

/// The implementation against which a production system's results were compared.
struct Verification {
  enum class Reference : std::uint8_t { server, library, source };

  std::string_view version;
  Reference reference;
};

/// What servers hold, which determines the cost of a moved key.
enum class DataModel : std::uint8_t {
  /// A moved key is a cache miss.
  cache,
  /// Data is migrated to the key's new server.
  store,
  /// Records remain in their partition, so a moved key loses its ordering.
  log,
};

/// What determines a server's share of the hash space.
enum class ShareSource : std::uint8_t { points, tokens, slots };

/// How a membership change updates the key-to-server mapping.
enum class RemapStrategy : std::uint8_t {
  /// It is recomputed from the server list.
  rebuild,
  /// Slots or partitions are reassigned until every server has its quota.
  rebalance,
  /// A Maglev table is populated again.
  maglev,
};

/// The numeric id that a system assigns to a server: explicit, or else derived from list order.
struct AssignedId {
  std::uint32_t value;
  /// Whether the server's ring points are computed from `value`.
  bool determinesPoints;
};

/// The options, traits and functions of one `algorithm.type`. Only `type` and `build` are required.
struct AlgorithmDescriptor {
  std::string_view type;
  std::span<const OptionSpec> options = {};
  /// A mask of the `ServerField`s that it reads. Setting any other field produces a note.
  unsigned fields = 0;
  /// Lower weights are raised to this value.
  double minWeight = 0;
  /// Whether `replicas` above 1 has an effect.
  bool supportsReplicas = false;
  /// Whether a client can compute a key's server from the key.
  bool isDeterministic = true;
  /// Whether its ring maps a key to the nearer neighbouring point instead of the next one.
  bool usesNearestPoint = false;
  /// Whether it is a teaching example, whose findings the page shows only on request.
  bool isIntroductory = false;
  /// Whether the page lists it apart from the commonly used algorithms.
  bool isSpecialist = false;
  std::optional<Verification> verification = {};

  // Traits from which findings select a cause.
  DataModel dataModel = DataModel::cache;
  ShareSource shareSource = ShareSource::points;
  RemapStrategy remapStrategy = RemapStrategy::rebuild;
  /// Whether a lookup fails after a fixed number of attempts on servers that are down.
  bool hasRetryLimit = false;

  /// Validates `state` and derives history-dependent data: it may edit servers (Redis slots) and
  /// set `state.algorithmState`. It runs for every state of a scenario, so it must be cheap.
  Expected<void> (*prepare)(ClusterState& state, const Transition& transition,
                            Notes& notes) = nullptr;
  /// Returns the number of points or cells that `build` would allocate, for the size limit.
  double (*countEntries)(const ClusterState& state) = nullptr;
  /// Cannot fail on a prepared `state`, which must outlive the result.
  std::unique_ptr<Placement> (*build)(const ClusterState& state) = nullptr;
  /// Returns the exact text hashed for the first point or the score of `server`, if any.
  std::optional<std::string> (*getHashedText)(const ClusterState& state,
                                              ServerIndex server) = nullptr;
  /// Returns the number of ring positions, where that is configurable.
  std::uint64_t (*getSpaceSize)(const Options& options) = nullptr;
  /// Returns whether a key's owner depends on the keys assigned before it.
  bool (*hasBoundedLoads)(const Options& options) = nullptr;
  /// Returns one id per server, in list order.
  std::vector<AssignedId> (*getAssignedIds)(const ClusterState& state) = nullptr;
  /// Returns whether so few servers are healthy that the system ignores health.
  bool (*isInPanic)(const ClusterState& state) = nullptr;
  /// Returns each server's intended part of the keys, in any unit, where that differs from its
  /// weight: 0 for an inactive backup. Values for servers that are down are ignored.
  std::vector<double> (*getEffectiveWeights)(const ClusterState& state) = nullptr;
  /// Returns whether the keys are the 4 or 16 bytes of client addresses.
  bool (*hashesClientAddress)(const Options& options) = nullptr;
  /// Returns whether all the IPv4 addresses of a /24 network have one owner.
  bool (*hashesNetworkPrefix)(const Options& options) = nullptr;
  /// Returns the configurations that identification tries. If null, it tries the default options
  /// with the servers in any order.
  std::vector<DialectFamily> (*getDialects)(const Evidence& evidence) = nullptr;
};

/// Returns an error for the first weight that is not an integer in [`min`, `max`].
Expected<void> requireWholeWeights(const ClusterState& state, double min, double max);

/// An `AlgorithmDescriptor::getHashedText` for algorithms that hash the server's identity.
inline std::optional<std::string> getIdentityText(const ClusterState& state, ServerIndex server) {
  return state[server].getIdentity();
}

}  // namespace ringshift
