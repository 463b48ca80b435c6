#include "model/checking/order_check.hpp"

#include <fmt/format.h>

#include "model/schedule/swap.hpp"
#include "reference/floor.hpp"

namespace floorproof::checking {
namespace {

using namespace reference;
using namespace invariants;

[[noreturn]] void report_race(const schedule::Race& race, const Precedence& precedence,
                              const Setup& setup) {
  Breach breach{"law/orders"_rule, {}, describe(race, setup)};
  breach.racing = race.pair;
  breach.racing_orders = {precedence.with_unlisted(race.one.order),
                          precedence.with_unlisted(race.other.order)};
  if (const auto* const second = std::get_if<ProcessorId>(&race.pair.second);
      second != nullptr && *second < race.pair.first) {
    breach.racing = {*second, race.pair.first};
    std::ranges::reverse(breach.racing_orders);
  }
  throw Breach{breach};
}

void try_swap(const schedule::Swap& swap, const World& world, const Context& context) {
  if (const auto race = swap.applies_to(world) ? swap.try_on(world, context) : std::nullopt)
    report_race(*race, swap.precedence(), context.setup);
}

/// The part of the observable state that a sync processor copies, if there is just one.
std::optional<std::string_view> part_copied_by(Contender contender) {
  if (contender == Contender{OutsideId::sync_machines}) return "machines";
  if (contender == Contender{OutsideId::sync_carriers}) return "stacks";
  if (contender == Contender{OutsideId::sync_pipes}) return "networks";
  if (contender == Contender{OutsideId::sync_piles}) return "piles";
  if (contender == Contender{OutsideId::sync_bots}) return "bots";
  return std::nullopt;
}

class OrderCheck final : public Check {
 public:
  OrderCheck(CheckContext& check_context, const Precedence& precedence)
      : Check{check_context}, orders_{precedence, check_context.mechanics} {
    for (const auto& [sync, followed] : precedence.syncs)
      for (const ProcessorId writer : precedence.listed)
        if (!followed.has(writer) &&
            declaration_of(writer).access.all_writes().meets(declaration_of(sync).reads))
          early_syncs_.emplace_back(precedence, RacingPair{writer, sync}, EnumSet<ProcessorId>{},
                                    check_context.mechanics);
  }

  void before_pass(const World& world, const Context& context) override {
    law_orders(world, context);
  }

  /// Rule law/orders (law, stated, §3.1). Every order of the processors that the dependency table
  /// allows gives the result of the simulator's order.
  void law_orders(const World& world, const Context& context) {
    check_context().count("law/orders"_rule);
    for (const schedule::Swap& swap : early_syncs_) try_swap(swap, world, context);
    if (!orders_.can_differ(world)) return;
    if (const auto race = orders_.find_race(world, context, orders_.endings(world, context)))
      report_race(*race, orders_.precedence(), context.setup);
  }

 private:
  schedule::Orders orders_;
  std::vector<schedule::Swap> early_syncs_;
};

class PairCheck final : public Check {
 public:
  PairCheck(CheckContext& check_context, const Precedence& precedence, RacingPair pair)
      : Check{check_context}, swap_{precedence, pair, {}, check_context.mechanics} {}

  void before_pass(const World& world, const Context& context) override {
    try_swap(swap_, world, context);
  }

 private:
  schedule::Swap swap_;
};

}  // namespace

Difference difference_of(const schedule::Race& race, const Setup& setup) {
  const auto seen = [&](const World& world) {
    const Json state = to_json(observe(world, setup), setup.catalogue);
    const auto part = part_copied_by(race.pair.second);
    return part ? Json::object({{std::string{*part}, *state.find(*part)}}) : state;
  };
  if (auto difference = first_difference(seen(race.one.world), seen(race.other.world)))
    return with_zeros(std::move(*difference));
  return {std::string{word(race.one.world.first_difference(race.other.world).value())}, {}, {}};
}

std::string describe(const schedule::Race& race, const Setup& setup) {
  const Difference difference = difference_of(race, setup);
  const std::string_view first = word(race.pair.first);
  const std::string_view second = word_of(race.pair.second);
  const bool is_sync = std::holds_alternative<OutsideId>(race.pair.second);
  if (is_sync && !difference.path.starts_with('/'))
    return fmt::format("clients are sent the {} as they were before {}, if {} goes first",
                       difference.path, first, second);
  if (!difference.path.starts_with('/'))
    return fmt::format(
        "{} and {} leave the {} different in each order, though the state does not show it yet",
        first, second, difference.path);
  return printable(fmt::format(
      "{}{} is {} if {} goes first, and {} if {} does", is_sync ? "as clients are sent it, " : "",
      difference.path, one_line(difference.first), first, one_line(difference.second), second));
}

CheckPointer check_orders(CheckContext& check_context, const Precedence& precedence,
                          std::optional<RacingPair> pair) {
  if (pair) return std::make_unique<PairCheck>(check_context, precedence, *pair);
  return std::make_unique<OrderCheck>(check_context, precedence);
}

}  // namespace floorproof::checking
