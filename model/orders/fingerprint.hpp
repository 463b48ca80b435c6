// All of the works that can bear on their future, as bytes.
#pragma once

#include "reference/orders/works.hpp"

namespace floorproof::orders {

/// Times are counted from now, so the same works at two times are one state, unless an order or an
/// event is still to come. What follows from the rest, such as a machine's free slots, is left out.
std::string fingerprint_of(const Works& works);

}  // namespace floorproof::orders
