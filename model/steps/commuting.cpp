// Each pair of processors that the chain leaves unordered and that share a fragment, in both
// orders.
#include "model/schedule/orders.hpp"
#include "model/steps/any_state.hpp"
#include "model/steps/step_theorem.hpp"
#include "reference/edits/edits.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::steps {
namespace {

/// Each sort of machine that holds both forms.
PlaceMachine any_of_both_forms(AnyFloor& floor) {
  return floor.one_of<PlaceMachine>(
      "machine",
      {place(Piece::sink, "both", {0, 0}), place(Piece::sink, "both", {0, 0}, naming({ore, water})),
       place(Piece::dock, "both", {0, 0}), place(Piece::boiler, "both", {0, 0}),
       place(Piece::storage, "both", {0, 0}, naming({ore, water}))});
}

bool is_pool(const PlaceMachine& machine) { return machine.type == type_of(Piece::storage); }

/// A pool has room for the pass's fluid, and for two more solids.
void assume_room_in_pool(AnyFloor& floor) {
  Amount needed = floor.budget.pipe + units(2);
  for (const Row& row : floor.world().read<Buffers>()[floor.id_of("both")].rows)
    needed += row.held + row.inbound;
  AnyFloor::assume(needed <= floor.rules.space);
}

template <ProcessorId Mover>
void with_pipes(AnyFloor& floor) {
  using P = ProcessorId;
  constexpr Carrier carrier = Mover == P::belts ? Carrier::belt : Carrier::rail;
  floor.budget.belt = floor.budget.rail = centimetres(20);
  floor.rules.space = units(floor.any("space", 1, limits::stock_units));
  any_pipe_flow(floor);
  const PlaceMachine both = any_of_both_forms(floor);
  floor.build({SetSupply{ore, one_unit}, SetSupply{water, one_unit}, both,
               place(Piece::dock, "well", {0, -2}), pipe({{0, -1}}), pipe({{0, 1}}),
               place(Piece::sink, "drain", {0, 2}), place(Piece::dock, "from", {-2, 0}),
               Lay{carrier, {{-1, 0}}}, Lay{carrier, {{1, 0}}},
               place(Piece::smelter, "to", {2, 0}, {.bots = false}),
               place(Piece::smelter, "by bot", {2, 2}, {.priority = Priority{11}}),
               AddBot{"bot", {3, 3}}});
  any_contents(floor, "well", {water});
  any_contents(floor, "both", {ore, water}, floor.bound());
  if (Mover == P::belts) any_belt_stacks(floor);
  if (Mover == P::rail_advance) any_rail_stacks(floor, floor.bound());
  if (Mover != P::belts && Mover != P::rail_advance) any_contents(floor, "from", {ore}, 1);
  if (Mover == P::bot_hand_off) any_job(floor, "bot", ore);
  if (is_pool(both)) assume_room_in_pool(floor);
  floor.begin();
  floor.require_commuting(P::pipes, Mover);
}

void supply_and_recipes(AnyFloor& floor) {
  floor.build({SetSupply{ore, Amount{floor.any("rate", 1, 60 * million)}},
               place(Piece::dock, "dock", {0, 0}), place(Piece::boiler, "machine", {1, 0})});
  any_contents(floor, "dock", {ore}, floor.bound());
  any_contents(floor, "machine", {ore, water});
  any_run(floor, "machine");
  floor.begin();
  floor.require_commuting(ProcessorId::supply, ProcessorId::recipes);
}

using AnyStore = Store<edit::everything>;
enum class Change : std::uint8_t { deliver, take, serve, promise, set_aside, arrive, release };

/// It is made only if the machine allows it, as a processor would make it.
void make(Change change, const AnyStore& machine, Lot lot, const Row* row) {
  const bool has_room = machine.room(lot.kind) >= lot.amount;
  const bool is_offered = machine.offer(lot.kind) >= lot.amount;
  const bool is_coming = row != nullptr && row->inbound >= lot.amount;
  if (change == Change::take && is_offered) machine.take(lot.kind, lot.amount);
  if (change == Change::serve) machine.served(lot.kind);
  if (change == Change::promise && has_room) machine.reserve(Flow::in, {lot.kind}, lot.amount);
  if (change == Change::set_aside && is_offered) machine.reserve(Flow::out, {lot.kind}, lot.amount);
  if (change >= Change::arrive && is_coming) machine.reserve(Flow::in, {lot.kind}, -lot.amount);
  if ((change == Change::deliver && has_room) || (change == Change::arrive && is_coming))
    machine.deliver(lot.kind, lot.amount);
}

void operations(AnyFloor& floor) {
  any_room(floor);
  // Only `serve` reads it, and does nothing otherwise.
  floor.rules.choices.waiting = Waiting::until_served;
  floor.rules.stock_rows = std::ssize(floor.catalogue.kinds);
  const PlaceMachine both = any_of_both_forms(floor);
  AnyFloor::assume(!is_pool(both));
  floor.build({SetSupply{ore, one_unit}, SetSupply{water, one_unit}, both});
  any_contents(floor, "both", {ore, coal, floor.one_of<KindId>("fluid held", {water, steam})},
               floor.bound());
  floor.begin();
  const MachineId id = floor.id_of("both");
  const Context context = floor.context();
  const std::array changes{
      std::pair{id_at<Change>(floor.choose("change of the solid", 7)), Lot{ore, one_unit}},
      std::pair{id_at<Change>(floor.choose("change of the fluid", 3)),
                Lot{water, Amount{floor.any("amount", 1, limits::stock_units * million)}}}};
  if (changes[0].first >= Change::arrive)
    make(Change::promise, edit::EditView{floor.world(), context}.machine(id), changes[0].second,
         nullptr);
  std::array worlds{floor.world(), floor.world()};
  const auto answers = [&](const World& world, KindId kind) {
    const Machine machine = machine_of(world, context, id);
    return std::tuple{machine.room(kind), machine.demand(kind), machine.offer(kind),
                      machine.waiting_since(kind)};
  };
  for (const std::size_t first : {0U, 1U})
    for (const std::size_t next : {first, 1 - first}) {
      const auto [change, lot] = changes[next];
      floor.monitor().check_context().require(
          "law/orders"_rule, answers(worlds[first], lot.kind) == answers(floor.world(), lot.kind),
          id, "work on one form changed what it says of the other");
      const edit::EditView view{worlds[first], context};
      make(change, view.machine(id), lot, view.parts_of(id).ledger_row(lot.kind, Flow::in));
    }
  floor.monitor().check_context().require(
      "law/orders"_rule, schedule::same_result(worlds[0], worlds[1], floor.setup()), id,
      "the two orders end in different states");

  floor.world() = worlds[0];
}

}  // namespace

StepTheorems commuting_theorems() {
  using P = ProcessorId;
  const RuleId rule = "law/orders"_rule;
  constexpr std::string_view in_either_order =
      "The two give the same state in either order, but for the numbering of rows and what is left "
      "on free ones, if there is a row for every kind. For a pool, that is so while it has room "
      "for the pass's fluid and two more solids.";
  constexpr std::string_view layout =
      "five sorts of machine that hold both forms, with up to {} solids and as many stacks";
  return {
      {"stock/room"_rule, "solid-and-fluid-commute",
       "Any offer, room, reserve, take or deliver of one solid, and any take or deliver of a "
       "fluid, and the end of either's wait, give the same "
       "machine and the same answers in either order, if it is not "
       "one pool and has a row for every kind. It assumes that demand was stamped since the last "
       "change of settings.",
       "four sorts of machine, two kinds of each form and up to {} solids", 1, operations},
      {rule,
       "pipes-and-rail-advance",
       in_either_order,
       layout,
       1,
       with_pipes<P::rail_advance>,
       {"pipe/flow"_rule, "rail/deliver"_rule}},
      {rule,
       "pipes-and-bot-rail-priority",
       in_either_order,
       layout,
       1,
       with_pipes<P::bot_rail_priority>,
       {"pipe/flow"_rule, "bot/rail-priority"_rule}},
      {rule,
       "pipes-and-rail-load",
       in_either_order,
       layout,
       1,
       with_pipes<P::rail_load>,
       {"pipe/flow"_rule, "rail/load"_rule}},
      {rule,
       "pipes-and-belts",
       in_either_order,
       layout,
       1,
       with_pipes<P::belts>,
       {"pipe/flow"_rule, "belt/deliver"_rule, "belt/load"_rule}},
      {rule,
       "pipes-and-bot-hand-off",
       in_either_order,
       layout,
       1,
       with_pipes<P::bot_hand_off>,
       {"pipe/flow"_rule, "bot/deliver"_rule, "bot/pick-up"_rule}},
      {rule,
       "pipes-and-bot-dispatch",
       in_either_order,
       layout,
       1,
       with_pipes<P::bot_dispatch>,
       {"pipe/flow"_rule, "bot/dispatch"_rule}},
      {rule,
       "supply-and-recipes",
       "The two give the same whole state in either order.",
       "a supplied stock with up to {} solids, and a machine",
       1,
       supply_and_recipes,
       {"supply/fill"_rule, "run/end"_rule}},
  };
}

}  // namespace floorproof::steps
