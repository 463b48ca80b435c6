// The program, apart from its process, so that tests can call it.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "cli/reports/report.hpp"

namespace floorproof::cli {

/// One command, within a program that is already running.
Exit run_command(const Console& console, std::vector<std::string> arguments);

/// `arguments` leaves out the program's name. Returns the exit status.
int run_program(std::vector<std::string> arguments, std::ostream& out, std::ostream& err,
                bool err_is_terminal = false, std::string_view program = "floorproof");

}  // namespace floorproof::cli
