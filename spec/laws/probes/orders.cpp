// Probes of who is served first, and of who may give to whom.
#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

/// A source at [0, 0], and `first` and `second` built in that order, each on one way from it.
/// Rails and pipes are one network, since §8 lets an older network come before a priority.
void build_rivals(ProbeFloor& floor, Way way, std::string_view source, const SettingsChange& first,
                  const SettingsChange& second) {
  floor.place(way == Way::pipe ? "well" : source, "source", {0, 0});
  const bool is_first_ahead = floor.either();
  if (way == Way::direct || way == Way::bot) {
    floor.connect(way, is_first_ahead ? Side::east : Side::south, "bin", "first", first);
    return floor.connect(way, is_first_ahead ? Side::south : Side::east, "bin", "second", second);
  }
  const bool is_rail = way == Way::rail;
  // A pipe has no branch, so its rivals are at its two ends and the well faces its side.
  if (is_rail) floor.lay(Carrier::rail, {{1, 0}, {4, 0}});
  floor.lay(is_rail ? Carrier::rail : Carrier::pipe,
            is_rail ? std::vector<Cell>{{2, 0}, {2, 1}} : std::vector<Cell>{{1, -1}, {1, 1}});
  for (const auto& [name, settings, is_ahead] :
       {std::tuple{"first", first, is_first_ahead}, {"second", second, !is_first_ahead}}) {
    if (is_rail)
      floor.place("bin", name, is_ahead ? Cell{5, 0} : Cell{2, 2}, settings,
                  is_ahead ? Side::east : Side::south);
    else
      floor.place("tank", name, {1, is_ahead ? -2 : 2}, settings,
                  is_ahead ? Side::north : Side::south);
  }
}

/// Supplies one at a time, so slowly that each has arrived before the next comes. The one that is
/// served first gets all but the one that is on its way and the one that is yet to come.
void supply_scarcely(ProbeFloor& floor, KindId kind, Seconds each, const std::string& winner,
                     const std::string& loser) {
  constexpr int count = 6;
  const auto per_minute = std::max<std::int64_t>(1, static_cast<std::int64_t>(60 / (each + 1)));
  floor.supply(kind, per_minute);
  floor.step(60.0 * count / static_cast<double>(per_minute));
  floor.expect_held(loser, kind, 0);
  floor.expect_held(winner, kind, count - 2, {});
}

void serves_the_higher_priority(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::direct, Way::rail, Way::bot, Way::pipe});
  const KindId kind = floor.kind_for(way);
  const int low = floor.draw(1, 20);
  const int high = low + floor.draw(1, 3);
  const bool is_first_high = floor.either();
  build_rivals(floor, way, "depot", naming({kind}, is_first_high ? high : low),
               naming({kind}, is_first_high ? low : high));
  floor.settle_or_reload();
  supply_scarcely(floor, kind, floor.time_by(way), is_first_high ? "first" : "second",
                  is_first_high ? "second" : "first");
}

void follows_a_new_priority(ProbeFloor& floor) {
  build_rivals(floor, Way::direct, "depot", naming({floor.solid()}, 12), naming({floor.solid()}));
  floor.settle();
  floor.add(SetMachine{"second", {.priority = Priority{13}}});
  floor.settle();
  supply_scarcely(floor, floor.solid(), floor.lag(), "second", "first");
}

/// Only the first component is asked about: the design does not say whether being served ends a
/// wait.
void offer_one(ProbeFloor& floor, Way way, const std::string& winner) {
  floor.add(PutIn{{floor.solid(), one_unit}, "source"});
  floor.step(floor.time_by(way));
  floor.expect_held(winner, floor.solid(), 1);
}

void serves_the_longest_wait(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::direct, Way::rail, Way::bot});
  build_rivals(floor, way, "hub", naming({}), naming({floor.solid()}));
  floor.settle();
  floor.add(SetMachine{"first", naming({floor.solid()})});
  floor.settle();
  offer_one(floor, way, "second");
}

void serves_the_oldest(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::direct, Way::rail, Way::bot});
  build_rivals(floor, way, "hub", naming({floor.solid()}), naming({floor.solid()}));
  floor.settle_or_reload();
  offer_one(floor, way, "first");
}

void enters_only_its_destination(ProbeFloor& floor) {
  const bool is_for_first = floor.either();
  build_rivals(floor, Way::rail, "hub", is_for_first ? naming({floor.solid()}) : naming({}),
               is_for_first ? naming({}) : naming({floor.solid()}));
  floor.settle();
  floor.add(PutIn{{floor.solid(), one_unit}, "source"});
  floor.settle();
  floor.add(SetMachine{is_for_first ? "second" : "first", naming({floor.solid()}, 20)});
  floor.step(floor.time_by(Way::rail));
  floor.expect_held(is_for_first ? "first" : "second", floor.solid(), 1);
}

void serves_ways_in_order(ProbeFloor& floor) {
  const int earlier = floor.draw(0, 2);
  const auto first = id_at<Way>(earlier);
  const auto second = id_at<Way>(floor.draw(earlier + 1, 3));
  floor.place("depot", "source", {0, 0});
  // A bot may come before a rail for a machine that outranks the rail's.
  const SettingsChange loser = naming({floor.solid()}, second == Way::bot ? 9 : floor.draw(9, 11));
  const bool is_loser_older = floor.either();
  if (is_loser_older) floor.connect(second, Side::south, "bin", "later", loser);
  SettingsChange winner = naming({floor.solid()}, 10);
  winner.bots = false;
  floor.connect(first, Side::east, "bin", "earlier", winner);
  if (!is_loser_older) floor.connect(second, Side::south, "bin", "later", loser);
  floor.settle();
  supply_scarcely(floor, floor.solid(), floor.time_by(first), "earlier", "later");
}

void loads_the_oldest_run(ProbeFloor& floor) {
  floor.place("depot", "source", {0, 0});
  const bool is_east_older = floor.either();
  floor.connect(Way::belt, is_east_older ? Side::east : Side::south, "bin", "older");
  floor.connect(Way::belt, is_east_older ? Side::south : Side::east, "bin", "newer");
  floor.settle_or_reload();
  supply_scarcely(floor, floor.solid(), floor.time_by(Way::belt), "older", "newer");
}

/// The older network has the older machine too, so that demand order gives the same answer.
template <Way ByWay>
void serves_the_oldest_network(ProbeFloor& floor) {
  // A network that could not carry a whole unit in a frame would leave some for the next.
  if (ByWay == Way::pipe) floor.change_rules().pipe_per_second = units(1000);
  const KindId kind = floor.kind_for(ByWay);
  const char* const taker = ByWay == Way::pipe ? "tank" : "bin";
  floor.place(ByWay == Way::pipe ? "spring" : "depot", "source", {0, 0});
  const bool is_east_older = floor.either();
  floor.connect(ByWay, is_east_older ? Side::east : Side::north, taker, "older", naming({kind}));
  floor.connect(ByWay, is_east_older ? Side::north : Side::east, taker, "newer", naming({kind}));
  floor.settle();
  supply_scarcely(floor, kind, floor.time_by(ByWay), "older", "newer");
}

void starts_at_its_types_priority(ProbeFloor& floor) {
  floor.place("depot", "source", {0, 0});
  floor.connect(Way::direct, Side::east, "storage", "low", naming({floor.solid()}));
  floor.connect(Way::direct, Side::south, "bin", "high", naming({floor.solid()}));
  floor.settle();
  supply_scarcely(floor, floor.solid(), floor.lag(), "high", "low");
}

void passes_only_uphill(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::direct, Way::rail, Way::bot, Way::belt});
  const int rise = floor.draw(-1, 1);
  const bool only_takes = floor.draw(0, 3) == 3;
  SettingsChange taker = naming({floor.solid()}, 5 + rise);
  if (only_takes) taker.recipes = {floor.recipe("r-store")};
  floor.place("storage", "start", {0, 0}, {.priority = Priority{5}});
  floor.connect(way, Side::east, "storage", "end", taker);
  floor.settle_or_reload();
  floor.add(PutIn{{floor.solid(), one_unit}, "start"});
  floor.step(floor.time_by(way));
  floor.expect_held("end", floor.solid(), rise > 0 || only_takes || way == Way::belt ? 1 : 0);
}

void refuses_the_supply(ProbeFloor& floor) {
  const Way way = floor.one_of({Way::direct, Way::rail, Way::bot, Way::belt});
  const bool is_supplied = floor.draw(0, 3) < 3;
  floor.place(is_supplied ? "dock" : "storage", "start", {0, 0});
  floor.connect(way, Side::east, "airlock", "airlock", naming({floor.solid()}));
  floor.settle();
  if (is_supplied) floor.supply(floor.solid(), 600);
  if (!is_supplied) floor.add(PutIn{{floor.solid(), units(3)}, "start"});
  floor.step(floor.time_by(way) + 3);
  const bool arrives = !is_supplied || way == Way::belt;
  floor.expect_consumed("airlock", floor.solid(), arrives ? 1 : 0, arrives ? 1e3 : 0);
}

void pipes_the_supply_to_a_refuser(ProbeFloor& floor) {
  const bool is_piped = floor.either();
  floor.place("well", "well", {0, 0});
  floor.connect(is_piped ? Way::pipe : Way::direct, Side::east, "valve", "valve",
                floor.either() ? naming({floor.fluid()}) : SettingsChange{});
  floor.supply(floor.fluid(), ample);
  floor.step(3 + 2 * floor.lag());
  floor.expect_consumed("valve", floor.fluid(), is_piped ? 0.99 : 0, is_piped ? 1e3 : 0);
}

void dates_a_wait_from_when_it_began(ProbeFloor& floor) {
  build_rivals(floor, Way::direct, "hub", naming({floor.solid()}), naming({floor.solid()}));
  floor.settle();
  floor.add(SetMachine{"first", naming({})});
  floor.settle();
  floor.add(SetMachine{"first", naming({floor.solid()})});
  floor.settle();
  offer_one(floor, Way::direct, "second");
}

/// Of the two units that come, it gets half even if being served ends its wait.
void pipes_to_the_longest_wait(ProbeFloor& floor) {
  build_rivals(floor, Way::pipe, "well", naming({}), naming({floor.fluid()}));
  floor.settle();
  floor.add(SetMachine{"first", naming({floor.fluid()})});
  floor.settle();
  floor.supply(floor.fluid(), 20);
  floor.step(7);
  floor.expect_held("second", floor.fluid(), 0.5, {});
}

}  // namespace

std::vector<Probe> order_probes() {
  return {
      {"demand/order"_rule, "a scarce supply goes to the machine with the higher priority",
       serves_the_higher_priority},
      {"demand/order"_rule, "a priority that is set later counts", follows_a_new_priority},
      {"demand/order"_rule, "of two equal priorities, the one that has waited longer is served",
       serves_the_longest_wait},
      {"demand/order"_rule, "of two that have waited as long, the older is served",
       serves_the_oldest},
      {"demand/order"_rule, "a new machine has its type's priority", starts_at_its_types_priority},
      {"rail/load"_rule, "a scarce supply goes on the older of two rail networks",
       serves_the_oldest_network<Way::rail>},
      {"pipe/fluid"_rule, "a scarce supply goes through the older of two pipe networks",
       serves_the_oldest_network<Way::pipe>},
      {"give/refuse-supply"_rule,
       "the floor's fluid reaches a machine that refuses it only by pipe",
       pipes_the_supply_to_a_refuser},
      {"rail/deliver"_rule, "a rail stack goes to the machine that it was loaded for",
       enters_only_its_destination},
      {"frame/precedence"_rule,
       "a scarce supply goes by direct connection, else by rail, else by belt, else by bot",
       serves_ways_in_order},
      {"belt/oldest-first"_rule, "a scarce supply goes on the older of two runs",
       loads_the_oldest_run},
      {"give/uphill"_rule,
       "a storage passes to another just if that has the higher priority, unless by belt",
       passes_only_uphill},
      {"give/refuse-supply"_rule, "the floor's supply reaches an airlock only by belt",
       refuses_the_supply},
      {"demand/order"_rule, "a wait dates from when the demand last began",
       dates_a_wait_from_when_it_began},
      {"demand/order"_rule, "a pipe serves the one that has waited longer",
       pipes_to_the_longest_wait}};
}

}  // namespace floorproof::laws
