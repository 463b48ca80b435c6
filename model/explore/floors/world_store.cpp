#include "model/explore/floors/world_store.hpp"

#include "reference/state/packing.hpp"

namespace floorproof::explore {
namespace {

using reference::pack_number;

constexpr std::size_t most_unpacked_layouts = 4096;

std::uint32_t next_id(std::string_view& bytes) {
  return static_cast<std::uint32_t>(reference::unpack_number(bytes));
}

}  // namespace

WorldStore::WorldStore(reference::World& world, Fragments changing)
    : world_{world}, changing_{changing} {
  for (const Fragment fragment : every<Fragment>())
    if (!changing.has(fragment)) lasting_.add(fragment);
}

std::uint32_t WorldStore::intern(Fragment fragment) {
  Interner& known = fragments_[number(fragment)];
  std::uint32_t& id = ids_[number(fragment)];
  scratch_.clear();
  pack(world_, fragment, scratch_);
  if (known.size() == 0 || known[id] != scratch_) id = known.intern(scratch_);
  return id;
}

const reference::World& WorldStore::layout(std::uint32_t id) {
  if (unpacked_layouts_.size() > most_unpacked_layouts) unpacked_layouts_.clear();
  const auto [entry, fresh] = unpacked_layouts_.try_emplace(id);
  if (fresh) {
    std::string_view ids = layouts_[id];
    for (const Fragment fragment : every<Fragment>())
      if (lasting_.has(fragment))
        unpack(entry->second, fragment, fragments_[number(fragment)][next_id(ids)]);
  }
  return entry->second;
}

void WorldStore::save(std::string& bytes) {
  if (!layout_id_ || world_.first_difference(layout(*layout_id_), changing_)) {
    std::string ids;
    for (const Fragment fragment : every<Fragment>())
      if (lasting_.has(fragment)) pack_number(intern(fragment), ids);
    layout_id_ = layouts_.intern(ids);
  }
  pack_number(*layout_id_, bytes);
  for (const Fragment fragment : every<Fragment>())
    if (changing_.has(fragment)) pack_number(intern(fragment), bytes);
  unchanged_since_ = true;
}

void WorldStore::load(std::string_view& bytes) {
  layout_id_ = next_id(bytes);
  world_.share(layout(*layout_id_), lasting_);
  for (const Fragment fragment : every<Fragment>()) {
    if (!changing_.has(fragment)) continue;
    const std::uint32_t id = next_id(bytes);
    if (std::exchange(ids_[number(fragment)], id) != id || !unchanged_since_)
      unpack(world_, fragment, fragments_[number(fragment)][id]);
  }
  unchanged_since_ = false;
}

std::size_t WorldStore::memory_bytes() const {
  std::size_t total = layouts_.memory_bytes();
  for (const Interner& known : fragments_) total += known.memory_bytes();
  return total;
}

}  // namespace floorproof::explore
