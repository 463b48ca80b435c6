// The rules of machines: their rows, runs and stocks, and who gives to whom.
#pragma once

#include "spec/rules/rulebook.hpp"

namespace floorproof {

inline constexpr auto machine_rules = [] {
  using enum Basis;
  using enum RuleSort;
  return std::array{
      Rule{"machine/facing"_rule, definition, assumed, "4.2",
           "A type is described facing east. Facing south, west or north turns it one, two or "
           "three quarters clockwise, and `at` is the north-west cell of the turned footprint. A "
           "belt or pipe port is on an outer edge of the footprint."},
      Rule{"machine/port"_rule, definition, stated, "4.2",
           "On each side a kind uses the port that lists it. Otherwise it takes the first port of "
           "its form and direction that no kind which shares a recipe with it has. A stock's ports "
           "carry any kind of their form."},
      Rule{"machine/spare-port"_rule, definition, assumed, "4.2",
           "If other kinds of its recipes have every port that would suit a kind, it shares the "
           "first of those ports."},
      Rule{"machine/rows"_rule, definition, stated, "4.3",
           "A machine with no stock has one row for each kind that each recipe takes, and then one "
           "for each that it makes. Recipes have their rows in the catalogue's order. Changing "
           "the machine's order of recipes moves nothing between rows."},
      Rule{"machine/shares"_rule, step, stated, "4.2",
           "With no stock, a machine's room on each side is what `headroom` runs of every recipe "
           "of its type would take, or make. The recipes that are on share it, each in proportion "
           "to the quantity of one run. Whole components that are left over go to the largest "
           "remainders, and a tie goes to the earlier recipe. A recipe that is off has no share."},
      Rule{"machine/row-shares"_rule, definition, assumed, "4.2",
           "The earlier of two recipes is the one that is earlier in the catalogue. A recipe's "
           "rows share its part as recipes share the room, in whole units. But on a side where any "
           "recipe of the type has a fractional quantity, each fluid row gets its exact quota, to "
           "a millionth. The whole units that are left go to each recipe's solids, and then to its "
           "rows, by rounding their exact quotas down and then up by largest fraction."},
      Rule{"machine/room"_rule, definition, stated, "4.3",
           "With no stock, take a kind's input rows whose recipes are on, and add up how far each "
           "is below its share. The kind's room is that less what is coming, and never below zero. "
           "An arrival fills those rows in the machine's order of recipes."},
      Rule{"machine/arrival"_rule, step, stated, "4.4",
           "A component that has room reserved still arrives, and one that is reserved for a bot "
           "is still collected, even if a setting or a recipe has changed since."},
      Rule{"machine/overflow"_rule, definition, assumed, "4.3",
           "If a reserved component comes to a machine with no stock and no row has room for it, "
           "it enters the input row of its kind that holds least."},
      Rule{"machine/offer"_rule, definition, assumed, "4.3",
           "A row keeps what it holds when its recipe is turned off. "
           "A machine offers what its output rows hold less what is reserved, lowest row first. A "
           "stock that gives offers its unreserved solids oldest first, and its fluids in the "
           "catalogue's order. Of each kind in a stock, the oldest are the reserved ones."},
      Rule{"machine/status"_rule, definition, assumed, "4.3",
           "A machine is `running` during a run; `blocked` if a recipe that is on has its inputs "
           "and no room for its outputs; `starved` if one lacks inputs; else `idle`. Recipes that "
           "never run do not count."},
      Rule{"run/recipe"_rule, definition, stated, "4.3",
           "A run is of one of the machine's recipes that are on. It takes what that recipe takes, "
           "and makes what that recipe makes."},
      Rule{"run/start"_rule, step, assumed, "4.3",
           "An idle machine starts the first recipe in its order that is on, holds its inputs and "
           "has room for its outputs. The inputs leave at once. A run starts at the frame's start, "
           "or when the last one ended. If one ends just as the frame does, the next starts in "
           "that frame. It never starts on none of a fluid, and if it is a little short it takes "
           "only what is there. A stock runs on no solid that is reserved, and of two fluids that "
           "it holds as much of, on the earlier kind."},
      Rule{"run/end"_rule, step, assumed, "4.3",
           "A run's outputs land when it ends, even if its recipe was turned off. Several runs can "
           "end in one frame. A run's length is rounded to the nearest microsecond, and is at "
           "least one. The speeds divide the 1 second of a recipe with no `seconds` too."},
      Rule{"run/consume"_rule, step, stated, "4.4",
           "A run that makes nothing consumes its inputs, which are counted when it ends. From a "
           "stock it takes the oldest solid, or else one unit of the fluid that the stock holds "
           "most of."},
      Rule{"run/length"_rule, definition, stated, "4.3",
           "A run lasts `seconds` / (base speed × the type's speed). A recipe that gives no "
           "`seconds` takes 1."},
      Rule{"run/never"_rule, definition, stated, "4.3",
           "A recipe that takes nothing never runs, nor does one that makes exactly what it takes, "
           "nor any on a type that does not run."},
      Rule{"run/tolerance"_rule, step, stated, "8",
           "A run may start up to `fluid_tolerance` short of a fluid. The design allows a "
           "thousandth of a unit."},
      Rule{"stock/gate"_rule, step, stated, "4.4",
           "A stock takes if some recipe that is on has `*` among its inputs, and gives if one has "
           "it among its outputs. Solids need it to have a belt port, and fluid a pipe port."},
      Rule{"stock/setting"_rule, step, stated, "4.4",
           "A stock with a setting takes only the kinds that it names, and so nothing if it names "
           "none. With no setting it takes any kind. It still gives whatever it holds."},
      Rule{"stock/row"_rule, step, stated, "4.4",
           "A kind gets a row when it first arrives or is reserved. A rebuild gives one to each "
           "kind that is named, supplied or on an input pipe. A kind with no row, and no free row "
           "to take, has no room. If it is named or supplied, it has no room and no share until "
           "the next rebuild."},
      Rule{"stock/row-free"_rule, step, stated, "4.4",
           "A row that empties keeps its kind. A new kind takes the first row that is free, and a "
           "row is free only if it holds nothing, nothing of its kind is coming or reserved, and "
           "its kind is not named, supplied or on an input pipe. Reuse clears its demand stamp."},
      Rule{"stock/shares"_rule, step, stated, "4.4",
           "A supplied stock, or one that can only take and has a setting, has a list of kinds. "
           "That is its setting, or with none the supplied kinds that it has a port for. Each gets "
           "an equal share of the room, and the remainder goes one each to the earliest. What it "
           "holds of a kind that has left its list stays, so it can be over its room for a time."},
      Rule{"stock/interim"_rule, definition, assumed, "4.4",
           "A stock that only takes loses its list as soon as its setting is cleared. One that "
           "gains a list has no room until the rebuild. If a kind of the list finds no row, its "
           "part of the room goes unused. An input pipe's fluid that finds no row waits for the "
           "next rebuild, as a named kind does."},
      Rule{"stock/room"_rule, definition, stated, "4.4",
           "A stock's room is its type's `capacity`, or else `space`. One whose type can take and "
           "give is one pool, whichever recipes are on. One with a list has a share for each kind. "
           "Any other has one total for solids and one for fluid. What is coming counts as held."},
      Rule{"stock/queue"_rule, step, stated, "4.4",
           "A stock lists its solids in a queue, oldest first. The queue has `stock_queue` places, "
           "and that is a hard limit: while it is full, no solid has room."},
      Rule{"stock/queue-coming"_rule, definition, assumed, "4.4",
           "Solids that are coming count against a stock's queue too, unless `queue_counts` is "
           "`held_only`."},
      Rule{"demand/stock"_rule, definition, stated, "4.4",
           "A stock that takes demands the kinds that its setting names. With no setting it "
           "demands only the fluid of a pipe network on one of its input ports. A stock that does "
           "not take demands nothing."},
      Rule{"demand/begin"_rule, step, assumed, "4.4",
           "A machine demands as much of a kind as it has room for. With no stock, it demands "
           "every kind that it has room for. The recipes processor stamps when demand began, after "
           "its runs. A stock stamps only a kind that has a row."},
      Rule{"demand/end"_rule, step, assumed, "4.4",
           "The recipes processor clears the stamp of a kind that has no demand. A kind with no "
           "stamp has waited least of all. Of two kinds that one machine has waited for as long, "
           "the earlier is served first."},
      Rule{"demand/order"_rule, step, stated, "3.1",
           "Competing takers go by higher priority, then longest waiting, then oldest."},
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
           "they are as they were."},
      Rule{"supply/stock"_rule, definition, stated, "4.4",
           "The floor fills each stock whose type can give and can never take, while that stock "
           "gives. It adds the kinds that the setting names, or with no setting each supplied kind "
           "that the stock can hold. Each kind comes at the floor's rate for it."},
      Rule{"supply/fill"_rule, step, assumed, "4.4",
           "All supplied stocks share a kind's rate. Each whole unit goes to the stock with room "
           "that holds least of it, then the oldest. Fluid too comes in whole units, and a stock "
           "needs room for all of one."},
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
