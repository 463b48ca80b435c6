// How Unreal's FJsonObjectConverter spells what the protocol spells otherwise.
#pragma once

#include <string_view>

namespace floorproof::oracle {

/// An FName that is not set.
inline constexpr std::string_view unset_name = "None";

/// A Boolean's key without its `b`: `Ok` for `bOk`.
constexpr std::string_view without_b(std::string_view key) {
  return key.size() > 1 && key[0] == 'b' && key[1] >= 'A' && key[1] <= 'Z' ? key.substr(1) : key;
}

/// An enumerator without its type: `Belt` for `ECarrier::Belt`.
constexpr std::string_view unscoped(std::string_view word) {
  const std::size_t colons = word.rfind("::");
  return colons == std::string_view::npos ? word : word.substr(colons + 2);
}

}  // namespace floorproof::oracle
