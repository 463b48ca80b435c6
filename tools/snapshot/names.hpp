// The name that a snapshot gives each member of the state. A member may be renamed or moved, and
// keep its name here. The build fails if one has none.
#pragma once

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
constexpr auto keys(Of<Place> type) {
  return all(type, Key{"cell", &Place::cell}, Key{"level", &Place::level});
}
constexpr auto keys(Of<Size> type) { return all(type, Key{"x", &Size::x}, Key{"y", &Size::y}); }
constexpr auto keys(Of<Footprint> type) {
  return all(type, Key{"size", &Footprint::size}, Key{"at", &Footprint::at},
             Key{"facing", &Footprint::facing});
}
constexpr auto keys(Of<Lot> type) {
  return all(type, Key{"kind", &Lot::kind}, Key{"amount", &Lot::amount});
}
constexpr auto keys(Of<PortLink> type) {
  return all(type, Key{"machine", &PortLink::machine}, Key{"port", &PortLink::port});
}
constexpr auto keys(Of<SplitterLink> type) {
  return all(type, Key{"index", &SplitterLink::splitter});
}
constexpr auto keys(Of<Link> type) {
  return all(type, Key{"other", &Link::other}, Key{"flow", &Link::flow});
}
constexpr auto keys(Of<Target> type) {
  return all(type, Key{"machine", &Target::machine}, Key{"port", &Target::port});
}
constexpr auto keys(Of<Address> type) {
  return all(type, Key{"target", &Address::target}, Key{"meant", &Address::meant});
}
constexpr auto keys(Of<Claim> type) {
  return all(type, Key{"fetching", &Claim::fetching}, Key{"addressed", &Claim::addressed},
             Key{"sweeping", &Claim::sweeping});
}
constexpr auto keys(Of<Trader> type) {
  return all(type, Key{"priority", &Trader::priority},
             Key{"takes_and_gives", &Trader::takes_and_gives}, Key{"supplied", &Trader::supplied},
             Key{"refuses_supply", &Trader::refuses_supply});
}
constexpr auto keys(Of<Delivery> type) {
  return all(type, Key{"claim", &Delivery::claim}, Key{"to", &Delivery::to},
             Key{"giver", &Delivery::giver});
}

// The floor as a whole.
constexpr auto keys(Of<Clock> type) {
  return all(type, Key{"frame", &Clock::frame}, Key{"pass", &Clock::pass},
             Key{"phase", &Clock::phase});
}
constexpr auto keys(Of<Grid> type) {
  return all(type, Key{"cells", &Grid::cells}, Key{"last_serial", &Grid::last_serial});
}
constexpr auto keys(Of<SupplyLine> type) {
  return all(type, Key{"kind", &SupplyLine::kind}, Key{"per_minute", &SupplyLine::per_minute},
             Key{"saved", &SupplyLine::saved});
}
constexpr auto keys(Of<SettingsChange> type) {
  return all(type, Key{"recipes", &SettingsChange::recipes}, Key{"kinds", &SettingsChange::kinds},
             Key{"priority", &SettingsChange::priority}, Key{"bots", &SettingsChange::bots},
             Key{"sweep", &SettingsChange::sweep},
             Key{"priority_side", &SettingsChange::priority_side});
}
constexpr auto keys(Of<Requests> type) {
  return all(type, Key{"settings", &Requests::settings}, Key{"flips", &Requests::flips},
             Key{"changed", &Requests::changed});
}
constexpr auto keys(Of<DirtyTag> type) { return all(type, Key{"set", &DirtyTag::set}); }
constexpr auto keys(Of<DeferredCommand> type) {
  return all(type, Key{"type", &DeferredCommand::type}, Key{"fragment", &DeferredCommand::fragment},
             Key{"network", &DeferredCommand::network});
}
constexpr auto keys(Of<Counters> type) {
  return all(type, Key{"totals", &Counters::totals}, Key{"consumed", &Counters::consumed});
}

// Machines.
constexpr auto keys(Of<Body> type) {
  return all(type, Key{"name", &Body::name}, Key{"type", &Body::type},
             Key{"footprint", &Body::footprint}, Key{"serial", &Body::serial});
}
constexpr auto keys(Of<Settings> type) {
  return all(type, Key{"order", &Settings::order}, Key{"on", &Settings::on},
             Key{"kinds", &Settings::kinds}, Key{"priority", &Settings::priority},
             Key{"bots", &Settings::bots}, Key{"sweep", &Settings::sweep},
             Key{"priority_side", &Settings::priority_side});
}
constexpr auto keys(Of<Row> type) {
  return all(type, Key{"kind", &Row::kind}, Key{"fluid", &Row::fluid}, Key{"named", &Row::named},
             Key{"kept", &Row::kept}, Key{"held", &Row::held}, Key{"share", &Row::share},
             Key{"inbound", &Row::inbound}, Key{"outbound", &Row::outbound},
             Key{"demand_since", &Row::demand_since});
}
constexpr auto keys(Of<Buffer> type) {
  return all(type, Key{"rows", &Buffer::rows}, Key{"queue", &Buffer::queue},
             Key{"rowless", &Buffer::rowless});
}
constexpr auto keys(Of<Run> type) {
  return all(type, Key{"slot", &Run::slot}, Key{"left", &Run::left}, Key{"inputs", &Run::inputs});
}
constexpr auto keys(Of<BotPort> type) {
  return all(type, Key{"cell", &BotPort::cell}, Key{"region", &BotPort::region});
}
constexpr auto keys(Of<TradeFlags> type) {
  return all(type, Key{"takes_and_gives", &TradeFlags::takes_and_gives},
             Key{"supplied", &TradeFlags::supplied},
             Key{"refuses_supply", &TradeFlags::refuses_supply});
}
constexpr auto keys(Of<MachineLink> type) {
  return all(type, Key{"index", &MachineLink::index}, Key{"flags", &MachineLink::flags},
             Key{"bot_ports", &MachineLink::bot_ports}, Key{"sides", &MachineLink::sides});
}
constexpr auto keys(Of<DirectLink> type) {
  return all(type, Key{"giver", &DirectLink::giver}, Key{"taker", &DirectLink::taker});
}
constexpr auto keys(Of<MachineLinks> type) {
  return all(type, Key{"machines", &MachineLinks::of}, Key{"direct", &MachineLinks::direct});
}
constexpr auto keys(Of<kernel::IndexLife<bool>> type) {
  return all(type, Key{"given", &kernel::IndexLife<bool>::given},
             Key{"dead", &kernel::IndexLife<bool>::dead});
}
constexpr auto keys(Of<IndexHolder> type) {
  return all(type, Key{"machine", &IndexHolder::machine}, Key{"life", &IndexHolder::life});
}

// Tiles.
constexpr auto keys(Of<Tile> type) {
  return all(type, Key{"carrier", &Tile::carrier}, Key{"place", &Tile::place},
             Key{"facing", &Tile::facing}, Key{"from", &Tile::from},
             Key{"branches", &Tile::branches}, Key{"ramps", &Tile::ramps},
             Key{"serial", &Tile::serial}, Key{"former_backs", &Tile::former_backs});
}
constexpr auto keys(Of<TileLink> type) {
  return all(type, Key{"linked", &TileLink::linked}, Key{"leader", &TileLink::leader},
             Key{"follower", &TileLink::follower}, Key{"sides", &TileLink::sides},
             Key{"network", &TileLink::network}, Key{"rail_run", &TileLink::rail_run},
             Key{"tiles_left", &TileLink::tiles_left});
}
constexpr auto keys(Of<Section> type) {
  return all(type, Key{"tiles", &Section::tiles}, Key{"index", &Section::index});
}
constexpr auto keys(Of<Merge> type) {
  return all(type, Key{"from", &Merge::from}, Key{"centre", &Merge::centre});
}
constexpr auto keys(Of<Lane> type) {
  return all(type, Key{"age", &Lane::age}, Key{"tiles", &Lane::tiles},
             Key{"sections", &Lane::sections}, Key{"splitter", &Lane::splitter},
             Key{"ring", &Lane::ring}, Key{"entries", &Lane::entries}, Key{"exits", &Lane::exits},
             Key{"loaders", &Lane::loaders}, Key{"merges", &Lane::merges});
}
constexpr auto keys(Of<LaneSet> type) {
  return all(type, Key{"lanes", &LaneSet::lanes},
             Key{"downstream_first", &LaneSet::downstream_first});
}
constexpr auto keys(Of<TilePosition> type) {
  return all(type, Key{"section", &TilePosition::section}, Key{"lane", &TilePosition::lane},
             Key{"start", &TilePosition::start});
}
constexpr auto keys(Of<Sections> type) {
  return all(type, Key{"all", &Sections::all}, Key{"tile_positions", &Sections::tile_positions},
             Key{"belts", &Sections::belts}, Key{"rails", &Sections::rails},
             Key{"uncut", &Sections::uncut});
}

// Cargo. A stack's trace mark is no part of the state.
constexpr auto keys(Of<Stack> type) {
  return all<Stack, 1>(type, Key{"kind", &Stack::kind}, Key{"tile", &Stack::tile},
                       Key{"offset", &Stack::offset}, Key{"delivery", &Stack::delivery});
}
constexpr auto keys(Of<Motion> type) {
  return all(type, Key{"position", &Motion::position}, Key{"budget", &Motion::budget});
}
constexpr auto keys(Of<MovingStack> type) {
  return all(type, Key{"stack", &MovingStack::stack}, Key{"motion", &MovingStack::motion});
}
constexpr auto keys(Of<MovingStacks> type) {
  return all(type, Key{"queue", &MovingStacks::queue}, Key{"departed", &MovingStacks::departed});
}
constexpr auto keys(Of<Cargo> type) {
  return all(type, Key{"on_section", &Cargo::on_section}, Key{"moving", &Cargo::moving});
}
constexpr auto keys(Of<Splitter> type) {
  return all(type, Key{"stacks", &Splitter::stacks}, Key{"last_taken", &Splitter::last_taken},
             Key{"last_given", &Splitter::last_given});
}
constexpr auto keys(Of<BeltCargo> type) {
  return std::tuple_cat(keys(Of<Cargo>{}),
                        all<BeltCargo, 1>(type, Key{"splitters", &BeltCargo::splitters}));
}
constexpr auto keys(Of<Turn> type) {
  return all(type, Key{"last", &Turn::last}, Key{"held", &Turn::held});
}
constexpr auto keys(Of<RailCargo> type) {
  return std::tuple_cat(keys(Of<Cargo>{}),
                        all<RailCargo, 1>(type, Key{"turns", &RailCargo::turns}));
}

// Networks.
constexpr auto keys(Of<Network> type) {
  return all(type, Key{"life", &Network::life}, Key{"oldest", &Network::oldest},
             Key{"tiles", &Network::tiles});
}
constexpr auto keys(Of<PipeNetwork> type) {
  return std::tuple_cat(
      keys(Of<Network>{}),
      all<PipeNetwork, 1>(type, Key{"givers", &PipeNetwork::givers},
                          Key{"takers", &PipeNetwork::takers}, Key{"fluid", &PipeNetwork::fluid},
                          Key{"mixed", &PipeNetwork::mixed}));
}
constexpr auto keys(Of<RailRun> type) {
  return all(type, Key{"tiles", &RailRun::tiles}, Key{"exits", &RailRun::exits});
}
constexpr auto keys(Of<RailLoader> type) {
  return all(type, Key{"port", &RailLoader::port}, Key{"tile", &RailLoader::tile});
}
constexpr auto keys(Of<RailNetwork> type) {
  return std::tuple_cat(keys(Of<Network>{}),
                        all<RailNetwork, 1>(type, Key{"runs", &RailNetwork::runs},
                                            Key{"loaders", &RailNetwork::loaders},
                                            Key{"routes", &RailNetwork::routes}));
}
constexpr auto keys(Of<PipeNetworks> type) {
  return all(type, Key{"all", &PipeNetworks::all},
             Key{"oldest_first", &PipeNetworks::oldest_first});
}
constexpr auto keys(Of<RailNetworks> type) {
  return all(type, Key{"all", &RailNetworks::all},
             Key{"oldest_first", &RailNetworks::oldest_first});
}

// The ground.
constexpr auto keys(Of<Pile> type) {
  return all(type, Key{"kind", &Pile::kind}, Key{"count", &Pile::count}, Key{"cell", &Pile::cell},
             Key{"placed", &Pile::placed}, Key{"reserved", &Pile::reserved});
}
constexpr auto keys(Of<Piles> type) {
  return all(type, Key{"all", &Piles::all}, Key{"on_cell", &Piles::on_cell},
             Key{"made", &Piles::made});
}
constexpr auto keys(Of<Job> type) {
  return all(type, Key{"kind", &Job::kind}, Key{"delivery", &Job::delivery},
             Key{"source", &Job::source}, Key{"source_cell", &Job::source_cell},
             Key{"destination_cell", &Job::destination_cell},
             Key{"pick_up_left", &Job::pick_up_left});
}
constexpr auto keys(Of<Bot> type) {
  return all(type, Key{"name", &Bot::name}, Key{"cell", &Bot::cell}, Key{"path", &Bot::path},
             Key{"progress", &Bot::progress}, Key{"job", &Bot::job});
}
constexpr auto keys(Of<Bots> type) {
  return all(type, Key{"all", &Bots::all}, Key{"made", &Bots::made});
}
constexpr auto keys(Of<Stretch> type) {
  return all(type, Key{"west_end", &Stretch::west_end}, Key{"east_end", &Stretch::east_end},
             Key{"region", &Stretch::region});
}
constexpr auto keys(Of<Navigation> type) {
  return all(type, Key{"blocked", &Navigation::blocked}, Key{"enclosed", &Navigation::enclosed});
}

}  // namespace floorproof::tools::saved
