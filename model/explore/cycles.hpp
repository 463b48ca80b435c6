// Runs that go on for ever, found from strongly connected components with Boost.Graph.
#pragma once

#include <optional>
#include <set>

#include "model/explore/search.hpp"

namespace floorproof::explore {

/// How a transition bears on one thing that must not go on for ever.
enum class Bearing : std::uint8_t {
  ends_it,
  lets_it_be,
  /// A cycle counts only if it has one of these.
  shows_it,
};

/// A way to a state, and a way from there back to it.
struct Lasso {
  std::vector<Transition> stem;
  std::vector<Transition> loop;
};

/// A cycle that has one of `asks` counts only if it also has one of `answers`.
struct Fairness {
  std::set<LabelId> asks{};
  std::set<LabelId> answers{};
};

class Cycles {
 public:
  /// The graph must outlive it. It need not be complete.
  explicit Cycles(const StateGraph& graph, std::vector<Fairness> fairness = {});

  /// Of the fair cycles that never end the trouble and that show it, one whose start is nearest.
  std::optional<Lasso> find(const Column<LabelId, Bearing>& bearings) const;

  /// For each strongly connected component, the labels of the transitions within it.
  const std::set<std::set<LabelId>>& labels_by_component() const { return labels_by_component_; }

 private:
  struct Arc {
    StateId from;
    /// Its place among those that leave that state.
    std::uint32_t place;
  };

  const Transition& transition_of(Arc arc) const { return graph_.leaving(arc.from)[arc.place]; }
  /// Keeps only the arcs that lie on a cycle of these arcs. They are sorted by where they start.
  /// Returns the number of each state's component.
  Column<StateId, std::uint32_t> keep_cyclic(std::vector<Arc>& arcs) const;
  /// Likewise on a fair cycle.
  Column<StateId, std::uint32_t> keep_fair(std::vector<Arc>& arcs) const;
  std::vector<Transition> way_back(const std::vector<Arc>& arcs, StateId from, StateId to) const;

  const StateGraph& graph_;
  std::vector<Fairness> fairness_;
  std::vector<Arc> cyclic_;
  std::set<std::set<LabelId>> labels_by_component_;
};

}  // namespace floorproof::explore
