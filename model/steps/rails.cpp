// The two rail processors, on each way that rails can meet.
#include "model/steps/any_state.hpp"
#include "model/steps/step_theorem.hpp"

namespace floorproof::steps {
namespace {

void advance_rails(AnyFloor& floor, const std::vector<Command>& layout) {
  any_spacing(floor);
  floor.build(layout);
  any_rail_stacks(floor, floor.bound());
  any_turns(floor);
  floor.begin();
  floor.run(ProcessorId::rail_advance);
}

std::vector<Command> join_layout() {
  return {place(Piece::mine, "from", {-1, 0}), rail({{0, 0}, {1, 0}}), rail({{1, 1}}, Side::north),
          place(Piece::smelter, "to", {2, 0})};
}

void rail_branch(AnyFloor& floor) {
  advance_rails(floor, {place(Piece::mine, "from", {-1, 0}), rail({{0, 0}, {2, 0}}),
                        rail({{1, 0}}, Side::north), place(Piece::smelter, "to", {3, 0}),
                        place(Piece::sink, "other", {1, -1}, naming({ore}), Side::north)});
}

void rail_join(AnyFloor& floor) { advance_rails(floor, join_layout()); }

void rail_turns(AnyFloor& floor) {
  floor.budget.rail = floor.rules.spacing();
  floor.build(join_layout());
  any_rail_stacks(floor, floor.bound());
  floor.begin();
  floor.run(ProcessorId::rail_advance);
}

void rail_loop(AnyFloor& floor) {
  advance_rails(floor, {place(Piece::mine, "from", {-1, 0}),
                        rail({{0, 0}, {1, 0}, {1, 1}, {0, 1}}, Side::north),
                        rail({{1, 0}}, Side::east), place(Piece::smelter, "to", {2, 0})});
}

/// What left a lane in this pass stands up to a travel past its end.
void any_departures(AnyFloor& floor) {
  const auto& lanes = floor.world().read<Sections>().rails.lanes;
  for (const LaneId id : lanes.ids()) {
    const std::string name = "run " + std::to_string(number(lanes[id].age));
    if (!floor.flag("a stack has left " + name)) continue;
    const Micrometres past{floor.any("how far past " + name, 0, shown(cell_length.value))};
    AnyFloor::assume(past <= floor.budget.rail);
    floor.world().write<RailCargo>().moving[id].departed = lanes[id].length() + past;
  }
}

void load_rails(AnyFloor& floor) {
  floor.begin();
  floor.run(ProcessorId::rail_load);
}

void loading_a_line(AnyFloor& floor) {
  floor.rules.choices.rail_order =
      floor.one_of<RailOrder>("rail order", {RailOrder::by_network, RailOrder::whole_floor});
  any_spacing(floor);
  floor.build({rail({{0, 0}, {1, 0}}), place(Piece::boiler, "from", {1, -1}, {}, Side::south),
               place(Piece::smelter, "to", {2, 0})});
  any_rail_stacks(floor, floor.bound(), {coal});
  any_departures(floor);
  any_contents(floor, "from", {coal});
  any_contents(floor, "to", {coal});
  load_rails(floor);
}

void loading_at_a_join(AnyFloor& floor) {
  any_spacing(floor);
  std::vector<Command> layout = join_layout();
  layout.emplace_back(place(Piece::storage, "beside", {1, -1}, {}, Side::south));
  floor.build(layout);
  any_rail_stacks(floor, floor.bound());
  any_turns(floor);
  any_contents(floor, floor.one_of<std::string>("giver", {"from", "beside"}), {ore}, 1);
  load_rails(floor);
}

void loading_for_two(AnyFloor& floor) {
  any_room(floor);
  SettingsChange settings = naming({ore});
  settings.priority = any_priority(floor, "second");
  floor.build({SetSupply{ore, one_unit},
               place(floor.one_of<Piece>("giver", {Piece::storage, Piece::dock}), "from", {-1, 0}),
               rail({{0, 0}}), rail({{0, 0}}, Side::south),
               place(Piece::storage, "first", {1, 0}, naming({ore})),
               place(floor.one_of<Piece>("taker", {Piece::storage, Piece::airlock}), "second",
                     {0, 1}, settings, Side::south),
               place(Piece::mine, "beside", {0, -1}, {}, Side::south)});
  any_contents(floor, floor.one_of<std::string>("holder", {"from", "beside"}), {ore}, 1);
  any_contents(floor, "second", {ore}, floor.bound());
  any_wait(floor, "second", ore);
  load_rails(floor);
}

}  // namespace

StepTheorems rail_theorems() {
  const RuleId rule = "law/spacing"_rule;
  return {
      {rule,
       "rails-at-a-branch",
       "Rail stacks keep their spacing past a branch, take their own way, and use up their own "
       "reservations.",
       "a branch to two machines, with up to {} stacks",
       2,
       rail_branch,
       {"rail/advance"_rule, "rail/pass"_rule, "rail/deliver"_rule}},
      {rule,
       "rails-at-a-join",
       "Only the holder of a join's turn passes its stop line, and no waiting entry is passed "
       "over.",
       "a join of two runs, with up to {} stacks",
       2,
       rail_join,
       {"rail/turn"_rule, "rail/pass"_rule, "rail/deliver"_rule}},
      {rule,
       "rails-take-turns",
       "An entry does not keep a join's turn while another waits.",
       "a join, at one spacing and travel, with up to {} stacks",
       3,
       rail_turns,
       {"rail/turn"_rule, "rail/pass"_rule}},
      {rule,
       "rails-in-a-loop",
       "Rail stacks keep their spacing where runs lead round into each other.",
       "a loop of four tiles with a branch, and up to {} stacks",
       2,
       rail_loop,
       {"rail/pass"_rule, "rail/deliver"_rule}},
      {"rail/load"_rule,
       "loading-a-line",
       "A rail loads only into a gap and for a demand, reserves the room, and leaves no demand "
       "waiting on a clear rail.",
       "a run that is loaded from its side, with up to {} stacks",
       1,
       loading_a_line,
       {"rail/load"_rule}},
      {"rail/load"_rule,
       "loading-at-a-join",
       "A stack that is loaded passes a stop line only with the turn, and keeps its distance "
       "across the join.",
       "a join that is loaded before it or on it, with up to {} stacks",
       1,
       loading_at_a_join,
       {"rail/load"_rule, "rail/turn"_rule}},
      {"law/giving"_rule,
       "loading-for-two",
       "Rails serve in demand order, keep the giving rules, and keep within a stock's room and "
       "queue.",
       "two givers and two stocks, one with up to {} solids",
       1,
       loading_for_two,
       {"rail/load"_rule, "give/uphill"_rule, "give/refuse-supply"_rule}},
  };
}

}  // namespace floorproof::steps
