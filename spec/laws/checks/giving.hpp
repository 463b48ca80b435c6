// Which machine may give or take what. While an edit is settling, any setting may still apply.
#pragma once

#include "spec/laws/checks/transfers.hpp"

namespace floorproof::laws {

/// The first of these that objects.
Ruling first_of(std::initializer_list<Ruling> rulings);

/// Through that port, by a belt, a pipe or a direct connection.
Ruling may_pass(const Observation& seen, const MachinePort& port, KindId kind);
Ruling may_give(const Observation& seen, const Machine& machine, KindId kind);
Ruling may_take(const Observation& seen, const Machine& machine, KindId kind);
/// A rail or a bot brings only what is demanded.
Ruling may_demand(const Observation& seen, const Machine& machine, KindId kind);
/// The two giving rules, which belts and pipes do not keep.
Ruling may_trade(const Observation& seen, const Machine& giver, const Machine& taker);
Ruling may_be_supplied(const Observation& seen, const Machine& machine, KindId kind);

}  // namespace floorproof::laws
