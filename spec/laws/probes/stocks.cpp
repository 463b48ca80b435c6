// Probes of stocks, their settings and the floor's supply.
#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

constexpr std::int64_t fast = 600;

/// At `fast`, or at one a frame, with time over.
Seconds time_for(const ProbeFloor& floor, double count) {
  return count * std::max(90.0 / fast, floor.lag() / 5) + 2 * floor.lag();
}

double space_of(const ProbeFloor& floor) {
  return static_cast<double>(floor.rules().space / one_unit);
}

void fills_its_capacity(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  const bool has_capacity = floor.either();
  floor.connect(Way::direct, Side::east, has_capacity ? "storage" : "bin", "end",
                naming({floor.solid()}));
  floor.supply(floor.solid(), fast);
  const double room = has_capacity ? 30 : space_of(floor);
  floor.step(time_for(floor, room + 4));
  floor.expect_held("end", floor.solid(), room);
}

void pools_its_room(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0}, naming({floor.solid(0)}));
  floor.connect(Way::direct, Side::east, "storage", "end",
                naming({floor.solid(0), floor.solid(1)}));
  floor.settle();
  const int other = floor.draw(1, 9);
  floor.add(PutIn{{floor.solid(1), units(other)}, "end"});
  floor.supply(floor.solid(0), fast);
  floor.step(time_for(floor, 34));
  floor.expect_held("end", floor.solid(0), 30 - other);
}

void stays_a_pool(ProbeFloor& floor) {
  SettingsChange only_takes = naming({floor.solid(0), floor.solid(1)});
  only_takes.recipes = {floor.recipe("r-store")};
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::direct, Side::east, "storage", "end", only_takes);
  floor.supply(floor.solid(0), fast);
  floor.step(time_for(floor, 34));
  floor.expect_held("end", floor.solid(0), 30);
}

void keeps_solids_and_fluid_apart(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::belt, Side::east, "cellar", "end");
  floor.settle();
  floor.add(PutIn{{floor.fluid(), floor.rules().space}, "end"});
  floor.supply(floor.solid(), fast);
  floor.step(floor.time_along(Carrier::belt, 6 + static_cast<int>(2 * space_of(floor))));
  floor.expect_held("end", floor.solid(), space_of(floor));
}

void gives_each_kind_a_share(ProbeFloor& floor) {
  std::vector kinds{floor.solid(0), floor.solid(1), floor.solid(2), floor.solid(3)};
  kinds.resize(static_cast<std::size_t>(floor.draw(2, 4)));
  std::ranges::rotate(kinds, kinds.begin() + floor.draw(0, 1));
  // The room leaves a remainder of one, which the first kind gets.
  const int share = floor.one_of({1, 2, 4, 0});
  floor.change_rules().space = units(share * std::ssize(kinds) + 1);
  const bool is_supplied = floor.either();
  floor.place("dock", "dock", {0, 0}, is_supplied ? naming(kinds) : SettingsChange{});
  if (!is_supplied) floor.connect(Way::direct, Side::east, "bin", "bin", naming(kinds));
  floor.settle_or_reload();
  floor.supply(kinds.front(), fast);
  floor.supply(kinds.back(), fast);
  floor.step(time_for(floor, 2 * share + 4));
  floor.expect_held(is_supplied ? "dock" : "bin", kinds.front(), share + 1);
  floor.expect_held(is_supplied ? "dock" : "bin", kinds.back(), share);
}

/// The recipes of a storage, each on or off.
std::pair<SettingsChange, std::array<bool, 2>> any_gates(ProbeFloor& floor) {
  std::vector<RecipeId> on;
  std::array<bool, 2> takes_and_gives{};
  for (const auto& [name, takes, gives] :
       {std::tuple{"r-supply", false, true}, {"r-store", true, false}, {"r-pass", true, true}}) {
    if (!floor.either()) continue;
    on.push_back(floor.recipe(name));
    takes_and_gives = {takes_and_gives[0] || takes, takes_and_gives[1] || gives};
  }
  SettingsChange settings = naming({floor.solid()});
  settings.recipes = on;
  return {settings, takes_and_gives};
}

void takes_while_open(ProbeFloor& floor) {
  const auto [settings, gates] = any_gates(floor);
  const Way way = floor.one_of({Way::direct, Way::belt, Way::rail, Way::bot});
  floor.place("dock", "dock", {0, 0});
  floor.connect(way, Side::east, "storage", "end", settings);
  floor.settle_or_reload();
  floor.supply(floor.solid(), fast);
  floor.step(floor.time_by(way) + time_for(floor, 2));
  if (gates[0]) return floor.expect_held("end", floor.solid(), 1, {});
  floor.expect_held("end", floor.solid(), 0);
}

void gives_while_open(ProbeFloor& floor) {
  const auto [settings, gates] = any_gates(floor);
  const Way way = floor.one_of({Way::direct, Way::belt, Way::rail, Way::bot});
  floor.place("storage", "start", {0, 0});
  floor.step(floor.lag());
  floor.add(PutIn{{floor.solid(), units(2)}, "start"});
  floor.add(SetMachine{"start", settings});
  floor.settle();
  floor.connect(way, Side::east, "storage", "end", naming({floor.solid()}, 9));
  floor.step(2 * floor.time_by(way));
  floor.expect_held("end", floor.solid(), gates[1] ? 2 : 0);
}

void takes_what_it_names(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::direct, Way::belt, Way::rail, Way::bot});
  const int choice = floor.draw(0, 2);
  floor.place("dock", "dock", {0, 0});
  floor.connect(way, Side::east, floor.either() ? "bin" : "storage", "end",
                choice == 2 ? naming({}) : naming({floor.solid(choice == 0 ? 1 : 0)}));
  floor.settle_or_reload();
  floor.supply(floor.solid(0), fast);
  floor.step(floor.time_by(way) + time_for(floor, 2));
  if (choice == 1) return floor.expect_held("end", floor.solid(0), 1, {});
  floor.expect_held("end", floor.solid(0), 0);
}

void accepts_any_kind(ProbeFloor& floor) {
  const bool had_setting = floor.either();
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::belt, Side::east, floor.either() ? "bin" : "storage", "end",
                had_setting ? naming({}) : SettingsChange{});
  floor.settle();
  if (had_setting) floor.add(SetMachine{"end", {.kinds = KindSetting{}}});
  floor.supply(floor.solid(), fast);
  floor.step(floor.time_by(Way::belt) + time_for(floor, 2));
  floor.expect_held("end", floor.solid(), 1, {});
}

void gives_what_it_no_longer_names(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::direct, Way::belt, Way::rail, Way::bot});
  floor.place("storage", "start", {0, 0});
  floor.settle();
  floor.add(PutIn{{floor.solid(0), units(2)}, "start"});
  floor.add(SetMachine{"start", naming({floor.solid(1)})});
  floor.settle();
  floor.connect(way, Side::east, "storage", "end", naming({floor.solid(0)}, 9));
  floor.step(2 * floor.time_by(way));
  floor.expect_held("end", floor.solid(0), 2);
}

void drops_a_form_it_cannot_hold(ProbeFloor& floor) {
  floor.place("dock", "dock", {0, 0}, naming({floor.fluid(), floor.solid()}));
  floor.supply(floor.solid(), fast);
  floor.step(time_for(floor, space_of(floor) + 2));
  floor.expect_held("dock", floor.solid(), space_of(floor));
}

void demands_nothing_unnamed(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::rail, Way::bot});
  floor.place("dock", "dock", {0, 0});
  floor.connect(way, Side::east, floor.either() ? "bin" : "storage", "end");
  floor.supply(floor.solid(), fast);
  floor.step(2 * floor.time_by(way));
  floor.expect_held("end", floor.solid(), 0);
}

void stops_at_its_queue(ProbeFloor& floor) {
  const int places = floor.draw(3, 9);
  floor.change_rules().stock_queue = units(places);
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::direct, Side::east, "storage", "end", naming({floor.solid()}));
  floor.supply(floor.solid(), fast);
  floor.step(time_for(floor, places + 4));
  floor.expect_held("end", floor.solid(), places);
}

void needs_a_row_for_each_kind(ProbeFloor& floor) {
  floor.change_rules().stock_rows = 1;
  floor.place("dock", "dock", {0, 0}, naming({floor.solid(1)}));
  floor.connect(Way::belt, Side::east, "storage", "end");
  floor.settle();
  floor.add(PutIn{{floor.solid(0), one_unit}, "end"});
  floor.supply(floor.solid(1), fast);
  floor.step(2 * floor.time_by(Way::belt));
  floor.expect_held("end", floor.solid(1), 0);
}

void reuses_an_empty_row(ProbeFloor& floor) {
  floor.change_rules().stock_rows = 1;
  floor.place("dock", "dock", {0, 0}, naming({floor.solid(1)}));
  floor.connect(Way::belt, Side::east, "sink", "end");
  floor.settle();
  floor.add(PutIn{{floor.solid(0), one_unit}, "end"});
  floor.supply(floor.solid(1), fast);
  floor.step(3 + 2 * floor.time_by(Way::belt));
  floor.expect_held("end", floor.solid(1), 1, {});
}

void keeps_the_row_of_a_named_kind(ProbeFloor& floor) {
  floor.change_rules().stock_rows = 1;
  floor.place("dock", "dock", {0, 0}, naming({floor.solid(1)}));
  floor.connect(Way::belt, Side::east, "storage", "end", naming({floor.solid(0)}));
  floor.settle();
  floor.add(SetMachine{"end", naming({floor.solid(0), floor.solid(1)})});
  floor.supply(floor.solid(1), fast);
  floor.step(2 * floor.time_by(Way::belt));
  floor.expect_held("end", floor.solid(1), 0);
}

void consumes_the_oldest_solid(ProbeFloor& floor) {
  const std::size_t first = floor.either() ? 0 : 1;
  floor.place("sink", "sink", {0, 0});
  floor.settle();
  floor.add(PutIn{{floor.solid(first), units(2)}, "sink"});
  floor.add(PutIn{{floor.solid(1 - first), units(floor.draw(1, 3))}, "sink"});
  floor.add(PutIn{{floor.solid(first), one_unit}, "sink"});
  floor.step(2.5);
  floor.expect_consumed("sink", floor.solid(first), 2, 2);
  floor.step(1);
  floor.expect_consumed("sink", floor.solid(1 - first), 1, 1);
}

void consumes_the_most_plentiful_fluid(ProbeFloor& floor) {
  const std::size_t most = floor.either() ? 0 : 1;
  floor.place("drain", "drain", {0, 0});
  floor.settle();
  floor.add(PutIn{{floor.fluid(1 - most), units(1)}, "drain"});
  floor.add(PutIn{{floor.fluid(most), units(5)}, "drain"});
  floor.step(2.5);
  floor.expect_consumed("drain", floor.fluid(most), 1.99, 2.01);
}

/// At the start one may have been saved up, and at the end one may be on its way.
void supplies_at_its_rate(ProbeFloor& floor) {
  const int per_minute = floor.draw(20, 50);
  constexpr int count = 100;
  floor.place("dock", "dock", {0, 0});
  floor.connect(Way::direct, Side::east, "sink", "sink", naming({floor.solid()}));
  floor.supply(floor.solid(), per_minute);
  floor.step(60.0 * count / per_minute + floor.lag());
  floor.expect_consumed("sink", floor.solid(), count - 2, count + 1);
}

void fills_at_its_rate(ProbeFloor& floor) {
  const bool is_fluid = floor.either();
  const KindId kind = is_fluid ? floor.fluid() : floor.solid();
  const int per_minute = floor.draw(30, 120);
  constexpr int count = 50;
  floor.change_rules().space = units(60);
  floor.place(is_fluid ? "well" : "dock", "source", {0, 0});
  floor.supply(kind, per_minute);
  floor.step(60.0 * count / per_minute);
  floor.supply(kind, 0);
  floor.step(5);
  floor.expect_held("source", kind, count - 2, count + 1);
}

void supplies_only_what_is_wanted(ProbeFloor& floor) {
  const int choice = floor.draw(0, 2);
  const bool is_fluid = choice < 2 && floor.either();
  const auto kind = [&](std::size_t position) {
    return is_fluid ? floor.fluid(position) : floor.solid(position);
  };
  floor.place(choice == 2 ? "storage"
              : is_fluid  ? "well"
                          : "dock",
              "stock", {0, 0},
              choice == 1 ? SettingsChange{.recipes = std::vector<RecipeId>{}}
                          : naming({kind(choice == 0 ? 1 : 0)}));
  floor.settle_or_reload();
  floor.supply(kind(0), fast);
  floor.step(time_for(floor, 3));
  floor.expect_held("stock", kind(0), 0);
}

}  // namespace

std::vector<Probe> stock_probes() {
  return {
      {"stock/room"_rule, "a stock fills up to its room, and no further", fills_its_capacity},
      {"stock/room"_rule, "a stock that takes and gives has one pool for all kinds",
       pools_its_room},
      {"stock/room"_rule, "a stock that can take and give is one pool, whichever recipes are on",
       stays_a_pool},
      {"stock/room"_rule, "fluid cannot keep solids out of a stock that only takes",
       keeps_solids_and_fluid_apart},
      {"stock/shares"_rule, "listed kinds get equal shares, and the earliest gets the odd place",
       gives_each_kind_a_share},
      {"stock/gate"_rule, "a stock takes just while a recipe that takes * is on", takes_while_open},
      {"stock/gate"_rule, "a stock gives just while a recipe that makes * is on", gives_while_open},
      {"stock/setting"_rule, "a stock with a setting takes just the kinds that it names",
       takes_what_it_names},
      {"stock/setting"_rule, "a stock with no setting accepts any kind", accepts_any_kind},
      {"stock/setting"_rule, "a setting never stops a stock giving what it holds",
       gives_what_it_no_longer_names},
      {"settings/apply"_rule, "a setting leaves out a kind whose form the stock cannot hold",
       drops_a_form_it_cannot_hold},
      {"demand/stock"_rule, "rails and bots bring nothing to a stock with no setting",
       demands_nothing_unnamed},
      {"stock/queue"_rule, "a stock takes solids until its queue is full", stops_at_its_queue},
      {"stock/row"_rule, "a kind that finds no free row has no room", needs_a_row_for_each_kind},
      {"stock/row-free"_rule, "a new kind takes a row that has emptied", reuses_an_empty_row},
      {"stock/row-free"_rule, "an empty row is not free while the setting names its kind",
       keeps_the_row_of_a_named_kind},
      {"run/consume"_rule, "a stock's run consumes its oldest solid", consumes_the_oldest_solid},
      {"run/consume"_rule, "with no solid, a stock's run consumes the fluid that it has most of",
       consumes_the_most_plentiful_fluid},
      {"supply/stock"_rule, "the floor supplies a kind at its rate", supplies_at_its_rate},
      {"supply/stock"_rule, "a supplied stock fills at the floor's rate, until that is zero",
       fills_at_its_rate},
      {"supply/stock"_rule, "the floor fills only a stock that just gives, with what it names",
       supplies_only_what_is_wanted}};
}

}  // namespace floorproof::laws
