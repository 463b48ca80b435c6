// Probes of pipes.
#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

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

/// A drain with no setting would take whatever the network carried.
void heeds_every_setting(ProbeFloor& floor) {
  const bool is_supplied = floor.either();
  floor.place("well", "well", {0, 0});
  floor.lay(Carrier::pipe, {{1, -1}, {1, 1}});
  SettingsChange closed = naming({floor.fluid(1)});
  if (floor.either()) closed.recipes = std::vector<RecipeId>{};
  floor.place("tank", "other", {1, -2}, closed, Side::north);
  floor.place("tank", "tank", {1, 2}, is_supplied ? naming({floor.fluid(0)}) : SettingsChange{},
              Side::south);
  floor.supply(floor.fluid(0), ample);
  if (is_supplied) floor.supply(floor.fluid(1), ample);
  floor.step(3 + floor.lag());
  floor.expect_held("tank", floor.fluid(0), 0);
}

void takes_by_the_recipes_that_are_on(ProbeFloor& floor) {
  const Lot made{floor.solid(), one_unit};
  floor.add_type({.name = "maker", .ports = {pipe_port(Flow::in, Side::west)}, .runs = false},
                 {turning("first", {floor.fluid(0), one_unit}, made),
                  turning("second", {floor.fluid(1), one_unit}, made)});
  const bool is_first_on = floor.either();
  floor.place("well", "well", {0, 0});
  floor.connect(Way::pipe, Side::east, "maker", "maker");
  floor.supply(floor.fluid(0), ample);
  floor.supply(floor.fluid(1), ample);
  if (floor.either()) floor.settle();
  floor.add(SetMachine{"maker", {.recipes = {{floor.recipe(is_first_on ? "first" : "second")}}}});
  floor.step(3 + floor.lag());
  floor.expect_held("maker", floor.fluid(is_first_on ? 0 : 1), 1, {});
}

void gives_by_the_recipes_that_are_on(ProbeFloor& floor) {
  const Lot taken{floor.solid(), one_unit};
  floor.add_type({.name = "maker",
                  .ports = {belt_port(Flow::in, Side::west), pipe_port(Flow::out, Side::east)}},
                 {turning("first", taken, {floor.fluid(0), units(2)}),
                  turning("second", taken, {floor.fluid(1), units(2)})});
  const bool is_first_on = floor.either();
  floor.place("maker", "maker", {0, 0},
              {.recipes = {{floor.recipe(is_first_on ? "first" : "second")}}});
  floor.connect(Way::pipe, Side::east, "tank", "tank");
  floor.place("dock", "dock", {-1, 0});
  floor.supply(floor.solid(), ample);
  floor.step(4 + 2 * floor.lag());
  floor.expect_held("tank", floor.fluid(is_first_on ? 0 : 1), 1, {});
}

void counts_all_its_fluid(ProbeFloor& floor) {
  const int other = floor.draw(1, 5);
  floor.place("well", "well", {0, 0});
  floor.connect(Way::pipe, Side::east, "tank", "tank");
  floor.settle();
  floor.add(PutIn{{floor.fluid(1), units(other)}, "tank"});
  floor.supply(floor.fluid(0), ample);
  floor.step(5 + floor.lag());
  floor.expect_held("tank", floor.fluid(0), 1,
                    static_cast<double>(floor.rules().space / one_unit - other));
}

void leaves_room_for_a_solid_that_is_coming(ProbeFloor& floor) {
  floor.place("hub", "source", {0, 0});
  floor.lay(Carrier::rail, {{1, 0}, {12, 0}});
  floor.place("vat", "vat", {13, 0}, naming({floor.solid(), floor.fluid()}));
  floor.lay(Carrier::pipe, {{13, -1}}, Side::south);
  floor.place("well", "well", {13, -2}, {}, Side::south);
  floor.settle();
  floor.add(PutIn{{floor.solid(), one_unit}, "source"});
  floor.settle();
  floor.supply(floor.fluid(), ample);
  floor.step(floor.time_along(Carrier::rail, 13));
  floor.expect_held("vat", floor.fluid(), 1, 7);
}

/// The well makes it a network of water, and is supplied with next to none.
void gives_a_fluid_that_it_no_longer_names(ProbeFloor& floor) {
  floor.place("vat", "vat", {0, 0});
  floor.settle();
  floor.add(PutIn{{floor.fluid(), units(6)}, "vat"});
  floor.add(SetMachine{"vat", naming({})});
  floor.lay(Carrier::pipe, {{0, 1}, {0, 3}});
  floor.place("well", "well", {-1, 2});
  floor.place("tank", "tank", {0, 4}, naming({floor.fluid()}), Side::south);
  floor.supply(floor.fluid(), 1);
  floor.step(6 + floor.lag());
  floor.expect_held("tank", floor.fluid(), 3, {});
}

/// The machine makes it a network of water, and never gets its input.
void keeps_a_row_for_its_pipe(ProbeFloor& floor) {
  const Lot made{floor.fluid(), one_unit};
  floor.add_type({.name = "maker", .ports = {pipe_port(Flow::out, Side::east)}},
                 {turning("make", {floor.solid(1), one_unit}, made)});
  floor.change_rules().stock_rows = 1;
  floor.place("dock", "dock", {-3, 0});
  floor.lay(Carrier::belt, {{-2, 0}, {-1, 0}});
  floor.place("cellar", "end", {0, 0});
  floor.lay(Carrier::pipe, {{0, -1}}, Side::south);
  floor.place("maker", "maker", {0, -2}, {}, Side::south);
  floor.settle();
  floor.supply(floor.solid(), ample);
  floor.step(2 * floor.time_by(Way::belt));
  floor.expect_held("end", floor.solid(), 0);
}

}  // namespace

std::vector<Probe> pipe_probes() {
  return {
      {"pipe/fluid"_rule, "a pipe carries the one fluid that is given", carries_the_given_fluid},
      {"pipe/fluid"_rule, "of two fluids, a pipe carries the one that is taken by name",
       carries_the_named_fluid},
      {"pipe/mixed"_rule, "nothing flows where two fluids fit", moves_nothing_when_mixed},

      {"pipe/fluid"_rule,
       "a stock's setting names a fluid for the network, whether or not the stock takes",
       heeds_every_setting},
      {"pipe/fluid"_rule, "only a recipe that is on takes a fluid by name",
       takes_by_the_recipes_that_are_on},
      {"pipe/fluid"_rule, "only a recipe that is on gives a fluid",
       gives_by_the_recipes_that_are_on},
      {"stock/room"_rule, "all the fluids in a stock count against one total",
       counts_all_its_fluid},
      {"law/room"_rule, "fluid leaves room in a pool for a solid that is coming",
       leaves_room_for_a_solid_that_is_coming},
      {"stock/setting"_rule, "a setting never stops a stock giving the fluid that it holds",
       gives_a_fluid_that_it_no_longer_names},
      {"stock/row-free"_rule, "the row of an input pipe's fluid is not free",
       keeps_a_row_for_its_pipe}};
}

}  // namespace floorproof::laws
