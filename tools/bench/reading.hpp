// How long a floor file takes to read, by its size.
#pragma once

namespace floorproof::tools {

void register_reading_benchmarks();

}  // namespace floorproof::tools
