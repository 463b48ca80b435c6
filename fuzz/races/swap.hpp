// Trying one suspected race on a pass: two orders that differ only in that pair.
#pragma once

#include "model/schedule/analysis.hpp"
#include "model/schedule/orders.hpp"

namespace floorproof::fuzz {

class Swap {
 public:
  explicit Swap(const schedule::Suspect& suspect);

  const Precedence& precedence() const { return orders_.precedence(); }
  /// Whether both have work at the start of this pass, and those that must have none do not.
  bool applies_to(const reference::World& start) const;
  /// Only a race that the observable state shows.
  std::optional<schedule::Race> try_on(const reference::World& start,
                                       const reference::Context& context) const;

 private:
  std::pair<ProcessorId, ProcessorId> pair_;
  schedule::Orders orders_;
  EnumSet<ProcessorId> idle_;
  schedule::Listing one_;
  schedule::Listing other_;
};

}  // namespace floorproof::fuzz
