// The line to paste that shows a saved failure again. Each is run before it is shown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/reports/report.hpp"

namespace floorproof::cli {

using Arguments = std::vector<std::string>;

/// As a POSIX shell reads it back.
std::string command_text(const Arguments& arguments);

/// If the command does not fail, with `phrase` in its report, a comment after it says so.
std::string replay_line(const Console& console, const Arguments& arguments,
                        std::string_view phrase);

/// That of `verify` or `run` on a floor. `verify` leaves out checks only if one would fail first.
std::string floor_replay_line(const Console& console, const std::string& command,
                              const std::string& floor, const std::string& plant,
                              std::string_view phrase);

}  // namespace floorproof::cli
