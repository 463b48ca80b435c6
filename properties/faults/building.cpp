// Faults in building, removing, saving and the order of the frame.
#include "properties/faults/fault.hpp"

namespace floorproof::faults {
namespace {

bool touches_a_machine(const World& world, const Command& command) {
  const auto* const place = std::get_if<PlaceMachine>(&command);
  return place != nullptr && world.read<Grid>().find<MachineId>({beside(place->at, Side::west)});
}

void start_with_one_recipe(const CheckContext& scene, const Command& command) {
  const auto* const place = std::get_if<PlaceMachine>(&command);
  if (place == nullptr || place->settings.recipes) return;
  const MachineId id = scene.world.read<Grid>().find<MachineId>({place->at}).value();
  Settings& settings = scene.world.write<AllSettings>()[id];
  if (settings.order.empty() || scene.machine(id).layout.has_stock()) return;
  settings.order.resize(1);
  settings.on = {settings.order.front()};
}

void lay_all_on_the_ground(Command& command) {
  if (auto* const lay = std::get_if<Lay>(&command)) lay->under.clear();
}

bool removed_a_machine(const CheckContext& scene) {
  return scene.world.read<Bodies>().size() + 1 == scene.old.read<Bodies>().size();
}

void drop_only_the_first_kind(const CheckContext& scene, const Command&) {
  if (!removed_a_machine(scene)) return;
  std::erase_if(scene.world.write<Piles>().all, [&](const auto& entry) {
    return number(entry.first) > scene.old.read<Piles>().made;
  });
}

void drop_fluid_too(const CheckContext& scene, const Command& command) {
  if (!removed_a_machine(scene) || std::holds_alternative<Clear>(command)) return;
  for (const MachineId id : scene.old.read<Bodies>())
    for (const Row& row : scene.old.read<Buffers>()[id].rows) {
      if (scene.world.read<Bodies>().has(id) || !row.fluid || row.held < one_unit) continue;
      const Amount whole = row.held - row.held % one_unit;
      scene.world.write<Piles>().add(
          {{row.kind}, whole, scene.old.read<Bodies>()[id].footprint.at});
      scene.world.write<Counters>().totals[row.kind][Total::lost] -= whole;
    }
}

void copy_the_stack_after_a_cut(const CheckContext& scene, const Command& command) {
  const auto* const remove = std::get_if<RemoveAt>(&command);
  const auto tile = remove ? scene.old.read<Grid>().find<TileId>(remove->at) : std::nullopt;
  if (!tile) return;
  for (const std::vector<Stack>& stacks : scene.old.read<BeltCargo>().on_section)
    for (const Stack& stack : stacks)
      if (stack.tile == scene.old.read<TileLinks>()[*tile].follower)
        scene.world.write<Piles>().add({stack.kind, one_unit, remove->at.cell});
}

void load_without_taking(const CheckContext& scene) {
  // Only the last of what it holds, as a test of `> 1` for `>= 1` would.
  for (const MachineId id : scene.world.read<Bodies>()) {
    const Buffer& was = scene.old.read<Buffers>()[id];
    if (was.queue.size() == 1 && scene.world.read<Buffers>()[id].queue.empty())
      scene.world.write<Buffers>()[id] = was;
  }
}

void clear_drops_contents(const CheckContext& scene, const Command& command) {
  if (!std::holds_alternative<Clear>(command)) return;
  for (const MachineId id : scene.old.read<Bodies>())
    for (const Row& row : scene.old.read<Buffers>()[id].rows) {
      if (row.fluid || row.held == Amount{}) continue;
      scene.world.write<Piles>().add(
          {{row.kind}, row.held, scene.old.read<Bodies>()[id].footprint.at});
      scene.world.write<Counters>().totals[row.kind][Total::lost] -= row.held;
    }
}

void forget_supply(const CheckContext& scene, const Command& command) {
  if (std::holds_alternative<Reload>(command)) scene.world.write<Supply>().clear();
}

void restart_serials(const CheckContext& scene, const Command& command) {
  if (std::holds_alternative<Reload>(command)) scene.world.write<Grid>().last_serial = {};
}

void forget_flips(const CheckContext& scene, const Command& command) {
  if (!std::holds_alternative<Reload>(command)) return;
  Tiles& tiles = scene.world.write<Tiles>();
  for (const TileId id : tiles)
    if (!tiles[id].former_backs.empty()) std::swap(tiles[id].facing, tiles[id].from);
}

void date_by_newest_tile(const CheckContext& scene) {
  auto& networks = scene.world.write<PipeNetworks>().all;
  for (const NetworkId id : networks)
    if (networks[id].life != Life::retired)
      networks[id].oldest = scene.world.read<Tiles>()[networks[id].tiles.back()].serial;
}

/// How many kinds the command limits a stock to, if it does.
std::optional<std::size_t> kinds_named(const Command& command) {
  const auto* const set = std::get_if<SetMachine>(&command);
  if (set == nullptr || !set->settings.kinds || !*set->settings.kinds) return std::nullopt;
  return (*set->settings.kinds)->size();
}

}  // namespace

Faults building_faults() {
  return {
      {.rule = "floor/component"_rule,
       .name = "fluid_is_dropped_as_a_pile",
       .edited = drop_fluid_too},
      {.rule = "floor/component"_rule,
       .name = "stacks_have_no_level",
       .state =
           [](State& state, const State&) {
             for (StackState& stack : state.stacks) stack.at.level = Level::ground;
             std::ranges::sort(state.stacks);
           }},
      {.rule = "floor/age"_rule,
       .name = "network_is_as_old_as_its_newest_tile",
       .in = {P::topology},
       .after = date_by_newest_tile},
      {.rule = "frame/precedence"_rule,
       .name = "rails_load_before_direct",
       .order = {P::rail_advance, P::bot_rail_priority, P::rail_load, P::direct}},
      {.rule = "frame/precedence"_rule,
       .name = "belts_before_rails",
       .order = {P::belts, P::rail_advance, P::bot_rail_priority, P::rail_load}},
      {.rule = "frame/precedence"_rule,
       .name = "bots_before_belts",
       .order = {P::bot_hand_off, P::bot_dispatch, P::belts}},
      {.rule = "law/orders"_rule,
       .name = "supply_races_direct",
       .order = {P::recipes, P::direct, P::supply},
       .is_fitful = true},
      {.rule = "edit/place"_rule,
       .name = "footprint_a_cell_too_wide",
       .refuses = touches_a_machine},
      {.rule = "edit/place"_rule,
       .name = "only_the_first_recipe_starts_on",
       .edited = start_with_one_recipe},
      {.rule = "edit/lay"_rule,
       .name = "underpass_takes_up_the_ground",
       .command = lay_all_on_the_ground},
      {.rule = "edit/remove"_rule,
       .name = "removal_drops_one_kind",
       .edited = drop_only_the_first_kind,
       .has_no_totals = true},
  };
}

Faults editing_faults() {
  return {
      {.rule = "edit/clear"_rule,
       .name = "clearing_drops_contents",
       .edited = clear_drops_contents},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_recipes",
       .shown_by = "run/recipe"_rule,
       .reloaded =
           [](Settings& saved, const Settings& fresh) {
             saved.order = fresh.order;
             saved.on = fresh.on;
           }},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_recipe_order",
       .shown_by = "machine/room"_rule,
       .reloaded = [](Settings& saved, const Settings&) { std::ranges::sort(saved.order); }},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_kinds",
       .reloaded = [](Settings& saved, const Settings&) { saved.kinds.reset(); }},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_priority",
       .shown_by = "demand/order"_rule,
       .reloaded = [](Settings& saved, const Settings& fresh) { saved.priority = fresh.priority; }},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_bots",
       .shown_by = "bot/job"_rule,
       .reloaded = [](Settings& saved, const Settings& fresh) { saved.bots = fresh.bots; }},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_sweep",
       .shown_by = "bot/sweep"_rule,
       .reloaded = [](Settings& saved, const Settings& fresh) { saved.sweep = fresh.sweep; }},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_priority_side",
       .shown_by = "splitter/share"_rule,
       .reloaded = [](Settings& saved, const Settings&) { saved.priority_side.reset(); }},
      {.rule = "edit/reload"_rule, .name = "save_forgets_supply", .edited = forget_supply},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_serial_counter",
       .edited = restart_serials},
      {.rule = "edit/reload"_rule,
       .name = "save_forgets_flips",
       .shown_by = "belt/flip"_rule,
       .edited = forget_flips},
      {.rule = "settings/request"_rule,
       .name = "empty_setting_is_refused",
       .shown_by = "machine/arrival"_rule,
       .refuses = [](const World&, const Command& command) { return kinds_named(command) == 0U; }},
      {.rule = "settings/request"_rule,
       .name = "sixteenth_kind_is_refused",
       .shown_by = "catalogue/caps"_rule,
       .refuses = [](const World&, const Command& command) { return kinds_named(command) == 16U; }},
      {.rule = "settings/apply"_rule,
       .name = "setting_keeps_kinds_of_any_form",
       .layout =
           [](TypeLayout& layout) {
             layout.forms = {Form::solid, Form::fluid};
           }},
      {.rule = "section/cut"_rule,
       .name = "cut_drops_the_whole_section",
       .plant = "cut-drops-section"},
      {.rule = "section/cut"_rule,
       .name = "cut_copies_a_stack",
       .edited = copy_the_stack_after_a_cut,
       .has_no_totals = true},
      {.rule = "law/conservation"_rule,
       .name = "belt_copies_the_last_component",
       .in = {P::belts},
       .after = load_without_taking,
       .has_no_totals = true},
      {.rule = "network/spawn"_rule,
       .name = "lone_tile_is_no_network",
       .state =
           [](State& state, const State&) {
             std::erase_if(state.networks,
                           [](const NetworkState& each) { return each.tiles == 1; });
           }},
  };
}

}  // namespace floorproof::faults
