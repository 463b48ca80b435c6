// The processors around the chain: what each follows, and all that it may touch.
//
// The design names them and says little of their order or their access, so most of this is our
// reading. Those that come after the chain write only their own state, which the chain never reads.
#pragma once

#include "spec/data/schedule.hpp"
#include "spec/rules/chain.hpp"

namespace floorproof {

struct OutsideDeclaration {
  /// The design's name for it in Mass, or where it gives none, one in the same style.
  std::string_view mass_class;
  bool game_thread = false;
  Fragments reads{};
  Fragments writes{};
  EnumSet<ProcessorId> after{};
  EnumSet<ProcessorId> before{};
  /// The others around the chain that write something which it reads.
  EnumSet<OutsideId> takes_from{};
};

constexpr OutsideDeclaration declaration_of(OutsideId processor) {
  using F = Fragment;
  using O = OutsideId;
  using P = ProcessorId;
  switch (processor) {
    case O::tile_split:
      return {"UTiledMachineSplitProcessor",
              true,
              {},
              {F::tiles, F::sections, F::belt_cargo, F::rail_cargo}};
    case O::footprints:
      return {"UMachineFootprintRegistrationProcessor",
              true,
              {F::bodies, F::tiles},
              {F::grid},
              {},
              {P::topology},
              {O::tile_split}};
    case O::path_refill:
      return {
          "ULogisticsBotPathRefillProcessor", true, {F::navigation}, {F::bots}, {}, {P::bot_walk}};
    case O::utilisation:
      return {"UMachineUtilizationProcessor", false, {F::runs}, {}, {P::recipes}};
    case O::arm_work: return {"UArmWorkProcessor", false, {F::runs}, {}, {P::recipes}};
    case O::sync_machines:
      return {"UMachineProductionRepSyncProcessor",
              false,
              {F::bodies, F::settings, F::buffers, F::runs},
              {},
              {P::pipes, P::bot_dispatch}};
    case O::sync_status: return {"UMachineRepSyncProcessor", true, {F::bodies}};
    case O::sync_carriers:
      return {"UCarrierRepSyncProcessor",
              false,
              {F::bodies, F::tiles, F::sections, F::belt_cargo, F::rail_cargo},
              {},
              {P::belts}};
    case O::sync_pipes:
      return {"UPipeRepSyncProcessor",
              true,
              {F::tiles, F::tile_links, F::sections, F::pipe_networks},
              {},
              {P::pipes}};
    case O::sync_piles: return {"UFloorPileRepSyncProcessor", true, {F::piles}, {}, {P::piles}};
    case O::sync_bots:
      return {"ULogisticsBotRepSyncProcessor", true, {F::bots}, {}, {P::bot_dispatch}};
    case O::sync_floor:
      return {"UFactoryFloorRepSyncProcessor", true, {F::supply}, {}, {P::supply}};
    case O::proxy_send:
      return {.mass_class = "UFactoryProxySendProcessor",
              .game_thread = true,
              .takes_from = {O::sync_machines, O::sync_carriers}};
  }
  return {};
}

constexpr bool is_before_chain(OutsideId processor) { return processor <= OutsideId::path_refill; }

/// Those that the reference has, so that a floor can show what they copy.
inline constexpr EnumSet<OutsideId> modelled_syncs{
    OutsideId::sync_machines, OutsideId::sync_carriers, OutsideId::sync_pipes,
    OutsideId::sync_piles,    OutsideId::sync_bots,     OutsideId::sync_floor};

/// They read the navigation grid.
inline constexpr EnumSet<ProcessorId> chain_on_game_thread{ProcessorId::bot_rail_priority,
                                                           ProcessorId::bot_dispatch};

/// Rule sync/order (definition, assumed, §3.1). Each sync processor follows every processor that
/// writes what it reads. It writes only replicated state, which the chain never reads.
constexpr bool sync_order(const OutsideDeclaration& sync) {
  EnumSet<ProcessorId> earlier = sync.after;
  for (std::size_t place = processor_count; place-- > 0;) {
    if (earlier.has(id_at<ProcessorId>(place)))
      earlier = earlier | declarations[place].after;
    else if (declarations[place].access.all_writes().meets(sync.reads))
      return false;
  }
  return true;
}

}  // namespace floorproof
