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

}  // namespace floorproof::laws
