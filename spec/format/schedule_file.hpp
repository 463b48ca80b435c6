// A dependency table as JSON.
#pragma once

#include "spec/data/schedule.hpp"
#include "spec/format/node.hpp"

namespace floorproof {

/// Throws BadInput for an unknown name or a cycle.
Schedule read_schedule(const Node& node);
/// A schedule file, or a floor file that holds a schedule.
Schedule read_schedule_file(const std::string& path);
/// `before` comes out as the other processor's `after`.
Json to_json(const Schedule& schedule);

}  // namespace floorproof
