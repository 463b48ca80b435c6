// Consumes the requests for settings, and tags the floor dirty.
#include "reference/machines/configure.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {

/// topology/dirty and topology/timing
void settings(ViewOf<ProcessorId::settings> view) {
  Requests& requests = view.write<Requests>();
  requests.changed = false;
  for (const auto& [id, change] : std::exchange(requests.settings, {})) {
    apply_change(view.setup(), view.read<Bodies>()[id].type, change, view.write<AllSettings>()[id],
                 view.write<Buffers>()[id]);
    view.fire({"settings/apply"_rule, id});
  }
  if (view.rules().choices.dirty_tag == DirtyTiming::same_frame)
    view.write<DirtyTag>().set = true;
  else
    view.defer<DirtyTag>(DeferredCommand::Type::add_tag);
  view.fire({"topology/dirty"_rule});
}

}  // namespace floorproof::reference::processor
