#include "orders/shop/registry.hpp"

namespace floorproof::orders {

/// Rule registry/resolve (step, stated). A handle is an index and a generation. It finds its record
/// only while that is live and has the same generation. Every read goes through this.
const Registry::Record* Registry::registry_resolve(Handle handle) const {
  if (handle.index < 0 || handle.index >= std::ssize(records)) return nullptr;
  const Record& record = records[static_cast<std::size_t>(handle.index)];
  return kernel::resolves(handle, handle.index, record.life) ? &record : nullptr;
}

Registry::Record* Registry::resolve(Handle handle) {
  return const_cast<Record*>(registry_resolve(handle));
}

PartRef Registry::apply(std::int64_t index, const kernel::OwnerChange<std::int64_t>& change) {
  Record& record = records[static_cast<std::size_t>(index)];
  record.life = change.record;
  const PartRef ref{{index, record.life.generation}, record.part.serial};
  if (change.unlist != kernel::no_owner) holdings[change.unlist].erase(ref.meant);
  if (change.list != kernel::no_owner) holdings[change.list].emplace(ref.meant, ref.handle);
  return ref;
}

/// Rule registry/create (step, assumed). A new part takes a free record. That keeps its generation,
/// unless `record_reuse` is `starts_again`. A record whose generation has run out is not used
/// again. There are always as many parts as the bins started with and operations have made, less
/// those consumed.
PartRef Registry::registry_create(Part part, Owner owner) {
  if (reusable.empty()) {
    reusable.push_back(std::ssize(records));
    records.emplace_back();
  }
  const std::int64_t index = reusable.back();
  reusable.pop_back();
  Record& record = records[static_cast<std::size_t>(index)];
  part.serial = PartSerial{++created};
  record.part = part;
  return apply(index, kernel::create_part(record.life, owner.key(),
                                          repairs.record_reuse == RecordReuse::starts_again));
}

/// Rule registry/transfer (step, stated). A part is owned by a slot, a bin, a bot or the floor. One
/// call changes its owner, and the design has that call advance its generation.
PartRef Registry::registry_transfer(Handle handle, Owner to) {
  return apply(handle.index,
               kernel::transfer_part(resolve(handle)->life, to.key(),
                                     repairs.generations == Generations::on_transfer));
}

/// Rule registry/consume (step, assumed). Consuming a part frees its record, and adds one to its
/// generation. A transfer leaves the generation alone, unless `generations` is `on_transfer`, which
/// follows the design.
void Registry::registry_consume(Handle handle) {
  const auto change = kernel::consume_part(resolve(handle)->life);
  apply(handle.index, change);
  ++consumed;
  if (kernel::is_reusable(change.record)) reusable.push_back(handle.index);
}

std::vector<PartRef> Registry::held_by(Owner owner) const {
  std::vector<PartRef> parts;
  if (const auto holding = holdings.find(owner.key()); holding != holdings.end())
    for (const auto& [serial, handle] : holding->second) parts.push_back({handle, serial});
  return parts;
}

}  // namespace floorproof::orders
