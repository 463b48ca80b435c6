// How far a stack can get in an interval, and how far it must.
#pragma once

#include "spec/laws/checks/interval.hpp"

namespace floorproof::laws {

struct Stretch {
  Place place;
  /// Offsets along the tile.
  Micrometres nearest;
  Micrometres furthest;
};

struct Reach {
  std::vector<Stretch> stretches;
  /// The input ports that it can get to.
  std::vector<MachinePort> ports;

  bool covers(const StackState& stack) const;
};

class Travel {
 public:
  /// The interval must outlive it.
  explicit Travel(const Interval& interval);

  /// What the carrier's speed gives in the interval.
  Micrometres full(Bearer bearer) const;
  /// How much of that the stack must have gone: all of it, if nothing was in its way.
  Micrometres least(const StackState& stack) const;

  Reach of(const StackState& stack, Micrometres least) const;
  /// Of a stack that a port puts on the tile.
  Reach of_new_stack(Place place) const;

 private:
  /// A stack is between `nearest` and `entry` on the tile, and has `budget` still to go.
  struct Visit {
    Place place;
    Micrometres nearest;
    Micrometres entry;
    Micrometres budget;
  };

  Reach search(std::vector<Visit> open, Bearer bearer) const;
  void go_on(const Visit& visit, const Piece& piece, std::vector<Visit>& open, Reach& reach) const;
  void add_open_places(const StackState& stack, std::vector<Visit>& open) const;

  const Interval& interval_;
  /// The lane and the place along it of each stack of the first state, in order.
  std::vector<std::pair<std::size_t, Micrometres>> seats_;
};

}  // namespace floorproof::laws
