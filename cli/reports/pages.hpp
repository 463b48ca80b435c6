// The pages that `--html` asks a checking command for.
#pragma once

#include "cli/reports/report.hpp"

namespace floorproof::cli {

/// The first is the file that was asked for. Each other has `name` added to that file's.
std::string page_path(const Outputs& outputs, std::size_t place, const std::string& name);

/// One for each floor that the command has saved, read back from its file.
void write_pages(const Console& console, const Outputs& outputs, const std::string& plant);

}  // namespace floorproof::cli
