// The reference as a system to search. States are expanded in batches, on every core, and the
// results are taken in order, so the graph does not depend on the number of threads.
#pragma once

#include <deque>

#include "model/explore/floors/expander.hpp"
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
  /// Plays the script. Throws BadInput. The file and the mechanics must outlive it.
  FloorSystem(const FloorFile& file, const reference::Mechanics& mechanics,
              std::optional<RandomRun> run = {});
  ~FloorSystem() override;

  const std::string& start() const { return start_; }
  bool expand(StateGraph& graph) override;
  std::size_t memory_bytes() const override;
  /// From now on, most states in which there is nothing to choose are not stored.
  void skip_frames() { skips_frames_ = true; }

  const FloorFile& file() const { return context_.file; }
  const reference::Setup& setup() const { return context_.start.setup(); }
  const SafetyFailures& failures() const { return failures_; }
  const Labels& labels() const { return labels_; }
  /// Each edit and frame that has been run.
  std::int64_t frames() const { return frames_; }
  /// Those frames, times the floor's machines, sections and bots. Time goes roughly by it.
  std::int64_t work() const { return frames_ * pieces_; }
  /// The commands of each single edit or frame of the move.
  std::vector<std::vector<Command>> commands_of(MoveId move) const;
  /// Valid until the next call.
  const reference::World& world_at(const StateGraph& graph, StateId state);
  Playback replay(const FloorFile& file) const;
  /// As the script leaves it, with its lifetime counters.
  const reference::Floor& floor_at_start() const { return context_.start; }
  /// Nothing is built, and no edit could build anything.
  bool is_bare() const;
  /// Whether some frame had more orders than could each be run.
  bool left_orders_out() const { return left_orders_out_; }
  /// The edits that the floor took in no state, by number.
  std::vector<std::size_t> edits_never_taken() const;
  /// Throws BadInput for a condition whose path meant nothing in any state.
  void require_conditions_judged();

 private:
  struct Expanders;

  void expand_batch(const StateGraph& graph);
  void add(StateGraph& graph, const Successor& successor);
  /// Valid until the next call.
  const std::string& state_of(std::string_view packed);
  MoveId id_of(const Move& move);
  LabelId label_of(const std::vector<std::string>& effects);

  SearchContext context_;
  std::unique_ptr<Expanders> expanders_;
  std::int64_t pieces_ = 1;
  std::string start_;
  std::string scratch_;
  bool skips_frames_ = false;
  /// Those of the states from the frontier on.
  std::deque<Expansion> batch_;
  std::vector<bool> is_near_edit_{false};

  Column<MoveId, Move> moves_;
  std::map<Move, MoveId> move_ids_;
  Interner effects_ids_;
  Interner label_ids_;
  Labels labels_;

  SafetyFailures failures_;
  std::int64_t frames_ = 0;
  /// A bit for each condition that has had a meaning.
  std::uint64_t judged_ = 0;
  std::set<std::size_t> edits_taken_;
  bool left_orders_out_ = false;
};

}  // namespace floorproof::explore
