// What a floor's throughput comes to, and what holds it back.
#pragma once

#include "tools/throughput/meter.hpp"

namespace floorproof::tools {

std::string throughput_table(const Throughput& throughput, const Catalogue& catalogue);
Json to_json(const Throughput& throughput, const Catalogue& catalogue);

}  // namespace floorproof::tools
