// Every transfer of one kind that could have happened in an interval.
#pragma once

#include "spec/laws/checks/reach.hpp"
#include "spec/laws/checks/transfers.hpp"

namespace floorproof::laws {

struct Holder {
  enum class Sort : std::uint8_t {
    stack,
    later_stack,
    machine,
    bot,
    later_bot,
    ground,
    supply,
    run
  };
  Sort sort{};
  const StackState* stack = nullptr;
  const BotState* bot = nullptr;
  const Machine* machine = nullptr;
};

struct Routes {
  Column<HolderId, Holder> holders;
  Transfers transfers;
};

/// Whether to list the transfers that the design forbids, which takes longer.
enum class Listing : std::uint8_t { allowed, forbidden_too };

/// `stacks` are those of the first state, with those that were put on since. Each rule that rules
/// a transfer out counts as exercised.
Routes routes_of(const Interval& interval, const Travel& travel,
                 const std::vector<StackState>& stacks, KindId kind, Listing listing,
                 Findings& findings);

}  // namespace floorproof::laws
