// The rules of machines: their rows, runs and stocks, and who gives to whom.
#pragma once

#include "spec/rules/rulebook.hpp"

namespace floorproof {

inline constexpr auto machine_rules = [] {
  using enum Basis;
  using enum RuleSort;
  return std::array{
      Rule{
          "machine/facing"_rule, definition, assumed, "4.2",
          "A type is described facing east. Facing south, west or north turns it one, two or three "
          "quarters clockwise, and `at` is the north-west cell of the turned footprint."},
      Rule{"machine/port"_rule, definition, stated, "4.2",
           "On each side a kind uses the port that lists it. Otherwise it takes the first port of "
           "its form and direction that no kind which shares a recipe with it has, or failing that "
           "the first of them. A stock's ports carry any kind of their form."},
      Rule{"machine/rows"_rule, definition, stated, "4.3",
           "A machine with no stock has one row for each kind that each recipe takes, and then one "
           "for each that it makes. Recipes have their rows in the catalogue's order. Turning a "
           "recipe off, or changing the machine's order of recipes, moves nothing between rows."},
      Rule{"machine/shares"_rule, step, stated, "4.2",
           "A row's weight is what one run takes from it or adds to it, rounded up to whole units. "
           "On each side a recipe's weight is that of its rows, and the room is `headroom` times "
           "the weight of every recipe of the type. The recipes that are on share it in proportion "
           "to their weights, by largest remainder, ties to the recipe that is earlier in the "
           "catalogue. Each recipe's rows share its part the same way. A recipe that is off has no "
           "share. Until its first rebuild a machine has no shares, and so no room."},
      Rule{"machine/room"_rule, definition, stated, "4.3",
           "With no stock, take a kind's input rows whose recipes are on, and add up how far each "
           "is below its share. The kind's room is that less what is coming, and never below zero. "
           "An arrival fills those rows in the machine's order of recipes."},
      Rule{"machine/arrival"_rule, step, assumed, "4.4",
           "A reserved component always arrives, and one that is reserved for a bot is always "
           "collected, whatever has been set since. If no row has room for it, it enters the row "
           "of its kind that holds least."},
      Rule{"machine/offer"_rule, definition, assumed, "4.3",
           "A machine offers what its output rows hold less what is reserved, lowest row first. A "
           "stock that gives offers its unreserved solids oldest first, and its fluids in the "
           "catalogue's order. Of each kind in a stock, the oldest are the reserved ones."},
      Rule{
          "machine/status"_rule, definition, assumed, "4.3",
          "A machine is `running` during a run; `blocked` if a recipe that is on has its inputs "
          "and "
          "no room for its outputs; `starved` if one lacks inputs; else `idle`. Recipes that never "
          "run do not count."},
      Rule{"run/start"_rule, step, assumed, "4.3",
           "An idle machine starts the first recipe in its order that is on, holds its inputs and "
           "has room for its outputs. The inputs leave at once. A run starts at the frame's start, "
           "or when the last one ended. If one ends just as the frame does, the next starts in "
           "that frame."},
      Rule{"run/end"_rule, step, assumed, "4.3",
           "A run's outputs land when it ends, even if its recipe was turned off. Several runs can "
           "end in one frame."},
      Rule{
          "run/consume"_rule, step, stated, "4.4",
          "A run that makes nothing consumes its inputs, which are counted when it ends. From a "
          "stock it takes the oldest unreserved solid, or else one unit of the fluid it holds most "
          "of, the earlier kind on a tie."},
      Rule{"run/length"_rule, definition, stated, "4.3",
           "A run lasts `seconds` / (base speed × the type's speed), to the nearest microsecond "
           "and at least one. Where a recipe gives no `seconds`, that is 1."},
      Rule{"run/never"_rule, definition, stated, "4.3",
           "A recipe that takes nothing never runs, nor does one that makes exactly what it takes, "
           "nor any on a type that does not run."},
      Rule{"run/tolerance"_rule, step, stated, "8",
           "A run may start up to `fluid_tolerance` short of a fluid, though never on none of it. "
           "It "
           "takes only what is there."},
      Rule{"stock/gate"_rule, step, stated, "4.4",
           "A stock takes if some recipe that is on has `*` among its inputs, and gives if one has "
           "it among its outputs. Solids need it to have a belt port, and fluid a pipe port."},
      Rule{"stock/setting"_rule, step, stated, "4.4",
           "A stock with a setting takes only the kinds that it names, and so nothing if it names "
           "none. With no setting it takes any kind. It still gives whatever it holds."},
      Rule{"stock/row"_rule, step, stated, "4.4",
           "A kind gets a row when it first arrives or is reserved. A rebuild gives one to each "
           "kind that is named, supplied or on an input pipe; one that finds none has no room "
           "until the next rebuild. Any kind with no row, and no free row to take, has no room."},
      Rule{"stock/row-free"_rule, step, stated, "4.4",
           "A row that empties keeps its kind. A new kind takes the first row that is free, and a "
           "row is free only if it holds nothing, nothing of its kind is coming or reserved, and "
           "its kind is not named, supplied or on an input pipe. Reuse clears its demand stamp."},
      Rule{"stock/shares"_rule, step, stated, "4.4",
           "A supplied stock, or one that can only take and has a setting, has a list of kinds. "
           "That is its setting, or with none the supplied kinds that it has a port for. Each gets "
           "an equal share of the room, and the remainder goes one each to the earliest. A kind "
           "with no row gets none, and its part goes unused. Shares change at a rebuild, but a "
           "stock that only takes loses its list as soon as its setting is cleared. One that gains "
           "a list has no room until the rebuild. What it holds of a kind that has left its list "
           "stays, so it can be over its room for a time."},
      Rule{"stock/room"_rule, definition, stated, "4.4",
           "A stock's room is its type's `capacity`, or else `space`. One whose type can take and "
           "give is one pool, whichever recipes are on. One with a list has a share for each kind. "
           "Any other has one total for solids and one for fluid. What is coming counts as held."},
      Rule{"stock/queue"_rule, step, stated, "4.4",
           "A stock holds at most `stock_queue` solids. What is coming counts against that too, "
           "unless `queue_counts` is `held_only`."},
      Rule{"demand/begin"_rule, step, assumed, "4.4",
           "With no stock, demand is room. A stock that takes demands what its setting names, or "
           "with no setting the fluid on its input pipes. The recipes processor stamps when demand "
           "began, after its runs. A stock stamps only a kind that has a row."},
      Rule{"demand/end"_rule, step, assumed, "4.4",
           "The recipes processor clears the stamp of a kind that has no demand. A kind with no "
           "stamp has waited least of all."},
      Rule{"demand/order"_rule, step, stated, "3.1",
           "Competing takers go by higher priority, then longest waiting, then oldest, then the "
           "earlier kind."},
      Rule{"give/uphill"_rule, step, stated, "4.4",
           "A stock that takes and gives passes to another such stock only if that has the higher "
           "priority. `give/flags` says when a stock counts as one. Direct connections, rails and "
           "bots keep this rule; belts and pipes do not."},
      Rule{"give/refuse-supply"_rule, step, stated, "4.4",
           "A supplied stock gives nothing to a machine that refuses the floor's supply. Direct "
           "connections, rails and bots keep this rule; belts and pipes do not."},
      Rule{"give/flags"_rule, definition, stated, "4.4",
           "The giving rules read three flags that a rebuild copies to each machine: its stock "
           "takes and gives, the floor supplies it, and it refuses the supply. Until the rebuild "
           "they are as they were. Priorities are read as they are now."},
      Rule{"supply/fill"_rule, step, assumed, "4.4",
           "The floor fills each stock that can give and never take, while it gives, with the "
           "kinds of its list. Each whole unit of a kind goes to the stock with room that holds "
           "least of it, then the oldest. Fluid too comes in whole units, and a stock needs room "
           "for all of one."},
      Rule{"supply/save"_rule, step, assumed, "4.4",
           "While no stock has room for a kind, at most one unit of it is saved up."},
      Rule{"direct/move"_rule, step, assumed, "3.1",
           "Where an output port faces an input port, a kind moves if it is offered and has room "
           "as the processor starts. As much moves as was offered then, and is still offered and "
           "has room at its turn. Takers go in demand order, with no regard to which kind is "
           "earlier; for one taker the older giver goes first, each in the order that it offers. A "
           "stock's solids move one at a time, oldest first, whatever their kinds."}};
}();

}  // namespace floorproof
