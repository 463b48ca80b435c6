// Faults in pipes, belts, splitters and rails.
#include "properties/faults/fault.hpp"
#include "reference/machines/operations.hpp"

namespace floorproof::faults {
namespace {

template <Micrometres FloorRules::*Length, int Percent>
void scale_rule(FloorRules& rules) {
  (rules.*Length).value = (rules.*Length).value * Percent / 100;
}

void list_every_recipe(Settings& settings, const Machine& machine) {
  settings.order.clear();
  for (const RecipeSlot slot : machine.layout.recipes.ids()) settings.order.push_back(slot);
}

void carry_the_first_fluid_when_mixed(const CheckContext& scene) {
  PipeNetworks& networks = scene.world.write<PipeNetworks>();
  for (const NetworkId id : networks.oldest_first) {
    PipeNetwork& network = networks.all[id];
    if (!network.mixed || network.givers.empty()) continue;
    if (const auto giver = scene.world.read<Indexes>().machine_at(network.givers.front().machine))
      if (const SmallVector<Lot> lots = machine_offer(scene.machine(*giver), Form::fluid);
          !lots.empty())
        network.fluid = Fluid{lots.front().kind};
  }
}

template <class Networks>
void put_newest_network_first(const CheckContext& scene) {
  std::ranges::reverse(scene.world.write<Networks>().oldest_first);
}

void date_belts_backwards(const CheckContext& scene, const Command& command) {
  if (!std::holds_alternative<Lay>(command)) return;
  Tiles& tiles = scene.world.write<Tiles>();
  for (const TileId id : tiles)
    if (tiles[id].carrier == Carrier::belt && !scene.old.read<Tiles>().has(id))
      tiles[id].serial = id_at<Serial>(million - static_cast<std::int64_t>(tiles[id].serial));
}

void put_newest_merge_first(const CheckContext& scene) {
  for (Lane& lane : scene.world.write<Sections>().belts.lanes) std::ranges::reverse(lane.merges);
}

void unlink_splitters_from_ports(const CheckContext& scene) {
  for (Lane& lane : scene.world.write<Sections>().belts.lanes)
    for (LaneEnd& exit : lane.exits)
      if (lane.splitter && std::holds_alternative<PortLink>(exit)) exit = {};
}

void close_up_in_splitters(const CheckContext& scene) {
  for (Splitter& splitter : scene.world.write<BeltCargo>().splitters)
    if (splitter.stacks.size() == 2 && splitter.stacks[0].offset == cell_length &&
        splitter.stacks[1].offset == cell_length - scene.context.setup.rules.spacing())
      splitter.stacks[1].offset = cell_length - scene.context.setup.rules.stack_radius;
}

void restart_splitter_turns(const CheckContext& scene) {
  for (Splitter& splitter : scene.world.write<BeltCargo>().splitters)
    splitter.last_given = Side::west;
}

void route_all_as_the_first(const CheckContext& scene) {
  auto& networks = scene.world.write<RailNetworks>().all;
  for (const NetworkId id : networks)
    for (auto& [target, route] : networks[id].routes) route = networks[id].routes.begin()->second;
}

void ignore_direction_of_routes(const CheckContext& scene) {
  auto& networks = scene.world.write<RailNetworks>().all;
  for (const NetworkId id : networks)
    for (auto* const labels : {&networks[id].distances.outward, &networks[id].distances.inward})
      for (std::vector<Distances::Hub>& hubs : *labels)
        if (hubs.empty() || hubs.back().rank != ~0U) hubs.push_back({~0U, 1'000});
}

void deliver_to_the_first_stock_with_room(const CheckContext& scene) {
  Buffers& buffers = scene.world.write<Buffers>();
  const RailNetworks& networks = scene.world.read<RailNetworks>();
  if (networks.oldest_first.empty()) return;
  const auto& routes = networks.all[networks.oldest_first.front()].routes;
  if (routes.empty()) return;
  const auto first = scene.world.read<Indexes>().machine_at(routes.begin()->first.machine);
  for (const auto& [id, lot] : gains(scene)) {
    if (!first || !scene.machine(id).layout.has_stock() ||
        scene.machine(*first).room(lot.kind) < lot.amount)
      continue;
    operation::take(scene.machine(id), buffers[id], lot);
    operation::machine_arrival(scene.machine(*first), buffers[*first], lot);
  }
}

}  // namespace

Faults carrier_faults() {
  return {
      {.rule = "pipe/fluid"_rule,
       .name = "recipes_that_are_off_name_fluids",
       .in = {P::topology},
       .misread = list_every_recipe},
      {.rule = "pipe/fluid"_rule,
       .name = "newest_pipe_network_flows_first",
       .in = {P::pipes},
       .before = put_newest_network_first<PipeNetworks>,
       .restored = {Fragment::pipe_networks}},
      {.rule = "pipe/mixed"_rule,
       .name = "mixed_network_still_flows",
       .in = {P::pipes},
       .before = carry_the_first_fluid_when_mixed,
       .restored = {Fragment::pipe_networks}},
      {.rule = "belt/oldest-first"_rule,
       .name = "newest_run_goes_first",
       .edited = date_belts_backwards},
      {.rule = "belt/advance"_rule,
       .name = "belt_2_percent_fast",
       .rules = scale_rule<&FloorRules::belt_per_second, 102>},
      {.rule = "belt/advance"_rule,
       .name = "belt_2_percent_slow",
       .rules = scale_rule<&FloorRules::belt_per_second, 98>},
      {.rule = "belt/advance"_rule,
       .name = "spacing_10_percent_wide",
       .rules = scale_rule<&FloorRules::stack_radius, 110>},
      {.rule = "law/spacing"_rule,
       .name = "spacing_5_percent_narrow",
       .rules = scale_rule<&FloorRules::stack_radius, 95>},
      {.rule = "law/spacing"_rule, .name = "merge_cuts_in", .plant = "merge-cuts-in"},
      {.rule = "belt/merge"_rule,
       .name = "newest_run_merges_first",
       .in = {P::belts},
       .before = put_newest_merge_first,
       .restored = {Fragment::sections}},
      {.rule = "belt/flip"_rule,
       .name = "flip_is_dropped",
       .edited = [](const CheckContext& scene,
                    const Command&) { scene.world.write<Requests>().flips.clear(); }},
      {.rule = "splitter/sides"_rule,
       .name = "splitter_gives_only_to_belts",
       .in = {P::belts},
       .before = unlink_splitters_from_ports,
       .restored = {Fragment::sections}},
      {.rule = "splitter/hold"_rule,
       .name = "splitter_spaces_by_one_radius",
       .in = {P::belts},
       .after = close_up_in_splitters},
      {.rule = "splitter/share"_rule,
       .name = "splitter_keeps_no_turn",
       .in = {P::belts},
       .before = restart_splitter_turns},
      {.rule = "splitter/share"_rule,
       .name = "priority_side_is_ignored",
       .request = [](SettingsChange& change) { change.priority_side.reset(); }},
      {.rule = "rail/speed"_rule,
       .name = "rail_at_the_belts_speed",
       .rules = [](FloorRules& rules) { rules.rail_per_second = rules.belt_per_second; }},
      {.rule = "rail/speed"_rule,
       .name = "rail_2_percent_fast",
       .rules = scale_rule<&FloorRules::rail_per_second, 102>},
      {.rule = "rail/branch"_rule,
       .name = "one_route_for_all_stacks",
       .in = {P::rail_advance},
       .before = route_all_as_the_first,
       .restored = {Fragment::rail_networks}},
      {.rule = "rail/join"_rule,
       .name = "join_keeps_no_turn",
       .kernels =
           [](Kernels& kernels) {
             kernels.next_in_turn = [](std::int64_t, const std::array<bool, 4>& waiting) {
               return kernel::next_in_turn<std::int64_t>(3, waiting);
             };
           }},
      {.rule = "rail/deliver"_rule,
       .name = "stack_enters_the_first_stock",
       .in = {P::rail_advance},
       .after = deliver_to_the_first_stock_with_room},
      {.rule = "rail/load"_rule,
       .name = "rail_loads_for_a_machine_upstream",
       .in = {P::rail_load},
       .before = ignore_direction_of_routes,
       .restored = {Fragment::rail_networks}},
      {.rule = "rail/load"_rule,
       .name = "newest_rail_network_loads_first",
       .in = {P::rail_load},
       .before = put_newest_network_first<RailNetworks>,
       .restored = {Fragment::rail_networks}},
  };
}

}  // namespace floorproof::faults
