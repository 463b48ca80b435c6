// What workers could gain from a table, as text and as JSON.
#pragma once

#include "model/schedule/workers.hpp"
#include "spec/format/json.hpp"

namespace floorproof::cli {

std::string workload_text(const Schedule& table, const schedule::Workload& workload);
Json workload_json(const Schedule& table, const schedule::Workload& workload);

}  // namespace floorproof::cli
