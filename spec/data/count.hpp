// The number inside every unit. The proofs compile the reference a second time with another file in
// place of this one, in which it is a Z3 term.
#pragma once

#include <cstdint>

namespace floorproof {

using Count = std::int64_t;

/// For a message or for bytes. No rule may decide anything by it.
constexpr std::int64_t shown(Count count) { return count; }

}  // namespace floorproof
