// The proposals.
#include <fmt/format.h>
#include <rapidcheck.h>

#include "model/checking/verification.hpp"
#include "model/studies/families.hpp"
#include "properties/rules/property.hpp"

namespace floorproof::properties {
namespace {

std::int32_t any_between(std::int32_t least, std::int32_t most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

/// With every check on, each kind is still being consumed after half a minute.
void keeps_flowing(studies::Sketch sketch) {
  sketch.line(R"({"do": "step", "seconds": 30})")
      .line(R"({"do": "mark"})")
      .line(R"({"do": "step", "seconds": 30})");
  for (const char* const kind : {"ore", "coal"})
    sketch.line(fmt::format(
        R"({{"do": "expect", "path": "/totals/{}/consumed", "at_least": 1, "since_mark": true}})",
        kind));
  const checking::Verification result =
      checking::verify(sketch.floor(), {.orders = false, .variations = {}});
  HOLDS(!result.violation);
  HOLDS(result.playback.unmet.empty());
}

studies::Sketch with_ample_supply(const std::string& choices) {
  studies::Sketch sketch{fmt::format(R"({}, "ticks_per_second": {}, "stack_radius_cm": {})",
                                     choices, any_between(3, 10), any_between(15, 50))};
  return sketch.supply("ore", 600).supply("coal", 600);
}

PROPERTY(rail_admit, a_loop_of_any_size_keeps_moving) {
  for_all([] {
    const std::int32_t right = any_between(2, 4);
    const std::int32_t low = any_between(2, 4);
    const std::int32_t top_entry = any_between(0, right);
    const std::int32_t low_entry = any_between(0, right);
    keeps_flowing(
        with_ample_supply(R"("profile": "recommended")")
            .lay(Carrier::rail, {{0, 0}, {right, 0}, {right, low}, {0, low}, {0, 1}}, Side::north)
            .place("dock", "mine", {top_entry, -2}, Side::south, "ore")
            .lay(Carrier::rail, {{top_entry, -1}}, Side::south)
            .place("dock", "pit", {low_entry, low + 2}, Side::north, "coal")
            .lay(Carrier::rail, {{low_entry, low + 1}}, Side::north)
            .lay(Carrier::rail, {{0, 1}, {-1, 1}})
            .place("sink", "west", {-2, 1}, Side::west, "ore")
            .lay(Carrier::rail, {{right, 1}, {right + 1, 1}})
            .place("sink", "east", {right + 2, 1}, Side::east, "coal"));
  });
}

PROPERTY(belt_merge_turns, two_full_belts_both_get_through) {
  for_all([] {
    const std::int32_t length = any_between(1, 6);
    const std::int32_t joined = any_between(1, length);
    keeps_flowing(with_ample_supply(R"("merging": "in_turn")")
                      .place("dock", "mine", {0, 0}, Side::east, "ore")
                      .lay(Carrier::belt, {{1, 0}, {length, 0}}, Side::east)
                      .place("sink", "sink", {length + 1, 0})
                      .place("dock", "pit", {joined, -2}, Side::south, "coal")
                      .lay(Carrier::belt, {{joined, -1}}, Side::south));
  });
}

PROPERTY(demand_served, a_machine_that_was_given_something_has_waited_least) {
  across(
      P::direct,
      [](const Change& c) {
        if (c.rules().choices.waiting != Waiting::until_served) return;
        for (const Event& event : c.of({"direct/move"_rule}))
          HOLDS(c.after.machine(event.object).waiting_since(event.lot.kind) == kernel::not_waiting);
      },
      {Feature::proposals});
}

PROPERTY(run_turns, the_recipe_that_starts_goes_to_the_back) {
  across(P::recipes,
         [](const Change& c) {
           if (c.rules().choices.recipe_order != RecipeOrder::in_turn) return;
           for (const Event& event : c.of({"run/start"_rule}))
             if (const std::optional<reference::Run>& run =
                     c.after.get<Runs>()[std::get<MachineId>(event.subject)])
               HOLDS(c.after.machine(event.subject).recipe_order().back() == run->slot);
         },
         {Feature::proposals});
}

}  // namespace
}  // namespace floorproof::properties
