// The belts processor, on each way that runs, splitters and ports can meet.
#include "model/steps/any_state.hpp"
#include "model/steps/step_theorem.hpp"

namespace floorproof::steps {
namespace {

void move_belts(AnyFloor& floor) {
  floor.begin();
  floor.run(ProcessorId::belts);
}

void belt_line(AnyFloor& floor) {
  any_spacing(floor);
  floor.rules.section_tiles = 1;
  floor.build({place(Piece::mine, "from", {0, 0}), belt({{1, 0}, {2, 0}}),
               place(Piece::smelter, "to", {3, 0})});
  any_belt_stacks(floor);
  any_contents(floor, "from", {ore});
  any_contents(floor, "to", {ore});
  move_belts(floor);
}

void belt_between_stocks(AnyFloor& floor) {
  any_spacing(floor);
  any_room(floor);
  const auto taker =
      floor.one_of<PlaceMachine>("taker", {place(Piece::storage, "to", {2, 0}),
                                           place(Piece::sink, "to", {2, 0}, naming({coal, ore})),
                                           place(Piece::mine, "to", {2, 0})});
  floor.build({place(Piece::storage, "from", {0, 0}), belt({{1, 0}}), taker});
  any_belt_stacks(floor, {ore, coal});
  any_contents(floor, "from", {ore, coal}, floor.bound());
  any_contents(floor, "to", {ore}, 1);
  move_belts(floor);
}

/// The smelter has a second input port, which is coal's.
void belts_at_two_ports(AnyFloor& floor) {
  any_spacing(floor);
  floor.catalogue.types[type_of(Piece::smelter)].ports[PortId{2}] = {
      PortType::belt, Flow::in, Side::north, {}, {coal}};
  floor.build({belt({{0, 0}}), belt({{1, -1}}, Side::south), place(Piece::smelter, "to", {1, 0})});
  any_belt_stacks(floor, {ore, coal});
  move_belts(floor);
}

void belt_ring(AnyFloor& floor) {
  any_spacing(floor);
  floor.build({belt({{1, 0}, {2, 0}, {2, 1}, {1, 1}}, Side::north), belt({{1, -1}}, Side::south)});
  any_belt_stacks(floor);
  move_belts(floor);
}

void belt_merge(AnyFloor& floor) {
  any_spacing(floor);
  floor.build({belt({{0, 0}, {1, 0}}), belt({{1, 1}}, Side::north), belt({{1, -1}}, Side::south)});
  any_belt_stacks(floor);
  move_belts(floor);
}

void close_pairs(AnyFloor& floor) {
  any_spacing(floor);
  floor.build({belt({{0, 0}, {1, 0}}), belt({{1, 1}}, Side::north)});
  any_belt_stacks(floor, {ore}, Gaps::any);
  move_belts(floor);
}

void splitter_between_runs(AnyFloor& floor) {
  any_spacing(floor);
  const auto priority =
      floor.one_of<std::optional<Side>>("priority side", {std::nullopt, Side::south});
  floor.build({belt({{0, 0}}), belt({{1, -1}}, Side::south),
               place(Piece::splitter, "splitter", {1, 0}, {.priority_side = priority}),
               belt({{2, 0}}), belt({{1, 1}}, Side::south)});
  any_belt_stacks(floor);
  any_turns(floor);
  move_belts(floor);
}

void splitter_between_ports(AnyFloor& floor) {
  any_spacing(floor);
  floor.build({place(Piece::boiler, "from", {0, 0}), belt({{1, -1}}, Side::south),
               place(Piece::splitter, "splitter", {1, 0}), place(Piece::smelter, "to", {2, 0}),
               belt({{1, 1}}, Side::south)});
  any_belt_stacks(floor, {coal});
  any_turns(floor);
  any_contents(floor, "from", {coal});
  any_contents(floor, "to", {coal});
  move_belts(floor);
}

void touching_splitters(AnyFloor& floor) {
  any_spacing(floor);
  floor.build({belt({{0, 0}}), place(Piece::splitter, "first", {1, 0}),
               place(Piece::splitter, "second", {2, 0}), belt({{3, 0}})});
  any_belt_stacks(floor);
  move_belts(floor);
}

/// The machine has a second input port, to the south, and a second run starts beside a splitter.
void shared_ports(AnyFloor& floor) {
  any_spacing(floor);
  floor.catalogue.types[type_of(Piece::sink)].ports[PortId{3}] = {PortType::belt, Flow::in,
                                                                  Side::south};
  floor.rules.space = one_unit;
  floor.build({place(Piece::boiler, "from", {-1, 0}), belt({{0, 0}}),
               place(Piece::sink, "to", {1, 0}), belt({{1, 1}}, Side::north),
               belt({{0, -2}}, Side::south), place(Piece::splitter, "splitter", {0, -1})});
  any_belt_stacks(floor, {coal});
  any_contents(floor, "from", {coal});
  move_belts(floor);
}

}  // namespace

StepTheorems belt_theorems() {
  const RuleId rule = "law/spacing"_rule;
  return {
      {rule,
       "belts-in-a-line",
       "Stacks load, advance and are delivered a spacing apart, within the room, and none is lost "
       "or copied.",
       "a run of two sections between two machines, with up to {} stacks",
       2,
       belt_line,
       {"belt/load"_rule, "belt/advance"_rule, "belt/deliver"_rule}},
      {"law/room"_rule,
       "belts-between-stocks",
       "A belt takes a stock's solids, and keeps within the room and the queue of the stock that "
       "it fills.",
       "a tile between two stocks, with up to {} stacks and as many solids in the giver",
       1,
       belt_between_stocks,
       {"belt/load"_rule, "belt/deliver"_rule}},
      {"machine/port"_rule,
       "belts-at-two-ports",
       "A kind enters only by its own port.",
       "two runs into one machine, with up to {} stacks",
       1,
       belts_at_two_ports,
       {"belt/deliver"_rule}},
      {rule,
       "belts-in-a-ring",
       "A ring turns as one piece, and a merge keeps its spacing across the seam.",
       "a ring of four tiles with a merge, and up to {} stacks",
       2,
       belt_ring,
       {"belt/ring"_rule, "belt/merge"_rule}},
      {rule,
       "belts-at-a-merge",
       "A stack merges only into a gap, and never waits beside one. The older run goes first.",
       "two runs that merge into one tile, with up to {} stacks",
       3,
       belt_merge,
       {"belt/merge"_rule}},
      {rule,
       "belts-with-a-close-pair",
       "A pair that an edit left closer than a spacing closes no further, and no other pair "
       "becomes so.",
       "a merge with up to {} stacks at any distances",
       3,
       close_pairs,
       {"belt/merge"_rule}},
      {rule,
       "belts-at-a-splitter",
       "A splitter keeps its stacks apart, takes and gives in turn, and leaves none waiting "
       "without a cause.",
       "a splitter with two runs in and two out, and up to {} stacks",
       2,
       splitter_between_runs,
       {"splitter/take"_rule, "splitter/give"_rule, "splitter/priority"_rule}},
      {rule,
       "belts-at-a-splitter-with-ports",
       "The same where a machine gives to a splitter and another takes from it.",
       "a splitter with a port and a run on each side, and up to {} stacks",
       1,
       splitter_between_ports,
       {"splitter/take"_rule, "splitter/give"_rule}},
      {rule,
       "belts-at-touching-splitters",
       "Stacks keep their spacing, and none waits without a cause, where one splitter gives to "
       "another.",
       "two splitters in a row, with up to {} stacks",
       2,
       touching_splitters,
       {"splitter/take"_rule, "splitter/give"_rule}},
      {"belt/oldest-first"_rule,
       "belts-that-share",
       "Of two runs that want the last room in a machine, the older gets it. A port and a splitter "
       "can load one run.",
       "two runs into one stock, one of them with two loaders, and up to {} stacks",
       2,
       shared_ports,
       {"belt/load"_rule, "belt/deliver"_rule, "splitter/give"_rule}},
  };
}

}  // namespace floorproof::steps
