// law/independence: a second floor that differs only in what must not matter.
#pragma once

#include "reference/floor.hpp"

namespace floorproof::checking {

enum class Variation : std::uint8_t { moved, section_length, indexes, storage };

constexpr auto words_for(Variation) {
  return word_list("moving the floor", "changing the section length", "renumbering the indexes",
                   "shuffling the storage");
}

inline constexpr EnumSet<Variation> all_variations{Variation::moved, Variation::section_length,
                                                   Variation::indexes, Variation::storage};

/// Takes and shows the original's coordinates. The variations are fixed, so a difference replays.
class Twin final : public Engine {
 public:
  Twin(const reference::Setup& setup, const reference::Mechanics& mechanics, const Order& order,
       EnumSet<Variation> variations);

  [[nodiscard]] Reply apply(const Command& command) override;
  [[nodiscard]] State observe() const override;

 private:
  Cell offset_;
  reference::Floor floor_;
};

}  // namespace floorproof::checking
