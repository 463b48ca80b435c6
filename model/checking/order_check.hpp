// law/orders: every legal order of each pass gives the simulator's result.
#pragma once

#include "model/invariants/check.hpp"
#include "model/schedule/orders.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::checking {

/// Where a race's two results first differ. The path is a fragment's name if the observable state
/// does not show it.
Difference difference_of(const schedule::Race& race, const reference::Setup& setup);

/// The race in a sentence, with its two results side by side.
std::string describe(const schedule::Race& race, const reference::Setup& setup);

/// With a pair, it looks for that race alone.
invariants::CheckPointer check_orders(invariants::CheckContext& check_context,
                                      const Precedence& precedence,
                                      std::optional<RacingPair> pair = {});

}  // namespace floorproof::checking
