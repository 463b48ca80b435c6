// The reference as a system to search. A move is one of the floor file's edits, or a frame: of one
// of the lengths, in one of the legal orders, and after any machines have paused or gone on.
#pragma once

#include "model/explore/floors/effects.hpp"
#include "model/explore/floors/time_abstraction.hpp"
#include "model/explore/floors/world_store.hpp"
#include "model/explore/search.hpp"
#include "model/invariants/monitor.hpp"
#include "model/schedule/orders.hpp"
#include "reference/floor.hpp"
#include "spec/format/play.hpp"

namespace floorproof::explore {

/// Something that must never be so, found in a state or in a move from it.
struct SafetyFailure {
  StateId state{};
  std::optional<MoveId> move{};
  std::string text{};
};

struct SafetyFailures {
  /// It ends the search.
  std::optional<SafetyFailure> violation;
  std::optional<SafetyFailure> race;
  /// The first for each `always` condition, by its number.
  std::map<std::size_t, SafetyFailure> unmet;
};

class FloorSystem final : public System {
 public:
  /// Plays the script. Throws BadInput. Both arguments must outlive it.
  FloorSystem(const FloorFile& file, const reference::Mechanics& mechanics);

  const std::string& start() const { return start_; }
  bool expand(StateGraph& graph) override;
  std::size_t memory_bytes() const override;

  const FloorFile& file() const { return file_; }
  const reference::Setup& setup() const { return floor_.setup(); }
  const SafetyFailures& failures() const { return failures_; }
  const Column<LabelId, Effects>& labels() const { return labels_; }
  const std::vector<Command>& commands_of(MoveId move) const { return moves_[move]; }
  /// Valid until the next call.
  const reference::World& world_at(const StateGraph& graph, StateId state);
  Playback replay(const FloorFile& file) const;
  /// As the script leaves it, with its lifetime counters.
  reference::Floor floor_at_start() const;
  /// Nothing is built, and no edit could build anything.
  bool is_bare() const { return is_bare_; }
  /// Whether some frame had more orders than could each be run.
  bool left_orders_out() const;
  /// The edits that the floor took in no state, by number.
  std::vector<std::size_t> edits_never_taken() const;
  /// Throws BadInput for a condition whose path meant nothing in any state.
  void require_conditions_judged() const;

 private:
  /// What a state has besides its world.
  struct History {
    std::uint64_t edits_left = 0;
    /// A bit for each `eventually` condition that has been met.
    std::uint64_t met = 0;
  };
  class OrderProbe;
  /// A frame as a move. The sets have a bit for each machine that may pause.
  struct Frame {
    std::uint32_t pausing = 0;
    std::uint32_t resuming = 0;
    std::optional<Microseconds> length{};
    /// Empty for the simulator's.
    schedule::Listing order{};
    auto operator<=>(const Frame&) const = default;
  };

  MoveId move_for(const Frame& frame);
  /// Those that can follow the state that is loaded, in the simulator's order.
  std::vector<Frame> possible_frames() const;
  std::optional<reference::MachineId> machine_named(const std::string& name) const;

  std::string_view save(const History& history);
  History load(const StateGraph& graph, StateId state);
  /// Returns the conditions that are still waited for.
  Effects judge_conditions(StateId state, History& history);
  /// False if the move broke an invariant.
  bool try_move(StateGraph& graph, MoveId move, const History& after, const Effects& waiting);
  bool try_each_order(StateGraph& graph, Frame frame, const History& history,
                      const Effects& waiting);
  LabelId label_of(const Effects& effects);

  const FloorFile& file_;
  const reference::Mechanics& mechanics_;
  reference::Floor floor_;
  invariants::Monitor monitor_;
  schedule::Orders orders_;
  Json start_json_;
  TimeAbstraction abstraction_;
  WorldStore store_;
  std::string start_;
  std::string scratch_;

  /// The edits, then frames as they are met.
  Column<MoveId, std::vector<Command>> moves_;
  std::map<Frame, MoveId> frame_moves_;
  /// For each machine that may pause, what sets its recipes as they were.
  std::vector<SetMachine> resumptions_;
  Column<MoveId, std::uint8_t> taken_;
  Interner label_ids_;
  Column<LabelId, Effects> labels_;
  Effects effects_;
  OrderProbe* probe_ = nullptr;

  SafetyFailures failures_;
  /// A bit for each `always` condition that has failed.
  std::uint64_t refuted_ = 0;
  bool is_bare_ = false;
  /// For each condition that has never yet been judged, why not.
  std::map<std::size_t, std::string> unjudged_;
};

}  // namespace floorproof::explore
