#include "engines/lanes/belts.hpp"

#include <fmt/format.h>

namespace floorproof::lanes {
namespace {

void check_range(std::string_view what, Micrometres value, Micrometres least, Micrometres most) {
  if (value < least || most < value)
    throw std::invalid_argument{fmt::format("{} is {} micrometres, and must be from {} to {}", what,
                                            value.value, least.value, most.value)};
}

}  // namespace

const LaneShape& checked(const LaneShape& shape) {
  check_range("a lane's length", shape.length, Micrometres{1}, longest_lane);
  check_range("a lane's spacing", shape.spacing, Micrometres{1}, longest_lane);
  check_range("a lane's travel", shape.travel, {}, shape.spacing);
  return shape;
}

void check_place(Micrometres at, Micrometres length) {
  check_range("a place on the lane", at, {}, length);
}

}  // namespace floorproof::lanes
