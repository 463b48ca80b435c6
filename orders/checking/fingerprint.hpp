// All of the shop that can bear on its future, as bytes.
#pragma once

#include "orders/shop/shop_state.hpp"

namespace floorproof::orders {

/// Times are counted from now, so the same works at two times are one state, unless an order or an
/// event is still to come. What follows from the rest, such as a machine's free slots, is left out.
std::string fingerprint_of(const ShopState& state);

}  // namespace floorproof::orders
