// Turning what the laws found into what a user reads.
#pragma once

#include <floorproof/conform.hpp>

#include "spec/laws/findings.hpp"

namespace floorproof::oracle {

Divergence as_divergence(const laws::Breach& breach, std::int64_t frame);

/// Fills in the rules that were exercised, the design's faults, and whether anything was seen.
void summarise(Conformance& tally, const laws::Findings& findings);

}  // namespace floorproof::oracle
