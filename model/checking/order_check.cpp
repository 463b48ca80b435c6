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
  breach.racing = std::minmax(race.pair.first, race.pair.second);
  breach.racing_orders = {precedence.with_unlisted(race.one.order),
                          precedence.with_unlisted(race.other.order)};
  if (breach.racing != race.pair) std::ranges::reverse(breach.racing_orders);
  throw Breach{breach};
}

class OrderCheck final : public Check {
 public:
  OrderCheck(CheckContext& check_context, const Precedence& precedence)
      : Check{check_context}, orders_{precedence, check_context.mechanics} {}

  void before_pass(const World& world, const Context& context) override {
    law_orders(world, context);
  }

  /// Rule law/orders (law, stated, §3.1). Every order of the processors that the dependency table
  /// allows gives the result of the simulator's order.
  void law_orders(const World& world, const Context& context) {
    check_context().count("law/orders"_rule);
    if (!orders_.can_differ(world)) return;
    if (const auto race = orders_.find_race(world, context, orders_.endings(world, context)))
      report_race(*race, orders_.precedence(), context.setup);
  }

 private:
  schedule::Orders orders_;
};

class PairCheck final : public Check {
 public:
  PairCheck(CheckContext& check_context, const Precedence& precedence,
            std::pair<ProcessorId, ProcessorId> pair)
      : Check{check_context}, swap_{precedence, pair, {}, check_context.mechanics} {}

  void before_pass(const World& world, const Context& context) override {
    if (const auto race = swap_.applies_to(world) ? swap_.try_on(world, context) : std::nullopt)
      report_race(*race, swap_.precedence(), context.setup);
  }

 private:
  schedule::Swap swap_;
};

}  // namespace

Difference difference_of(const schedule::Race& race, const Setup& setup) {
  const auto seen = [&](const World& world) {
    return to_json(observe(world, setup), setup.catalogue);
  };
  if (auto difference = first_difference(seen(race.one.world), seen(race.other.world)))
    return with_zeros(std::move(*difference));
  return {std::string{word(race.one.world.first_difference(race.other.world).value())}, {}, {}};
}

std::string describe(const schedule::Race& race, const Setup& setup) {
  const Difference difference = difference_of(race, setup);
  const std::string_view first = word(race.pair.first);
  const std::string_view second = word(race.pair.second);
  if (!difference.path.starts_with('/'))
    return fmt::format(
        "{} and {} leave the {} different in each order, though the state does not show it yet",
        first, second, difference.path);
  return printable(fmt::format("{} is {} if {} goes first, and {} if {} does", difference.path,
                               one_line(difference.first), first, one_line(difference.second),
                               second));
}

CheckPointer check_orders(CheckContext& check_context, const Precedence& precedence,
                          std::optional<std::pair<ProcessorId, ProcessorId>> pair) {
  if (pair) return std::make_unique<PairCheck>(check_context, precedence, *pair);
  return std::make_unique<OrderCheck>(check_context, precedence);
}

}  // namespace floorproof::checking
