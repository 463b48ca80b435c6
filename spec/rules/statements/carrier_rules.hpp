// The rules of what moves things: pipes, belts, splitters, rails and bots, and of piles.
#pragma once

#include "spec/rules/rulebook.hpp"

namespace floorproof {

inline constexpr auto carrier_rules = [] {
  using enum Basis;
  using enum RuleSort;
  return std::array{
      Rule{"pipe/link"_rule, definition, assumed, "4.5",
           "A pipe tile joins every pipe beside it on its level, and every pipe port that faces "
           "it."},
      Rule{"pipe/fluid"_rule, step, stated, "4.5",
           "A network carries the one fluid that a port gives and another takes by name. If no "
           "port takes one by name, it carries the one that is given. A machine gives or takes by "
           "name what its recipes that are on make or take through that port. A stock takes by "
           "name what its setting names, whether or not its recipes are on. A supplied stock gives "
           "the fluids that the floor supplies to it. Pipes hold nothing, and networks flow one at "
           "a time, oldest first."},
      Rule{"pipe/mixed"_rule, step, stated, "4.5",
           "A network that two or more fluids would suit is `mixed`, and moves none of them."},
      Rule{"pipe/tank"_rule, step, assumed, "4.5",
           "A stock whose type can take and give counts, while it gives, as giving the fluids that "
           "its setting names. If no given fluid is taken by name, it also counts as giving "
           "whichever one is, since a setting never stops it giving what it holds."},
      Rule{"pipe/flow"_rule, step, assumed, "4.5",
           "Takers in demand order draw from givers, oldest first and never from themselves, up to "
           "the network's rate for the frame. Its givers and takers are those that offer or demand "
           "the fluid as the network starts, and each giver gives what it holds at its turn."},
      Rule{"belt/run"_rule, definition, assumed, "4.6",
           "A tile continues the run of the tile behind it. An output port or splitter behind it "
           "starts a run there. With neither, it continues the side feeder whose run is oldest, "
           "and other side feeders merge. Belts that meet head-on do not link. A run's age is its "
           "lowest serial. A feeder's run is counted only as far as that feeder, and never through "
           "the tile that it feeds."},
      Rule{"belt/underpass"_rule, step, assumed, "4.6",
           "A ramp joins the tile at level -1 on its sloped side, and nothing at ground level "
           "there. An underpass is part of its run and touches nothing above it. Rails and pipes "
           "go under in the same way. A ground tile slopes toward each neighbour in its own path "
           "that is under, and stays so through flips and removals. A tile at level -1 joins a "
           "ramp of its own carrier that slopes toward it rather than the tile beneath that ramp, "
           "and two tiles join only if each is the other's choice."},
      Rule{"belt/oldest-first"_rule, definition, stated, "4.6",
           "In each frame an older belt run is handled before a newer one. That may mean each "
           "whole run in turn, or the oldest first in each phase of the frame. Either way, the "
           "older run gets the room or the component that two runs want at once."},
      Rule{"belt/order"_rule, definition, assumed, "4.6",
           "In a frame: every stack advances; fronts go into machines, oldest run first; lanes are "
           "visited downstream first, depth first from the oldest, where a splitter gives and then "
           "takes and a run takes its merges; machines load last, oldest lane first. Whenever a "
           "front leaves, its lane advances again. To visit a lane, mark it, visit each unmarked "
           "lane that it leads into, in the order north, east, south, west, and then do its own "
           "work. After each run that a splitter leads into, it also visits the older splitters "
           "that load that run."},
      Rule{"belt/advance"_rule, step, stated, "4.6",
           "A belt carries its stacks along its run at the floor's belt speed. A stack comes no "
           "nearer to the one ahead than a spacing, which is twice the stack radius."},
      Rule{"belt/budget"_rule, definition, assumed, "4.6",
           "Each stack has a frame's travel as its budget, and spends it up to its lane's end or a "
           "spacing behind the stack ahead. A pair that an edit left closer closes no further: the "
           "stack behind waits, and never moves back. No stack moves further than its budget."},
      Rule{"belt/ring"_rule, step, assumed, "4.6",
           "A run that closes on itself is a ring. All its stacks move the full travel, even when "
           "it is full."},
      Rule{"belt/deliver"_rule, step, assumed, "4.6",
           "A stack at a run's end enters the input port there if its kind uses that port and has "
           "room. It needs no demand."},
      Rule{"belt/merge"_rule, step, stated, "4.6",
           "A run that ends against another's side adds a stack only where there is a gap, and the "
           "other run carries straight on. Of several runs that join at one tile, the one that was "
           "built first goes first."},
      Rule{"belt/gap"_rule, definition, assumed, "4.6",
           "A merging stack must be at its run's end, and steps to the tile's centre at no cost to "
           "its budget. It needs a spacing from the centre to the stack ahead, travels on with its "
           "leftover budget, and needs a spacing from there to the stack behind. A stack exactly "
           "at the centre counts as ahead. What budget it has left is spent only if its new run's "
           "front leaves in that frame."},
      Rule{"belt/load"_rule, step, assumed, "4.6",
           "A run loads from the ports and splitters that face its first tile from behind or "
           "beside, oldest first. A lane accepts if it is empty or its rear is a spacing in. The "
           "stack lands at its budget or a spacing behind the rear, whichever is less; a stack "
           "that left in this frame counts as the rear of an empty lane. That one stands at the "
           "lane's end plus the budget that it had left. A lane loads again in the same frame "
           "while it accepts."},
      Rule{"belt/flip"_rule, step, stated, "6",
           "A flip turns a run round. It is a request, which is checked first and carried out "
           "later in the chain."},
      Rule{"belt/flip-tiles"_rule, definition, assumed, "6",
           "Flips are carried out first in a rebuild, in the order that they were asked for, each "
           "on the belt or rail run that its tile is then part of. A flip is dropped if its tile "
           "has been removed or has become a branch, and a reload carries it out at once. It "
           "mirrors each stack on its tile. The old first tile leaves by the side it was laid "
           "from. Every other tile turns to face the one that fed it, and each is now laid from "
           "its old front. Of two stacks in one place on a tile, the same one stays ahead. On a "
           "ring every tile turns to face the one that fed it. A rail tile keeps the ends that it "
           "had, so no network changes."},
      Rule{"splitter/sides"_rule, step, stated, "4.7",
           "A splitter's side is an input if a run ends at it or an output port faces it, and an "
           "output if a run starts beside it or an input port faces it. A splitter has no buffer "
           "and no demand, and no bot comes to it."},
      Rule{"splitter/touching"_rule, definition, assumed, "4.7",
           "A splitter that a belt or a port feeds is no steps from an input, and any other is one "
           "step further than the nearest that it touches. Of two that touch, the nearer gives to "
           "the further, and nothing passes if they are as far. A stack passes when it is the turn "
           "of both. A rail does not link to a splitter."},
      Rule{"splitter/hold"_rule, definition, stated, "4.7",
           "A splitter holds as many stacks as fit across it, and keeps them a spacing apart."},
      Rule{"splitter/share"_rule, definition, stated, "4.7",
           "A splitter sends the stacks that come in at its inputs out by all its outputs. A "
           "player can give one side priority."},
      Rule{"splitter/take"_rule, step, assumed, "4.7",
           "A splitter is one first-in first-out lane, a cell long. It takes its waiting inputs in "
           "turn, clockwise from the last, north first. A machine's turn waits until machines "
           "load."},
      Rule{"splitter/give"_rule, step, assumed, "4.7",
           "A splitter gives to the next output that accepts, clockwise from the last one used in "
           "turn, north first. A run does not accept from it while an older machine that loads "
           "that run has a stack to give."},
      Rule{"splitter/priority"_rule, step, assumed, "4.7",
           "The priority side gets every stack that it accepts, without using up a turn. It is a "
           "side of the compass, whichever way the splitter faces."},
      Rule{"rail/link"_rule, definition, assumed, "4.8",
           "A rail tile leads to the rail tile at each of its exits, unless they meet head-on. Any "
           "exit can deliver to a belt input port, and any tile that a belt output port faces can "
           "load. A rail run ends before a branch or a join. A branch, which is a tile with "
           "several exits, is a run by itself. A tile's ends are its exits and the side that it "
           "was laid from. Two tiles side by side are of one network if either has an end toward "
           "the other, even if no stack can cross."},
      Rule{"rail/speed"_rule, definition, stated, "4.8",
           "A rail carries and spaces its stacks as a belt does, but at a speed of its own, which "
           "is a floor rule."},
      Rule{"rail/branch"_rule, definition, stated, "4.8",
           "A rail may branch at any tile. Each stack on it has a destination, and at a branch it "
           "goes the way that leads there."},
      Rule{"rail/join"_rule, definition, stated, "4.8",
           "Rails that meet at a join take turns to send a stack through it."},
      Rule{"rail/route"_rule, step, assumed, "4.8",
           "A stack follows the route of fewest tiles to the port that its kind uses, ties by "
           "north, east, south, west."},
      Rule{"rail/advance"_rule, step, assumed, "4.8",
           "Rail stacks spend a budget as belt stacks do, and keep a spacing from the stacks past "
           "a branch or join, on every exit whatever their own route. A network's runs are visited "
           "downstream first, again and again until no stack leaves one and no turn is given. Each "
           "network repeats by itself, and under `by_network` the older goes first."},
      Rule{"rail/turn"_rule, step, assumed, "4.8",
           "Each entry to a join has a stop line a spacing before it, which only the holder of the "
           "turn may pass. A free turn goes clockwise to the next entry with a stack at its line, "
           "north first. It is given as soon as a run is visited whose front comes to its line, "
           "before later runs have advanced, and that run then advances again. A turn survives a "
           "rebuild. It is free again once its holder has no stack at or past the line that is "
           "bound for the join. At a branch, a line holds only a stack whose route enters that "
           "join."},
      Rule{"rail/pass"_rule, step, assumed, "4.8",
           "A stack at its run's end goes on to the next run of its route with its leftover "
           "budget. That frees the turn."},
      Rule{"rail/deliver"_rule, step, stated, "4.8",
           "A stack that comes to its destination enters it, and takes up the room that was "
           "reserved."},
      Rule{"rail/load"_rule, step, stated, "4.8",
           "A rail loads only what a machine that it reaches demands, and reserves the room there. "
           "Networks load one at a time, oldest first."},
      Rule{"rail/source"_rule, definition, assumed, "4.8",
           "Each taker, in demand order, is served from the shortest route and then the oldest "
           "source, never from itself. The stack lands from the start of the tile as on a belt, "
           "and passes a stop line only if nothing waits at that join, and then it takes the turn. "
           "Where it lands it needs a spacing from the stacks ahead and behind, those past the "
           "run's ends included, and from one that left the run in this frame, which stands at the "
           "run's end plus the budget that it had left. If `rail_order` is `whole_floor`, all "
           "networks load as one."},
      Rule{"bot/job"_rule, definition, stated, "4.10",
           "Bots collect from and deliver to only the machines that they are set to serve, at "
           "those machines' bot ports. A job reserves its component at the source, and room at the "
           "destination unless it is a sweep. A pick-up takes time."},
      Rule{"bot/region"_rule, step, assumed, "4.10",
           "Machine cells block bots, except bot ports. A job's source, destination and bot are in "
           "one region of free cells. Bots go by the cells that were blocked at the last rebuild."},
      Rule{"bot/walk"_rule, step, assumed, "4.10",
           "A bot walks a shortest four-way path, taking the first of north, east, south and west "
           "where several are as short. Bots never collide. A bot is on a cell once it has walked "
           "the whole way to it. A rebuild finds each path again, and a bot loses its part of a "
           "step unless its next cell stays the same. It always loses that part when it gets a job "
           "or a new destination."},
      Rule{"bot/walk-out"_rule, step, assumed, "4.10",
           "A bot on a blocked cell walks to the nearest free one, and belongs to that cell's "
           "region. Nearest is as for a pile: fewest steps along the axes, then lowest y, then "
           "lowest x."},
      Rule{"bot/dispatch"_rule, step, assumed, "4.10",
           "Jobs go in demand order, each until the demand is met. The source is the nearest pile, "
           "or else the nearest machine, and the bot is the nearest idle one. Distance is along "
           "the axes, between bot ports. A tie goes to the oldest, then to the source's first cell "
           "in reading order, then to the taker's first bot port. Bots do not serve a machine "
           "until a rebuild has seen it. Sweepers go by higher priority, then oldest, then the "
           "earlier kind."},
      Rule{"bot/rail-priority"_rule, step, assumed, "3.1",
           "Before rails load, a bot may fetch from a source that has rail customers for the kind, "
           "for a machine that outranks them all in demand order. A network that has not started "
           "working has no customers."},
      Rule{"bot/sweep"_rule, step, stated, "4.4",
           "After every other job, bots bring a sweeping machine that they serve the piles of each "
           "kind that no machine demands and its setting does not name. A sweep reserves at the "
           "pile alone."},
      Rule{"bot/pick-up"_rule, step, assumed, "4.10",
           "A bot at its source waits `pick_up_seconds`, counted from the start of the frame that "
           "it arrives in, and takes one component. The wait stops while its pile is unplaced, and "
           "a bot that follows the pile keeps the time that it has waited."},
      Rule{"bot/deliver"_rule, step, assumed, "4.10",
           "A bot at its destination delivers at once, and its reservation ends."},
      Rule{"bot/consume"_rule, step, stated, "4.4",
           "A swept component is consumed as it arrives. It does not enter the stock."},
      Rule{"claim/dead-end"_rule, step, stated, "5.1",
           "A rebuild first finds each rail stack and bot job that refers to something that is "
           "gone, and gives it a new address or drops it."},
      Rule{"claim/unreachable"_rule, step, assumed, "5.1",
           "A claim loses an end whose machine or pile is gone, and also one that it can no longer "
           "reach, unless `readdress` is `dead_only`. That cancels an empty job, and leaves cargo "
           "with no destination. A pile that is unplaced, or has joined another, counts as gone. "
           "If it has been placed again by itself, the job follows it."},
      Rule{"claim/recount"_rule, step, stated, "5.1",
           "A rebuild sets each count of what is coming or reserved, on machines and on piles, by "
           "going through the claims that remain."},
      Rule{"claim/release"_rule, step, stated, "8",
           "Releasing each reservation as its stack or job goes, which is what the simulator does, "
           "gives the same counts as a recount."},
      Rule{"claim/readdress"_rule, step, assumed, "5.1",
           "Cargo with no destination goes to the first machine in demand order that it can reach, "
           "that demands it, and that the giving rules let its source give to. The source counts "
           "as it was when the stack was loaded or the job began, and no giving rule binds a pile. "
           "Rail stacks choose first, oldest run first and front first; then bots, oldest first."},
      Rule{"claim/abandon"_rule, step, assumed, "5.1",
           "Cargo that no such machine wants becomes a pile."},
      Rule{"pile/drop"_rule, step, assumed, "3.2",
           "A removal drops one pile for each solid kind, with the inputs of an unfinished run. "
           "They drop in the catalogue's order of kinds, at a machine's `at`. A bot that is "
           "removed drops its cargo."},
      Rule{"pile/spill"_rule, step, assumed, "3.2", "Fluid in a machine that is removed is lost."},
      Rule{"pile/place"_rule, step, assumed, "4.9",
           "Unplaced piles, oldest first, take the nearest unbuilt cell that has no pile of "
           "another kind: fewest steps along the axes, then lowest y, then lowest x. A cell with "
           "only an underpass is unbuilt."},
      Rule{"pile/join"_rule, step, stated, "8",
           "A new pile has no place yet. One that is placed on a pile of its own kind joins it, "
           "and their counts add up."},
      Rule{"pile/unplace"_rule, step, assumed, "4.9",
           "Building at ground level on a pile makes it unplaced again."}};
}();

}  // namespace floorproof
