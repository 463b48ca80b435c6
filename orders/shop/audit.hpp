// The laws of the shop, checked from the whole state and not from the processors' own lists.
#pragma once

#include "orders/shop/journal.hpp"

namespace floorproof::orders {

/// law/parts, law/handles, law/operations and law/pull, between two processors. Throws Breach.
void audit(const ShopState& state);

/// What it lacks, of a standing machine with power for each process that is still needed, and a
/// bot. Nothing if it has them all, and so must finish (law/finish).
std::optional<std::string> missing_means(const ShopState& state);
/// What the first operation that cannot go on is waiting for.
std::string describe_standstill(const ShopState& state);

}  // namespace floorproof::orders
