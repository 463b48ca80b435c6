// The life of a floor index (topology/index): given, dead once its entity goes, then free again.
#pragma once

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

template <std::copyable B>
struct IndexLife {
  B given{false};
  /// Its entity is gone, but something may still refer to it.
  B dead{false};
  bool operator==(const IndexLife&) const = default;
};

template <std::copyable B>
constexpr B finds_entity(const IndexLife<B>& index) {
  return index.given && !index.dead;
}

template <std::copyable B>
constexpr IndexLife<B> retire_index(const IndexLife<B>& index) {
  return {index.given, index.given};
}

/// A rebuild does this once it has dropped all that refers to a dead index.
template <std::copyable B>
constexpr IndexLife<B> free_if_dead(const IndexLife<B>& index) {
  return {finds_entity(index), B{false}};
}

}  // namespace floorproof::kernel
