// Shares, room, runs, the supply, and what moves between machines that touch or share a pipe.
#include "model/steps/any_state.hpp"
#include "model/steps/step_theorem.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::steps {
namespace {

/// Any of the type's recipes may be on.
SettingsChange any_recipes(AnyFloor& floor, Piece piece) {
  std::vector<RecipeId> on;
  for (const RecipeId recipe : recipes_of(floor.catalogue, floor.catalogue.types[type_of(piece)]))
    if (!floor.flag(floor.catalogue.recipes[recipe].name + " is off"))
      on.insert(on.begin(), recipe);
  return {.recipes = on};
}

KindSetting any_setting(AnyFloor& floor) {
  return floor.one_of<KindSetting>("setting", {std::nullopt, Kinds{}, Kinds{coal, water, ore}});
}

void share_out(AnyFloor& floor, const SettingsChange& change) {
  floor.begin();
  floor.apply(SetMachine{"machine", change});
  floor.rebuild();
}

void whole_shares(AnyFloor& floor) {
  floor.rules.headroom = floor.any("headroom", 1, limits::headroom);
  const auto quantity = [&](const char* name) {
    return units(static_cast<std::int64_t>(floor.choose(name, floor.bound())) + 1);
  };
  floor.catalogue.recipes[recipe_of(Making::smelt)].takes = {{ore, quantity("ore to smelt")}};
  floor.catalogue.recipes.add({"char",
                               floor.catalogue.recipes[recipe_of(Making::smelt)].process,
                               {{coal, quantity("coal to char")}}});
  floor.build({place(Piece::smelter, "machine", {0, 0})});
  share_out(floor, any_recipes(floor, Piece::smelter));
}

void fractional_shares(AnyFloor& floor) {
  floor.rules.headroom = floor.any("headroom", 1, limits::headroom);
  const Amount fraction{
      static_cast<std::int64_t>(floor.choose("fraction", floor.bound())) * 500'000 + 250'000};
  floor.catalogue.recipes.add({"wash",
                               floor.catalogue.recipes[recipe_of(Making::smelt)].process,
                               {{water, fraction}, {coal, one_unit}}});
  floor.build({place(Piece::smelter, "machine", {0, 0})});
  share_out(floor, any_recipes(floor, Piece::smelter));
}

void stock_shares(AnyFloor& floor) {
  any_room(floor);
  floor.rules.stock_rows = floor.one_of<std::int64_t>("rows", {4, 2});
  const auto piece = floor.one_of<Piece>("stock", {Piece::sink, Piece::dock, Piece::storage});
  floor.build({SetSupply{coal, one_unit}, SetSupply{steam, one_unit},
               place(piece, "machine", {0, 0}), pipe({{0, -1}}),
               place(Piece::boiler, "boiler", {0, -2})});
  any_contents(floor, "machine", {ore}, floor.bound());
  SettingsChange change{.kinds = any_setting(floor)};
  if (floor.flag("its recipes are off")) change.recipes.emplace();
  share_out(floor, change);
}

/// A port for each kind, one port for both, or none for their form.
void ports_of_kinds(AnyFloor& floor) {
  MachineType& type = floor.catalogue.types[type_of(Piece::smelter)];
  type.size = {2, 1};
  type.ports = {{PortType::belt, Flow::in, Side::west}, {PortType::pipe, Flow::out, Side::south}};
  if (floor.flag("a second port")) type.ports.add({PortType::belt, Flow::in, Side::north, {1, 0}});
  if (floor.flag("the first lists coal")) type.ports.front().kinds = {coal};
  type.processes.front().speed =
      Speed{static_cast<std::int64_t>(floor.choose("speed", floor.bound()) + 1) * 1'500'000};
  floor.catalogue.recipes[recipe_of(Making::smelt)].time =
      Microseconds{floor.any("recipe's time", 1, limits::recipe_seconds * million)};
  floor.build({belt({{-1, 0}}), belt({{0, -1}}, Side::south), belt({{2, 1}}, Side::west)});
  floor.begin();
  floor.apply(place(Piece::smelter, "machine", {0, 0}, {},
                    floor.one_of<Side>("facing", {all_sides.begin(), all_sides.end()})));
  floor.rebuild();
}

/// A pass is no longer than so many runs.
void run_recipes(AnyFloor& floor, Piece piece, const Kinds& kinds) {
  const Microseconds length{floor.any("a run's length", 1, limits::recipe_seconds * million)};
  for (Recipe& recipe : floor.catalogue.recipes) recipe.time = length;
  floor.rules.fluid_tolerance = Amount{floor.any("tolerance", 0, million / 2)};
  floor.budget.time = Microseconds{floor.any("time", 0, million)};
  AnyFloor::assume(floor.budget.time <= length * floor.bound());
  floor.build({place(piece, "machine", {0, 0},
                     piece == Piece::sink ? naming({water, ore}) : any_recipes(floor, piece))});
  any_contents(floor, "machine", kinds, 2);
  any_run(floor, "machine");
  floor.begin();
  floor.run(ProcessorId::recipes);
}

void runs_of_a_machine(AnyFloor& floor) {
  if (floor.flag("it has two recipes"))
    run_recipes(floor, Piece::smelter, {ore, coal});
  else
    run_recipes(floor, Piece::boiler, {ore, water, coal});
}

void runs_of_a_stock(AnyFloor& floor) { run_recipes(floor, Piece::sink, {ore, water, steam}); }

void filling_stocks(AnyFloor& floor) {
  any_room(floor);
  const KindId kind = floor.one_of<KindId>("supplied kind", {ore, water});
  const Amount rate{floor.any("rate", 1, 60 * floor.bound() * million)};
  floor.build({SetSupply{kind, rate}, place(Piece::dock, "first", {0, 0}),
               place(Piece::dock, "second", {2, 0}, {.kinds = any_setting(floor)}),
               place(Piece::storage, "storage", {4, 0})});
  floor.world().write<Supply>().front().saved = floor.any("saved", 0, kernel::supply_unit);
  any_contents(floor, "first", {kind}, kind == ore ? 1 : 0);
  floor.begin();
  floor.run(ProcessorId::supply);
}

void direct_between_stocks(AnyFloor& floor) {
  any_room(floor);
  floor.rules.stock_rows = floor.one_of<std::int64_t>("rows", {4, 1});
  const auto taker = floor.one_of<Piece>("taker", {Piece::storage, Piece::sink});
  floor.build(
      {place(Piece::storage, "from", {0, 0}),
       place(taker, "to", {1, 0},
             {.kinds = any_setting(floor),
              .priority = floor.one_of<Priority>("priority", {Priority{11}, default_priority})})});
  any_contents(floor, "from", {ore, coal}, floor.bound());
  any_contents(floor, "to", {coal, water}, 1);
  floor.begin();
  floor.run(ProcessorId::direct);
}

/// The boiler gives steam to the north too.
void direct_between_machines(AnyFloor& floor) {
  floor.catalogue.types[type_of(Piece::boiler)].ports[PortId{2}] = {PortType::pipe, Flow::out,
                                                                    Side::north};
  floor.build({place(Piece::boiler, "from", {0, 0}),
               place(Piece::smelter, "east", {1, 0}, any_recipes(floor, Piece::smelter)),
               place(Piece::mine, "north", {0, -1}, {}, Side::west),
               place(Piece::sink, "south", {0, 1}), place(Piece::mine, "west", {-1, 0})});
  const KindId kind = floor.one_of<KindId>("kind", {ore, coal, steam});
  for (const char* const name : {"from", kind == steam ? "north" : "east", "west"})
    any_contents(floor, name, {kind});
  floor.begin();
  floor.run(ProcessorId::direct);
}

void pipes_to_two(AnyFloor& floor) {
  any_room(floor);
  any_pipe_flow(floor);
  SettingsChange settings{
      .kinds = floor.one_of<KindSetting>("setting", {std::nullopt, Kinds{steam}, Kinds{water}}),
      .priority = any_priority(floor, "tank")};
  floor.build({place(Piece::boiler, "boiler", {0, -1}), place(Piece::storage, "store", {1, -1}),
               pipe({{0, 0}, {1, 0}}), place(Piece::mine, "mine", {0, 1}),
               place(Piece::sink, "tank", {1, 1}, settings)});
  for (const char* const name : {"boiler", "store", "tank"}) any_contents(floor, name, {steam});
  if (floor.bound() > 1) any_contents(floor, "mine", {steam});
  floor.begin();
  floor.run(ProcessorId::pipes);
}

void mixed_pipes(AnyFloor& floor) {
  any_pipe_flow(floor);
  floor.build({SetSupply{water, one_unit},
               place(Piece::dock, "well", {0, -1}, {.kinds = any_setting(floor)}),
               place(Piece::boiler, "boiler", {1, -1}, any_recipes(floor, Piece::boiler)),
               pipe({{0, 0}, {1, 0}}),
               place(Piece::sink, "drain", {0, 1},
                     {.kinds = floor.one_of<KindSetting>(
                          "drained", {std::nullopt, Kinds{water}, Kinds{water, steam}})})});
  any_contents(floor, "well", {water});
  any_contents(floor, "boiler", {steam});
  floor.begin();
  floor.run(ProcessorId::pipes);
}

/// All the processors, through the clock and the splitting of a long frame.
void whole_frame(AnyFloor& floor) {
  floor.rules.ticks_per_second = 30;
  // Rates that a microsecond divides, or Z3 is lost among the remainders.
  floor.rules.belt_per_second = floor.rules.rail_per_second = cell_length;
  floor.build({belt({{0, 0}, {2, 0}}), PutAt{{ore, one_unit}, {{0, 0}}}});
  floor.world().write<Clock>().phase =
      floor.one_of<std::int64_t>("phase", {0, million, 30 * million - 30});
  floor.begin();
  if (floor.flag("they are ticks"))
    floor.apply(Step{.frames = 2});
  else
    floor.apply(
        Step{.frame_lengths = {Microseconds{floor.any("length", 0, floor.bound() * million)}}});
}

}  // namespace

StepTheorems machine_theorems() {
  return {
      {"law/shares"_rule,
       "a-rebuild-rounds-them",
       "For any headroom, a rebuild gives rows the shares of the largest remainders, whichever "
       "recipes are on.",
       "three recipes, two of them with quantities up to {}",
       2,
       whole_shares,
       {"machine/shares"_rule}},
      {"law/shares"_rule,
       "a-rebuild-rounds-fractions",
       "The same on a side that has a fractional quantity.",
       "three recipes, one of them with any of {} fractions",
       1,
       fractional_shares,
       {"machine/shares"_rule}},
      {"law/shares"_rule,
       "a-rebuild-lists-a-stock",
       "For any room, a rebuild gives a stock its rows, equal shares, and the room and demand that "
       "the rules define.",
       "three sorts of stock and three settings, with up to {} solids",
       1,
       stock_shares,
       {"stock/shares"_rule, "stock/row"_rule, "stock/row-free"_rule}},
      {"machine/port"_rule,
       "a-machine-is-laid-out",
       "A new machine has its rows, its kinds' ports and its runs' lengths, and links to what its "
       "ports face.",
       "a machine of two cells, facing each way, at {} speeds",
       1,
       ports_of_kinds,
       {"edit/place"_rule}},
      {"run/recipe"_rule,
       "runs-in-a-machine",
       "Runs start just when their inputs and room allow, lose no time, and take and make what "
       "their recipes say.",
       "a machine with one recipe or two, in a pass of up to {} runs",
       1,
       runs_of_a_machine,
       {"run/start"_rule, "run/end"_rule, "run/consume"_rule, "run/tolerance"_rule}},
      {"run/consume"_rule,
       "runs-in-a-stock",
       "The same for a stock that consumes solids and fluid.",
       "two solids and two fluids, in a pass of up to {} runs",
       1,
       runs_of_a_stock,
       {"run/start"_rule, "run/consume"_rule}},
      {"supply/stock"_rule,
       "the-supply-fills",
       "The supply gives just what its rate has earned, only to supplied stocks, and within their "
       "room.",
       "two supplied stocks, and up to {} units a pass",
       1,
       filling_stocks,
       {"supply/fill"_rule, "supply/save"_rule}},
      {"law/room"_rule,
       "direct-between-stocks",
       "A direct connection moves all that it can, within the room, the rows and the queue, and "
       "only uphill.",
       "two stocks, the giver with up to {} solids",
       2,
       direct_between_stocks,
       {"direct/move"_rule, "give/uphill"_rule, "stock/queue"_rule}},
      {"law/room"_rule,
       "direct-between-machines",
       "The same between rows, for solids and fluid, each kind by its own port.",
       "a machine that touches four others, with one kind at a time",
       1,
       direct_between_machines,
       {"direct/move"_rule}},
      {"pipe/fluid"_rule,
       "pipes-share-their-flow",
       "A network moves all that it can, up to its rate, in demand order and within the room.",
       "two givers and two takers, with fluid already in {} of the takers",
       1,
       pipes_to_two,
       {"pipe/flow"_rule, "demand/order"_rule}},
      {"pipe/mixed"_rule,
       "pipes-carry-one-fluid",
       "A network moves only the one fluid that its ports give it, and none if it is mixed.",
       "two givers of two fluids, and one taker",
       1,
       mixed_pipes,
       {"pipe/flow"_rule}},
      {"law/rates"_rule,
       "a-frame-of-any-length",
       "A whole frame, from three readings of the clock, gives each rate exactly, in passes of at "
       "most a spacing.",
       "one stack on a run, and a frame of up to {} s",
       1,
       whole_frame,
       {"frame/clock"_rule, "frame/split"_rule, "belt/advance"_rule}},
  };
}

}  // namespace floorproof::steps
