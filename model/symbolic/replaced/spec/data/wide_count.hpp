// What the symbolic build includes in place of the file of this name. A term cannot overflow.
#pragma once

#include "model/symbolic/number.hpp"

namespace floorproof {

using WideCount = symbolic::Number;

}  // namespace floorproof
