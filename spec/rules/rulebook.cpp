#include "spec/rules/rulebook.hpp"

#include "spec/rules/order_rules.hpp"
#include "spec/rules/replication_rules.hpp"

namespace floorproof {
namespace {

using enum Basis;
using enum RuleSort;

constexpr std::array<Rule, rule_count> floor_rules{
    Rule{"frame/clock"_rule, step, assumed, "3.1",
         "Each frame's time, travel and pipe flow are read off the clock: up to time t a rate v "
         "has given the whole part of v × t, in microseconds, micrometres or millionths of a unit. "
         "So rounding never adds up, and frames may differ in length. The clock itself is exact: a "
         "tick adds 1 / `ticks_per_second` of a second, and any other frame its whole "
         "microseconds."},
    Rule{"frame/split"_rule, step, assumed, "3.1",
         "A frame in which a belt or a rail would move more than one spacing, or that lasts more "
         "than a second, runs the chain as the fewest equal passes that do not. It still counts as "
         "one frame. The rules' speeds decide this, whatever is built. The count n is the greatest "
         "of 1, each travel over the spacing, and the seconds, rounded up. Of each amount T, the "
         "first i passes get the whole part of T × i / n. Each pass ends with a flush, so what "
         "other rules put a frame later comes a pass later."},
    Rule{"frame/flush"_rule, step, assumed, "3.1",
         "After the last processor, deferred commands are applied by type (create, add a tag, "
         "remove a tag, destroy) and then by content. If one flush both adds and removes the dirty "
         "tag, the choice `tag_flush` says which wins."},
    Rule{"catalogue/caps"_rule, definition, stated, "4.1",
         "A type has at most 16 recipes and 32 buffer rows, and a setting names at most 16 kinds. "
         "Two of the 65,536 kind ids are reserved."},
    Rule{"catalogue/wildcard"_rule, definition, stated, "4.3",
         "`*` stands for any kind. A recipe that uses it is the only recipe of its process, and a "
         "type lists only such processes or none. A type that lists one holds a stock."},
    Rule{"edit/place"_rule, step, stated, "5.1",
         "Placing a machine stamps it with the next build serial, counted from 1. It starts with "
         "every recipe of its processes on, in the catalogue's order, and is served by bots if it "
         "has a bot port."},
    Rule{"edit/lay"_rule, step, stated, "5.1",
         "The tiles of a path are stamped with serials in path order, and each faces the next. A "
         "rail path that starts on a rail tile adds an exit to that tile. A tile is laid from the "
         "side of the tile before it. The first is laid from behind, and so is a last tile that "
         "faces back along its path."},
    Rule{"edit/bot"_rule, step, assumed, "4.10",
         "A bot may start on any cell. Bots have no build serial; an earlier bot is older."},
    Rule{"edit/remove"_rule, step, stated, "3.2",
         "Removing a machine, tile or bot acts at once and drops what it held. Removing a tile "
         "drops only the stacks over that tile."},
    Rule{"edit/put"_rule, step, assumed, "4.3",
         "A `put` acts at once, with the room that the machine will have after the next rebuild. A "
         "kind that no recipe takes goes to the rows that make it, and a supplied stock takes what "
         "its supply could. On a belt it needs a spacing from every stack of the run. That is the "
         "run that a rebuild would make now, and on a ring the spacing is measured both ways."},
    Rule{"edit/supply"_rule, step, assumed, "4.4",
         "Kinds are supplied in the order that their rates were first set. A rate of zero takes "
         "the kind off the list."},
    Rule{"edit/clear"_rule, step, stated, "3.2",
         "Clearing destroys everything built and all that it holds, and drops nothing. The clock, "
         "the totals, the serial counter and the supply rates stay."},
    Rule{"edit/reload"_rule, step, stated, "5.2",
         "A save keeps machines, tiles, settings, directions, serials and supply rates, and no "
         "contents. Bots keep their cells and lose their jobs."},
    Rule{"edit/refuse"_rule, step, assumed, "6",
         "A command that the floor cannot take changes nothing, and has a stable code."},
    Rule{"settings/request"_rule, step, stated, "6",
         "A change of settings is validated at once and raised as a request."},
    Rule{"settings/apply"_rule, step, stated, "4.4",
         "The settings processor applies requests in order. It leaves out of a setting any kind "
         "whose form the stock has no port for."},
    Rule{"topology/dirty"_rule, step, stated, "3.1",
         "After any change the floor is tagged dirty, deferred. So the chain runs one frame with "
         "the new settings on the old links and shares, unless `dirty_tag` is `same_frame`. A "
         "rebuild sees every edit so far, so an edit just before one does not wait."},
    Rule{"topology/rebuild"_rule, step, assumed, "5.1",
         "A dirty floor is rebuilt in this order: drop dead ends of claims; give out indexes; "
         "links, flags, networks, rows and shares; drop unreachable destinations; recount; "
         "re-address."},
    Rule{"topology/index"_rule, step, stated, "5.1",
         "A rebuild gives each new machine, splitter and section a floor index. An index is reused "
         "only after every stack and job has forgotten it."},
    Rule{"topology/stale-link"_rule, step, stated, "5.1",
         "A link to something that is gone finds nothing. A tile that was laid or flipped has no "
         "links, and nothing on it moves, until the next rebuild. Until then the pieces of a cut "
         "run or ring keep moving, each with a blocked end, and a merge whose tiles remain still "
         "works."},
    Rule{"section/cut"_rule, step, stated, "4.6",
         "Runs are stored in sections of at most `section_tiles` tiles. Cutting or joining them "
         "keeps every stack where it is and every link between what remains. A stack exactly on a "
         "boundary is on the tile ahead, if its run goes on. One that an edit leaves at offset 100 "
         "stays on its own tile until its lane next moves. Of two stacks in one place, the one "
         "from the later tile is ahead."},
    Rule{"network/spawn"_rule, step, stated, "5.1",
         "Each set of connected pipes or rails is one network entity. A new one starts working on "
         "the frame after the rebuild that spawns it."},
    Rule{"network/keep"_rule, step, assumed, "5.1",
         "Each old network is offered to the part that holds its oldest surviving tile. A part "
         "that is offered several keeps the one whose tile is oldest."},
    Rule{"network/destroy"_rule, step, stated, "5.1",
         "A network that no part keeps does nothing more, and is destroyed at the flush."},
    Rule{"machine/facing"_rule, definition, assumed, "4.2",
         "A type is described facing east. Facing south, west or north turns it one, two or three "
         "quarters clockwise, and `at` is the north-west cell of the turned footprint."},
    Rule{"machine/port"_rule, definition, stated, "4.2",
         "On each side a kind uses the port that lists it. Otherwise it takes the first port of "
         "its form and direction that no other kind of its recipes has, or failing that the first "
         "of them. A stock's ports carry any kind of their form."},
    Rule{"machine/shares"_rule, step, stated, "4.2",
         "On each side the room is `headroom` runs of every recipe of the type, with fluid rounded "
         "up to whole units. The recipes that are on share it by largest remainder, ties to the "
         "earlier recipe. Each recipe's rows share its part the same way."},
    Rule{"machine/room"_rule, definition, stated, "4.3",
         "With no stock, a kind's room is what is left in its input rows of the recipes that are "
         "on, less what is coming, and never below zero. An arrival fills those rows in the "
         "machine's order of recipes."},
    Rule{"machine/arrival"_rule, step, assumed, "4.4",
         "A reserved component always arrives. If no row has room for it, it enters the row of its "
         "kind that holds least."},
    Rule{"machine/offer"_rule, definition, assumed, "4.3",
         "A machine offers what its output rows hold less what is reserved, lowest row first. A "
         "stock that gives offers its unreserved solids oldest first, and its fluids in the "
         "catalogue's order. Of each kind in a stock, the oldest are the reserved ones."},
    Rule{"machine/status"_rule, definition, assumed, "4.3",
         "A machine is `running` during a run; `blocked` if a recipe that is on has its inputs and "
         "no room for its outputs; `starved` if one lacks inputs; else `idle`. Recipes that never "
         "run do not count."},
    Rule{"run/start"_rule, step, assumed, "4.3",
         "An idle machine starts the first recipe in its order that is on, holds its inputs and "
         "has room for its outputs. The inputs leave at once. A run starts at the frame's start, "
         "or when the last one ended."},
    Rule{"run/end"_rule, step, assumed, "4.3",
         "A run's outputs land when it ends, even if its recipe was turned off. Several runs can "
         "end in one frame."},
    Rule{"run/consume"_rule, step, stated, "4.4",
         "A run that makes nothing consumes its inputs, which are counted when it ends. From a "
         "stock it takes the oldest unreserved solid, or else one unit of the fluid it holds most "
         "of, the earlier kind on a tie."},
    Rule{"run/length"_rule, definition, stated, "4.3",
         "A run takes the recipe's time divided by the process's base speed and by the type's "
         "speed, to the nearest microsecond and at least one. A recipe with no time takes a "
         "second."},
    Rule{"run/never"_rule, definition, stated, "4.3",
         "A recipe that takes nothing never runs, nor does one that makes exactly what it takes, "
         "nor any on a type that does not run."},
    Rule{"run/tolerance"_rule, step, stated, "8",
         "A run may start up to `fluid_tolerance` short of a fluid, though never on none of it. It "
         "takes only what is there."},
    Rule{"stock/gate"_rule, step, stated, "4.4",
         "A stock takes while a recipe that takes the wildcard is on, and gives while one that "
         "makes it is on. It holds solids only if it has a belt port, and fluid only if it has a "
         "pipe port."},
    Rule{"stock/setting"_rule, step, stated, "4.4",
         "A stock with a setting takes only the kinds that it names. It still gives whatever it "
         "holds."},
    Rule{"stock/row"_rule, step, stated, "4.4",
         "A kind gets a row when it first arrives or is reserved. A rebuild gives one to each kind "
         "that is named, supplied or on an input pipe; one that finds none has no room until the "
         "next rebuild."},
    Rule{"stock/row-free"_rule, step, stated, "4.4",
         "A row is reused only if it holds nothing, nothing of its kind is coming or reserved, and "
         "its kind is not named, supplied or on an input pipe. Reuse clears its demand stamp."},
    Rule{"stock/shares"_rule, step, stated, "4.4",
         "A supplied stock, or one that can only take and has a setting, has a list of kinds. Each "
         "gets an equal share of the room, and the remainder goes one each to the earliest."},
    Rule{"stock/room"_rule, definition, stated, "4.4",
         "A stock whose type can take and give is one pool. One with a list has a share for each "
         "kind. Any other has one total for solids and one for fluid. What is coming counts as "
         "held."},
    Rule{"stock/queue"_rule, step, stated, "4.4",
         "A stock holds at most `stock_queue` solids. What is coming counts against that too, "
         "unless `queue_counts` is `held_only`."},
    Rule{"demand/begin"_rule, step, assumed, "4.4",
         "With no stock, demand is room. A stock that takes demands what its setting names, or "
         "with no setting the fluid on its input pipes. The recipes processor stamps when demand "
         "began, after its runs."},
    Rule{"demand/end"_rule, step, assumed, "4.4",
         "The recipes processor clears the stamp of a kind that has no demand. A kind with no "
         "stamp has waited least of all."},
    Rule{"demand/order"_rule, step, stated, "3.1",
         "Competing takers go by higher priority, then longest waiting, then oldest, then the "
         "earlier kind."},
    Rule{"give/uphill"_rule, step, stated, "4.4",
         "A stock that takes and gives passes to another such stock only if that has the higher "
         "priority. Direct connections, rails and bots keep this rule; belts and pipes do not."},
    Rule{"give/refuse-supply"_rule, step, stated, "4.4",
         "A supplied stock gives nothing to a machine that refuses the floor's supply. Direct "
         "connections, rails and bots keep this rule; belts and pipes do not."},
    Rule{"supply/fill"_rule, step, assumed, "4.4",
         "The floor fills each stock that can give and never take, while it gives. Each whole unit "
         "of a kind goes to the stock with room that holds least of it, then the oldest."},
    Rule{"supply/save"_rule, step, assumed, "4.4",
         "While no stock has room for a kind, at most one unit of it is saved up."},
    Rule{"direct/move"_rule, step, assumed, "3.1",
         "Where an output port faces an input port, all moves that is offered and has room as the "
         "processor starts. Takers go in demand order; for one taker the older giver goes first, "
         "each in the order that it offers."},
    Rule{"pipe/link"_rule, definition, assumed, "4.5",
         "A pipe tile joins every pipe beside it on its level, and every pipe port that faces it. "
         "Pipes hold nothing."},
    Rule{"pipe/fluid"_rule, step, stated, "4.5",
         "A network carries the one fluid that a port gives and another takes by name. If no port "
         "takes one by name, it carries the one that is given."},
    Rule{"pipe/mixed"_rule, step, stated, "4.5",
         "If more than one fluid fits, the network is mixed and nothing flows."},
    Rule{"pipe/tank"_rule, step, assumed, "4.5",
         "A stock that takes and gives counts as giving the fluids that its setting names. If no "
         "given fluid is taken by name, it also counts as giving whichever one is, since a setting "
         "never stops it giving what it holds."},
    Rule{"pipe/flow"_rule, step, assumed, "4.5",
         "Networks flow oldest first. Takers in demand order draw from givers, oldest first and "
         "never from themselves, up to the network's rate for the frame."},
    Rule{"belt/run"_rule, definition, assumed, "4.6",
         "A tile continues the run of the tile behind it. An output port or splitter behind it "
         "starts a run there. With neither, it continues the side feeder whose own tile is oldest, "
         "and other side feeders merge. Belts that meet head-on do not link. A run's age is its "
         "lowest serial."},
    Rule{"belt/underpass"_rule, step, assumed, "4.6",
         "A ramp joins the tile at level -1 on its sloped side, and nothing at ground level there. "
         "An underpass is part of its run and touches nothing above it. Rails and pipes go under "
         "in the same way. A ground tile slopes toward each neighbour in its own path that is "
         "under, and stays so through flips and removals. A tile at level -1 joins a ramp that "
         "slopes toward it rather than the tile beneath that ramp, and two tiles join only if each "
         "is the other's choice."},
    Rule{"belt/order"_rule, definition, assumed, "4.6",
         "In a frame: every stack advances; fronts go into machines, oldest run first; lanes are "
         "visited downstream first, depth first from the oldest, where a splitter gives and then "
         "takes and a run takes its merges; machines load last, oldest lane first. Whenever a "
         "front leaves, its lane advances again. To visit a lane, mark it, visit each unmarked "
         "lane that it leads into, in the order north, east, south, west, and then do its own "
         "work. After each run that a splitter leads into, it also visits the older splitters that "
         "load that run."},
    Rule{"belt/advance"_rule, step, stated, "4.6",
         "Each stack has a frame's travel as its budget, and spends it up to its lane's end or a "
         "spacing behind the stack ahead. A spacing is twice the stack radius. A stack that is "
         "already closer waits, and never moves back."},
    Rule{"belt/ring"_rule, step, assumed, "4.6",
         "A run that closes on itself is a ring. All its stacks move the full travel, even when it "
         "is full."},
    Rule{"belt/deliver"_rule, step, assumed, "4.6",
         "A stack at a run's end enters the input port there if its kind uses that port and has "
         "room. It needs no demand."},
    Rule{"belt/merge"_rule, step, stated, "4.6",
         "A run that ends against another's side adds a stack only where there is a gap, the "
         "oldest run first. It needs a spacing from the tile's centre to the stack ahead, travels "
         "on with its leftover budget, and needs a spacing from there to the stack behind. The "
         "front must be at its run's end, and a stack exactly at the centre counts as ahead. What "
         "budget it has left is spent only if its new run's front leaves in that frame."},
    Rule{"belt/load"_rule, step, assumed, "4.6",
         "A run loads from the ports and splitters that face its first tile from behind or beside, "
         "oldest first. A lane accepts if it is empty or its rear is a spacing in. The stack lands "
         "at its budget or a spacing behind the rear, whichever is less; a stack that left in this "
         "frame counts as the rear of an empty lane."},
    Rule{"belt/flip"_rule, step, assumed, "6",
         "A flip reverses a belt or rail run at once and mirrors each stack on its tile. The old "
         "first tile leaves by the side it was laid from. Every other tile turns to face the one "
         "that fed it, and each is now laid from its old front. The run is the one that a rebuild "
         "would make now. Of two stacks in one place on a tile, the same one stays ahead."},
    Rule{"splitter/sides"_rule, step, stated, "4.7",
         "A splitter's side is an input if a run ends at it or an output port faces it, and an "
         "output if a run starts beside it or an input port faces it. Two splitters do not link, "
         "nor does a rail."},
    Rule{"splitter/take"_rule, step, assumed, "4.7",
         "A splitter is one first-in first-out lane, a cell long. It takes its waiting inputs in "
         "turn, clockwise from the last, north first. A machine's turn waits until machines load."},
    Rule{"splitter/give"_rule, step, assumed, "4.7",
         "A splitter gives to the next output that accepts, clockwise from the last one used in "
         "turn, north first."},
    Rule{"splitter/priority"_rule, step, assumed, "4.7",
         "The priority side gets every stack that it accepts, without using up a turn."},
    Rule{"rail/link"_rule, definition, assumed, "4.8",
         "A rail tile leads to the rail tile at each of its exits, unless they meet head-on. Any "
         "exit can deliver to a belt input port, and any tile that a belt output port faces can "
         "load. A rail run ends at a branch or before a join."},
    Rule{"rail/route"_rule, step, assumed, "4.8",
         "A stack follows the route of fewest tiles to the port that its kind uses, ties by north, "
         "east, south, west."},
    Rule{"rail/advance"_rule, step, stated, "4.8",
         "Rail stacks advance as belt stacks do, at their own speed, and keep a spacing from the "
         "stacks past a branch or join. Runs are visited downstream first, again and again until "
         "no stack leaves one and no turn is given anywhere on the floor. Under `by_network` each "
         "visit takes the older network's runs first."},
    Rule{"rail/turn"_rule, step, assumed, "4.8",
         "Each entry to a join has a stop line a spacing before it, which only the holder of the "
         "turn may pass. A free turn goes clockwise to the next entry with a stack at its line, "
         "north first. It survives a rebuild."},
    Rule{"rail/pass"_rule, step, assumed, "4.8",
         "A stack at its run's end goes on to the next run of its route with its leftover budget. "
         "That frees the turn."},
    Rule{"rail/deliver"_rule, step, stated, "4.8",
         "A stack at its destination's port enters it, and its reservation ends."},
    Rule{"rail/load"_rule, step, stated, "4.8",
         "A rail loads only what a machine that it reaches demands, and reserves the room. Takers "
         "go in demand order, each from the shortest route and then the oldest source, never from "
         "itself. The stack lands from the start of the tile as on a belt, and passes a stop line "
         "only if nothing waits at that join. It needs a spacing from the stacks ahead and behind, "
         "those past the run's ends included, and from one that left the run in this frame. "
         "Networks load oldest first, unless `rail_order` is "
         "`whole_floor`."},
    Rule{"bot/region"_rule, step, assumed, "4.10",
         "Machine cells block bots, except bot ports. A job's source, destination and bot are in "
         "one region of free cells."},
    Rule{"bot/walk"_rule, step, assumed, "4.10",
         "A bot walks a shortest four-way path, taking the first of north, east, south and west "
         "where several are as short. Bots never collide. A bot is on a cell once it has walked "
         "the whole way to it. A rebuild finds each path again, and a bot loses its part of a step "
         "unless its next cell stays the same."},
    Rule{"bot/walk-out"_rule, step, assumed, "4.10",
         "A bot on a blocked cell walks to the nearest free one, and belongs to that cell's "
         "region."},
    Rule{"bot/dispatch"_rule, step, assumed, "4.10",
         "Jobs go in demand order, each until the demand is met. The source is the nearest pile, "
         "or else the nearest machine, and the bot is the nearest idle one. Distance is along the "
         "axes, between bot ports. A tie goes to the oldest, then to the source's first cell in "
         "reading order, then to the taker's first bot port. A job reserves both ends."},
    Rule{"bot/rail-priority"_rule, step, assumed, "3.1",
         "Before rails load, a bot may fetch from a source that has rail customers for the kind, "
         "for a machine that outranks them all in demand order."},
    Rule{"bot/sweep"_rule, step, stated, "4.4",
         "After every other job, bots bring a sweeping machine that they serve the piles of each "
         "kind that no machine demands and its setting does not name. A sweep reserves at the pile "
         "alone. Sweepers go by higher priority, then oldest, then the earlier kind."},
    Rule{"bot/pick-up"_rule, step, assumed, "4.10",
         "A bot at its source waits `pick_up_seconds`, counted from the start of the frame that it "
         "arrives in, and takes one component."},
    Rule{"bot/deliver"_rule, step, assumed, "4.10",
         "A bot at its destination delivers at once, and its reservation ends."},
    Rule{"bot/consume"_rule, step, stated, "4.4",
         "A swept component is consumed as it arrives. It does not enter the stock."},
    Rule{"claim/dead-end"_rule, step, stated, "5.1",
         "A rebuild first drops each end of a claim whose machine or pile is gone. That cancels an "
         "empty job, and leaves cargo with no destination. A pile that is unplaced counts as gone. "
         "If it has been placed again, the job follows it."},
    Rule{"claim/unreachable"_rule, step, assumed, "5.1",
         "An end that can no longer be reached is dropped in the same way, unless `readdress` is "
         "`dead_only`."},
    Rule{
        "claim/recount"_rule, step, stated, "5.1",
        "A rebuild recounts every reservation from the rail stacks and bot jobs that still exist."},
    Rule{"claim/release"_rule, step, stated, "8",
         "If `reservations` is `release`, each reservation is released as its stack or job goes, "
         "and nothing is recounted."},
    Rule{
        "claim/readdress"_rule, step, assumed, "5.1",
        "Cargo with no destination goes to the first machine in demand order that it can reach and "
        "that demands it. The giving rules do not apply, since cargo does not record its source. "
        "Rail stacks choose first, oldest run first and front first; then bots, oldest first."},
    Rule{"claim/abandon"_rule, step, assumed, "5.1",
         "Cargo that no such machine wants becomes a pile."},
    Rule{"pile/drop"_rule, step, stated, "3.2",
         "A removal drops one unplaced pile for each solid kind, with the inputs of an unfinished "
         "run."},
    Rule{"pile/spill"_rule, step, assumed, "3.2", "Fluid in a machine that is removed is lost."},
    Rule{"pile/place"_rule, step, assumed, "4.9",
         "Unplaced piles, oldest first, take the nearest unbuilt cell that has no pile of another "
         "kind: fewest steps along the axes, then lowest y, then lowest x."},
    Rule{"pile/join"_rule, step, stated, "8",
         "A pile that is placed on one of its own kind joins it."},
    Rule{"pile/unplace"_rule, step, assumed, "4.9",
         "Building at ground level on a pile makes it unplaced again."},
    Rule{"law/conservation"_rule, law, assumed, "4.6",
         "For each kind, what was supplied, put and made equals what is held, running, carried, "
         "piled, used, consumed and lost, after every processor and every edit."},
    Rule{"law/rates"_rule, law, assumed, "3.1",
         "Rates do not depend on the tick rate: travel, run time, supply and pipe flow each match "
         "the clock exactly."},
    Rule{"law/spacing"_rule, law, stated, "4.6",
         "No stack moves back, overtakes, or moves more than a frame's travel, a merge's step to "
         "the centre apart. Stacks are a spacing apart; a pair that an edit left closer closes no "
         "further."},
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
         "Nothing enters a machine or is reserved for it beyond its room, except what was reserved "
         "before."},
    Rule{"law/shares"_rule, law, stated, "4.2",
         "On a settled floor shares add up to the room, each within one of its quota, with "
         "leftovers in order."},
    Rule{"law/address"_rule, law, assumed, "5.1",
         "On a settled floor every rail stack and bot job can reach the machine that it was meant "
         "for."},
    Rule{"law/giving"_rule, law, stated, "4.4",
         "Every transfer keeps the giving rules that apply to its carrier, and takers are served "
         "in demand order."},
    Rule{"law/turns"_rule, law, stated, "4.8",
         "A splitter or a rail join passes over no side that is waiting."},
    Rule{"law/piles"_rule, law, assumed, "4.9",
         "After the piles processor each pile has an unbuilt cell to itself."},
    Rule{"law/networks"_rule, law, stated, "5.1",
         "After each rebuild the networks, their entities, the rail routes and the bot regions are "
         "those that a separate search of the tiles finds."},
    Rule{"law/orders"_rule, law, stated, "3.1",
         "Every order of the processors that the dependency table allows gives the result of the "
         "simulator's order."},
    Rule{"law/total"_rule, law, assumed, "3.1",
         "No step meets a state that the rules leave undefined."},
};

constexpr std::size_t first_order_rule = rule_count + replication_rules.size();
static_assert(are_in_order(floor_rules, 0) && are_in_order(order_rules, first_order_rule) &&
              first_order_rule + order_rules.size() == rule_names.size());

}  // namespace

const Rule& rule_of(RuleId id) {
  if (number(id) < rule_count) return floor_rules.at(number(id));
  if (number(id) < first_order_rule) return replication_rules.at(number(id) - rule_count);
  return order_rules.at(number(id) - first_order_rule);
}

}  // namespace floorproof
