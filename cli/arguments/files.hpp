// The files that a parsed command names, whichever command it is.
#pragma once

#include <CLI/CLI.hpp>

namespace floorproof::cli {

/// Throws BadInput for one, which is most often a shell's variable that is not set.
void refuse_empty_values(const CLI::App& command);

/// Throws BadInput if an output would replace another, a file that the command reads, or a file of
/// one of the formats that any command reads.
void refuse_writing_over_inputs(const CLI::App& command);

/// So that the JUnit report of an earlier run is not taken for this one's.
void report_as_junit(const CLI::App& command, const std::string& error);

}  // namespace floorproof::cli
