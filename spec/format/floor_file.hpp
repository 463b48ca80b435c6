// A floor file: rules, a catalogue and a script.
#pragma once

#include "spec/data/commands.hpp"
#include "spec/data/floor_rules.hpp"
#include "spec/data/words.hpp"
#include "spec/format/json.hpp"
#include "spec/rules/precedence.hpp"
#include "spec/rules/rule_id.hpp"

namespace floorproof {

struct Mark {
  bool operator==(const Mark&) const = default;
};

struct Expect {
  /// A JSON Pointer into the state.
  std::string path;
  std::optional<Json> equals{};
  std::optional<Json> at_least{};
  std::optional<Json> at_most{};
  bool since_mark = false;
  /// The stated rule that demands it. `conform` holds an engine to an expectation that has one.
  std::optional<RuleId> rule{};
  /// Another pointer. The bounds are then on the first value less this one.
  std::string minus{};
  bool operator==(const Expect&) const = default;
};

/// A player's request that the server refuses at sight, so that no floor hears of it.
struct InvalidRequest {
  SetMachine asked;
  bool operator==(const InvalidRequest&) const = default;
};

struct Line {
  std::variant<Command, Mark, Expect, InvalidRequest> action;
  /// The script says that the floor will refuse this command.
  std::optional<RefusalCode> refused{};
  /// `file:line:column`, if it was read from a file.
  std::string where{};
  /// The command is what a player's request stands for.
  bool is_request = false;

  bool operator==(const Line& other) const {
    return action == other.action && refused == other.refused;
  }
};

/// When a condition must hold: in every state, at some time on every run, or again and again.
enum class TemporalOperator : std::uint8_t { always, eventually, repeatedly };
constexpr auto words_for(TemporalOperator) {
  return word_list("always", "eventually", "repeatedly");
}

struct Condition {
  TemporalOperator when = TemporalOperator::always;
  Expect expect;
  std::string where{};
  bool operator==(const Condition& other) const {
    return when == other.when && expect == other.expect;
  }
};

/// What `explore` looks for on any floor.
enum class Concern : std::uint8_t { invariants, orders, starvation, jams, reservations, circling };
constexpr auto words_for(Concern) {
  return word_list("invariants", "orders", "starvation", "jams", "reservations", "circling");
}

/// What `explore` may do to the floor that the script leaves, and what must hold of it.
struct Exploration {
  std::vector<Line> edits{};
  /// How many edits one run may have.
  std::int64_t budget = 1;
  std::vector<Condition> conditions{};
  EnumSet<Concern> skip{};
  /// The machines whose recipes may all be turned off, and on again, before any frame.
  std::vector<std::string> pause{};
  /// Each frame has any one of these lengths. With none, it is a tick.
  std::vector<Microseconds> frame_lengths{};
  bool operator==(const Exploration&) const = default;
};

struct FloorFile {
  std::string about{};
  FloorRules rules{};
  Catalogue catalogue{};
  std::vector<Line> script{};
  /// With none, the built-in one.
  std::optional<Schedule> schedule{};
  Exploration explore{};
  /// Of a witness on which several pairs race: the one that it is meant to show.
  std::optional<RacingPair> race{};

  bool operator==(const FloorFile&) const = default;
};

Precedence precedence_of(const FloorFile& floor);

/// Whether a floor may name a catalogue file.
enum class Reach : std::uint8_t { other_files, this_text };

/// These throw BadInput. `profile` stands in for the file's own.
FloorFile read_floor(const std::string& path, std::optional<Profile> profile = {});
FloorFile parse_floor(const std::string& file_name, std::string bytes,
                      std::optional<Profile> profile = {}, Reach reach = Reach::other_files);

class Node;
enum class Format : std::uint8_t;
/// Only the rules, the catalogue and the schedule of an object that may have them.
FloorFile read_setting(const Node& root, std::optional<Profile> profile = {},
                       Reach reach = Reach::other_files, std::optional<Format> unstated = {});

/// The rest of a floor file, added to its setting.
FloorFile read_script(const Node& root, FloorFile floor);

Json to_json(const Line& line, const Catalogue& catalogue);
Json to_json(const FloorFile& floor);

}  // namespace floorproof
