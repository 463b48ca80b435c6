// Probes of machines with recipes.
#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

MachineType maker() {
  return {.name = "maker",
          .ports = {
              belt_port(Flow::in, Side::west), belt_port(Flow::out, Side::east), {PortType::bot}}};
}

void feed_a_maker(ProbeFloor& floor, SettingsChange settings = {}) {
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::direct, Side::east, "maker", "maker", std::move(settings));
}

void lasts_its_length(ProbeFloor& floor) {
  const int base = floor.one_of({100, 200, 50});
  const int own = floor.one_of({100, 125, 40});
  const int length = floor.draw(40, 60);
  floor.add_type(maker(),
                 {turning("make", {floor.solid(0), one_unit}, {floor.solid(1), one_unit},
                          Microseconds{std::int64_t{length} * base * own * 100})},
                 Speed{std::int64_t{base} * 10'000}, Speed{std::int64_t{own} * 10'000});
  feed_a_maker(floor);
  floor.supply(floor.solid(0), ample);
  floor.step(length - floor.lag());
  floor.expect_held("maker", floor.solid(1), 0);
  floor.step(3 * floor.lag());
  floor.expect_held("maker", floor.solid(1), 1);
}

void takes_and_makes_its_recipe(ProbeFloor& floor) {
  const int takes = floor.draw(1, 3);
  const int makes = floor.draw(1, 3);
  const int runs = floor.draw(1, 4);
  floor.add_type(maker(),
                 {turning("make", {floor.solid(0), units(takes)}, {floor.solid(1), units(makes)})});
  floor.place("storage", "start", {0, 0});
  floor.connect(Way::direct, Side::east, "maker", "maker");
  floor.place("storage", "end", {2, 0}, naming({floor.solid(1)}));
  floor.settle();
  floor.add(PutIn{{floor.solid(0), units(takes * runs + takes - 1)}, "start"});
  floor.step((runs + 1) * (1 + floor.lag()));
  floor.expect_held("end", floor.solid(1), runs * makes);
  floor.expect_held("maker", floor.solid(0), takes - 1);
}

void add_two_ways_to_use_ore(ProbeFloor& floor) {
  const Lot ore{floor.solid(0), one_unit};
  floor.add_type(maker(), {turning("first", ore, {floor.solid(1), one_unit}),
                           turning("second", ore, {floor.solid(2), one_unit})});
}

void runs_only_what_is_on(ProbeFloor& floor) {
  add_two_ways_to_use_ore(floor);
  const bool is_first_on = floor.either();
  const SettingsChange one_on{.recipes = {{floor.recipe(is_first_on ? "first" : "second")}}};
  const bool is_set_later = floor.either();
  feed_a_maker(floor, is_set_later ? SettingsChange{} : one_on);
  if (is_set_later) floor.add(SetMachine{"maker", one_on});
  floor.settle_or_reload();
  floor.supply(floor.solid(0), ample);
  floor.step(8 + 8 * floor.lag());
  floor.expect_held("maker", floor.solid(is_first_on ? 2 : 1), 0);
  floor.expect_held("maker", floor.solid(is_first_on ? 1 : 2), 1, {});
}

void fills_rows_in_order(ProbeFloor& floor) {
  add_two_ways_to_use_ore(floor);
  std::vector order{floor.recipe("first"), floor.recipe("second")};
  const bool is_reordered = floor.either();
  std::ranges::reverse(order);
  feed_a_maker(floor, is_reordered ? SettingsChange{.recipes = order} : SettingsChange{});
  floor.settle_or_reload();
  floor.supply(floor.solid(0), 20);
  floor.step(4 + 3 * floor.lag());
  floor.expect_held("maker", floor.solid(is_reordered ? 1 : 2), 0);
  floor.expect_held("maker", floor.solid(is_reordered ? 2 : 1), 1, {});
}

void shares_its_room(ProbeFloor& floor) {
  const std::array<std::int64_t, 3> takes{floor.draw(1, 3), floor.draw(1, 3), floor.draw(1, 3)};
  const Lot gear{floor.solid(3), one_unit};
  MachineType type = maker();
  type.runs = false;
  floor.add_type(type, {turning("first", {floor.solid(0), units(takes[0])}, gear),
                        turning("second", {floor.solid(1), units(takes[1])}, gear),
                        turning("third", {floor.solid(2), units(takes[2])}, gear)});
  feed_a_maker(floor, {.recipes = {{floor.recipe("first"), floor.recipe("second")}}});
  floor.supply(floor.solid(0), ample);
  floor.supply(floor.solid(1), ample);
  const std::int64_t room = floor.rules().headroom * (takes[0] + takes[1] + takes[2]);
  const std::int64_t weight = takes[0] + takes[1];
  // With two recipes the larger fraction is the one of a half or more, and the first has the tie.
  const std::int64_t first = (2 * room * takes[0] + weight) / (2 * weight);
  floor.step(floor.time_to_pass(room));
  floor.expect_held("maker", floor.solid(0), static_cast<double>(first));
  floor.expect_held("maker", floor.solid(1), static_cast<double>(room - first));
}

void stops_when_full(ProbeFloor& floor) {
  const int takes = floor.draw(1, 3);
  const int makes = floor.draw(1, 3);
  const auto headroom = static_cast<double>(floor.rules().headroom);
  floor.add_type(maker(),
                 {turning("make", {floor.solid(0), units(takes)}, {floor.solid(1), units(makes)})});
  feed_a_maker(floor);
  floor.supply(floor.solid(0), ample);
  floor.step((headroom + 3) * (1 + floor.lag()));
  floor.expect_held("maker", floor.solid(0), headroom * takes);
  floor.expect_held("maker", floor.solid(1), headroom * makes);
}

void takes_by_each_kinds_port(ProbeFloor& floor) {
  const KindId ore = floor.solid(0);
  const KindId coal = floor.solid(1);
  // Ore is in no list, so it passes over the first port, which coal has.
  const std::vector<KindId> listed = floor.either() ? std::vector{ore} : std::vector<KindId>{};
  floor.add_type(
      {.name = "maker",
       .ports = {belt_port(Flow::in, Side::west, {coal}), belt_port(Flow::in, Side::north, listed)},
       .runs = false},
      {{.name = "make",
        .takes = {{ore, one_unit}, {coal, one_unit}},
        .makes = {{floor.solid(2), one_unit}}}});
  const bool is_north = floor.either();
  floor.place("maker", "maker", {0, 0});
  floor.place("dock", "dock", is_north ? Cell{0, -1} : Cell{-1, 0}, {},
              is_north ? Side::south : Side::east);
  floor.supply(ore, ample);
  floor.supply(coal, ample);
  floor.step(floor.time_to_pass(6));
  floor.expect_held("maker", is_north ? ore : coal, 1, {});
  floor.expect_held("maker", is_north ? coal : ore, 0);
}

void gives_by_each_kinds_port(ProbeFloor& floor) {
  const KindId east = floor.solid(1);
  const KindId south = floor.solid(2);
  floor.add_type(
      {.name = "maker",
       .ports = {belt_port(Flow::in, Side::west), belt_port(Flow::out, Side::east, {east}),
                 belt_port(Flow::out, Side::south, {south})}},
      {{.name = "make",
        .takes = {{floor.solid(0), one_unit}},
        .makes = {{east, one_unit}, {south, one_unit}}}});
  floor.place("maker", "maker", {0, 0});
  floor.place("dock", "dock", {-1, 0});
  const Way way = floor.one_of({Way::direct, Way::belt, Way::rail});
  const bool is_east = floor.either();
  floor.connect(way, is_east ? Side::east : Side::south, "storage", "end", naming({east, south}));
  floor.supply(floor.solid(0), ample);
  floor.step(2 + floor.time_by(way) + 2 * floor.lag());
  floor.expect_held("end", is_east ? east : south, 1, {});
  floor.expect_held("end", is_east ? south : east, 0);
}

void makes_nothing_from_nothing(ProbeFloor& floor) {
  floor.add_type(maker(), {{.name = "make", .makes = {{floor.solid(), one_unit}}}});
  floor.place("maker", "maker", {0, 0});
  floor.step(3);
  floor.expect_held("maker", floor.solid(), 0);
}

void waits_for_all_its_fluid(ProbeFloor& floor) {
  // Asking for a kind declares it, and compilers take arguments in different orders.
  const Lot made{floor.solid(), one_unit};
  floor.add_type({.name = "maker", .ports = {pipe_port(Flow::in, Side::west)}},
                 {turning("make", {floor.fluid(), units(2)}, made)});
  floor.place("maker", "maker", {0, 0});
  floor.settle();
  const Amount short_by = floor.rules().fluid_tolerance * floor.draw(4, 50) + Amount{1'000};
  floor.add(PutIn{{floor.fluid(), std::max(units(2) - short_by, Amount{1})}, "maker"});
  floor.step(1 + 2 * floor.lag());
  floor.expect_held("maker", floor.solid(), 0);
}

void starts_with_every_recipe_on(ProbeFloor& floor) {
  const Lot gear{floor.solid(2), one_unit};
  floor.add_type(maker(), {turning("first", {floor.solid(0), one_unit}, gear),
                           turning("second", {floor.solid(1), one_unit}, gear)});
  feed_a_maker(floor);
  floor.supply(floor.solid(floor.either() ? 0 : 1), ample);
  floor.step(2 + 2 * floor.lag());
  floor.expect_held("maker", gear.kind, 1, {});
}

/// The ore waits in the row of a recipe that also needs coal.
void moves_nothing_when_reordered(ProbeFloor& floor) {
  const Lot ore{floor.solid(0), one_unit};
  const Lot gear{floor.solid(2), one_unit};
  MachineType type = maker();
  type.ports[PortId{}].kinds = {floor.solid(0), floor.solid(1)};
  floor.add_type(type,
                 {{.name = "first", .takes = {ore, {floor.solid(1), one_unit}}, .makes = {gear}},
                  turning("second", ore, gear)});
  floor.place("storage", "start", {0, 0});
  floor.connect(Way::direct, Side::east, "maker", "maker");
  floor.settle();
  floor.add(PutIn{ore, "start"});
  floor.settle();
  floor.add(SetMachine{"maker", {.recipes = {{floor.recipe("second"), floor.recipe("first")}}}});
  floor.step(2 + floor.lag());
  floor.expect_held("maker", ore.kind, 1);
}

/// The first row has room for more than ever comes.
void fills_rows_with_fluid_in_order(ProbeFloor& floor) {
  const Lot water{floor.fluid(), units(2)};
  floor.add_type({.name = "maker", .ports = {pipe_port(Flow::in, Side::west)}},
                 {turning("first", water, {floor.solid(0), one_unit}),
                  turning("second", water, {floor.solid(1), one_unit})});
  std::vector order{floor.recipe("first"), floor.recipe("second")};
  const bool is_reordered = floor.either();
  if (is_reordered) std::ranges::reverse(order);
  floor.place("well", "well", {0, 0});
  floor.connect(Way::pipe, Side::east, "maker", "maker", {.recipes = order});
  floor.settle();
  floor.supply(water.kind, 40);
  floor.step(6 + 2 * floor.lag());
  floor.expect_held("maker", floor.solid(is_reordered ? 0 : 1), 0);
  floor.expect_held("maker", floor.solid(is_reordered ? 1 : 0), 1, {});
}

void is_served_by_every_way(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::belt, Way::rail, Way::bot});
  floor.add_type(maker(),
                 {turning("make", {floor.solid(0), one_unit}, {floor.solid(1), one_unit})});
  const bool is_source = floor.either();
  if (is_source) {
    floor.place("maker", "maker", {0, 0});
    floor.place("dock", "dock", {-1, 0}, {.bots = false});
    floor.connect(way, Side::east, "storage", "end", naming({floor.solid(1)}));
  } else {
    floor.place("dock", "dock", {0, 0});
    floor.connect(way, Side::east, "maker", "end");
  }
  floor.supply(floor.solid(0), ample);
  floor.step(2 + 2 * floor.time_by(way));
  floor.expect_held("end", floor.solid(1), 1, {});
}

}  // namespace

std::vector<Probe> machine_probes() {
  return {{"run/length"_rule, "a run lasts its recipe's time, divided by the two speeds",
           lasts_its_length},
          {"run/recipe"_rule, "each run takes and makes just what its recipe says",
           takes_and_makes_its_recipe},
          {"run/recipe"_rule, "a recipe that is on runs, and one that is off does not",
           runs_only_what_is_on},
          {"machine/room"_rule, "an arrival goes to the first recipe in the machine's order",
           fills_rows_in_order},
          {"machine/shares"_rule, "the recipes that are on share all the room, in proportion",
           shares_its_room},
          {"machine/shares"_rule, "a machine fills up to its headroom on each side, and stops",
           stops_when_full},
          {"machine/port"_rule, "a kind comes in only by its own port", takes_by_each_kinds_port},
          {"machine/port"_rule, "a kind goes out only by its own port", gives_by_each_kinds_port},
          {"run/never"_rule, "a recipe that takes nothing never runs", makes_nothing_from_nothing},
          {"run/tolerance"_rule, "a run does not start more than the tolerance short of a fluid",
           waits_for_all_its_fluid},

          {"edit/place"_rule, "a new machine has every recipe on", starts_with_every_recipe_on},
          {"machine/rows"_rule, "a new order of recipes moves nothing between rows",
           moves_nothing_when_reordered},
          {"machine/room"_rule, "fluid fills the rows in the machine's order",
           fills_rows_with_fluid_in_order},
          {"catalogue/ports"_rule,
           "belts, rails and bots bring a machine its inputs and take its outputs, at its ports",
           is_served_by_every_way}};
}

}  // namespace floorproof::laws
