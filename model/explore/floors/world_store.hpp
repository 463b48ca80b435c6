// Worlds as short byte strings: each fragment is interned by itself, and a world is their ids.
#pragma once

#include <unordered_map>

#include "model/explore/interner.hpp"
#include "reference/state/world.hpp"

namespace floorproof::explore {

class WorldStore {
 public:
  /// All saving and loading is of this one world, which must outlive the store. `changing` are the
  /// fragments that most frames write; any other is slower to save when it does change.
  WorldStore(reference::World& world, Fragments changing);

  /// Appends to `bytes`.
  void save(std::string& bytes);
  /// Takes what `save` wrote off the front. Only what differs is unpacked.
  void load(std::string_view& bytes);
  std::size_t memory_bytes() const;

 private:
  std::uint32_t intern(Fragment fragment);
  const reference::World& layout(std::uint32_t id);

  reference::World& world_;
  Fragments changing_;
  Fragments lasting_;
  std::array<Interner, fragment_count> fragments_;
  /// A layout is the fragments that only edits and rebuilds change, which go by one id together.
  Interner layouts_;
  std::unordered_map<std::uint32_t, reference::World> unpacked_layouts_;
  /// What was last saved or loaded.
  std::optional<std::uint32_t> layout_id_;
  std::array<std::uint32_t, fragment_count> ids_{};
  bool unchanged_since_ = false;
  std::string scratch_;
};

}  // namespace floorproof::explore
