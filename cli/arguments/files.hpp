// The files that a parsed command names, whichever command it is.
#pragma once

#include <CLI/CLI.hpp>

namespace floorproof::cli {

/// Throws BadInput if the command would write over a file that it reads.
void refuse_writing_over_inputs(const CLI::App& command);

/// So that the JUnit report of an earlier run is not taken for this one's.
void report_as_junit(const CLI::App& command, const std::string& error);

}  // namespace floorproof::cli
