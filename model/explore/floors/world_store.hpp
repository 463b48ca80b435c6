// Worlds as short byte strings: each fragment is interned by itself, and a world is their ids.
#pragma once

#include <unordered_map>

#include "model/explore/interner.hpp"
#include "reference/state/world.hpp"

namespace floorproof::explore {

class WorldStore {
 public:
  class Cursor;

  /// `changing` are the fragments that most frames write; any other is slower to save when it does
  /// change.
  explicit WorldStore(Fragments changing);

  /// Takes what a cursor packed off the front of `packed`, and appends its ids to `bytes`. No
  /// cursor may be in use meanwhile.
  void intern(std::string_view& packed, std::string& bytes);
  std::size_t memory_bytes() const;

 private:
  void intern(const std::vector<Fragment>& fragments, std::string_view& packed, std::string& ids);

  Fragments changing_;
  std::vector<Fragment> changing_list_;
  std::vector<Fragment> lasting_list_;
  std::array<Interner, fragment_count> fragments_;
  /// A layout is the fragments that only edits and rebuilds change, which go by one id together.
  Interner layouts_;
};

/// One thread's way to and from the store, which it only reads.
class WorldStore::Cursor {
 public:
  /// Both must outlive it.
  Cursor(const WorldStore& store, reference::World& world) : store_{store}, world_{world} {}

  /// Appends the world to `packed`.
  void pack(std::string& packed);
  /// Takes a world's ids off the front, and makes the world that one.
  void load(std::string_view& bytes);

 private:
  struct Layout {
    reference::World world;
    std::array<std::uint32_t, fragment_count> ids{};
  };

  void pack(const std::vector<Fragment>& fragments, std::string& packed);

  const WorldStore& store_;
  reference::World& world_;
  std::unordered_map<std::uint32_t, Layout> unpacked_layouts_;
  /// What was last loaded.
  std::optional<std::uint32_t> layout_id_;
  std::array<std::uint32_t, fragment_count> ids_{};
  std::string scratch_;
};

}  // namespace floorproof::explore
