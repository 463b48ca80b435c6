#include "engines/lanes/lanes.hpp"

namespace floorproof::lanes {

std::vector<std::string_view> engine_names() { return {}; }
std::unique_ptr<LaneEngine> make_engine(std::string_view /*name*/) { return nullptr; }

}  // namespace floorproof::lanes
