// The whole state of a floor, as a plain value.
#pragma once

#include <memory>
#include <tuple>

#include "reference/belts/state.hpp"
#include "reference/bots/state.hpp"
#include "reference/machines/state.hpp"
#include "reference/piles/state.hpp"
#include "reference/pipes/state.hpp"
#include "reference/rails/state.hpp"
#include "reference/state/floor_wide.hpp"

namespace floorproof::reference {

template <class F>
concept FragmentType = std::same_as<decltype(F::id), const Fragment>;

/// Copies share each fragment until one of them calls `own`, so a copy is cheap.
class World {
 public:
  World();
  World(const World&);
  World(World&&) noexcept;
  World& operator=(const World&);
  World& operator=(World&&) noexcept;
  ~World();

  template <FragmentType F>
  const F& read() const {
    return *std::get<std::shared_ptr<F>>(fragments_);
  }

  /// The fragment must have been owned since this world was last copied.
  template <FragmentType F>
  F& owned() {
    return *std::get<std::shared_ptr<F>>(fragments_);
  }

  /// Stops sharing these fragments. References to them are stale afterwards.
  void own(Fragments fragments);

  template <FragmentType F>
  F& write() {
    own({F::id});
    return owned<F>();
  }

  /// Makes these fragments the other world's.
  void share(const World& other, Fragments fragments);

  /// Calls `visit` with a null pointer of the fragment's type.
  static void with_type_of(Fragment fragment, auto visit) {
    [&]<class... F>(const Shared<F...>*) {
      ((F::id == fragment ? visit(static_cast<const F*>(nullptr)) : void()), ...);
    }(static_cast<const decltype(fragments_)*>(nullptr));
  }

  /// The first fragment that differs, leaving out those that are `ignored`.
  std::optional<Fragment> first_difference(const World& other, Fragments ignored = {}) const;
  bool operator==(const World& other) const { return !first_difference(other); }

 private:
  template <FragmentType... F>
  using Shared = std::tuple<std::shared_ptr<F>...>;

  Shared<Clock, Grid, Names, Bodies, AllSettings, Buffers, Runs, MachineLinks, Indexes, Tiles,
         TileLinks, Sections, BeltCargo, RailCargo, PipeNetworks, RailNetworks, Navigation, Bots,
         Piles, Supply, Requests, DirtyTag, Deferred, Counters>
      fragments_;
  static_assert(std::tuple_size_v<decltype(fragments_)> == fragment_count);
};

/// Nothing is waiting for a rebuild.
inline bool is_settled(const World& world) {
  return !world.read<DirtyTag>().set && !world.read<Requests>().changed;
}

/// A check of the whole floor after every edit would take the square of its size to build it. So on
/// a large one, the edits between two frames are checked together.
inline bool is_large(const World& world) {
  constexpr std::size_t most_cells = 1'000;
  return world.read<Grid>().cells.size() > most_cells;
}

/// Of the fragments that a processor may need, those that have anything for it to work on.
Fragments occupied_fragments(const World& world);

}  // namespace floorproof::reference
