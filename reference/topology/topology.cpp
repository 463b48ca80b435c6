// When the floor is dirty, works out again everything that follows from what is built.
#include "reference/carriers/flips.hpp"
#include "reference/carriers/sections.hpp"
#include "reference/processors.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::processor {

void topology(ViewOf<ProcessorId::topology> view) {
  using namespace rebuild;

  flip_runs(view);
  drop_dead_ends(view);
  index_machines(view);
  map_regions(view);
  link_tiles(view);
  link_machines(view);
  find_networks(view);
  cut_sections(view);
  index_sections(view);
  find_routes(view);
  choose_fluids(view);
  drop_unreachable(view);
  if (view.rules().choices.reservations == Reservations::recount) recount(view);
  // After the recount, or a reservation that is gone would keep a row from being free.
  share_rooms(view);
  readdress(view);
  view.defer<DirtyTag>(DeferredCommand::Type::remove_tag);
  view.fire({"topology/rebuild"_rule});
}

}  // namespace floorproof::reference::processor
