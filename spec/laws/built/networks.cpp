#include "spec/laws/built/networks.hpp"

#include <algorithm>

namespace floorproof::laws {
namespace {

/// The design does not say whether tiles join side by side, or only end to end.
bool must_join(const Built& built, Place place, Side side, Neighbour other) {
  const Tile& a = built.tiles.at(place);
  const Tile& b = built.tiles.at(other.place);
  if (!other.is_certain || are_consecutive(a, b)) return other.is_certain;
  if (a.was_flipped || b.was_flipped) return false;
  if (a.carrier == Carrier::rail) return a.exits.has(side) != b.exits.has(opposite(side));
  return (a.facing == side && b.from == opposite(side)) ||
         (a.from == side && b.facing == opposite(side));
}

std::set<Place> joined_to(const Built& built, Place start, bool only_if_certain) {
  std::set<Place> found{start};
  for (std::vector<Place> open{start}; !open.empty();) {
    const Place place = open.back();
    open.pop_back();
    for (const Side side : all_sides)
      for (const Neighbour& other : neighbours(built, place, side))
        if ((!only_if_certain || must_join(built, place, side, other)) &&
            found.insert(other.place).second)
          open.push_back(other.place);
  }
  return found;
}

/// The points on which §4.5 can be read in two ways.
enum class Reading : std::uint8_t {
  output_ports_name,
  closed_stocks_give,
  unsupplied_fluids_given
};
constexpr std::uint32_t reading_count = 1U << 3U;

/// Whether the port gives the fluid, or takes it by name, as `flow` says.
bool has_fluid(const Built& built, const MachinePort& port, Flow flow, KindId fluid,
               EnumSet<Reading> reading) {
  const Machine& machine = *port.machine;
  const bool is_that_way = port.port().flow == flow;
  if (!machine.layout->has_stock())
    return is_that_way && port.must_carry(fluid) &&
           std::ranges::any_of(machine.layout->find(flow, fluid)->rows, [&](const RowSpec& row) {
             return machine.is_on(machine.layout->recipes[row.slot].recipe);
           });
  if (flow == Flow::in)
    return machine.is_named(fluid) && (is_that_way || reading.has(Reading::output_ports_name));
  if (!is_that_way || !machine.layout->supplied() || (machine.kinds && !machine.is_named(fluid)))
    return false;
  return (machine.is_open(Flow::out) || reading.has(Reading::closed_stocks_give)) &&
         (built.is_supplied(fluid) || (reading.has(Reading::unsupplied_fluids_given) &&
                                       (machine.kinds || built.supply.contains(fluid))));
}

Carried carried_by(const Built& built, const Network& network, const std::vector<KindId>& fluids,
                   EnumSet<Reading> reading) {
  const auto some_port_has = [&](Flow flow, KindId fluid) {
    return std::ranges::any_of(network.ports, [&](const MachinePort& port) {
      return has_fluid(built, port, flow, fluid, reading);
    });
  };
  const auto is_named = [&](KindId fluid) { return some_port_has(Flow::in, fluid); };
  const bool any_is_named = std::ranges::any_of(fluids, is_named);
  std::vector<KindId> fitting;
  for (const KindId fluid : fluids)
    if (some_port_has(Flow::out, fluid) && (!any_is_named || is_named(fluid)))
      fitting.push_back(fluid);
  return fitting.size() == 1 ? Carried{fitting.front()} : Carried{.is_mixed = !fitting.empty()};
}

/// The design does not say what a stock that takes and gives puts on a pipe.
bool is_clear(const MachinePort& port, const std::vector<KindId>& fluids) {
  return !port.machine->layout->pooled() && std::ranges::all_of(fluids, [&](KindId fluid) {
    return port.may_carry(fluid) == port.must_carry(fluid);
  });
}

void add_ports(Network& network, const Built& built, const std::set<Place>& tiles,
               const std::vector<KindId>& fluids) {
  bool is_known = network.is_certain && built.has_known_supply;
  for (const Place place : tiles)
    for (const Side side : all_sides)
      if (const std::optional<MachinePort> port = port_beside(built, place, side)) {
        const Tile& tile = built.tiles.at(place);
        network.ports.push_back(*port);
        is_known = is_known && (tile.facing == side || tile.from == side) &&
                   !tile.ramps.has(side) && is_clear(*port, fluids);
      }
  for (EnumSet<Reading> reading; is_known && reading.bits < reading_count; ++reading.bits)
    network.carried.insert(carried_by(built, network, fluids, reading));
}

}  // namespace

std::vector<Network> networks_of(const Built& built, const Config& config) {
  std::vector<KindId> fluids;
  for (const KindId kind : config.catalogue.kinds.ids())
    if (!config.is_solid(kind)) fluids.push_back(kind);
  std::vector<Network> networks;
  std::set<Place> done;
  for (const auto& [start, tile] : built.tiles) {
    if (tile.carrier == Carrier::belt || done.contains(start)) continue;
    const std::set<Place> tiles = joined_to(built, start, false);
    done.insert(tiles.begin(), tiles.end());
    Network& network = networks.emplace_back(Network{tile.carrier, tile.serial, std::ssize(tiles),
                                                     joined_to(built, start, true) == tiles});
    for (const Place place : tiles)
      network.oldest = std::min(network.oldest, built.tiles.at(place).serial);
    if (tile.carrier == Carrier::pipe) add_ports(network, built, tiles, fluids);
  }
  std::ranges::sort(networks, {}, &Network::oldest);
  return networks;
}

}  // namespace floorproof::laws
