// Probes of bots and of sweeping.
#include <cmath>

#include "spec/format/state_json.hpp"
#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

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

/// The rival is built while the bot is still picking up.
void keeps_what_a_bot_has_reserved(ProbeFloor& floor) {
  floor.change_rules().pick_up_time = seconds(3);
  floor.place("hub", "source", {0, 0});
  floor.connect(Way::bot, Side::east, "bin", "end", naming({floor.solid()}));
  floor.add(AddBot{"second", {-1, 0}});
  floor.settle();
  floor.add(PutIn{{floor.solid(), one_unit}, "source"});
  floor.settle();
  SettingsChange rival = naming({floor.solid()});
  rival.bots = false;
  floor.connect(floor.one_of({Way::direct, Way::belt, Way::rail}), Side::south, "bin", "rival",
                rival);
  floor.step(floor.time_by(Way::bot));
  floor.expect_held("end", floor.solid(), 1);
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
  SettingsChange airlock = floor.either() ? naming({}) : SettingsChange{};
  airlock.bots = choice != 2;
  airlock.sweep = choice != 1;
  sweep_setting(floor, airlock);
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

/// With its recipe off it demands nothing, so only its setting keeps the pile on the ground.
void sweeps_nothing_that_it_names(ProbeFloor& floor) {
  sweep_setting(floor, {.recipes = std::vector<RecipeId>{},
                        .kinds = KindSetting{{floor.solid(0)}},
                        .bots = true,
                        .sweep = true});
  floor.expect("/piles/0/count", 2, 2);
}

void reserves_no_room_for_a_sweep(ProbeFloor& floor) {
  floor.place("airlock", "airlock", {0, 0}, {.bots = true, .sweep = true});
  floor.add(AddBot{"bot", {12, 1}});
  floor.add(PutAt{{floor.solid(), one_unit}, {{12, 0}}});
  floor.step(3 * floor.lag());
  floor.expect("/machines/airlock/inbound/" + pointer_key(floor.name_of(floor.solid())), 0, 0);
}

void leaves_what_an_unserved_machine_demands(ProbeFloor& floor) {
  SettingsChange unserved = naming({floor.solid(0)});
  unserved.bots = false;
  floor.place("storage", "apart", {0, 4}, unserved);
  sweep_setting(floor, {.bots = true, .sweep = true});
  floor.expect("/piles/0/count", 2, 2);
}

void frees_the_pile_of_a_removed_bot(ProbeFloor& floor) {
  SettingsChange settings = naming({floor.solid()});
  settings.bots = true;
  floor.place("bin", "end", {0, 0}, settings);
  floor.add(PutAt{{floor.solid(), one_unit}, {{3, 0}}});
  floor.add(AddBot{"first", {20, 0}});
  floor.step(2 * floor.lag());
  floor.add(SetMachine{"end", {.priority = Priority{11}}});
  floor.settle();
  floor.add(RemoveNamed{"first"});
  floor.add(AddBot{"second", {2, 1}});
  floor.step(2 * floor.time_by(Way::bot));
  floor.expect_held("end", floor.solid(), 1);
}

}  // namespace

std::vector<Probe> bot_probes() {
  return {
      {"bot/job"_rule, "bots carry between two machines just when they serve both",
       serves_only_what_it_is_set_to},
      {"bot/job"_rule,
       "a bot takes the time of its walk, and the floor rule pick_up_seconds to pick up",
       takes_its_time},
      {"law/buffers"_rule, "what is reserved for a bot goes to nothing else",
       keeps_what_a_bot_has_reserved},
      {"bot/sweep"_rule, "a machine sweeps just while it is set to and bots serve it",
       sweeps_while_set_to},
      {"bot/sweep"_rule, "a kind that a machine demands is not swept",
       sweeps_nothing_that_is_demanded},
      {"bot/sweep"_rule, "a bot sweeps only when it has no other job", sweeps_last},
      {"bot/consume"_rule, "what is swept is consumed, and does not enter the stock",
       consumes_what_is_swept},
      {"bot/sweep"_rule, "a machine does not sweep a kind that its setting names",
       sweeps_nothing_that_it_names},
      {"bot/sweep"_rule, "a sweep reserves no room at the machine", reserves_no_room_for_a_sweep},
      {"bot/sweep"_rule,
       "a kind is not swept while a machine demands it, even one that bots do not serve",
       leaves_what_an_unserved_machine_demands},
      {"claim/recount"_rule, "a pile that a removed bot had reserved is free again",
       frees_the_pile_of_a_removed_bot}};
}

}  // namespace floorproof::laws
