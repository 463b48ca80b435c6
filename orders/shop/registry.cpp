#include "orders/shop/registry.hpp"

#include <utility>

namespace floorproof::orders {

const Registry::Record* Registry::resolve(Handle handle) const {
  if (handle.index < 0 || handle.index >= std::ssize(records)) return nullptr;
  const Record& record = records[static_cast<std::size_t>(handle.index)];
  return kernel::resolves(handle, handle.index, record.life) ? &record : nullptr;
}

Registry::Record* Registry::resolve(Handle handle) {
  return const_cast<Record*>(std::as_const(*this).resolve(handle));
}

PartRef Registry::apply(std::int64_t index, const kernel::OwnerChange<std::int64_t>& change) {
  Record& record = records[static_cast<std::size_t>(index)];
  record.life = change.record;
  const PartRef ref{{index, record.life.generation}, record.part.serial};
  if (change.unlist != kernel::no_owner) holdings[change.unlist].erase(ref.meant);
  if (change.list != kernel::no_owner) holdings[change.list].emplace(ref.meant, ref.handle);
  return ref;
}

PartRef Registry::create(Part part, Owner owner) {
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

PartRef Registry::transfer(Handle handle, Owner to) {
  return apply(handle.index,
               kernel::transfer_part(resolve(handle)->life, to.key(),
                                     repairs.generations == Generations::on_transfer));
}

void Registry::consume(Handle handle) {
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
