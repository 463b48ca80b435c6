// The fast engine's ids, and the containers that go with them.
#pragma once

#include <algorithm>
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
enum class NetId : std::uint32_t {};
enum class DirectId : std::uint32_t {};
// Places within one rail network.
enum class TrackId : std::uint32_t {};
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

/// A pool that also lists its ids by age, so that one can come or go while the others keep theirs.
template <Id I, class T>
class AgedPool : public Column<I, T> {
 public:
  I take(T value, Serial age) {
    I id = id_at<I>(this->size());
    if (!vacant_.empty()) {
      id = vacant_.back();
      vacant_.pop_back();
    }
    this->set(id, std::move(value));
    ages_.set(id, age);
    return by_age_.emplace_back(id);
  }
  void vacate(I id) {
    (*this)[id] = {};
    ages_[id] = none<Serial>;
    leaving_.push_back(id);
  }
  bool has(I id) const { return ages_[id] != none<Serial>; }
  Serial age_of(I id) const { return ages_[id]; }

  /// Of two as old, the one that was taken first. `sort` must have been called since any change.
  const std::vector<I>& oldest_first() const { return by_age_; }
  /// Returns whether anything had changed.
  bool sort() {
    if (leaving_.empty() && sorted_ == by_age_.size()) return false;
    std::vector<I> fresh{by_age_.begin() + static_cast<std::ptrdiff_t>(sorted_), by_age_.end()};
    by_age_.resize(sorted_);
    for (std::vector<I>* const ids : {&by_age_, &fresh})
      std::erase_if(*ids, [&](I id) { return !has(id); });
    const auto age = [&](I id) { return ages_[id]; };
    std::ranges::stable_sort(fresh, {}, age);
    const auto middle = by_age_.insert(by_age_.end(), fresh.begin(), fresh.end());
    std::ranges::inplace_merge(by_age_, middle, {}, age);
    sorted_ = by_age_.size();
    vacant_.insert(vacant_.end(), leaving_.begin(), leaving_.end());
    leaving_.clear();
    return true;
  }

 private:
  std::vector<I> by_age_;
  Column<I, Serial> ages_;
  /// How many of `by_age_` are in order.
  std::size_t sorted_ = 0;
  std::vector<I> leaving_;
  std::vector<I> vacant_;
};

template <std::totally_ordered T>
void keep_each_once(std::vector<T>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace floorproof::fast
