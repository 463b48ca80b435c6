// Pipes.
#include "properties/rules/property.hpp"

namespace floorproof::properties {
namespace {

const PipeNetwork& network_at(const Moment& floor, TileId tile) {
  return floor.get<PipeNetworks>().all[floor.get<TileLinks>()[tile].network.value()];
}

PROPERTY(pipe_link, level_pipes_side_by_side_are_one_network) {
  across(P::topology, [](const Change& c) {
    const auto is_level_pipe = [&](TileId id) {
      const Tile& tile = c.after.get<Tiles>()[id];
      return tile.carrier == Carrier::pipe && tile.place.level == Level::ground &&
             tile.ramps.empty();
    };
    for (const TileId id : c.after.tiles(Carrier::pipe))
      for (const Side side : all_sides)
        if (const auto other = c.after.get<Grid>().find<TileId>(
                {beside(c.after.get<Tiles>()[id].place.cell, side)});
            other && is_level_pipe(id) && is_level_pipe(*other))
          HOLDS(&network_at(c.after, id) == &network_at(c.after, *other));
  });
}

PROPERTY(pipe_fluid, a_network_moves_its_one_fluid_and_the_oldest_goes_first) {
  across(P::pipes, [](const Change& c) {
    const std::vector<Event> flows = c.of({"pipe/flow"_rule});
    for (const Event& flow : flows)
      HOLDS(network_at(c.after, flow.via.value()).fluid == Fluid{flow.lot.kind});
    if (!flows.empty())
      HOLDS(std::ranges::is_sorted(flows, {}, [&](const Event& flow) {
        return network_at(c.after, flow.via.value()).oldest;
      }));
  });
}

PROPERTY(pipe_mixed, a_mixed_network_moves_nothing) {
  across(P::pipes, [](const Change& c) {
    const PipeNetworks& networks = c.after.get<PipeNetworks>();
    for (const NetworkId id : networks.oldest_first)
      if (networks.all[id].mixed)
        HOLDS(std::ranges::count(c.events, networks.all[id].tiles.front(), &Event::via) == 0);
  });
}

PROPERTY(pipe_tank, a_network_with_a_tank_that_gives_has_a_fluid_if_a_stock_names_one) {
  across(P::topology, [](const Change& c) {
    const PipeNetworks& networks = c.after.get<PipeNetworks>();
    const auto machine_at = [&](PortLink port) {
      return c.after.machine(c.after.get<Indexes>().machine_at(port.machine).value());
    };
    const auto is_tank = [&](PortLink port) {
      return machine_at(port).layout.pooled() && machine_at(port).gives();
    };
    const auto names_a_fluid = [&](PortLink port) {
      return std::ranges::any_of(machine_at(port).settings.kinds.value_or(std::vector<KindId>{}),
                                 [&](KindId kind) { return machine_at(port).is_fluid(kind); });
    };
    for (const NetworkId id : networks.oldest_first)
      if (const PipeNetwork& network = networks.all[id];
          std::ranges::any_of(network.givers, is_tank) &&
          std::ranges::any_of(network.takers, names_a_fluid))
        HOLDS(network.fluid || network.mixed);
  });
}

PROPERTY(pipe_flow, a_network_moves_no_more_than_its_rate_and_never_from_a_machine_to_itself) {
  across(P::pipes, [](const Change& c) {
    std::map<TileId, Amount> moved;
    for (const Event& flow : c.of({"pipe/flow"_rule}))
      HOLDS((moved[flow.via.value()] += flow.lot.amount) <= c.budget().pipe &&
            flow.subject != flow.object);
  });
}

}  // namespace
}  // namespace floorproof::properties
