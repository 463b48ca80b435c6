// Running the reference, under its checks, from one state to each that can follow. Each thread has
// an expander of its own, which changes nothing that the others read.
#pragma once

#include "model/explore/floors/conditions.hpp"
#include "model/explore/floors/effects.hpp"
#include "model/explore/floors/moves.hpp"
#include "model/explore/floors/time_abstraction.hpp"
#include "model/explore/floors/world_store.hpp"
#include "model/invariants/monitor.hpp"

namespace floorproof::explore {

/// What every expander of a search reads.
struct SearchContext {
  const FloorFile& file;
  const reference::Mechanics& mechanics;
  /// As the script leaves it.
  reference::Floor start;
  Json start_json;
  Moves moves;
  WorldStore store;
  /// With one, only its moves are made.
  std::optional<RandomRun> run;
  /// A bit for each `always` condition that has failed.
  std::uint64_t refuted = 0;
};

struct Successor {
  Move move;
  /// For `WorldStore::intern`, with the rest of the state after it.
  std::string packed{};
  /// The packed effects of its frames.
  std::vector<std::string> effects{};
  /// An edit may not yet have had all its effect. The same edit a frame later often ends up alike.
  bool is_near_edit = false;
};

struct Expansion {
  struct Failure {
    Move move;
    std::string text;
  };
  std::vector<Successor> successors{};
  std::optional<Failure> violation{};
  std::optional<Failure> race{};
  /// The `always` conditions that the state does not meet, by number.
  std::map<std::size_t, std::string> unmet{};
  /// A bit for each condition that had a meaning.
  std::uint64_t judged = 0;
  /// Whether some frame had more orders than could each be run.
  bool left_orders_out = false;
  std::int64_t frames = 0;
};

class Expander {
 public:
  explicit Expander(const SearchContext& context);

  /// The start, as a successor has it.
  std::string packed_start();
  /// With `may_skip`, frames in which there is nothing to choose are run and checked one after
  /// another, and only the state after the last is a successor.
  Expansion expand(std::string_view state, bool may_skip);
  /// Valid until the next call.
  const reference::World& world_at(std::string_view state);
  std::string complaint_at_start(std::size_t condition) const {
    return judges_[condition].complaint(context_.start);
  }

 private:
  /// What a state has besides its world.
  struct History {
    std::uint64_t edits_left = 0;
    /// A bit for each `eventually` condition that has been met.
    std::uint64_t met = 0;
    /// Of a random run, up to its horizon.
    std::uint64_t moves = 0;
  };
  enum class Outcome : std::uint8_t { made, refused, breached };
  class OrderProbe;

  History load();
  void pack(const History& history, std::string& packed);
  /// Returns the conditions that are still waited for. `unmet` gains a bit for each `always` one
  /// that fails.
  Effects judge_conditions(History& history, std::uint64_t& unmet);
  /// Leaves the floor after the move, and its effects packed in `label_`.
  Outcome make(const Move& move, const History& history, const Effects& waiting);
  Outcome add_successor(const Move& move, const History& history, const Effects& waiting);
  /// False if a move broke an invariant.
  bool add_each_order(Move frame, const History& history, const Effects& waiting);
  bool add_edit(std::size_t edit, History history);
  /// False if something in the next frame needs a state of its own.
  bool add_ticks(std::int64_t most, History history, Effects waiting);
  void add_random_move(History history, const Effects& waiting);

  const SearchContext& context_;
  reference::Floor floor_;
  invariants::Monitor monitor_;
  schedule::Orders orders_;
  TimeAbstraction abstraction_;
  WorldStore::Cursor cursor_;
  std::vector<ConditionJudge> judges_;
  OrderProbe* probe_ = nullptr;
  std::map<Move, std::vector<Command>> commands_;

  std::string_view state_;
  /// Whether the floor is still as that state has it.
  bool is_loaded_ = false;
  Expansion found_;
  std::uint64_t refuted_ = 0;
  Effects effects_;
  std::string label_;
  std::string breach_;
};

}  // namespace floorproof::explore
