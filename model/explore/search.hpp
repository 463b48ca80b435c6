// Breadth-first search of any system whose states can be written as bytes.
#pragma once

#include <functional>
#include <span>

#include "model/explore/interner.hpp"
#include "spec/data/words.hpp"

namespace floorproof::explore {

/// In the order found, so that a lower one is no further from the start.
enum class StateId : std::uint32_t {};
/// What was chosen, and what came of it. The system numbers both.
enum class MoveId : std::uint32_t {};
enum class LabelId : std::uint32_t {};

struct Transition {
  StateId to{};
  MoveId move{};
  LabelId label{};
};

class StateGraph {
 public:
  explicit StateGraph(std::string_view start);

  std::size_t states() const { return bytes_.size(); }
  std::size_t transitions() const { return transitions_.size(); }
  /// The states before this one have all their transitions.
  StateId frontier() const { return id_at<StateId>(first_transition_.size() - 1); }
  bool is_complete() const { return number(frontier()) == states(); }
  std::string_view bytes_of(StateId state) const {
    return bytes_[static_cast<std::uint32_t>(state)];
  }
  std::span<const Transition> leaving(StateId state) const;
  /// A shortest way from the start.
  std::vector<Transition> path_to(StateId state) const;
  /// With what the search for cycles will need.
  std::size_t memory_bytes() const;

  /// Adds a transition from the frontier, unless it has one to the same state with that label.
  StateId add(std::string_view to, MoveId move, LabelId label);
  void advance_frontier() {
    first_transition_.push_back(static_cast<std::uint32_t>(transitions_.size()));
  }

 private:
  Interner bytes_;
  Column<StateId, StateId> found_from_{StateId{}};
  std::vector<std::uint32_t> first_transition_{0};
  std::vector<Transition> transitions_;
};

class System {
 public:
  virtual ~System() = default;
  /// Adds every transition from the graph's frontier. False ends the search.
  virtual bool expand(StateGraph& graph) = 0;
  virtual std::size_t memory_bytes() const = 0;
};

struct SearchLimits {
  std::size_t states = 20'000'000;
  std::size_t megabytes = 2'048;
  /// Asked now and then. False ends the search.
  std::function<bool(const StateGraph&)> go_on = [](const StateGraph&) { return true; };
};

enum class Stop : std::uint8_t {
  complete,
  state_limit,
  memory_limit,
  interrupted,
  halted,
  order_limit,
  failure_found,
  random_runs
};
constexpr auto words_for(Stop) {
  return word_list("complete", "state-limit", "memory-limit", "interrupted", "halted",
                   "order-limit", "failure-found", "random-runs");
}

Stop search(StateGraph& graph, System& system, const SearchLimits& limits);

}  // namespace floorproof::explore
