// Theorems' outcomes, as a table and as JSON.
#pragma once

#include "cli/reports/report.hpp"
#include "model/proofs/prover.hpp"

namespace floorproof::cli {

/// The theorems whose id holds the word. Throws BadInput if there are none.
std::vector<const proofs::Theorem*> theorems_with(const std::string& word);

CheckRow theorem_row(const proofs::Outcome& outcome);
Json to_json(const proofs::Outcome& outcome);

}  // namespace floorproof::cli
