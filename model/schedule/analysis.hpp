// Deciding whether every order that a table allows gives the simulator's result.
#pragma once

#include <functional>

#include "model/schedule/conflicts.hpp"
#include "model/schedule/shape.hpp"
#include "model/schedule/workers.hpp"
#include "spec/format/floor_file.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::schedule {

/// Two processors that may race under a table.
struct Suspect {
  Schedule table;
  /// In the simulator's order.
  RacingPair pair;
  /// They were pruned from the table, so a witness must give them no work.
  EnumSet<ProcessorId> pruned{};
};

struct Witness {
  /// It holds its table, and fails `verify` by itself.
  FloorFile floor;
  std::string text;
  RacingPair pair;
  /// The two orders of the last frame, and where their results first differ.
  std::array<Order, 2> orders;
  Difference difference;
};

/// A witness against any one of them will do, and against the first is best.
using Suspects = std::vector<Suspect>;
/// Whether one witness already settles the question, so that the rest are worth less time.
enum class Sought : std::uint8_t { any, each };
/// Answers each request in turn. Finding none proves nothing.
using WitnessFinder =
    std::function<std::vector<std::optional<Witness>>(const std::vector<Suspects>&, Sought)>;

struct PairReport {
  /// In the simulator's order.
  Dependency pair;
  PairVerdict verdict = PairVerdict::ordered;
  std::string reason{};
  /// For a dependency that pruning loses: the entries whose loss does it.
  std::vector<EntryId> pruned{};
  std::optional<Witness> witness{};

  Evidence evidence() const {
    return verdict == PairVerdict::unknown ? Evidence{}
                                           : Evidence::of(verdict == PairVerdict::race, 1);
  }
};

enum class Need : std::uint8_t { needed, implied, spare, unknown };
constexpr auto words_for(Need) { return word_list("needed", "implied", "spare", "unknown"); }

struct EdgeReport {
  Dependency edge;
  /// All that are `implied` or `spare` can be deleted together.
  Need need = Need::unknown;
  std::optional<Witness> witness{};
};

struct Analysis {
  /// Every pair.
  std::vector<PairReport> pairs{};
  /// The ordered pairs that pruning can free, and that are not safe without their order.
  std::vector<PairReport> lost{};
  std::vector<EdgeReport> edges{};
  bool sought_edge_witnesses = false;
  /// The repair starts by deleting the dependencies that go against the simulator's order.
  std::vector<Dependency> to_delete{};
  Repair repair{};
  Workload workload{};

  Verdict verdict() const;
};

struct AnalysisOptions {
  WitnessFinder find_witnesses;
  /// Looks for a witness for each dependency too, unless the table has a race as it stands.
  bool witness_edges = true;
};

Analysis analyse(const Schedule& schedule, const Conflicts& conflicts,
                 const AnalysisOptions& options);

/// Solid arrows for dependencies, dashed ones to add, and a labelled line for each race.
std::string graphviz(const Schedule& schedule, const Analysis& analysis);
std::string mermaid(const Schedule& schedule, const Analysis& analysis);

}  // namespace floorproof::schedule
