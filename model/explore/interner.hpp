// Numbers byte strings, and keeps each once. Strings are compared whole, so no two are confused.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace floorproof::explore {

/// A standard set spends 60 bytes on an entry that is itself about 20; this spends 16 to 24.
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
  std::uint32_t& slot_for(std::string_view bytes);

  std::string arena_;
  std::vector<std::size_t> starts_{0};
  /// Open addressing, at most half full. Each holds an id plus one, or zero.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);
};

}  // namespace floorproof::explore
