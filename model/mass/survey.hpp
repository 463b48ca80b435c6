// What is wrong with a Mass project's order, as far as its declarations show.
#pragma once

#include "model/mass/processors.hpp"
#include "model/schedule/conflicts.hpp"

namespace floorproof::mass {

enum class Flaw : std::uint8_t {
  cycle,
  misspelt,
  cross_phase,
  unregistered,
  unordered,
  pruning,
  unknown_name,
  not_run,
  not_read
};
constexpr auto words_for(Flaw) {
  return word_list("cycle", "misspelt", "cross-phase", "unregistered", "unordered", "pruning",
                   "unknown-name", "not-run", "not-read");
}

struct Finding {
  Flaw flaw{};
  /// Its text has no line numbers, so that it can be accepted by its text.
  Remark remark;
  /// For `unordered` and `pruning`: the two processors, by their places in the project, in the
  /// order that is advised. All such advice can be taken together.
  std::optional<Dependency> pair{};
  /// What the pair contests.
  std::vector<std::string> fragments{};
  /// The user's reason, if they have accepted it.
  std::optional<std::string> accepted{};

  /// A dependency that does nothing fails. A conflict may or may not matter.
  Verdict verdict() const {
    return accepted ? Verdict::holds : flaw < Flaw::unordered ? Verdict::fails : Verdict::unknown;
  }
};

/// Why two processors that contest a fragment need no order.
enum class Apart : std::uint8_t { by_tags, by_net_mode };

struct Survey {
  /// The project's processors in its order, and then the names that it refers to and does not have.
  /// It has no dependency that Mass would lose, and none of a cycle's last.
  Schedule table;
  std::vector<Finding> findings;
  /// For each pair of the project's processors that may run: `ordered`, `disjoint` or `unknown`.
  std::map<Dependency, schedule::PairVerdict> pairs;
  std::map<Dependency, Apart> apart;
};

/// A listen server runs both the server's processors and the client's.
enum class Hosting : std::uint8_t { dedicated, listen_server };

Survey survey(const Project& project, Hosting hosting);

/// The chosen processors as a table for `analyse`, with the order that phases and the other
/// processors give them. Each choice is a processor, by its place in the project, and its entry.
Schedule table_of(const Project& project, const Survey& survey,
                  const std::vector<std::pair<EntryId, ScheduleEntry>>& chosen);

}  // namespace floorproof::mass
