// One record of the part registry, through its life. The reference runs these, and Z3 proves them.
#pragma once

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

/// A generation has 32 bits. A record that comes to the last is never used again.
inline constexpr std::int64_t last_generation = 0xFFFF'FFFF;
inline constexpr std::int64_t no_owner = -1;

template <Quantity N>
struct PartHandle {
  N index;
  N generation;
};

template <Quantity N>
struct PartRecord {
  N generation;
  /// Its sort and number in one key; `no_owner` while the record is free.
  N owner;
};

/// A record's new value, and the owners that must take the part off their lists and add it.
template <Quantity N>
struct OwnerChange {
  PartRecord<N> record;
  N unlist;
  N list;
};

template <Quantity N>
constexpr Truth<N> is_live(const PartRecord<N>& record) {
  return N{no_owner} < record.owner;
}

template <Quantity N>
constexpr Truth<N> resolves(const PartHandle<N>& handle, N index, const PartRecord<N>& record) {
  return handle.index == index && is_live(record) && handle.generation == record.generation;
}

template <Quantity N>
constexpr Truth<N> is_reusable(const PartRecord<N>& record) {
  return !is_live(record) && record.generation < N{last_generation};
}

template <Quantity N>
constexpr OwnerChange<N> create_part(const PartRecord<N>& free, N owner, Truth<N> starts_again) {
  return {{only_if(!starts_again, free.generation), owner}, free.owner, owner};
}

template <Quantity N>
constexpr OwnerChange<N> transfer_part(const PartRecord<N>& record, N owner, Truth<N> bumps) {
  return {{record.generation + only_if(bumps, N{1}), owner}, record.owner, owner};
}

template <Quantity N>
constexpr OwnerChange<N> consume_part(const PartRecord<N>& record) {
  return {{record.generation + N{1}, N{no_owner}}, record.owner, N{no_owner}};
}

/// law/parts, for one record and one owner: how often that owner must list it.
template <Quantity N>
constexpr N times_listed(const PartRecord<N>& record, N owner) {
  return only_if(is_live(record) && record.owner == owner, N{1});
}

}  // namespace floorproof::kernel
