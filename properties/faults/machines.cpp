// Faults in ports, rows, shares, runs and demand order.
#include "properties/faults/fault.hpp"
#include "reference/machines/operations.hpp"

namespace floorproof::faults {
namespace {

constexpr EnumSet<P> bringers{P::direct, P::pipes, P::rail_advance, P::belts, P::bot_hand_off};

template <int Percent>
void scale_run_lengths(TypeLayout& layout) {
  for (RecipeLayout& recipe : layout.recipes)
    recipe.run_length =
        Microseconds{std::max<std::int64_t>(1, recipe.run_length.value * Percent / 100)};
}

void take_all_by_one_port(TypeLayout& layout) {
  for (KindLayout& entry : layout.takes) entry.port = layout.takes.front().port;
}

/// As when the rows are stored in the machine's order, and the recipes trade places.
void move_rows_with_the_order(const CheckContext& scene) {
  for (const MachineId id : scene.world.read<Bodies>()) {
    const Machine machine = scene.machine(id);
    if (machine.settings.order == scene.old.read<AllSettings>()[id].order) continue;
    std::vector<Row>& rows = scene.world.write<Buffers>()[id].rows;
    for (const KindLayout& entry : machine.layout.takes)
      std::swap(rows[entry.rows.front().row].held, rows[entry.rows.back().row].held);
  }
}

void leave_outputs_out_of_held(State& state, const State&) {
  for (MachineState& machine : state.machines)
    for (const RecipeAmounts& rows : machine.rows)
      for (const Lot& made : rows.makes)
        std::erase_if(machine.held, [&](const Lot& held) { return held == made; });
}

void keep_old_shares(const CheckContext& scene) {
  for (const MachineId id : scene.world.read<Bodies>())
    if (scene.old.read<MachineLinks>().of[id].index && !scene.machine(id).layout.has_stock())
      for (std::size_t row = 0; row < scene.machine(id).layout.row_count; ++row)
        scene.world.write<Buffers>()[id].rows[row].share =
            scene.old.read<Buffers>()[id].rows[row].share;
}

void turn_away_what_is_not_wanted(const CheckContext& scene) {
  for (const auto& [id, lot] : gains(scene)) {
    Buffer& buffer = scene.world.write<Buffers>()[id];
    const Machine machine = scene.machine(id);
    if (!machine.layout.has_stock() ||
        (machine.takes() && (!machine.settings.kinds || machine.names(lot.kind))))
      continue;
    operation::take(machine, buffer, lot);
    scene.world.write<Piles>().add(
        {{lot.kind}, lot.amount, scene.world.read<Bodies>()[id].footprint.at});
  }
}

void reverse_queues(const CheckContext& scene) {
  for (Buffer& buffer : scene.world.write<Buffers>()) std::ranges::reverse(buffer.queue);
}

void count_consumed_at_the_start(State& state, const State&) {
  for (MachineState& machine : state.machines)
    if (machine.run && machine.rows.empty() && machine.consumed.size() == 1)
      machine.consumed.front().amount += one_unit;
}

void ignore_priority(Settings& settings, const Machine& machine) {
  if (!machine.layout.pooled()) settings.priority = default_priority;
}

}  // namespace

Faults machine_faults() {
  return {
      {.rule = "machine/port"_rule,
       .name = "listed_ports_are_ignored",
       .type =
           [](MachineType& type) {
             for (Port& port : type.ports) port.kinds.clear();
           }},
      {.rule = "machine/port"_rule,
       .name = "inputs_share_the_first_port",
       .layout = take_all_by_one_port},
      {.rule = "machine/rows"_rule,
       .name = "new_order_moves_between_rows",
       .in = {P::settings},
       .after = move_rows_with_the_order},
      {.rule = "catalogue/caps"_rule,
       .name = "sixteenth_recipe_never_runs",
       .layout =
           [](TypeLayout& layout) {
             if (layout.recipes.size() == 16) layout.recipes[id_at<RecipeSlot>(15)].can_run = false;
           }},
      {.rule = "catalogue/ports"_rule,
       .name = "bots_serve_only_stocks",
       .in = {P::bot_dispatch},
       .misread =
           [](Settings& settings, const Machine& machine) {
             settings.bots = settings.bots && machine.layout.has_stock();
           }},
      {.rule = "machine/rows"_rule,
       .name = "held_leaves_out_outputs",
       .state = leave_outputs_out_of_held},
      {.rule = "machine/shares"_rule,
       .name = "headroom_one_too_many",
       .rules = [](FloorRules& rules) { ++rules.headroom; }},
      {.rule = "machine/shares"_rule,
       .name = "toggle_keeps_the_old_shares",
       .in = {P::topology},
       .after = keep_old_shares},
      {.rule = "law/shares"_rule,
       .name = "tie_goes_to_the_later_recipe",
       .shown_by = "machine/shares"_rule,
       .plant = "share-ties-to-later"},
      {.rule = "law/shares"_rule,
       .name = "leftovers_are_lost",
       .shown_by = "machine/shares"_rule,
       .plant = "share-drops-leftovers"},
      {.rule = "machine/room"_rule,
       .name = "full_row_takes_one_more",
       .kernels =
           [](Kernels& kernels) {
             kernels.room_left = [](Amount share, Amount used) {
               return share == used && share > Amount{} ? one_unit : kernel::room_left(share, used);
             };
           }},
      {.rule = "machine/room"_rule,
       .name = "arrivals_go_in_catalogue_order",
       .in = bringers,
       .misread = [](Settings& settings, const Machine&) { std::ranges::sort(settings.order); }},
      {.rule = "machine/arrival"_rule,
       .name = "reserved_stack_is_turned_away",
       .in = {P::rail_advance},
       .after = turn_away_what_is_not_wanted},
      {.rule = "machine/arrival"_rule,
       .name = "reserved_cargo_is_turned_away",
       .in = {P::bot_hand_off},
       .after = turn_away_what_is_not_wanted},
  };
}

Faults run_faults() {
  return {
      {.rule = "run/recipe"_rule,
       .name = "recipes_cannot_be_turned_off",
       .request = [](SettingsChange& change) { change.recipes.reset(); }},
      {.rule = "run/recipe"_rule,
       .name = "run_makes_one_of_each",
       .catalogue =
           [](Catalogue& catalogue) {
             for (Recipe& recipe : catalogue.recipes)
               for (Lot& lot : recipe.makes) lot.amount = std::min(lot.amount, one_unit);
           }},
      {.rule = "run/consume"_rule,
       .name = "newest_is_consumed_first",
       .in = {P::recipes},
       .before = reverse_queues,
       .after = reverse_queues},
      {.rule = "run/consume"_rule,
       .name = "consumed_is_counted_at_the_start",
       .state = count_consumed_at_the_start},
      {.rule = "run/length"_rule,
       .name = "recipes_5_percent_slow",
       .layout = scale_run_lengths<105>},
      {.rule = "run/length"_rule,
       .name = "recipes_5_percent_fast",
       .layout = scale_run_lengths<95>},
      {.rule = "run/length"_rule,
       .name = "base_speed_is_ignored",
       .catalogue =
           [](Catalogue& catalogue) {
             for (Process& process : catalogue.processes) process.base_speed = normal_speed;
           }},
      {.rule = "run/never"_rule,
       .name = "something_is_made_from_nothing",
       .layout =
           [](TypeLayout& layout) {
             for (RecipeLayout& recipe : layout.recipes)
               recipe.can_run = recipe.can_run || (recipe.takes.empty() && !recipe.makes.empty());
           }},
      {.rule = "run/never"_rule,
       .name = "every_type_runs",
       .type = [](MachineType& type) { type.runs = true; }},
      {.rule = "run/tolerance"_rule,
       .name = "tolerance_is_a_hundredth",
       .rules = [](FloorRules& rules) { rules.fluid_tolerance = rules.fluid_tolerance * 10; }},
      {.rule = "demand/order"_rule,
       .name = "priority_is_inverted",
       .kernels =
           [](Kernels& kernels) {
             kernels.outranks = [](const Rank& a, const Rank& b) {
               return a.priority != b.priority ? a.priority < b.priority : kernel::outranks(a, b);
             };
           }},
      {.rule = "demand/order"_rule, .name = "waiting_is_ignored", .plant = "waiting-ignored"},
      {.rule = "demand/order"_rule,
       .name = "newest_wins_a_tie",
       .kernels =
           [](Kernels& kernels) {
             kernels.outranks = [](const Rank& a, const Rank& b) {
               return kernel::outranks(Rank{a.priority, a.waiting_since, b.serial, a.kind},
                                       Rank{b.priority, b.waiting_since, a.serial, b.kind});
             };
           }},
      {.rule = "demand/order"_rule,
       .name = "direct_ignores_priority",
       .in = {P::direct},
       .misread = ignore_priority},
      {.rule = "demand/order"_rule,
       .name = "pipes_ignore_priority",
       .in = {P::pipes},
       .misread = ignore_priority},
      {.rule = "demand/order"_rule,
       .name = "bots_ignore_priority",
       .in = {P::bot_dispatch},
       .misread = ignore_priority},
  };
}

}  // namespace floorproof::faults
