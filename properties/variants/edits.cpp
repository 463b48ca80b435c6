// Other ways to take commands.
#include "properties/variants/variant.hpp"
#include "reference/carriers/sections.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::variants {
namespace {

using namespace reference;

Reply edit_as_written(World& world, const Context& context, const Command& command) {
  return true_mechanics().edit(world, context, command);
}

Maker with_edit(decltype(Mechanics::edit) edit) {
  return with_mechanics([=](Mechanics& mechanics) { mechanics.edit = edit; });
}

Reply tag_builds_at_once(World& world, const Context& context, const Command& command) {
  Reply reply = edit_as_written(world, context, command);
  const bool builds =
      std::holds_alternative<PlaceMachine>(command) || std::holds_alternative<Lay>(command) ||
      std::holds_alternative<RemoveAt>(command) || std::holds_alternative<RemoveNamed>(command);
  if (builds && !reply) world.write<DirtyTag>().set = true;
  return reply;
}

void take_requests_late(World& world, const Context& context) {
  if (world.read<Clock>().pass % 2 == 0) run_as_written(ProcessorId::settings, world, context);
}

Reply refuse_with_one_code(World& world, const Context& context, const Command& command) {
  Reply reply = edit_as_written(world, context, command);
  if (reply) reply->code = RefusalCode::bad_setting;
  return reply;
}

Reply clear_everything(World& world, const Context& context, const Command& command) {
  Reply reply = edit_as_written(world, context, command);
  if (std::holds_alternative<Clear>(command)) world.write<Supply>().clear();
  return reply;
}

Reply supply_in_catalogue_order(World& world, const Context& context, const Command& command) {
  Reply reply = edit_as_written(world, context, command);
  std::ranges::sort(world.write<Supply>(), {}, &SupplyLine::kind);
  return reply;
}

Reply start_without_bots(World& world, const Context& context, const Command& command) {
  Command own = command;
  if (auto* const place = std::get_if<PlaceMachine>(&own))
    if (context.setup.layouts[place->type].has_bot_port)
      place->settings.bots = place->settings.bots.value_or(false);
  return edit_as_written(world, context, own);
}

Reply lose_running_inputs(World& world, const Context& context, const Command& command) {
  std::optional<MachineId> machine;
  if (const auto* const at = std::get_if<RemoveAt>(&command))
    machine = world.read<Grid>().find<MachineId>(at->at);
  if (const auto* const named = std::get_if<RemoveNamed>(&command))
    if (const auto found = world.read<Names>().find(named->name);
        found != world.read<Names>().end() && std::holds_alternative<MachineId>(found->second))
      machine = std::get<MachineId>(found->second);
  if (machine)
    if (const std::optional<Run> run = std::exchange(world.write<Runs>()[*machine], std::nullopt))
      for (const Lot& lot : run->inputs)
        world.write<Counters>().totals[lot.kind][Total::lost] += lot.amount;
  return edit_as_written(world, context, command);
}

void give_rows_before_recount(World& world, const Context& context) {
  using namespace rebuild;
  if (!world.read<DirtyTag>().set) return;
  const TopologyView view{world, context};
  flip_runs(view);
  for (const auto stage :
       {claim_dead_end, topology_index, bot_region, link_tiles, link_machines, find_networks})
    stage(view);
  section_cut(view);
  for (const auto stage : {index_sections, find_routes, choose_fluids, share_rooms,
                           claim_unreachable, claim_recount, claim_readdress})
    stage(view);
  view.defer<DirtyTag>(DeferredCommand::Type::remove_tag);
}

constexpr std::string_view stale_row = R"({
  'rules': {'stock_rows': 1}, 'catalogue': {'kinds': {'coal': 'solid', 'ore': 'solid'}},
  'script': [{'do': 'place', 'type': 'storage', 'name': 'mine', 'at': [0, 0], 'priority': 1},
             {'do': 'put', 'kind': 'ore', 'in': 'mine'},
             {'do': 'lay', 'carrier': 'rail', 'path': [[1, 0], [4, 0]]},
             {'do': 'place', 'type': 'sink', 'name': 'bin', 'at': [5, 0], 'kinds': ['ore']},
             {'do': 'step', 'frames': 4}, {'do': 'remove', 'at': [1, 0]},
             {'do': 'set', 'name': 'bin', 'kinds': ['coal']}, {'do': 'step', 'frames': 9}]})";

class FussyEngine final : public Relay {
 public:
  Reply apply(const Command& command) override {
    if (is_taken(command)) return Refusal{RefusalCode::no_room, "something is there already"};
    return Relay::apply(command);
  }

 private:
  bool is_taken(const Command& command) const {
    if (const auto* const put = std::get_if<PutIn>(&command))
      return std::ranges::any_of(observe().machines, [&](const MachineState& machine) {
        return machine.name == put->name && !machine.held.empty();
      });
    const auto* const put = std::get_if<PutAt>(&command);
    if (put == nullptr) return false;
    const State state = observe();
    return std::ranges::count(state.stacks, put->at, &StackState::at) > 0 ||
           std::ranges::count(state.piles, put->at.cell, &PileState::at) > 0;
  }
};

class SerialsFromZero final : public Relay {
  void report(State& state) const override {
    for (NetworkState& network : state.networks)
      network.oldest = id_at<Serial>(number(network.oldest) - 1);
  }
};

}  // namespace

Variants edit_variants() {
  return {
      {"topology/timing", "a-frame-earlier",
       "The tag of a build or a removal is flushed before the next frame, which rebuilds.",
       with_edit(tag_builds_at_once)},
      {"topology/timing", "a-frame-later",
       "Every other frame, an edit comes just too late for the settings processor.",
       with_processor(ProcessorId::settings, take_requests_late)},
      {"topology/rebuild", "rows-first", "A rebuild gives out rows before it recounts.",
       with_processor(ProcessorId::topology, give_rows_before_recount), true, stale_row},
      {"edit/refuse", "one-code", "Every refusal has the same code.",
       with_edit(refuse_with_one_code)},
      {"edit/put", "only-where-empty", "A put is refused where there is anything already.",
       made_as<FussyEngine>()},
      {"edit/defaults", "serials-from-zero", "Serials are counted from 0.",
       made_as<SerialsFromZero>()},
      {"edit/defaults", "no-bots", "Bots do not serve a machine until they are told to.",
       with_edit(start_without_bots)},
      {"edit/leftovers", "clear-ends-supply", "A clear ends the supply too.",
       with_edit(clear_everything)},
      {"edit/supply", "catalogue-order", "The floor lists its supply in the catalogue's order.",
       with_edit(supply_in_catalogue_order)},
      {"pile/drop", "running-inputs-are-lost", "A removal does not give back a run's inputs.",
       with_edit(lose_running_inputs)},
  };
}

}  // namespace floorproof::variants
