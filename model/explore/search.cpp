#include "model/explore/search.hpp"

#include <algorithm>

namespace floorproof::explore {

StateGraph::StateGraph(std::string_view start) { bytes_.intern(start); }

std::span<const Transition> StateGraph::leaving(StateId state) const {
  if (state >= frontier()) return {};
  const std::uint32_t first = first_transition_[number(state)];
  return std::span{transitions_}.subspan(first, first_transition_[number(state) + 1] - first);
}

std::vector<Transition> StateGraph::path_to(StateId state) const {
  std::vector<Transition> path;
  for (; state != StateId{}; state = found_from_[state])
    path.push_back(*std::ranges::find(leaving(found_from_[state]), state, &Transition::to));
  std::ranges::reverse(path);
  return path;
}

std::size_t StateGraph::memory_bytes() const {
  constexpr std::size_t for_each_state = 2 * sizeof(StateId) + 32;
  constexpr std::size_t for_each_transition = sizeof(Transition) + 24;
  return bytes_.memory_bytes() + states() * for_each_state + transitions() * for_each_transition;
}

StateId StateGraph::add(std::string_view to, MoveId move, LabelId label) {
  const auto state = id_at<StateId>(bytes_.intern(to));
  if (number(state) == found_from_.size()) found_from_.push_back(frontier());
  const auto same = [&](const Transition& other) {
    return other.to == state && other.label == label;
  };
  if (std::ranges::none_of(std::span{transitions_}.subspan(first_transition_.back()), same))
    transitions_.push_back({state, move, label});
  return state;
}

Stop search(StateGraph& graph, System& system, const SearchLimits& limits) {
  constexpr std::size_t states_between_looks = 256;
  // Ids and offsets are 32 bits wide.
  constexpr std::size_t most_transitions = 4'000'000'000;
  for (; !graph.is_complete(); graph.advance_frontier()) {
    if (graph.states() > limits.states || graph.transitions() > most_transitions)
      return Stop::state_limit;
    if (number(graph.frontier()) % states_between_looks == 0) {
      if ((graph.memory_bytes() + system.memory_bytes()) >> 20U >= limits.megabytes)
        return Stop::memory_limit;
      if (!limits.go_on(graph)) return Stop::interrupted;
    }
    if (!system.expand(graph)) return Stop::halted;
  }
  return Stop::complete;
}

}  // namespace floorproof::explore
