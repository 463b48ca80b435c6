// A fragment as bytes, without loss. Two fragments pack alike exactly if they are equal.
#pragma once

#include <string>
#include <string_view>

#include "reference/state/world.hpp"

namespace floorproof::reference {

/// Writes up to ten bytes, and fewer for a small number. Returns their end.
inline char* pack_number(std::uint64_t value, char* bytes) {
  for (; value >= 0x80; value >>= 7U) *bytes++ = static_cast<char>(value | 0x80U);
  *bytes++ = static_cast<char>(value);
  return bytes;
}

inline constexpr std::size_t longest_number = 10;

inline void pack_number(std::uint64_t value, std::string& bytes) {
  if (value < 0x80) return bytes.push_back(static_cast<char>(value));
  std::array<char, longest_number> packed{};
  bytes.append(packed.data(),
               static_cast<std::size_t>(pack_number(value, packed.data()) - packed.data()));
}

/// Takes the number off the front.
inline std::uint64_t unpack_number(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
}

/// Appends to `bytes`.
void pack(const World& world, Fragment fragment, std::string& bytes);
/// The bytes must come from `pack`.
void unpack(World& world, Fragment fragment, std::string_view bytes);

}  // namespace floorproof::reference
