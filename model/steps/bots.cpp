// The bots' processors, and the piles that they fetch from.
#include "model/steps/any_state.hpp"
#include "model/steps/step_theorem.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::steps {
namespace {

void dispatching(AnyFloor& floor) {
  any_room(floor);
  SettingsChange settings = naming({ore});
  settings.priority = any_priority(floor, "stock");
  settings.bots = !floor.flag("bots do not serve the stock");
  floor.build({place(Piece::storage, "from", {0, 0}), place(Piece::boiler, "machine", {2, 0}),
               place(Piece::storage, "stock", {4, 0}, settings), AddBot{"first", {0, 2}},
               AddBot{"second", {1, 2}}});
  any_pile(floor, ore, {3, 2});
  any_contents(floor, "from", {ore}, floor.bound());
  any_contents(floor, "machine", {ore});
  floor.begin();
  floor.run(ProcessorId::bot_dispatch);
}

void sweeping(AnyFloor& floor) {
  floor.build({place(Piece::boiler, "machine", {0, 0}),
               place(Piece::airlock, "airlock", {2, 0},
                     {.kinds = floor.one_of<KindSetting>("setting", {std::nullopt, Kinds{coal}}),
                      .bots = !floor.flag("bots do not serve it"),
                      .sweep = !floor.flag("it does not sweep")}),
               AddBot{"first", {0, 2}}, AddBot{"second", {1, 2}}});
  any_pile(floor, ore, {3, 2});
  any_pile(floor, coal, {4, 2});
  any_contents(floor, "machine", {ore});
  any_job(floor, "first", ore);
  floor.begin();
  floor.run(ProcessorId::bot_dispatch);
}

/// The splitters stand on three sides of a mine.
std::vector<Command> walled_layout() {
  std::vector<Command> layout{place(Piece::mine, "from", {0, 0}),
                              place(Piece::boiler, "to", {-2, 0}), AddBot{"bot", {2, 0}}};
  for (const Cell cell : {Cell{0, -1}, {1, 0}, {0, 1}})
    layout.emplace_back(place(Piece::splitter, "", cell));
  return layout;
}

void regions(AnyFloor& floor) {
  std::vector<Command> layout = walled_layout();
  if (floor.flag("the wall is closed")) layout.emplace_back(place(Piece::splitter, "", {-1, 0}));
  floor.build(layout);
  any_contents(floor, "from", {ore});
  floor.begin();
  floor.run(ProcessorId::bot_dispatch);
}

void before_rails(AnyFloor& floor) {
  floor.build(
      {place(Piece::mine, "from", {-1, 0}, {.bots = !floor.flag("bots do not serve the giver")}),
       rail({{0, 0}}), place(Piece::boiler, "by rail", {1, 0}),
       place(Piece::boiler, "by bot", {0, 2}, {.priority = any_priority(floor, "the bots' taker")}),
       AddBot{"bot", {2, 2}}});
  for (const char* const name : {"from", "by rail", "by bot"}) any_contents(floor, name, {ore});
  any_wait(floor, "by bot", ore);
  floor.begin();
  floor.run(ProcessorId::bot_rail_priority);
}

void handing_off(AnyFloor& floor) {
  floor.budget.time = Microseconds{floor.any("time", 0, million)};
  floor.build({SetSupply{ore, one_unit}, place(Piece::dock, "from", {0, 0}),
               place(Piece::boiler, "machine", {2, 0}),
               place(Piece::airlock, "airlock", {4, 0}, {.sweep = true}), AddBot{"first", {0, 2}},
               AddBot{"second", {1, 2}}});
  any_pile(floor, ore, {3, 2});
  any_contents(floor, "from", {ore}, 2);
  any_contents(floor, "machine", {ore});
  any_job(floor, "first", ore, floor.bound() > 1 ? Walks::ended : Walks::any);
  if (floor.bound() > 1) any_job(floor, "second", ore);
  floor.begin();
  floor.run(ProcessorId::bot_hand_off);
}

void walking(AnyFloor& floor) {
  floor.budget.bot =
      Micrometres{floor.any("travel", 0, shown(centimetres(limits::cm_per_second).value))};
  std::vector<Command> layout = walled_layout();
  if (floor.flag("the bot is built over")) layout.emplace_back(place(Piece::splitter, "", {2, 0}));
  floor.build(layout);
  any_contents(floor, "from", {ore});
  any_job(floor, "bot", ore, Walks::any);
  floor.begin();
  floor.run(ProcessorId::bot_walk);
}

void placing_piles(AnyFloor& floor) {
  floor.build({place(Piece::boiler, "machine", {-3, 0}), belt({{-3, -1}})});
  any_contents(floor, "machine", {ore, coal, water});
  any_run(floor, "machine");
  any_pile(floor, ore, {-3, 1});
  any_pile(floor, floor.one_of<KindId>("kind", {ore, coal}), {-4, 0});
  floor.begin();
  floor.apply(RemoveNamed{"machine"});
  floor.apply(belt({{-3, 0}, {-3, 1}}));
  floor.run(ProcessorId::piles);
}

}  // namespace

StepTheorems bot_theorems() {
  return {
      {"bot/job"_rule,
       "dispatch-reserves-both-ends",
       "Each new job is for a demand, in demand order, and reserves its component and its room. No "
       "bot idles beside a job.",
       "two bots, two takers, a pile, and a giver with up to {} solids",
       2,
       dispatching,
       {"bot/dispatch"_rule, "give/uphill"_rule}},
      {"bot/sweep"_rule,
       "dispatch-sweeps-the-rest",
       "Bots sweep just what nothing demands and the sweeper does not name, and reserve it at the "
       "pile alone.",
       "two bots, two piles and a sweeper",
       1,
       sweeping,
       {"bot/sweep"_rule, "bot/dispatch"_rule}},
      {"bot/region"_rule,
       "dispatch-stays-in-a-region",
       "No job is given that its bot cannot walk.",
       "a giver behind a wall that is open or closed",
       1,
       regions,
       {"bot/dispatch"_rule, "bot/region"_rule}},
      {"bot/rail-priority"_rule,
       "jobs-before-rails",
       "A job that is given before rails load reserves both its ends.",
       "one giver, with a taker by rail and one by bot",
       1,
       before_rails,
       {"bot/rail-priority"_rule}},
      {"bot/job"_rule,
       "hand-offs-release-both-ends",
       "A pick-up takes just its time, and each hand-over moves one component and ends its own "
       "reservation.",
       "a giver, a pile, a taker and a sweeper, with {} of two bots at work",
       1,
       handing_off,
       {"bot/pick-up"_rule, "bot/deliver"_rule, "bot/consume"_rule}},
      {"bot/walk"_rule,
       "walks-keep-their-speed",
       "A bot walks just its travel along a path to its goal.",
       "one bot and a wall",
       1,
       walking,
       {"bot/walk"_rule, "bot/walk-out"_rule}},
      {"law/piles"_rule,
       "what-falls-is-placed",
       "All the solids of a removed machine are dropped, and each pile gets an unbuilt cell or "
       "joins its kind.",
       "a machine that is replaced by a belt, beside two piles",
       1,
       placing_piles,
       {"pile/drop"_rule, "pile/spill"_rule, "pile/place"_rule, "pile/join"_rule,
        "pile/unplace"_rule}},
  };
}

}  // namespace floorproof::steps
