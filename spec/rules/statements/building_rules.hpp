// The rules of the floor itself: its frames, its edits and its topology.
#pragma once

#include "spec/rules/rulebook.hpp"

namespace floorproof {

inline constexpr auto building_rules = [] {
  using enum Basis;
  using enum RuleSort;
  return std::array{
      Rule{"floor/component"_rule, definition, stated, "2",
           "A component has no identity. In a machine it is part of a count. On a belt, rail, "
           "splitter or bot it is a stack of one, which has a kind and a place. On the ground it "
           "is part of a pile. Fluid is only ever an amount in a machine."},
      Rule{"floor/rules"_rule, definition, stated, "4.11",
           "One set of floor rules holds for the whole floor, and never changes. No type has a "
           "belt speed, a stack radius or a headroom of its own."},
      Rule{"floor/age"_rule, definition, stated, "5.1",
           "The oldest is that with the lowest build serial. Machines and tiles draw theirs from "
           "one counter, and a serial is never used again. A network is as old as its oldest "
           "tile."},
      Rule{"frame/chain"_rule, definition, assumed, "3.1",
           "Edits act between frames. A frame runs these processors in turn: bot-walk, settings, "
           "topology, supply, recipes, direct, pipes, rail-advance, bot-rail-priority, rail-load, "
           "belts, bot-hand-off, bot-dispatch, piles."},
      Rule{"frame/precedence"_rule, definition, stated, "3.1",
           "Where several ways of moving want the same component or the same room, a direct "
           "connection has the first claim, then a rail, then a belt, and a bot the last. But the "
           "design has a processor that may give a bot its job before rails load: "
           "`bot/rail-priority` is our reading of it."},
      Rule{"frame/access"_rule, definition, stated, "3.1",
           "A processor reads and writes only what it declares, and declares each processor that "
           "it must follow. Two that are not ordered may run either way round, so they must give "
           "one result. None is pruned, since an order that passes through it would be lost."},
      Rule{"frame/clock"_rule, step, assumed, "3.1",
           "Each frame's time, travel and pipe flow are read off the clock: up to time t a rate v "
           "has given the whole part of v × t, in microseconds, micrometres or millionths of a "
           "unit. So rounding never adds up, and frames may differ in length. The clock itself is "
           "exact: a tick adds 1 / `ticks_per_second` of a second, and any other frame its whole "
           "microseconds."},
      Rule{"frame/split"_rule, step, assumed, "3.1",
           "A frame in which a belt or a rail would move more than one spacing, or that lasts more "
           "than a second, runs the chain as the fewest equal passes that do not. It still counts "
           "as one frame. The rules' speeds decide this, whatever is built. The count n is the "
           "greatest of 1, each travel over the spacing, and the seconds, rounded up. Of each "
           "amount T, the first i passes get the whole part of T × i / n. Each pass ends with a "
           "flush, so what other rules put a frame later comes a pass later."},
      Rule{"frame/flush"_rule, step, assumed, "3.1",
           "After the last processor, deferred commands are applied by type (create, add a tag, "
           "remove a tag, destroy) and then by content. If one flush both adds and removes the "
           "dirty tag, the choice `tag_flush` says which wins."},
      Rule{"catalogue/caps"_rule, definition, stated, "4.1",
           "A type has at most 16 recipes, a setting names at most 16 kinds, and a stock has rows "
           "for at most `stock_rows` kinds, which is 24 in the design. Two of the 65,536 kind ids "
           "are reserved."},
      Rule{"catalogue/rows"_rule, definition, assumed, "4.1",
           "A type's recipes need at most 32 buffer rows in all. A catalogue with a type that "
           "needs more is refused."},
      Rule{"catalogue/ports"_rule, definition, stated, "4.2",
           "A belt port carries solids, by belt or by rail, and a pipe port carries fluid. Each is "
           "an input or an output, on one edge of one cell. A bot port is a cell at which bots "
           "collect and deliver."},
      Rule{"catalogue/wildcard"_rule, definition, stated, "4.3",
           "`*` stands for any kind. A recipe that uses it is the only recipe of its process, and "
           "a type lists only such processes or none. A type that lists one holds a stock."},
      Rule{"edit/place"_rule, step, stated, "5.1",
           "Placing a machine stamps it with the next build serial. It starts with every recipe of "
           "its processes on, in the catalogue's order. A splitter is placed as any machine is."},
      Rule{"edit/defaults"_rule, definition, assumed, "5.1",
           "Serials are counted from 1. A new machine is served by bots if it has a bot port, and "
           "does not sweep. Settings that are given with it apply at once."},
      Rule{"edit/lay"_rule, step, stated, "5.1",
           "Each tile of a path gets a build serial, from the first tile to the last. A tile takes "
           "up its cell only on its own level."},
      Rule{"edit/path"_rule, definition, assumed, "5.1",
           "Each tile of a path faces the next. A rail path that starts on a rail tile adds an "
           "exit to that tile; a path of one cell adds the exit that `facing` names. A tile is "
           "laid from the side of the tile before it. The first is laid from behind, and so is a "
           "last tile that faces back along its path."},
      Rule{"edit/bot"_rule, step, assumed, "4.10",
           "A bot may start on any cell. Bots have no build serial; an earlier bot is older."},
      Rule{"edit/remove"_rule, step, stated, "3.2",
           "Removing a machine puts the solids that it held on the ground. Removing a tile drops "
           "only the stacks over that tile."},
      Rule{"edit/put"_rule, step, assumed, "4.3",
           "A `put` acts at once, with the room that the machine will have after the next rebuild. "
           "A kind that no recipe of the type takes goes to the rows that make it, and a supplied "
           "stock takes what its supply could. On a belt it needs a spacing from every stack of "
           "the run. That is the run that a rebuild would make now, and on a ring the spacing is "
           "measured both ways. On bare ground a pile is placed at once, or joins one of its kind. "
           "On a pile of another kind it is unplaced. On a rail, a pipe or a machine's cell it is "
           "`occupied`, and at level -1 with no tile `nothing-there`."},
      Rule{"edit/supply"_rule, step, assumed, "4.4",
           "Kinds are supplied in the order that their rates were first set. A rate of zero takes "
           "the kind off the list, and drops what was saved up."},
      Rule{"edit/clear"_rule, step, stated, "3.2",
           "Clearing a floor destroys all that it holds, and leaves nothing on the ground."},
      Rule{"edit/reload"_rule, step, stated, "5.2",
           "A save keeps what is built, with each machine's settings, each splitter's sides, each "
           "run's direction and the build serials. It also keeps the serial counter and the supply "
           "rates. It does not keep what a machine holds."},
      Rule{"edit/leftovers"_rule, definition, assumed, "5.2",
           "The clock and the totals outlast a clear or a reload. The serial counter and the "
           "supply rates outlast a clear too, and bots do not. A reload keeps a setting that was "
           "only requested, and bots keep their cells and lose their jobs. Both lose every stack "
           "and pile, and supply that was saved up. The totals count the loss: for each kind, what "
           "was supplied, put and made always equals what is held, running, carried, piled, used, "
           "consumed and lost."},
      Rule{"edit/refuse"_rule, step, assumed, "6",
           "A command that the floor cannot take changes nothing, and has a stable code. A machine "
           "whose cells and name are both taken is `occupied`."},
      Rule{"settings/request"_rule, step, stated, "6",
           "A change of settings is checked, and then raised as a request."},
      Rule{"settings/apply"_rule, step, stated, "4.4",
           "The settings processor applies the requests. A named kind is dropped if the stock has "
           "no port for its form."},
      Rule{"topology/dirty"_rule, step, stated, "3.1",
           "A change to what is built, or to which recipes are on, tags the floor dirty. The tag "
           "is deferred, so the rebuild comes a frame later. Until then the chain has the new "
           "settings with the old links and shares."},
      Rule{"topology/timing"_rule, definition, assumed, "3.1",
           "Every edit but `put` and `bot` has the settings processor tag the floor dirty, even if "
           "it changes nothing. If `dirty_tag` is `same_frame` the tag is not deferred. A rebuild "
           "sees every edit so far, so an edit just before one does not wait. But `clear` and "
           "`reload` remove the tag at once, so they always wait. A removal acts at once. A "
           "request is checked at once, and requests apply in the order that they were made. A new "
           "priority needs no rebuild. Until a rebuild has seen it, a new machine has no shares, "
           "and so no room, and a new tile has no links, so nothing on it moves. Until then the "
           "pieces of a cut run or ring keep moving, each with a blocked end, and a merge whose "
           "tiles remain still works."},
      Rule{"topology/rebuild"_rule, step, assumed, "5.1",
           "A dirty floor is rebuilt in this order: drop dead ends of claims; give out indexes; "
           "links, flags and networks; drop unreachable destinations; recount; rows and shares; "
           "re-address. If `reservations` is `release`, each reservation is released as its stack "
           "or job goes, and nothing is recounted."},
      Rule{"topology/index"_rule, step, stated, "5.1",
           "A rebuild gives each new machine, splitter and section a floor index. An index is "
           "reused only after every stack and job has forgotten it."},
      Rule{"topology/stale-link"_rule, step, stated, "5.1",
           "A link to something that is gone finds nothing."},
      Rule{"section/cut"_rule, step, stated, "4.6",
           "A run is stored in one or more sections. Cutting or joining them keeps the stacks, the "
           "direction and the build serial of each tile that stays."},
      Rule{"section/boundary"_rule, definition, assumed, "4.6",
           "A section has at most `section_tiles` tiles, and a cut keeps every link between what "
           "remains. A stack exactly on a boundary is on the tile ahead, if its run goes on. One "
           "that an edit leaves at offset 100 stays on its own tile until its lane next moves. Of "
           "two stacks in one place, the one from the later tile is ahead."},
      Rule{"network/spawn"_rule, step, stated, "5.1",
           "Each set of connected pipes or rails is one network entity. Only building or removing "
           "makes one or destroys one. A new one starts working a frame late. A network holds "
           "nothing, so nothing moves when one comes or goes."},
      Rule{"network/keep"_rule, step, stated, "5.1",
           "When networks are joined, the one with the oldest tile lives on. When one is cut, the "
           "part with its oldest tile keeps it, and another part gets a new one."},
      Rule{"network/heir"_rule, definition, assumed, "5.1",
           "One rebuild may see several cuts and joins, and the loss of an oldest tile. So each "
           "old network is offered to the part that holds its oldest surviving tile. A part that "
           "is offered several keeps the one whose tile is oldest. A part that is offered none "
           "gets a new one, which works from the frame after that rebuild. A network that no part "
           "keeps is destroyed at the flush."},
      Rule{"network/destroy"_rule, step, stated, "5.1",
           "A network that is not kept is destroyed, and does nothing while it waits to go."}};
}();

}  // namespace floorproof
