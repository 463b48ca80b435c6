// What stops on a floor that is left alone, and why.
#pragma once

#include "model/waits/stoppages.hpp"
#include "spec/format/json.hpp"

namespace floorproof::cli {

/// Indented lines, or nothing if no machine stops.
std::string outlook_text(const waits::Outlook& outlook);
Json outlook_json(const waits::Outlook& outlook);

}  // namespace floorproof::cli
