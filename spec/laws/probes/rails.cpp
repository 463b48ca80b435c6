// Probes of rails, and of what is reserved for their stacks and for bots.
#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

constexpr Carrier rail = Carrier::rail;

void works_once_joined(ProbeFloor& floor) {
  const bool is_pipe = floor.either();
  const Carrier carrier = is_pipe ? Carrier::pipe : rail;
  const KindId kind = is_pipe ? floor.fluid() : floor.solid();
  floor.place(is_pipe ? "well" : "dock", "source", {0, 0});
  floor.lay(carrier, {{1, 0}, {5, 0}});
  floor.place(is_pipe ? "tank" : "bin", "end", {6, 0}, naming({kind}));
  floor.add(RemoveAt{{{3, 0}}});
  floor.supply(kind, ample);
  floor.step(floor.time_along(rail, 6));
  floor.expect_held("end", kind, 0);
  floor.lay(carrier, {{3, 0}});
  floor.step(floor.time_along(rail, 6) + 1);
  floor.expect_held("end", kind, 1, {});
}

void loads_what_is_demanded(ProbeFloor& floor) {
  const int room = floor.draw(1, 4);
  floor.change_rules().space = units(room);
  floor.place("dock", "dock", {0, 0});
  floor.lay(rail, {{1, 0}, {9, 0}});
  floor.place("bin", "end", {10, 0}, naming({floor.solid()}));
  floor.supply(floor.solid(), ample);
  floor.step(floor.time_along(rail, 10 + 2 * room));
  floor.expect_held("end", floor.solid(), room);
  floor.expect_equal("/stacks", Json::array());
}

void loads_nothing_for_no_one(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  floor.lay(rail, {{1, 0}, {4, 0}});
  floor.place("storage", "apart", {floor.draw(6, 7), 0}, naming({floor.solid()}));
  floor.supply(floor.solid(), ample);
  floor.step(floor.time_along(rail, 2));
  floor.expect_equal("/stacks", Json::array());
}

void branches_to_each_destination(ProbeFloor& floor) {
  const int fork = floor.draw(2, 4);
  floor.change_rules().space = units(4);
  floor.place("dock", "dock", {0, 0});
  floor.lay(rail, {{1, 0}, {5, 0}});
  floor.lay(rail, {{fork, 0}, {fork, 2}});
  floor.place("bin", "ahead", {6, 0}, naming({floor.solid(0)}));
  floor.place("bin", "aside", {fork, 3}, naming({floor.solid(1)}), Side::south);
  floor.swap_last_two_at_random();
  floor.supply(floor.solid(0), ample);
  floor.supply(floor.solid(1), ample);
  floor.step(floor.time_along(rail, 30));
  floor.expect_held("ahead", floor.solid(0), 4);
  floor.expect_held("aside", floor.solid(1), 4);
}

/// An engine that served one rail first would need 15 spacings of travel to be done with it. One
/// that takes turns has let both through in 12, even if each turn takes three cells.
void takes_turns_at_a_join(ProbeFloor& floor) {
  floor.change_rules().space = units(30);
  floor.place("dock", "west", {0, 0}, naming({floor.solid(0)}));
  floor.place("dock", "south", {3, 3}, naming({floor.solid(1)}), Side::north);
  floor.lay(rail, {{1, 0}, {5, 0}});
  floor.lay(rail, {{3, 2}, {3, 1}});
  floor.swap_last_two_at_random();
  floor.place("bin", "end", {6, 0}, naming({floor.solid(0), floor.solid(1)}));
  floor.supply(floor.solid(0), ample);
  floor.supply(floor.solid(1), ample);
  floor.step(floor.time_along(rail, 5 + 7 - 1) - floor.lag() / 2);
  floor.expect_held("end", floor.solid(0), 1, {});
  floor.expect_held("end", floor.solid(1), 1, {});
}

void delivers_what_was_reserved(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::rail, Way::bot});
  floor.change_rules().space = one_unit;
  floor.change_rules().pick_up_time = seconds(3);
  floor.place("dock", "dock", {0, 0}, served_by_bots);
  if (way == Way::rail) floor.lay(rail, {{1, 0}, {15, 0}});
  if (way == Way::bot) floor.add(AddBot{"bot", {0, 1}});
  SettingsChange settings = naming({floor.solid()});
  settings.bots = true;
  floor.place("bin", "end", {16, 0}, settings);
  floor.supply(floor.solid(), ample);
  floor.step(3 * floor.lag());
  const SettingsChange closed{.recipes = std::vector<RecipeId>{}};
  floor.add(floor.either() ? SetMachine{"end", naming({})}
                           : SetMachine{floor.either() ? "end" : "dock", closed});
  floor.step(floor.time_along(rail, 16) + 3 * floor.time_by(Way::bot));
  floor.expect_held("end", floor.solid(), 1);
}

void frees_room_that_a_loss_reserved(ProbeFloor& floor) {
  floor.change_rules().space = one_unit;
  floor.place("dock", "dock", {0, 0}, served_by_bots);
  SettingsChange settings = naming({floor.solid()});
  settings.bots = true;
  floor.place("bin", "end", {16, 0}, settings);
  floor.add(AddBot{"first", {0, 1}});
  floor.supply(floor.solid(), ample);
  floor.step(floor.draw(2, 5) * floor.lag());
  floor.add(RemoveNamed{"first"});
  floor.add(AddBot{"second", {0, 1}});
  floor.step(4 * floor.time_by(Way::bot));
  floor.expect_held("end", floor.solid(), 1);
}

void forgets_a_removed_destination(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  floor.lay(rail, {{1, 0}, {12, 0}});
  floor.place("storage", "end", {13, 0}, naming({floor.solid()}));
  floor.supply(floor.solid(), ample);
  floor.step(floor.time_along(rail, 3));
  floor.add(RemoveNamed{"end"});
  floor.step(floor.time_along(rail, 14));
  floor.expect_equal("/stacks", Json::array());
}

void loads_nothing_for_what_is_behind(ProbeFloor& floor) {
  floor.lay(rail, {{0, 0}, {5, 0}});
  floor.lay(rail, {{1, 0}, {1, 1}});
  floor.place("bin", "behind", {1, 2}, naming({floor.solid()}), Side::south);
  floor.place("dock", "dock", {3, -3}, {}, Side::south);
  floor.lay(rail, {{3, -2}, {3, -1}});
  floor.supply(floor.solid(), ample);
  floor.step(floor.time_along(rail, 1));
  floor.expect_equal("/stacks", Json::array());
  floor.expect_held("behind", floor.solid(), 0);
}

/// Two rails can fall into turns by themselves, and starve a third for 40 spacings of travel.
void takes_turns_among_three(ProbeFloor& floor) {
  floor.change_rules().space = units(60);
  floor.place("dock", "west", {0, 0}, naming({floor.solid(0)}));
  floor.place("dock", "south", {3, 3}, naming({floor.solid(1)}), Side::north);
  floor.place("dock", "north", {3, -3}, naming({floor.solid(2)}), Side::south);
  floor.lay(rail, {{1, 0}, {5, 0}});
  floor.lay(rail, {{3, 2}, {3, 1}});
  floor.lay(rail, {{3, -2}, {3, -1}});
  floor.place("bin", "end", {6, 0}, naming({floor.solid(0), floor.solid(1), floor.solid(2)}));
  for (const std::size_t kind : {0U, 1U, 2U}) floor.supply(floor.solid(kind), ample);
  floor.step(floor.time_along(rail, 5 + 3 * 3));
  floor.expect_held("end", floor.solid(floor.one_of({0U, 1U, 2U})), 1, {});
}

void reserves_no_more_than_a_row_holds(ProbeFloor& floor) {
  floor.add_type({.name = "maker", .ports = {belt_port(Flow::in, Side::west)}, .runs = false},
                 {turning("make", {floor.solid(0), one_unit}, {floor.solid(1), one_unit})});
  floor.place("dock", "dock", {0, 0});
  floor.lay(rail, {{1, 0}, {7, 0}});
  floor.place("maker", "maker", {8, 0});
  floor.supply(floor.solid(0), ample);
  floor.step(floor.time_along(rail, 8 + 2 * static_cast<int>(floor.rules().headroom)));
  floor.expect_held("maker", floor.solid(0), static_cast<double>(floor.rules().headroom));
  floor.expect_equal("/stacks", Json::array());
}

void reserves_no_more_than_a_pool_holds(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  floor.lay(rail, {{1, 0}, {7, 0}});
  floor.place("storage", "end", {8, 0}, naming({floor.solid(0), floor.solid(1)}));
  floor.settle();
  floor.add(PutIn{{floor.solid(1), units(28)}, "end"});
  floor.supply(floor.solid(0), ample);
  floor.step(floor.time_along(rail, 12));
  floor.expect_held("end", floor.solid(0), 2);
  floor.expect_equal("/stacks", Json::array());
}

void works_once_flipped(ProbeFloor& floor) {
  const Carrier carrier = floor.one_of({Carrier::belt, rail});
  floor.place("dock", "dock", {0, 0});
  floor.lay(carrier, {{4, 0}, {1, 0}});
  floor.place("bin", "end", {5, 0}, naming({floor.solid()}));
  floor.supply(floor.solid(), ample);
  floor.settle();
  floor.add(Flip{{{floor.draw(1, 4), 0}}});
  floor.step(floor.time_along(carrier, 5) + floor.lag());
  floor.expect_held("end", floor.solid(), 1, {});
}

}  // namespace

std::vector<Probe> rail_probes() {
  return {
      {"network/spawn"_rule, "a cut network carries nothing across, and a joined one does",
       works_once_joined},
      {"rail/load"_rule, "a rail loads just as much as there is room for", loads_what_is_demanded},
      {"rail/load"_rule, "a rail loads nothing for a machine that it does not reach",
       loads_nothing_for_no_one},
      {"rail/branch"_rule, "at a branch each stack takes the way to its destination",
       branches_to_each_destination},
      {"rail/join"_rule, "two busy rails take turns at a join", takes_turns_at_a_join},
      {"machine/arrival"_rule, "what was reserved before a setting changed still arrives",
       delivers_what_was_reserved},
      {"claim/recount"_rule, "the room that a removed bot had reserved is free again",
       frees_room_that_a_loss_reserved},
      {"claim/dead-end"_rule, "stacks whose only destination is removed are dropped",
       forgets_a_removed_destination},

      {"rail/load"_rule, "a rail loads nothing for a machine that is behind the source",
       loads_nothing_for_what_is_behind},
      {"rail/join"_rule, "each of three busy rails gets its turn at a join",
       takes_turns_among_three},
      {"law/room"_rule, "what is on its way by rail counts against a row's room",
       reserves_no_more_than_a_row_holds},
      {"law/room"_rule, "what is on its way by rail counts against a stock's pool",
       reserves_no_more_than_a_pool_holds},
      {"belt/flip"_rule, "a run that is flipped connects the machines at its ends",
       works_once_flipped}};
}

}  // namespace floorproof::laws
