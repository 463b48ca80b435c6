// Which of our repairs a verdict rests on. Each is named as `key=value`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "spec/format/floor_file.hpp"

namespace floorproof::cli {

/// The choices that differ from the design as written.
std::vector<std::string> repairs_in_force(const Choices& choices);

/// False if the script, played from an empty floor, ends the same under the design as written.
bool may_need_repairs(const FloorFile& floor);

/// Those in force that the result depends on. `is_same_under` plays the script with other rules.
std::vector<std::string> repairs_needed(
    const FloorRules& rules, const std::function<bool(const FloorRules&)>& is_same_under);

}  // namespace floorproof::cli
