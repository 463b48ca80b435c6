// What a machine's runs can have taken and made between two states.
#pragma once

#include "spec/laws/checks/shares.hpp"

namespace floorproof::laws {

/// How much of a kind the machine's runs have added to its buffer. What they took is negative.
Range gained_by_runs(const Interval& interval, const Machine& machine, KindId kind);

/// Whether a machine of that name has been removed lately.
bool was_removed(const Observation& seen, const std::string& name);

}  // namespace floorproof::laws
