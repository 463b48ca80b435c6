// The settings processor: it consumes the requests for settings, and tags the floor dirty.
#include "reference/machines/configure.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

/// Rule topology/dirty (step, stated, §3.1). A change to what is built, or to which recipes are on,
/// tags the floor dirty. The tag is deferred, so the rebuild comes a frame later. Until then the
/// chain has the new settings with the old links and shares.
void topology_dirty(ViewOf<ProcessorId::settings> view) {
  view.write<Requests>().changed = false;
  if (view.rules().choices.dirty_tag == DirtyTiming::same_frame)
    view.write<DirtyTag>().set = true;
  else
    view.defer<DirtyTag>(DeferredCommand::Type::add_tag);
  view.fire({"topology/dirty"_rule});
}

}  // namespace

void settings(ViewOf<ProcessorId::settings> view) {
  for (const auto& [id, change] : std::exchange(view.write<Requests>().settings, {})) {
    settings_apply(view.setup(), view.read<Bodies>()[id].type, change,
                   view.write<AllSettings>()[id], view.write<Buffers>()[id]);
    view.fire({"settings/apply"_rule, id});
  }
  topology_dirty(view);
}

}  // namespace floorproof::reference::processor
