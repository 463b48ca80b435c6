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
  unknown_name
};
constexpr auto words_for(Flaw) {
  return word_list("cycle", "misspelt", "cross-phase", "unregistered", "unordered", "pruning",
                   "unknown-name");
}

struct Finding {
  Flaw flaw{};
  Remark remark;
  /// For `unordered` and `pruning`: the two processors, by their places in the project.
  std::optional<Dependency> pair{};

  /// A dependency that does nothing fails. A conflict may or may not matter.
  Verdict verdict() const { return flaw < Flaw::unordered ? Verdict::fails : Verdict::unknown; }
};

struct Survey {
  /// The project's processors in its order, and then the names that it refers to and does not have.
  /// It has no dependency that Mass would lose, and none of a cycle's last.
  Schedule table;
  std::vector<Finding> findings;
  /// For each pair of the project's processors: `ordered`, `disjoint` or `unknown`.
  std::map<Dependency, schedule::PairVerdict> pairs;
};

Survey survey(const Project& project);

/// The chosen processors as a table for `analyse`, with the order that phases and the other
/// processors give them. Each choice is a processor, by its place in the project, and its entry.
Schedule table_of(const Project& project, const Survey& survey,
                  const std::vector<std::pair<EntryId, ScheduleEntry>>& chosen);

}  // namespace floorproof::mass
