// Whether some set of transfers turns one state's holdings of a kind into the next state's.
#pragma once

#include <functional>

#include "spec/laws/checks/shares.hpp"

namespace floorproof::laws {

enum class HolderId : std::uint32_t {};

/// Why the design does not allow a transfer.
struct Objection {
  RuleId rule{};
  std::string allowed;
};
using Ruling = std::optional<Objection>;

/// Any amount may go along it.
struct Transfer {
  HolderId from{};
  HolderId to{};
  Ruling objection{};
};

struct Transfers {
  /// What each holder gave away, less what it received.
  Column<HolderId, Range> given;
  std::vector<Transfer> possible;

  /// A holder that is left with too much or too little, if only the transfers that `uses` picks
  /// are made.
  std::optional<HolderId> unbalanced(const std::function<bool(const Transfer&)>& uses) const;
};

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
