// How much memory the process uses. Each is zero where the system does not say.
#pragma once

namespace floorproof::tools {

double peak_megabytes();
/// What is allocated now and not yet freed.
double heap_megabytes();

}  // namespace floorproof::tools
