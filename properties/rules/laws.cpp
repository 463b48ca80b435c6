// The floor's laws. Each law's function is its check, so its property is that the check passes.
#include "fuzz/trial.hpp"
#include "properties/rules/property.hpp"

namespace floorproof::properties {
namespace {

void expect_kept(RuleId law, fuzz::Features features = {}) {
  const checking::CheckOptions checks{.orders = law == "law/orders"_rule,
                                      .variations = law == "law/independence"_rule
                                                        ? checking::all_variations
                                                        : EnumSet<checking::Variation>{}};
  for_all_floors(
      [&](FloorFile floor) {
        const fuzz::Trial trial = fuzz::try_floor(floor, checks);
        if (trial.counts[number(law)] > 0)
          HOLDS(!trial.failure || trial.failure->signature == fuzz::known_race);
      },
      features);
}

PROPERTY(law_conservation, no_floor_breaks_it) { expect_kept("law/conservation"_rule); }

PROPERTY(law_rates, no_floor_breaks_it) { expect_kept("law/rates"_rule); }

PROPERTY(law_spacing, no_floor_breaks_it) {
  expect_kept("law/spacing"_rule, {Feature::belts, Feature::rails});
}

PROPERTY(law_progress, no_floor_breaks_it) { expect_kept("law/progress"_rule); }

PROPERTY(law_independence, no_floor_breaks_it) { expect_kept("law/independence"_rule); }

PROPERTY(law_recount, no_floor_breaks_it) { expect_kept("law/recount"_rule); }

PROPERTY(law_settled, no_floor_breaks_it) { expect_kept("law/settled"_rule); }

PROPERTY(law_buffers, no_floor_breaks_it) { expect_kept("law/buffers"_rule); }

PROPERTY(law_room, no_floor_breaks_it) { expect_kept("law/room"_rule); }

PROPERTY(law_shares, no_floor_breaks_it) { expect_kept("law/shares"_rule); }

PROPERTY(law_address, no_floor_breaks_it) {
  expect_kept("law/address"_rule, {Feature::rails, Feature::bots});
}

PROPERTY(law_giving, no_floor_breaks_it) { expect_kept("law/giving"_rule, {Feature::contention}); }

PROPERTY(law_turns, no_floor_breaks_it) { expect_kept("law/turns"_rule); }

PROPERTY(law_piles, no_floor_breaks_it) {
  expect_kept("law/piles"_rule, {Feature::puts, Feature::removals});
}

PROPERTY(law_networks, no_floor_breaks_it) { expect_kept("law/networks"_rule); }

PROPERTY(law_orders, no_floor_breaks_it) { expect_kept("law/orders"_rule); }

PROPERTY(law_total, no_floor_breaks_it) { expect_kept("law/total"_rule); }

}  // namespace
}  // namespace floorproof::properties
