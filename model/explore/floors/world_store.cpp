// In a packed world each part is a known id, doubled, or else its length, doubled and plus one, and
// then its bytes.
#include "model/explore/floors/world_store.hpp"

#include <span>

#include "reference/state/packing.hpp"

namespace floorproof::explore {
namespace {

using reference::pack_number;
using reference::unpack_number;

constexpr std::size_t most_unpacked_layouts = 4096;
constexpr std::uint64_t new_layout = 1;

std::uint32_t next_id(std::string_view& bytes) {
  return static_cast<std::uint32_t>(unpack_number(bytes));
}

}  // namespace

WorldStore::WorldStore(Fragments changing) : changing_{changing} {
  for (const Fragment fragment : every<Fragment>())
    (changing.has(fragment) ? changing_list_ : lasting_list_).push_back(fragment);
}

void WorldStore::intern(const std::vector<Fragment>& fragments, std::string_view& packed,
                        std::string& ids) {
  for (const Fragment fragment : fragments) {
    const std::uint64_t mark = unpack_number(packed);
    const std::size_t length = mark % 2 == 0 ? 0 : mark / 2;
    pack_number(
        mark % 2 == 0 ? mark / 2 : fragments_[number(fragment)].intern(packed.substr(0, length)),
        ids);
    packed.remove_prefix(length);
  }
}

void WorldStore::intern(std::string_view& packed, std::string& bytes) {
  if (const std::uint64_t mark = unpack_number(packed); mark == new_layout) {
    std::string ids;
    intern(lasting_list_, packed, ids);
    pack_number(layouts_.intern(ids), bytes);
  } else {
    pack_number(mark / 2, bytes);
  }
  intern(changing_list_, packed, bytes);
}

std::size_t WorldStore::memory_bytes() const {
  std::size_t total = layouts_.memory_bytes();
  for (const Interner& known : fragments_) total += known.memory_bytes();
  return total;
}

void WorldStore::Cursor::pack(const std::vector<Fragment>& fragments, std::string& packed) {
  for (const Fragment fragment : fragments) {
    const std::uint32_t loaded = ids_[number(fragment)];
    scratch_.clear();
    reference::pack(world_, fragment, scratch_);
    if (layout_id_ && store_.fragments_[number(fragment)][loaded] == scratch_) {
      pack_number(2 * std::uint64_t{loaded}, packed);
    } else {
      pack_number(2 * scratch_.size() + 1, packed);
      packed += scratch_;
    }
  }
}

void WorldStore::Cursor::pack(std::string& packed) {
  if (layout_id_ &&
      !world_.first_difference(unpacked_layouts_.at(*layout_id_).world, store_.changing_)) {
    pack_number(2 * std::uint64_t{*layout_id_}, packed);
  } else {
    pack_number(new_layout, packed);
    pack(store_.lasting_list_, packed);
  }
  pack(store_.changing_list_, packed);
}

void WorldStore::Cursor::load(std::string_view& bytes) {
  const auto unpack_each = [&](const std::vector<Fragment>& fragments, std::string_view& ids,
                               reference::World& world, std::span<std::uint32_t> kept) {
    for (const Fragment fragment : fragments)
      unpack(world, fragment,
             store_.fragments_[number(fragment)][kept[number(fragment)] = next_id(ids)]);
  };
  if (unpacked_layouts_.size() > most_unpacked_layouts) unpacked_layouts_.clear();
  const auto [entry, fresh] = unpacked_layouts_.try_emplace(layout_id_.emplace(next_id(bytes)));
  Layout& layout = entry->second;
  if (fresh) {
    std::string_view ids = store_.layouts_[entry->first];
    unpack_each(store_.lasting_list_, ids, layout.world, layout.ids);
  }
  Fragments lasting;
  for (const Fragment fragment : store_.lasting_list_) lasting.add(fragment);
  world_.share(layout.world, lasting);
  ids_ = layout.ids;
  unpack_each(store_.changing_list_, bytes, world_, ids_);
}

}  // namespace floorproof::explore
