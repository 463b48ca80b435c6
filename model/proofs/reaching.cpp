// From a state on which a theorem is false to a script that reaches such a state.
#include "fuzz/campaign.hpp"
#include "model/proofs/step_prover.hpp"
#include "model/steps/any_floor.hpp"
#include "reference/census.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::proofs {
namespace {

using Commands = std::vector<Command>;

/// Rates at which a frame of the budget's time has the rest of that budget.
FloorRules rules_for(const steps::AnyFloor& floor) {
  FloorRules rules = floor.rules;
  const auto set_rate = [&]<class Tag>(Unit<Tag>& rate, Unit<Tag> amount, Unit<Tag> most) {
    const std::int64_t time = std::max<std::int64_t>(floor.budget.time.value, 1);
    if (amount.value > 0)
      rate = std::min(most, Unit<Tag>{(amount.value * million + time - 1) / time});
  };
  set_rate(rules.belt_per_second, floor.budget.belt, centimetres(limits::cm_per_second));
  set_rate(rules.rail_per_second, floor.budget.rail, centimetres(limits::cm_per_second));
  set_rate(rules.bot_per_second, floor.budget.bot, centimetres(limits::cm_per_second));
  set_rate(rules.pipe_per_second, floor.budget.pipe, units(limits::stock_units));
  return rules;
}

/// All that a script can put where it is. The rest has to be carried there.
Commands puts_for(const reference::World& world) {
  using namespace reference;
  Commands puts;
  each_stack(world.read<BeltCargo>(), [&](const Stack& stack) {
    puts.emplace_back(
        PutAt{{stack.kind.id, one_unit}, world.read<Tiles>()[stack.tile].place, stack.offset});
  });
  for (const auto& [id, pile] : world.read<Piles>().all)
    puts.emplace_back(PutAt{{pile.kind.id, pile.count}, {pile.cell}});
  for (const MachineId id : world.read<Bodies>()) {
    const Buffer& buffer = world.read<Buffers>()[id];
    const std::string& name = world.read<Bodies>()[id].name;
    for (const KindId kind : buffer.queue) puts.emplace_back(PutIn{{kind, one_unit}, name});
    for (const Row& row : buffer.rows)
      if (row.held > Amount{} && (row.fluid || buffer.queue.empty()))
        puts.emplace_back(PutIn{{row.kind, row.held}, name});
  }
  return puts;
}

/// Something to carry: solids in each machine that gives them, and on each belt tile.
Commands traffic_for(const steps::AnyFloor& floor, const reference::World& world) {
  using namespace reference;
  Commands puts;
  for (const MachineId id : world.read<Bodies>()) {
    const TypeLayout& layout = floor.setup().layouts[world.read<Bodies>()[id].type];
    for (const KindId kind : {steps::ore, steps::coal})
      if (layout.find(Flow::out, kind) != nullptr || !layout.stock_givers.empty())
        puts.insert(puts.end(), 4, PutIn{{kind, one_unit}, world.read<Bodies>()[id].name});
  }
  for (const TileId id : world.read<Tiles>())
    if (world.read<Tiles>()[id].carrier == Carrier::belt)
      puts.emplace_back(PutAt{{steps::ore, one_unit}, world.read<Tiles>()[id].place});
  return puts;
}

/// Through its text, so that it is just what a user would be given.
FloorFile floor_of(const steps::AnyFloor& floor, const FloorRules& rules,
                   std::initializer_list<Commands> parts) {
  FloorFile file{.rules = rules, .catalogue = floor.catalogue};
  for (const Commands& part : parts)
    for (const Command& command : part) file.script.push_back({command});
  return parse_floor("counterexample", one_line(to_json(file)));
}

}  // namespace

std::optional<FloorFile> floor_that_fails(steps::AnyFloor& floor, bool is_about_orders) {
  const checking::CheckOptions checks{
      .mechanics = &floor.mechanics(), .orders = is_about_orders, .variations = {}};
  const auto shrunk = [&](FloorFile file) -> std::optional<FloorFile> {
    std::optional<fuzz::Shrunk> found = fuzz::shrink(std::move(file), fuzz::check_with(checks));
    return found ? std::optional{std::move(found->floor)} : std::nullopt;
  };
  const Commands puts = floor.start() ? puts_for(*floor.start()) : Commands{};
  if (auto found = shrunk(floor_of(floor, rules_for(floor), {floor.layout(), puts, floor.steps()})))
    return found;
  if (!floor.start()) return std::nullopt;

  // No command places a rail stack, a job or a run, so the floor is run until it has some.
  const Commands traffic = traffic_for(floor, *floor.start());
  const Commands afterwards{Step{.frames = 100}};
  const FloorRules usual{.stock_rows = floor.rules.stock_rows, .choices = floor.rules.choices};
  for (const FloorRules& rules : {rules_for(floor), usual})
    for (const Commands& contents : {puts, traffic})
      for (std::int64_t frames = 1; frames < 200; frames += 1 + frames / 4)
        if (auto found = shrunk(floor_of(
                floor, rules,
                {floor.layout(), contents, {Step{.frames = frames}}, floor.steps(), afterwards})))
          return found;
  const FloorFile busy = floor_of(floor, usual, {floor.layout(), traffic, afterwards});
  fuzz::Tally tally = fuzz::run_campaign({.seed = 1,
                                          .cases = 100,
                                          .generation = {.from = &busy},
                                          .mechanics = &floor.mechanics(),
                                          .stop_at_first = true,
                                          .samples_orders = false});
  return tally.findings.empty() ? std::nullopt
                                : std::optional{std::move(tally.findings.front().shrunk.floor)};
}

}  // namespace floorproof::proofs
