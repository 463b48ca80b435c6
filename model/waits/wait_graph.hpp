// What waits for what on a floor, along its carriers.
#pragma once

#include "reference/context.hpp"

namespace floorproof::waits {

enum class WaitId : std::uint32_t {};

struct Waiter {
  enum class Sort : std::uint8_t {
    /// A machine, for all that its next run needs.
    run,
    /// A machine, for some of a kind.
    input,
    /// A machine, for a kind to be taken from it.
    output,
    /// The front of a belt run, a splitter or a rail run, for a way on.
    belt,
    rail,
    /// A bot, to get on with its job.
    bot,
  };
  Sort sort{};
  /// The number of the machine, the lane or the bot.
  std::size_t subject = 0;
  KindId kind = no_kind;
  auto operator<=>(const Waiter&) const = default;
};

struct Wait {
  Waiter waiter;
  reference::Entity entity{};
  /// A clause, such as `machine "oven" lacks "ore"`.
  std::string text{};
  /// What is in its way, where the clause does not say.
  std::string obstacle{};
  /// The rule that makes it wait.
  RuleId rule{};
  /// It may get on once any of these does.
  std::vector<WaitId> waits_for{};
  /// It is at work, or what it needs is on its way. Then `waits_for` need not be complete.
  bool is_moving = false;
};

struct WaitGraph {
  Column<WaitId, Wait> waits;
  std::map<Waiter, WaitId> ids;
};

/// It starts from each machine with a recipe to run, each loaded lane and each bot with a job. The
/// floor must be settled.
WaitGraph find_waits(const reference::World& world, const reference::Setup& setup);

}  // namespace floorproof::waits
