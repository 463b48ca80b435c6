// How long a floor file takes to read, by its size.
#pragma once

namespace floorproof::cli {

void register_reading_benchmarks();

}  // namespace floorproof::cli
