// The part registry: the one record of each part, and the one call that changes its owner.
#pragma once

#include <map>

#include "orders/book/book.hpp"
#include "orders/book/kernels.hpp"

namespace floorproof::orders {

/// The slots of all the machines, numbered in turn.
enum class SlotId : std::uint32_t {};
/// Never given twice. Rules put parts in its order, so that nothing depends on a record's index.
enum class PartSerial : std::int64_t {};

enum class OwnerSort : std::uint8_t { slot, bin, bot, floor };

struct Owner {
  OwnerSort sort = OwnerSort::floor;
  /// Among those of its sort. The floor's is zero.
  std::uint32_t place = 0;

  Owner() = default;
  explicit Owner(SlotId slot) : sort{OwnerSort::slot}, place{static_cast<std::uint32_t>(slot)} {}
  explicit Owner(BinId bin) : sort{OwnerSort::bin}, place{static_cast<std::uint32_t>(bin)} {}
  explicit Owner(BotId bot) : sort{OwnerSort::bot}, place{static_cast<std::uint32_t>(bot)} {}

  std::int64_t key() const { return std::int64_t{place} * 4 + static_cast<std::int64_t>(sort); }
  static Owner of_key(std::int64_t key) {
    Owner owner;
    owner.sort = id_at<OwnerSort>(key % 4);
    owner.place = static_cast<std::uint32_t>(key / 4);
    return owner;
  }
  bool operator==(const Owner&) const = default;
};

using Handle = kernel::PartHandle<std::int64_t>;

/// A handle, and the part that it was given out for. Rules use the handle, and checks the serial.
struct PartRef {
  Handle handle{};
  PartSerial meant{};
};

struct Part {
  PartSerial serial{};
  /// None for a material.
  std::optional<OperationId> maker{};
  /// None for a product, and for a material that no operation has yet been given.
  std::optional<OperationId> consumer{};
  /// Where it lies, while the floor owns it.
  Cell at{};
  /// It has been picked up since it was made.
  bool exported = false;
  /// A bot is on its way to it, or has it.
  bool claimed = false;
};

struct Registry {
  struct Record {
    kernel::PartRecord<std::int64_t> life{0, kernel::no_owner};
    Part part{};
  };
  using Holding = std::map<PartSerial, Handle>;

  /// Null for a stale handle.
  const Record* resolve(Handle handle) const { return registry_resolve(handle); }
  Record* resolve(Handle handle);

  /// These three alone change an owner. The last two need a live handle.
  PartRef registry_create(Part part, Owner owner);
  /// Returns the handle that it has from now on.
  PartRef registry_transfer(Handle handle, Owner to);
  void registry_consume(Handle handle);

  /// Oldest first.
  std::vector<PartRef> held_by(Owner owner) const;

  Repairs repairs{};
  std::vector<Record> records{};
  /// The last is used first.
  std::vector<std::int64_t> reusable{};
  /// What each owner lists as its own, by its key. The audit holds these against the records.
  std::map<std::int64_t, Holding> holdings{};
  std::int64_t created = 0;
  std::int64_t consumed = 0;

 private:
  const Record* registry_resolve(Handle handle) const;
  PartRef apply(std::int64_t index, const kernel::OwnerChange<std::int64_t>& change);
};

inline Owner owner_of(const Registry::Record& record) { return Owner::of_key(record.life.owner); }

}  // namespace floorproof::orders
