// Faults in stocks, the giving rules and the floor's supply.
#include "properties/faults/fault.hpp"

namespace floorproof::faults {
namespace {

using Criteria = kernel::StockLimits<kernel::Concrete>;
using Tally = kernel::Tally<kernel::Concrete>;

constexpr EnumSet<P> movers{P::direct, P::pipes, P::rail_load, P::belts, P::bot_dispatch};

void always_take(Settings& settings, const Machine& machine) {
  settings.on = settings.on | machine.layout.stock_takers.without(machine.layout.stock_givers);
}

void always_give(Settings& settings, const Machine& machine) {
  settings.on = settings.on | machine.layout.stock_givers.without(machine.layout.stock_takers);
}

void give_only_while_all_is_named(Settings& settings, const Machine& machine) {
  if (settings.kinds && !machine.buffer.queue.empty() && !machine.names(machine.buffer.queue[0]))
    settings.on = settings.on.without(machine.layout.stock_givers);
}

void demand_every_kind(Settings& settings, const Machine& machine) {
  if (settings.kinds || !machine.layout.pooled()) return;
  settings.kinds.emplace();
  for (const KindId kind : machine.context.setup.catalogue.kinds.ids())
    settings.kinds->push_back(kind);
}

void pin_rows(const CheckContext& scene) {
  for (Buffer& buffer : scene.world.write<Buffers>())
    for (Row& row : buffer.rows) row.named = true;
}

template <int Units>
void change_capacity(MachineType& type) {
  if (type.capacity) type.capacity = std::max(one_unit, *type.capacity + units(Units));
}

template <int Percent>
void scale_supply(Command& command) {
  if (auto* const supply = std::get_if<SetSupply>(&command))
    supply->per_minute = Amount{supply->per_minute.value * Percent / 100};
}

void flag_by_type(const CheckContext& scene) {
  for (const MachineId id : scene.world.read<Bodies>())
    scene.world.write<MachineLinks>().of[id].flags.takes_and_gives =
        scene.machine(id).layout.pooled();
}

void forget_refusals(const CheckContext& scene) {
  for (MachineLink& link : scene.world.write<MachineLinks>().of) link.flags.refuses_supply = false;
}

void forget_two_way_stocks(const CheckContext& scene) {
  for (MachineLink& link : scene.world.write<MachineLinks>().of) link.flags.takes_and_gives = false;
}

void shut_refusers_to_supply(const CheckContext& scene) {
  if (scene.world.read<Supply>().empty()) return;
  for (const MachineId id : scene.world.read<Bodies>())
    if (scene.machine(id).type.refuses_supply) scene.world.write<AllSettings>()[id].on = {};
}

}  // namespace

Faults stock_faults() {
  return {
      {.rule = "stock/gate"_rule,
       .name = "stock_takes_while_off",
       .in = movers,
       .misread = always_take},
      {.rule = "stock/gate"_rule,
       .name = "stock_gives_while_off",
       .in = movers,
       .misread = always_give},
      {.rule = "stock/gate"_rule,
       .name = "pass_alone_does_not_take",
       .layout =
           [](TypeLayout& layout) {
             if (const auto only_take = layout.stock_takers.without(layout.stock_givers);
                 !only_take.empty())
               layout.stock_takers = only_take;
           }},
      {.rule = "stock/setting"_rule,
       .name = "belts_ignore_the_setting",
       .in = {P::belts},
       .misread = [](Settings& settings, const Machine&) { settings.kinds.reset(); }},
      {.rule = "stock/setting"_rule,
       .name = "empty_setting_is_no_setting",
       .request =
           [](SettingsChange& change) {
             if (change.kinds && *change.kinds && (*change.kinds)->empty()) change.kinds->reset();
           }},
      {.rule = "stock/setting"_rule,
       .name = "setting_stops_giving",
       .in = movers,
       .misread = give_only_while_all_is_named},
      {.rule = "stock/row"_rule,
       .name = "one_row_too_many",
       .rules = [](FloorRules& rules) { ++rules.stock_rows; }},
      {.rule = "stock/row-free"_rule,
       .name = "rows_are_never_reused",
       .in = movers,
       .before = pin_rows},
      {.rule = "stock/row-free"_rule,
       .name = "row_is_reused_while_named",
       .in = movers,
       .before =
           [](const CheckContext& scene) {
             for (Buffer& buffer : scene.world.write<Buffers>())
               for (Row& row : buffer.rows) row.named = false;
           }},
      {.rule = "stock/shares"_rule,
       .name = "odd_place_to_the_last_kind",
       .plant = "list-remainder-to-last"},
      {.rule = "stock/shares"_rule,
       .name = "setting_is_sorted",
       .request =
           [](SettingsChange& change) {
             if (change.kinds && *change.kinds) std::ranges::sort(**change.kinds);
           }},
      {.rule = "stock/room"_rule, .name = "storage_one_too_large", .type = change_capacity<1>},
      {.rule = "stock/room"_rule, .name = "storage_one_too_small", .type = change_capacity<-1>},
      {.rule = "stock/room"_rule,
       .name = "fluid_keeps_solids_out",
       .kernels =
           [](Kernels& kernels) {
             kernels.stock_room = [](const Criteria& criteria, const Tally& tally, bool fluid) {
               Criteria one_total = criteria;
               one_total.pooled = !criteria.listed;
               return kernel::stock_room(one_total, tally, fluid);
             };
           }},
      {.rule = "law/room"_rule,
       .name = "room_ignores_what_is_coming",
       .plant = "room-ignores-coming"},
      {.rule = "stock/queue"_rule, .name = "queue_one_too_long", .plant = "queue-off-by-one"},
  };
}

Faults giving_faults() {
  return {
      {.rule = "demand/stock"_rule,
       .name = "no_setting_demands_everything",
       .in = {P::rail_load, P::bot_dispatch},
       .misread = demand_every_kind},
      {.rule = "give/uphill"_rule,
       .name = "storages_trade_on_the_level",
       .plant = "storages-trade-level"},
      {.rule = "give/uphill"_rule,
       .name = "bots_carry_downhill",
       .in = {P::bot_dispatch},
       .before = forget_two_way_stocks,
       .restored = {Fragment::machine_links}},
      {.rule = "give/uphill"_rule,
       .name = "uphill_ignores_which_recipes_are_on",
       .in = {P::topology},
       .after = flag_by_type},
      {.rule = "give/refuse-supply"_rule,
       .name = "rails_bring_supply_to_a_refuser",
       .in = {P::rail_load},
       .before = forget_refusals,
       .restored = {Fragment::machine_links}},
      {.rule = "give/refuse-supply"_rule,
       .name = "belts_keep_supply_from_a_refuser",
       .in = {P::belts},
       .before = shut_refusers_to_supply,
       .restored = {Fragment::settings}},
      {.rule = "supply/stock"_rule, .name = "supply_5_percent_fast", .command = scale_supply<105>},
      {.rule = "supply/stock"_rule, .name = "supply_5_percent_slow", .command = scale_supply<95>},
      {.rule = "supply/stock"_rule,
       .name = "supply_fills_a_stock_that_is_off",
       .in = {P::supply},
       .misread = always_give},
  };
}

}  // namespace floorproof::faults
