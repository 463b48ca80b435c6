// The topology processor: when the floor is dirty, it works out all that follows from what is
// built.
#include "reference/carriers/sections.hpp"
#include "reference/processors.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::processor {

/// Rule topology/rebuild (step, assumed, §5.1). A dirty floor is rebuilt in this order: drop dead
/// ends of claims; give out indexes; links, flags and networks; drop unreachable destinations;
/// recount; rows and shares; re-address. If `reservations` is `release`, each reservation is
/// released as its stack or job goes, and nothing is recounted.
void topology_rebuild(ViewOf<ProcessorId::topology> view) {
  using namespace rebuild;
  flip_runs(view);
  // Stacks and jobs forget what is gone. Only then may an index be reused.
  claim_dead_end(view);
  topology_index(view);
  // Links, flags and networks.
  bot_region(view);
  link_tiles(view);
  link_machines(view);
  find_networks(view);
  section_cut(view);
  index_sections(view);
  find_routes(view);
  choose_fluids(view);
  // Reservations, and then rows: one that is gone must not keep a row from being free.
  claim_unreachable(view);
  if (view.rules().choices.reservations == Reservations::recount) claim_recount(view);
  share_rooms(view);
  claim_readdress(view);
  view.defer<DirtyTag>(DeferredCommand::Type::remove_tag);
  view.fire({"topology/rebuild"_rule});
}

}  // namespace floorproof::reference::processor
