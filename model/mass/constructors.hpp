// Reading a processor's order, phase and flags.
#pragma once

#include "model/mass/processors.hpp"

namespace floorproof::mass {

/// Only what always runs counts: an order that is set under an `if` or an `#if` is listed as
/// unread.
void read_constructors(const Outline& outline, const Lineage& lineage, Processor& processor,
                       std::vector<Remark>& unread);

}  // namespace floorproof::mass
