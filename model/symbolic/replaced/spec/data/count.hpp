// What the symbolic build includes in place of the file of this name.
#pragma once

#include "model/symbolic/number.hpp"

namespace floorproof {

using Count = symbolic::Number;
using symbolic::shown;

}  // namespace floorproof
