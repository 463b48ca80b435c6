// Theorems' outcomes, as a table and as JSON.
#pragma once

#include <atomic>
#include <future>

#include "cli/reports/report.hpp"
#include "model/proofs/prover.hpp"

namespace floorproof::cli {

/// The theorems whose id holds the word. Throws BadInput if there are none.
std::vector<const proofs::Theorem*> theorems_with(const std::string& word);

CheckRow theorem_row(const proofs::Outcome& outcome);
Json to_json(const std::vector<proofs::Outcome>& outcomes);

/// Proves theorems on other threads, from the moment that it is made.
class Proving {
 public:
  explicit Proving(std::vector<const proofs::Theorem*> theorems,
                   proofs::ProverOptions options = {});

  /// Shows progress until all are done.
  std::vector<proofs::Outcome> wait(const Console& console);

 private:
  std::size_t count_;
  std::atomic<std::size_t> done_ = 0;
  std::future<std::vector<proofs::Outcome>> outcomes_;
};

}  // namespace floorproof::cli
