// The rules that are checked as a floor runs.
#pragma once

#include "spec/rules/rulebook.hpp"

namespace floorproof {

inline constexpr auto law_rules = [] {
  using enum Basis;
  using enum RuleSort;
  return std::array{
      Rule{"law/conservation"_rule, law, stated, "4.6",
           "Components come only from the floor's supply and from runs. They go only into runs, by "
           "sweeping, and when a floor is cleared, as it is to load a save. Carrying, cutting and "
           "dropping them neither copies nor loses one."},
      Rule{"law/rates"_rule, law, assumed, "3.1",
           "Rates do not depend on the tick rate: travel, run time, supply and pipe flow each "
           "match the clock exactly."},
      Rule{"law/spacing"_rule, law, stated, "4.6",
           "Two stacks on one run are always at least a spacing apart, so neither overtakes the "
           "other."},
      Rule{"law/progress"_rule, law, assumed, "4.6",
           "A blockage leaves no trace: no stack, port, run or supply waits when nothing is in its "
           "way."},
      Rule{"law/independence"_rule, law, assumed, "5.1",
           "Results do not depend on section length, index numbers, storage order, or where the "
           "floor stands on the grid."},
      Rule{"law/recount"_rule, law, stated, "5.1",
           "On a settled floor every reservation equals a count of the stacks and jobs."},
      Rule{"law/settled"_rule, law, assumed, "5.1",
           "Rebuilding a settled floor changes nothing, except to give out rows that were waited "
           "for."},
      Rule{"law/buffers"_rule, law, stated, "4.4",
           "No amount is below zero, solids are whole, nothing is reserved that is not held, and a "
           "stock's rows and queue agree."},
      Rule{"law/room"_rule, law, stated, "4.3",
           "Nothing enters a machine or is reserved for it beyond its room, except what was "
           "reserved before. So room is worked out afresh for each reservation."},
      Rule{"law/shares"_rule, law, stated, "4.2",
           "On a settled floor shares add up to the room, each within one of its quota, with "
           "leftovers in order."},
      Rule{"law/address"_rule, law, assumed, "5.1",
           "On a settled floor every rail stack and bot job can reach the machine that it was "
           "meant for."},
      Rule{"law/giving"_rule, law, stated, "4.4",
           "Every transfer keeps the giving rules that apply to its carrier, and competing takers "
           "are served in demand order."},
      Rule{"law/turns"_rule, law, assumed, "4.8",
           "A splitter or a rail join passes over no side that is waiting."},
      Rule{"law/piles"_rule, law, assumed, "4.9",
           "After the piles processor each pile has an unbuilt cell to itself."},
      Rule{"law/networks"_rule, law, assumed, "5.1",
           "After each rebuild the networks, their entities, the rail routes and the bot regions "
           "are those that a separate search of the tiles finds."},
      Rule{"law/orders"_rule, law, stated, "3.1",
           "Every order of the processors that the dependency table allows gives the result of the "
           "simulator's order."},
      Rule{"law/total"_rule, law, assumed, "3.1",
           "No step meets a state that the rules leave undefined."}};
}();

}  // namespace floorproof
