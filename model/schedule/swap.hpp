// Trying one suspected race on a pass: two orders that differ only in that pair.
#pragma once

#include "model/schedule/orders.hpp"

namespace floorproof::schedule {

class Swap {
 public:
  /// The pair is in the simulator's order, and the table must list both and not keep it so. The
  /// `pruned` must have no work. The mechanics must outlive it.
  Swap(Precedence given, RacingPair pair, EnumSet<ProcessorId> pruned = {},
       const reference::Mechanics& mechanics = reference::true_mechanics());

  const Precedence& precedence() const { return orders_.precedence(); }
  /// Whether both have work at the start of this pass, and those that must have none do not.
  bool applies_to(const reference::World& start) const;
  /// Only a race that the observable state shows, or what a client is sent.
  std::optional<Race> try_on(const reference::World& start,
                             const reference::Context& context) const;

 private:
  std::optional<Race> try_sync(OutsideId sync, const reference::World& start,
                               reference::Context context) const;

  RacingPair pair_;
  const reference::Mechanics* mechanics_;
  Orders orders_;
  EnumSet<ProcessorId> idle_;
  Listing one_;
  Listing other_;
};

}  // namespace floorproof::schedule
