#include "model/explore/interner.hpp"

namespace floorproof::explore {

void Interner::grow() {
  std::vector<Slot> larger(2 * slots_.size());
  const std::size_t mask = larger.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.count == 0) continue;
    std::size_t place = slot.hash & mask;
    while (larger[place].count != 0) place = (place + 1) & mask;
    larger[place] = slot;
  }
  slots_ = std::move(larger);
}

std::uint32_t Interner::intern(std::string_view bytes) {
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(bytes));
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = hash & mask;
  for (; slots_[place].count != 0; place = (place + 1) & mask)
    if (const Slot slot = slots_[place]; slot.hash == hash && (*this)[slot.count - 1] == bytes)
      return slot.count - 1;
  arena_ += bytes;
  starts_.push_back(arena_.size());
  const auto count = static_cast<std::uint32_t>(size());
  slots_[place] = {hash, count};
  if (4 * size() > 3 * slots_.size()) grow();
  return count - 1;
}

std::size_t Interner::memory_bytes() const {
  return arena_.size() + starts_.size() * sizeof(std::size_t) + slots_.size() * sizeof(Slot);
}

}  // namespace floorproof::explore
