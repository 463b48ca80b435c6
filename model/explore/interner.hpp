// Numbers byte strings, and keeps each once. Strings are compared whole, so no two are confused.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace floorproof::explore {

/// A standard set spends 60 bytes on an entry that is itself about 20; this spends 20 to 30.
class Interner {
 public:
  /// Numbers are given in order, from zero.
  std::uint32_t intern(std::string_view bytes);
  /// Valid until the next string is added.
  std::string_view operator[](std::uint32_t id) const {
    return std::string_view{arena_}.substr(starts_[id], starts_[id + 1] - starts_[id]);
  }
  std::size_t size() const { return starts_.size() - 1; }
  std::size_t memory_bytes() const;

 private:
  struct Slot {
    /// Kept so that neither a search nor growing has to read strings that do not match.
    std::uint32_t hash = 0;
    /// One more than the id, or zero if the slot is empty.
    std::uint32_t count = 0;
  };

  void grow();

  std::string arena_;
  std::vector<std::size_t> starts_{0};
  /// Open addressing, at most three quarters full.
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace floorproof::explore
