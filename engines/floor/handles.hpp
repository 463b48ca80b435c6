// The fast engine's ids, and two small helpers that go with them.
#pragma once

#include <boost/container/small_vector.hpp>
#include <limits>

#include "spec/data/ids.hpp"
#include "spec/data/units.hpp"

namespace floorproof::fast {

// Given out again only by a rebuild, once nothing refers to them.
enum class MachineId : std::uint32_t {};
enum class TileId : std::uint32_t {};
enum class IslandId : std::uint32_t {};
// Never given out again: a lower one is older.
enum class BotId : std::uint32_t {};
enum class PileId : std::uint32_t {};
// Places within one island.
enum class IslandSlot : std::uint32_t {};
enum class LaneId : std::uint32_t {};
enum class TrackId : std::uint32_t {};
enum class NetId : std::uint32_t {};
enum class DirectId : std::uint32_t {};
// Places within one rail network.
enum class RunId : std::uint32_t {};
enum class RouteId : std::uint32_t {};

enum class RegionId : std::uint32_t {};
/// A recipe's place among those of its type.
enum class Slot : std::uint8_t {};

template <Id I>
inline constexpr I none = static_cast<I>(std::numeric_limits<std::underlying_type_t<I>>::max());

/// A reading that no clock or odometer comes to.
template <class U>
inline constexpr U never{std::numeric_limits<std::int64_t>::max()};

/// A list that needs no allocation while it is this short.
template <class T, std::size_t Inline>
using SmallVector = boost::container::small_vector<T, Inline>;

/// A column whose vacated ids are given out again.
template <Id I, class T>
class Pool : public Column<I, T> {
 public:
  I take(T value) {
    if (vacant_.empty()) return this->add(std::move(value));
    const I id = vacant_.back();
    vacant_.pop_back();
    (*this)[id] = std::move(value);
    return id;
  }
  void vacate(I id) { vacant_.push_back(id); }

 private:
  std::vector<I> vacant_;
};

}  // namespace floorproof::fast
