// For a product of two counts. The proofs replace this file too.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace floorproof {

using WideCount = boost::multiprecision::int128_t;

}  // namespace floorproof
