// Probes of building, removing, clearing and saving.
#include "spec/data/limits.hpp"
#include "spec/format/state_json.hpp"
#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

void drops_what_it_held(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  floor.supply(floor.solid(0), ample);
  floor.supply(floor.solid(1), ample);
  floor.step(floor.time_to_pass(floor.rules().space / one_unit));
  floor.add(RemoveNamed{"dock"});
  floor.settle();
  floor.expect("/piles/1/count", 1, {});
}

void joins_two_piles(ProbeFloor& floor) {
  const int first = floor.draw(1, 3);
  floor.add(PutAt{{floor.solid(), units(first)}, {{0, 0}}});
  floor.settle();
  floor.add(PutAt{{floor.solid(), units(2)}, {{0, 0}}});
  floor.settle();
  floor.expect("/piles/0/count", first + 2, first + 2);
}

void leaves_nothing_behind(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::belt, Side::east, "storage", "end");
  floor.supply(floor.solid(), ample);
  floor.step(floor.time_by(Way::belt));
  floor.add(Clear{});
  floor.settle();
  floor.expect_equal("/piles", Json::array());
  floor.expect_equal("/stacks", Json::array());
}

void saves_no_contents(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::direct, Side::east, "storage", "end", naming({floor.solid()}));
  floor.supply(floor.solid(), 60);
  floor.step(12);
  floor.add(Reload{});
  floor.step(4 + floor.lag());
  floor.expect_held("end", floor.solid(), 3, 6);
  floor.expect_equal("/piles", Json::array());
}

void passes_under_a_belt(ProbeFloor& floor) {
  floor.keep_upright();
  floor.add(Lay{Carrier::belt, {{0, 0}, {6, 0}}, {}, {{2, 0}, {3, 0}, {4, 0}}});
  floor.lay(Carrier::belt, {{3, -2}, {3, 2}});
  floor.swap_last_two_at_random();
  floor.settle_or_reload();
  floor.add(PutAt{{floor.solid(0), one_unit}, {{0, 0}}, centimetres(50)});
  floor.add(PutAt{{floor.solid(1), one_unit}, {{3, -2}}, centimetres(50)});
  floor.step(floor.time_along(Carrier::belt, 8));
  floor.expect_equal("/stacks/0/at", to_json(Cell{6, 0}));
  floor.expect_equal("/stacks/1/at", to_json(Cell{3, 2}));
}

void dates_a_network_by_its_oldest_tile(ProbeFloor& floor) {
  const Carrier carrier = floor.one_of({Carrier::pipe, Carrier::rail});
  floor.lay(carrier, {{0, 0}, {1, 0}});
  floor.lay(carrier, {{0, 2}, {2, 2}});
  if (floor.either()) floor.settle();
  floor.lay(carrier, {{2, 0}, {3, 0}});
  floor.settle();
  floor.expect("/networks/0/tiles", 4, 4);
}

void saves_the_serial_counter(ProbeFloor& floor) {
  // So that the counter cannot be worked out from how much is built.
  floor.lay(Carrier::belt, {{0, 0}, {4, 0}});
  floor.add(Clear{});
  floor.place("hub", "source", {0, 0});
  floor.place("bin", "older", {1, 0}, naming({floor.solid()}));
  floor.settle();
  floor.add(Reload{});
  floor.place("bin", "newer", {0, 1}, naming({floor.solid()}), Side::south);
  floor.settle();
  floor.add(PutIn{{floor.solid(), one_unit}, "source"});
  floor.settle();
  floor.expect_held("older", floor.solid(), 1);
}

void names_sixteen_kinds(ProbeFloor& floor) {
  std::vector<KindId> kinds(limits::kinds_in_setting);
  for (std::size_t position = 0; position < kinds.size(); ++position)
    kinds[position] = floor.solid(position);
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::direct, Side::east, "storage", "end", naming({}));
  floor.add(SetMachine{"end", naming(kinds)});
  floor.supply(kinds.back(), ample);
  floor.step(floor.time_to_pass(2));
  floor.expect_held("end", kinds.back(), 1, {});
}

void runs_the_sixteenth_recipe(ProbeFloor& floor) {
  std::vector<Recipe> recipes;
  while (recipes.size() + 1 < limits::recipes_per_type)
    recipes.push_back(
        {.name = "burn-" + std::to_string(recipes.size()), .takes = {{floor.solid(1), one_unit}}});
  recipes.push_back(turning("make", {floor.solid(0), one_unit}, {floor.solid(2), one_unit}));
  floor.add_type({.name = "maker", .ports = {belt_port(Flow::in, Side::west)}}, recipes);
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::direct, Side::east, "maker", "maker");
  floor.supply(floor.solid(0), ample);
  floor.step(2 + 2 * floor.lag());
  floor.expect_held("maker", floor.solid(2), 1, {});
}

void drops_the_stack_over_a_cut(ProbeFloor& floor) {
  const bool is_under = floor.either();
  const Place cut{{2, 0}, is_under ? Level::under : Level::ground};
  floor.add(Lay{
      Carrier::belt, {{0, 0}, {4, 0}}, {}, is_under ? std::vector{cut.cell} : std::vector<Cell>{}});
  floor.settle();
  floor.add(PutAt{{floor.solid(), one_unit}, cut, centimetres(20)});
  floor.add(RemoveAt{cut});
  floor.settle();
  floor.expect("/piles/0/count", 1, 1);
}

}  // namespace

std::vector<Probe> building_probes() {
  return {
      {"edit/remove"_rule, "a machine that is removed leaves its solids on the ground",
       drops_what_it_held},
      {"pile/join"_rule, "two piles of one kind on one cell join", joins_two_piles},
      {"edit/clear"_rule, "clearing a floor leaves nothing", leaves_nothing_behind},
      {"edit/reload"_rule, "a save keeps the supply, and not what machines hold",
       saves_no_contents},
      {"edit/reload"_rule, "what is built after a load is newer than what was saved",
       saves_the_serial_counter},
      {"edit/lay"_rule, "a belt passes under another, and each keeps its stacks",
       passes_under_a_belt},
      {"floor/age"_rule, "a network that is made longer is still as old as its first tile",
       dates_a_network_by_its_oldest_tile},
      {"catalogue/caps"_rule, "a setting can name 16 kinds", names_sixteen_kinds},
      {"catalogue/caps"_rule, "a type can run the last of 16 recipes", runs_the_sixteenth_recipe},
      {"section/cut"_rule, "the stack over a tile that is cut out becomes a pile",
       drops_the_stack_over_a_cut}};
}

}  // namespace floorproof::laws
