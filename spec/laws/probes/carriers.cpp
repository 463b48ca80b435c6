// Probes of pipes, rails and bots.
#include <cmath>

#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

constexpr std::int64_t ample = 1200;
constexpr Carrier rail = Carrier::rail;

void carries_the_given_fluid(ProbeFloor& floor) {
  floor.place("well", "well", {0, 0});
  floor.connect(Way::pipe, Side::east, "tank", "tank",
                floor.either() ? naming({floor.fluid()}) : SettingsChange{});
  floor.supply(floor.fluid(), ample);
  floor.step(3 + floor.lag());
  floor.expect_held("tank", floor.fluid(), 1, {});
}

void pipe_from_a_well_of_two(ProbeFloor& floor, SettingsChange tank) {
  floor.place("well", "well", {0, 0});
  floor.connect(Way::pipe, Side::east, "tank", "tank", std::move(tank));
  floor.supply(floor.fluid(0), ample);
  floor.supply(floor.fluid(1), ample);
  floor.step(3 + floor.lag());
}

void carries_the_named_fluid(ProbeFloor& floor) {
  const std::size_t named = floor.either() ? 0 : 1;
  pipe_from_a_well_of_two(floor, naming({floor.fluid(named)}));
  floor.expect_held("tank", floor.fluid(named), 1, {});
}

void moves_nothing_when_mixed(ProbeFloor& floor) {
  pipe_from_a_well_of_two(
      floor, floor.either() ? naming({floor.fluid(0), floor.fluid(1)}) : SettingsChange{});
  floor.expect_held("tank", floor.fluid(0), 0);
  floor.expect_held("tank", floor.fluid(1), 0);
}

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

void serves_only_what_it_is_set_to(ProbeFloor& floor) {
  const int choice = floor.draw(0, 2);
  SettingsChange settings = naming({floor.solid()});
  settings.bots = choice != 2;
  floor.place("dock", "dock", {0, 0}, {.bots = choice != 1});
  floor.place("storage", "end", {4, 0}, settings);
  floor.settle_or_reload();
  floor.add(AddBot{"bot", {2, 2}});
  floor.supply(floor.solid(), ample);
  floor.step(2 * floor.time_by(Way::bot));
  if (choice == 0) return floor.expect_held("end", floor.solid(), 1, {});
  floor.expect_held("end", floor.solid(), 0);
}

/// A bot may stand a cell short of each port, and a delivery may take as long as a pick-up.
void takes_its_time(ProbeFloor& floor) {
  const bool is_far = floor.either();
  const int cells = is_far ? 30 : 2;
  const Seconds pick_up = is_far ? 0.5 : floor.draw(4, 6);
  floor.change_rules().pick_up_time = Microseconds{static_cast<std::int64_t>(pick_up * million)};
  SettingsChange settings = naming({floor.solid()});
  settings.bots = true;
  floor.place("dock", "dock", {0, 0}, served_by_bots);
  floor.place("storage", "end", {cells, 0}, settings);
  floor.add(AddBot{"bot", {1, 0}});
  floor.supply(floor.solid(), ample);
  const Seconds shortest = pick_up + 2 * (cells - 2) / 4.0;
  const Seconds longest = 2 * pick_up + 2 * (cells + 2) / 3.75 + 2 * floor.lag();
  constexpr int trips = 15;
  floor.step(trips * shortest);
  floor.expect_held("end", floor.solid(), std::floor(trips * shortest / longest) - 1, trips + 1);
}

void sweep_setting(ProbeFloor& floor, SettingsChange airlock) {
  floor.place("airlock", "airlock", {0, 0}, std::move(airlock));
  floor.settle_or_reload();
  floor.add(AddBot{"bot", {2, 2}});
  floor.add(PutAt{{floor.solid(0), units(2)}, {{3, 0}}});
  floor.step(3 * floor.time_by(Way::bot));
}

void sweeps_while_set_to(ProbeFloor& floor) {
  const int choice = floor.draw(0, 2);
  sweep_setting(floor, {.bots = choice != 2, .sweep = choice != 1});
  if (choice == 0) return floor.expect_equal("/piles", Json::array());
  floor.expect("/piles/0/count", 2, 2);
}

void consumes_what_is_swept(ProbeFloor& floor) {
  sweep_setting(floor, {.recipes = std::vector<RecipeId>{}, .bots = true, .sweep = true});
  floor.expect_held("airlock", floor.solid(0), 0);
  floor.add(SetMachine{"airlock", {.recipes = {{floor.recipe("r-store")}}}});
  floor.step(3 * floor.time_by(Way::bot));
  floor.expect_consumed("airlock", floor.solid(0), 2, 2);
}

void sweeps_nothing_that_is_demanded(ProbeFloor& floor) {
  SettingsChange settings = naming({floor.solid(0)}, 1);
  settings.bots = true;
  floor.place("airlock", "airlock", {0, 0}, {.bots = true, .sweep = true});
  floor.place("storage", "end", {6, 0}, settings);
  floor.add(AddBot{"first", {2, 2}});
  floor.add(AddBot{"second", {3, 2}});
  floor.settle();
  floor.add(PutAt{{floor.solid(0), units(3)}, {{2, 0}}});
  floor.step(4 * floor.time_by(Way::bot));
  floor.expect_held("end", floor.solid(0), 3);
}

void sweeps_last(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::bot, Side::east, "storage", "end", naming({floor.solid(1)}, 1));
  floor.place("airlock", "airlock", {0, 3}, {.bots = true, .sweep = true});
  floor.supply(floor.solid(1), ample);
  floor.step(3 * floor.lag());
  floor.add(PutAt{{floor.solid(0), one_unit}, {{1, 2}}});
  floor.step(2 * floor.time_by(Way::bot));
  floor.expect("/piles/0/count", 1, 1);
}

}  // namespace

std::vector<Probe> carrier_probes() {
  return {
      {"pipe/fluid"_rule, "a pipe carries the one fluid that is given", carries_the_given_fluid},
      {"pipe/fluid"_rule, "of two fluids, a pipe carries the one that is taken by name",
       carries_the_named_fluid},
      {"pipe/mixed"_rule, "nothing flows where two fluids fit", moves_nothing_when_mixed},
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
      {"bot/job"_rule, "bots carry between two machines just when they serve both",
       serves_only_what_it_is_set_to},
      {"bot/job"_rule, "a bot takes the time of its walk and of its pick-up", takes_its_time},
      {"bot/sweep"_rule, "a machine sweeps just while it is set to and bots serve it",
       sweeps_while_set_to},
      {"bot/sweep"_rule, "a kind that a machine demands is not swept",
       sweeps_nothing_that_is_demanded},
      {"bot/sweep"_rule, "a bot sweeps only when it has no other job", sweeps_last},
      {"bot/consume"_rule, "what is swept is consumed, and does not enter the stock",
       consumes_what_is_swept}};
}

}  // namespace floorproof::laws
