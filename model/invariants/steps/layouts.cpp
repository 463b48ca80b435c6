// What a type's recipes and ports make of a machine, worked out again from the rules' words.
#include "model/invariants/steps/processor_step.hpp"
#include "spec/data/limits.hpp"
#include "spec/data/wide_count.hpp"

namespace floorproof::invariants {
namespace {

bool has_its_length(const Catalogue& catalogue, const MachineType& type, const RecipeLayout& laid) {
  if (laid.run_length == Microseconds{1} || laid.run_length == seconds(limits::recipe_seconds))
    return true;
  const Recipe& recipe = catalogue.recipes[laid.recipe];
  const WideCount speed =
      WideCount{catalogue.processes[recipe.process].base_speed.value} *
      std::ranges::find(type.processes, recipe.process, &ProcessSpeed::process)->speed.value;
  const WideCount error =
      speed * laid.run_length.value - WideCount{recipe.time.value} * million * million;
  return -speed <= error * 2 && error * 2 <= speed;
}

bool has_its_rows(const Machine& machine, const std::vector<RowSpec>& specs,
                  const std::vector<Lot>& lots) {
  return machine.layout.has_stock() ||
         std::ranges::equal(specs, lots, [&](const RowSpec& spec, const Lot& lot) {
           return spec.lot == lot && machine.buffer.rows[spec.row].kind == lot.kind;
         });
}

/// The port that lists the kind; or else one that no other kind of its recipe has, if there is one.
bool has_its_port(const Machine& machine, const RecipeLayout& recipe, Flow flow, KindId kind) {
  const PortType type = machine.is_fluid(kind) ? PortType::pipe : PortType::belt;
  std::int64_t used = 0;
  bool any_suits = false;
  bool is_shared = false;
  bool any_is_spare = false;
  for (const PortId id : machine.type.ports.ids()) {
    const Port& port = machine.type.ports[id];
    if (port.flow != flow) continue;
    const bool uses = machine.uses_port(kind, id);
    if (std::ranges::count(port.kinds, kind) > 0) return uses;
    if (port.type != type && uses) return false;
    if (port.type != type) continue;
    const auto is_on_it = [&](KindId other) {
      return other != kind && machine.uses_port(other, id);
    };
    any_suits = true;
    used += uses ? 1 : 0;
    is_shared =
        is_shared || (uses && std::ranges::any_of(recipe.side(flow), [&](const RowSpec& spec) {
                        return is_on_it(spec.lot.kind);
                      }));
    any_is_spare = any_is_spare || (!uses && std::ranges::none_of(machine.layout.side(flow),
                                                                  is_on_it, &KindLayout::kind));
  }
  return used == (any_suits ? 1 : 0) && !(is_shared && any_is_spare);
}

}  // namespace

void check_layout(CheckContext& checks, const World& world, MachineId id) {
  const Machine machine = checks.machine(world, id);
  const Catalogue& catalogue = checks.setup.catalogue;
  for (const RecipeLayout& laid : machine.layout.recipes) {
    const Recipe& recipe = catalogue.recipes[laid.recipe];
    checks.require("run/length"_rule, has_its_length(catalogue, machine.type, laid), id,
                   "a run's length is not its recipe's time over the two speeds");
    const bool changes_nothing = std::ranges::is_permutation(recipe.takes, recipe.makes);
    checks.require("run/never"_rule,
                   laid.can_run == (machine.type.runs && !recipe.takes.empty() && !changes_nothing),
                   id, "it is wrong about whether a recipe can run");
    checks.require("machine/rows"_rule,
                   has_its_rows(machine, laid.takes, recipe.takes) &&
                       has_its_rows(machine, laid.makes, recipe.makes),
                   id, "its rows are not those of its recipes");
    for (const Flow flow : {Flow::in, Flow::out})
      for (const RowSpec& spec : laid.side(flow))
        checks.require("machine/port"_rule, has_its_port(machine, laid, flow, spec.lot.kind), id,
                       "a kind has the wrong port");
  }
}

}  // namespace floorproof::invariants
