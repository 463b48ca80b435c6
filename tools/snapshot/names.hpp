// The name that a snapshot gives each member of the state. The build fails if one has none. A
// member that is renamed keeps its old name here, as a `Key`.
#pragma once

#include <boost/preprocessor.hpp>
#include <tuple>

#include "reference/state/members.hpp"

namespace floorproof::reference {

constexpr auto words_for(Life) { return word_list("spawning", "working", "retired"); }
constexpr auto words_for(DeferredCommand::Type) {
  return word_list("create", "add_tag", "remove_tag", "destroy");
}

}  // namespace floorproof::reference

namespace floorproof::tools::saved {

using namespace reference;

template <class Class, class Member>
struct Key {
  std::string_view name;
  Member Class::*member;
};
template <class Class, class Member>
Key(const char*, Member Class::*) -> Key<Class, Member>;

template <class T>
struct Of {};

/// `Unnamed` counts a base class, and members that are not saved.
template <class T, std::size_t Unnamed = 0, class... Keys>
constexpr auto all(Of<T>, Keys... keys) {
  static_assert(member_count<T>() == Unnamed + sizeof...(Keys), "give each member a name");
  return std::tuple{keys...};
}

#define KEY(unused, Type, i, member) \
  BOOST_PP_COMMA_IF(i) Key { BOOST_PP_STRINGIZE(member), &Type::member }
#define KEYS(Type, ...) BOOST_PP_SEQ_FOR_EACH_I(KEY, Type, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))
/// For a type whose members are saved under their own names.
#define SAVED(Type, ...)                                                            \
  constexpr auto keys(Of<Type> type) { return all(type, KEYS(Type, __VA_ARGS__)); } \
  static_assert(true)

// The alternatives of variants.
constexpr std::string_view tag(Of<MachineId>) { return "machine"; }
constexpr std::string_view tag(Of<TileId>) { return "tile"; }
constexpr std::string_view tag(Of<BotId>) { return "bot"; }
constexpr std::string_view tag(Of<PileId>) { return "pile"; }
constexpr std::string_view tag(Of<LaneId>) { return "lane"; }
constexpr std::string_view tag(Of<RailRunId>) { return "rail_run"; }
constexpr std::string_view tag(Of<PortLink>) { return "port"; }
constexpr std::string_view tag(Of<SplitterLink>) { return "splitter"; }
constexpr std::string_view tag(Of<Address>) { return "address"; }

// Places and links.
SAVED(Place, cell, level);
SAVED(Size, x, y);
SAVED(Footprint, size, at, facing);
SAVED(Lot, kind, amount);
SAVED(PortLink, machine, port);
constexpr auto keys(Of<SplitterLink> type) {
  return all(type, Key{"index", &SplitterLink::splitter});
}
SAVED(Link, other, flow);
SAVED(Target, machine, port);
SAVED(Address, target, meant);
SAVED(Claim, fetching, addressed, sweeping);
SAVED(Trader, priority, takes_and_gives, supplied, refuses_supply);
SAVED(Delivery, claim, to, giver);

// The floor as a whole.
SAVED(Clock, frame, pass, phase);
SAVED(Grid, cells, last_serial);
SAVED(SupplyLine, kind, per_minute, saved);
SAVED(SettingsChange, recipes, kinds, priority, bots, sweep, priority_side);
SAVED(Requests, settings, flips, changed);
SAVED(DirtyTag, set);
SAVED(DeferredCommand, type, fragment, network);
SAVED(Counters, totals, consumed);

// Machines.
SAVED(Body, name, type, footprint, serial);
SAVED(Settings, order, on, kinds, priority, bots, sweep, priority_side);
SAVED(Row, kind, fluid, named, kept, held, share, inbound, outbound, demand_since);
SAVED(Buffer, rows, queue, rowless, last_started);
SAVED(Run, slot, left, inputs);
SAVED(BotPort, cell, region);
SAVED(TradeFlags, takes_and_gives, supplied, refuses_supply);
SAVED(MachineLink, index, flags, bot_ports, sides);
SAVED(DirectLink, giver, taker);
constexpr auto keys(Of<MachineLinks> type) {
  return all(type, Key{"machines", &MachineLinks::of}, Key{"direct", &MachineLinks::direct});
}
SAVED(kernel::IndexLife<bool>, given, dead);
SAVED(IndexHolder, machine, life);

// Tiles.
SAVED(Tile, carrier, place, facing, from, branches, ramps, serial, former_backs);
SAVED(TileLink, linked, leader, follower, sides, network, rail_run, tiles_left);
SAVED(Section, tiles, index);
SAVED(Merge, from, centre);
SAVED(Lane, age, tiles, sections, splitter, ring, entries, exits, loaders, merges);
SAVED(LaneSet, lanes, downstream_first);
SAVED(TilePosition, section, lane, start);
SAVED(Sections, all, tile_positions, belts, rails, uncut);

// Cargo. A stack's trace mark is no part of the state.
constexpr auto keys(Of<Stack> type) {
  return all<Stack, 1>(type, KEYS(Stack, kind, tile, offset, delivery));
}
SAVED(Motion, position, budget);
SAVED(MovingStack, stack, motion);
SAVED(MovingStacks, queue, departed);
SAVED(Cargo, on_section, moving);
SAVED(Splitter, stacks, last_taken, last_given);
SAVED(MergeTurn, last, is_the_runs);
constexpr auto keys(Of<BeltCargo> type) {
  return std::tuple_cat(keys(Of<Cargo>{}),
                        all<BeltCargo, 1>(type, KEYS(BeltCargo, splitters, merge_turns)));
}
SAVED(Turn, last, held);
constexpr auto keys(Of<RailCargo> type) {
  return std::tuple_cat(keys(Of<Cargo>{}), all<RailCargo, 1>(type, KEYS(RailCargo, turns)));
}

// Networks.
SAVED(Network, life, oldest, tiles);
constexpr auto keys(Of<PipeNetwork> type) {
  return std::tuple_cat(keys(Of<Network>{}),
                        all<PipeNetwork, 1>(type, KEYS(PipeNetwork, givers, takers, fluid, mixed)));
}
SAVED(RailRun, tiles, exits);
SAVED(RailLoader, port, tile);
SAVED(RailLoop, runs, stacks_to_fill);
// The distances follow from the runs.
constexpr auto keys(Of<RailNetwork> type) {
  return std::tuple_cat(keys(Of<Network>{}),
                        all<RailNetwork, 2>(type, KEYS(RailNetwork, runs, loaders, routes, loops)));
}
SAVED(PipeNetworks, all, oldest_first);
SAVED(RailNetworks, all, oldest_first);

// The ground.
SAVED(Pile, kind, count, cell, placed, reserved);
SAVED(Piles, all, on_cell, made);
SAVED(Job, kind, delivery, source, source_cell, destination_cell, pick_up_left);
SAVED(Bot, name, cell, path, progress, job);
SAVED(Bots, all, made);
SAVED(Stretch, west_end, east_end, region);
SAVED(Navigation, blocked, enclosed);

#undef SAVED
#undef KEYS
#undef KEY

}  // namespace floorproof::tools::saved
