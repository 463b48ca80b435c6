#include "model/explore/interner.hpp"

namespace floorproof::explore {

std::uint32_t& Interner::slot_for(std::string_view bytes) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = std::hash<std::string_view>{}(bytes)&mask;
  while (slots_[place] != 0 && (*this)[slots_[place] - 1] != bytes) place = (place + 1) & mask;
  return slots_[place];
}

std::uint32_t Interner::intern(std::string_view bytes) {
  std::uint32_t& slot = slot_for(bytes);
  if (slot != 0) return slot - 1;
  arena_ += bytes;
  starts_.push_back(arena_.size());
  const auto count = static_cast<std::uint32_t>(size());
  slot = count;
  if (2 * size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), 0);
    for (std::uint32_t id = 0; id < count; ++id) slot_for((*this)[id]) = id + 1;
  }
  return count - 1;
}

std::size_t Interner::memory_bytes() const {
  return arena_.size() + starts_.size() * sizeof(std::size_t) +
         slots_.size() * sizeof(std::uint32_t);
}

}  // namespace floorproof::explore
