#include "model/checking/order_check.hpp"

#include <fmt/format.h>

#include "reference/floor.hpp"

namespace floorproof::checking {
namespace {

using namespace reference;

class OrderCheck final : public Check {
 public:
  OrderCheck(Scene& scene, const Precedence& precedence)
      : Check{scene}, orders_{precedence, scene.mechanics} {}

  void before_pass(const World& world, const Context& context) override {
    scene().count("law/orders"_rule);
    if (!orders_.can_differ(world)) return;
    const auto race = orders_.find_race(world, context, orders_.endings(world, context));
    if (!race) return;
    Breach breach{"law/orders"_rule, {}, describe(*race, context.setup)};
    breach.racing = std::minmax(race->pair.first, race->pair.second);
    throw Breach{breach};
  }

 private:
  schedule::Orders orders_;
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

CheckPointer check_orders(Scene& scene, const Precedence& precedence) {
  return std::make_unique<OrderCheck>(scene, precedence);
}

}  // namespace floorproof::checking
