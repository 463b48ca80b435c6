// What a page says of each sort of failure.
#pragma once

#include <floorproof/conform.hpp>

#include "model/invariants/monitor.hpp"
#include "spec/format/floor_file.hpp"
#include "tools/viewer/page.hpp"

namespace floorproof::tools {

PageFailure failure_of(const invariants::Violation& violation);
PageFailure failure_of(const Divergence& divergence);
/// The line is an expectation, or a command that should have been refused.
PageFailure failure_of(const Line& unmet, const std::string& cause, const State& state);

}  // namespace floorproof::tools
