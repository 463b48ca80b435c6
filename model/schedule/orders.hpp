// One pass of the chain in every order that a table allows.
#pragma once

#include "reference/mechanics.hpp"
#include "spec/rules/precedence.hpp"

namespace floorproof::schedule {

using reference::World;

/// An order of the processors that a table lists.
using Listing = std::vector<ProcessorId>;

/// Equal as a whole, but for the numbering of a stock's rows, and the shares left over in a stock
/// that no longer has a list. No rule reads either.
bool same_result(const World& a, const World& b, const reference::Setup& setup);

struct Ending {
  Listing order;
  World world;
};

/// Two orders that differ only in which of two neighbours goes first, and in their results. For a
/// sync processor, the results are the floors that it would copy.
struct Race {
  /// In the order that `one` runs them.
  RacingPair pair;
  Ending one;
  Ending other;
};

class Orders {
 public:
  /// The mechanics must outlive it.
  Orders(Precedence precedence, const reference::Mechanics& mechanics);

  const Precedence& precedence() const { return precedence_; }

  /// False if no order can matter: of each pair that may trade places, one has no work in this
  /// pass, or the two are disjoint.
  bool can_differ(const World& start) const;
  /// The pass in one order, with its flush.
  Ending run(World world, reference::Context context, Listing order) const;
  /// Each distinct state that a legal order ends in. It walks the down-sets of the table, and
  /// merges equal states.
  std::vector<Ending> endings(const World& start, reference::Context context) const;
  /// If an ending differs from the simulator's, the swap that first makes it so.
  std::optional<Race> find_race(const World& start, const reference::Context& context,
                                const std::vector<Ending>& endings) const;
  /// None if there are more than `most`.
  std::optional<std::vector<Listing>> all_legal(std::size_t most) const;

 private:
  using Processors = EnumSet<ProcessorId>;

  Processors awake(const World& start) const;
  std::vector<ProcessorId> enabled(Processors done) const;
  std::vector<ProcessorId> worth_trying(Processors done, Processors awake) const;
  void run_listed(ProcessorId processor, World& world, const reference::Context& context) const;

  Precedence precedence_;
  const reference::Mechanics* mechanics_;
  /// For each listed processor, those that it is not disjoint from and may trade places with.
  std::array<Processors, processor_count> rivals_{};
  bool allows_simulator_ = true;
};

}  // namespace floorproof::schedule
