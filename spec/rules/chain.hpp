// The chain's declarations: what each processor follows, and all that it may touch.
//
// A processor's view of the floor is built from its entry here, so the entry cannot lie.
#pragma once

#include <algorithm>
#include <vector>

#include "spec/data/commands.hpp"
#include "spec/rules/access.hpp"

namespace floorproof {

struct Declaration {
  /// The design's name for it in Mass, or where it gives none, one in the same style.
  std::string_view mass_class;
  EnumSet<ProcessorId> after;
  /// It is not run while one of these is empty, like a processor whose query matches nothing.
  Fragments needs;
  Access access;
};

// NOLINTNEXTLINE(readability-function-size): it is one table.
constexpr Declaration declaration_of(ProcessorId processor) {
  using F = Fragment;
  using O = Operation;
  using P = ProcessorId;
  constexpr Fragments rails{F::tile_links, F::sections, F::rail_networks};
  constexpr EnumSet<Form> solid{Form::solid};
  switch (processor) {
    case P::bot_walk:
      return {"ULogisticsBotStateProcessor",
              {},
              {F::bots},
              {.reads = {F::navigation}, .writes = {F::bots}}};
    case P::settings:
      return {"UMachineSettingsProcessor",
              {},
              {F::requests},
              {.reads = {F::bodies},
               .writes = {F::requests, F::settings, F::buffers, F::dirty_tag},
               .defers = {F::dirty_tag}}};
    case P::topology:
      return {
          "ULogisticsTopologyProcessor",
          {P::bot_walk, P::settings},
          {F::dirty_tag},
          {.reads = {F::grid, F::bodies, F::settings, F::supply},
           .writes = {F::requests, F::tiles, F::buffers, F::machine_links, F::indexes,
                      F::tile_links, F::sections, F::belt_cargo, F::rail_cargo, F::pipe_networks,
                      F::rail_networks, F::navigation, F::bots, F::piles, F::dirty_tag},
           .defers = {F::dirty_tag, F::pipe_networks, F::rail_networks},
           .operations = {O::room, O::reserve},
           .forms = solid,
           .machines = any_machine}};
    case P::supply:
      return {"UFloorSupplyProcessor",
              {P::topology},
              {F::supply},
              {.writes = {F::supply},
               .operations = {O::fill, O::deliver},
               .forms = any_form,
               .machines = {MachineGroup::supplied},
               .counts = true}};
    case P::recipes:
      return {"UMachineRecipeExecutionProcessor",
              {P::topology},
              {F::bodies},
              {.reads = {F::clock},
               .writes = {F::runs},
               .operations = {O::run},
               .forms = any_form,
               .machines = {MachineGroup::unsupplied},
               .counts = true}};
    case P::direct:
      return {"UDirectConnectionProcessor",
              {P::supply, P::recipes},
              {F::machine_links},
              {.reads = {F::machine_links},
               .operations = {O::offer, O::room, O::take, O::deliver},
               .forms = any_form,
               .machines = any_machine}};
    case P::pipes:
      return {"UPipeFlowProcessor",
              {P::direct},
              {F::pipe_networks},
              {.reads = {F::pipe_networks},
               .operations = {O::offer, O::room, O::take, O::deliver},
               .forms = {Form::fluid},
               .machines = any_machine}};
    case P::rail_advance:
      return {"URailAdvanceProcessor",
              {P::direct},
              {F::rail_networks},
              {.reads = rails,
               .writes = {F::rail_cargo},
               .operations = {O::reserve, O::deliver},
               .forms = solid,
               .machines = any_machine}};
    case P::bot_rail_priority:
      return {"ULogisticsBotRailPriorityProcessor",
              {P::rail_advance},
              {F::rail_networks, F::bots},
              {.reads = rails | Fragments{F::navigation},
               .writes = {F::bots, F::piles},
               .operations = {O::offer, O::room, O::reserve},
               .forms = solid,
               .machines = any_machine}};
    case P::rail_load:
      return {"URailLoadProcessor",
              {P::bot_rail_priority},
              {F::rail_networks},
              {.reads = rails,
               .writes = {F::rail_cargo},
               .operations = {O::offer, O::room, O::reserve, O::take},
               .forms = solid,
               .machines = any_machine}};
    case P::belts:
      return {"UBeltTransportProcessor",
              {P::rail_load},
              {F::sections},
              {.reads = {F::sections, F::settings},
               .writes = {F::belt_cargo},
               .operations = {O::offer, O::room, O::take, O::deliver},
               .forms = solid,
               .machines = any_machine}};
    case P::bot_hand_off:
      return {"ULogisticsBotHandOffProcessor",
              {P::belts},
              {F::bots},
              {.writes = {F::bots, F::piles},
               .operations = {O::reserve, O::take, O::deliver},
               .forms = solid,
               .machines = any_machine,
               .counts = true}};
    case P::bot_dispatch:
      return {"ULogisticsBotDispatchProcessor",
              {P::bot_hand_off},
              {F::bots},
              {.reads = {F::navigation},
               .writes = {F::bots, F::piles},
               .operations = {O::offer, O::room, O::reserve},
               .forms = solid,
               .machines = any_machine}};
    case P::piles:
      return {"UFloorPileProcessor",
              {P::bot_dispatch},
              {F::piles},
              {.reads = {F::grid}, .writes = {F::piles}}};
  }
  return {};
}

inline constexpr auto declarations = [] {
  std::array<Declaration, processor_count> all{};
  for (const ProcessorId processor : every<ProcessorId>())
    all[number(processor)] = declaration_of(processor);
  return all;
}();
static_assert(std::ranges::all_of(declarations, [](const Declaration& declared) {
  return declared.access.all_reads().covers(declared.needs);
}));

/// Whether the declarations have one follow the other, directly or not.
constexpr bool follows(ProcessorId later, ProcessorId earlier) {
  for (const ProcessorId between : every<ProcessorId>())
    if (declarations[number(later)].after.has(between) &&
        (between == earlier || follows(between, earlier)))
      return true;
  return false;
}

/// Rule frame/precedence (definition, stated, §3.1). Where several ways of moving want the same
/// component or the same room, a direct connection has the first claim, then a rail, then a belt,
/// and a bot the last. But the design has a processor that may give a bot its job before rails
/// load: `bot/rail-priority` is our reading of it.
constexpr bool frame_precedence() {
  using P = ProcessorId;
  return follows(P::rail_load, P::direct) && follows(P::belts, P::rail_load) &&
         follows(P::bot_dispatch, P::belts) && follows(P::rail_load, P::bot_rail_priority);
}
static_assert(frame_precedence());

inline constexpr auto every_processor = [] {
  EnumSet<ProcessorId> all;
  for (const ProcessorId processor : every<ProcessorId>()) all.add(processor);
  return all;
}();

using Order = std::array<ProcessorId, processor_count>;

inline constexpr Order chain_order = [] {
  Order order{};
  for (const ProcessorId processor : every<ProcessorId>()) order[number(processor)] = processor;
  return order;
}();

/// The order, with the processors in `wanted` trading places so as to run in turn.
constexpr Order reordered(const std::vector<ProcessorId>& wanted, Order order = chain_order) {
  EnumSet<ProcessorId> moved;
  for (const ProcessorId processor : wanted) moved.add(processor);
  std::size_t next = 0;
  for (ProcessorId& processor : order)
    if (moved.has(processor)) processor = wanted[next++];
  return order;
}

}  // namespace floorproof
