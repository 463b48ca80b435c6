// Reading what a processor's queries require.
#pragma once

#include "model/mass/processors.hpp"

namespace floorproof::mass {

/// Follows calls from `ConfigureQueries` to the folder's own functions. A requirement counts even
/// under a condition, and one whose access cannot be read counts as a write.
void read_requirements(const Outline& outline, const Lineage& lineage, Processor& processor,
                       std::vector<Remark>& unread);

}  // namespace floorproof::mass
