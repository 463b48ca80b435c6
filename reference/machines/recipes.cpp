// The recipes processor: it ends and starts runs, and stamps when demand began.
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

constexpr Access running = declaration_of(ProcessorId::recipes).access;

/// Rule run/start (step, assumed, §4.3). An idle machine starts the first recipe in its order that
/// is on, holds its inputs and has room for its outputs. The inputs leave at once. A run starts at
/// the frame's start, or when the last one ended. If one ends just as the frame does, the next
/// starts in that frame. It never starts on none of a fluid, and if it is a little short it takes
/// only what is there. A stock runs on no solid that is reserved, and of two fluids that it holds
/// as much of, on the earlier kind.
void run_start(View<running> view, const Store<running>& machine, std::optional<Run>& run) {
  for (const RecipeSlot slot : machine.recipe_order()) {
    if (!machine.layout().recipes[slot].can_run) continue;
    run = machine.start(slot);
    if (run) return view.fire({"run/start"_rule, machine.id()});
  }
}

/// Rule run/recipe (definition, stated, §4.3). A run is of one of the machine's recipes that are
/// on. It takes what that recipe takes, and makes what that recipe makes.
void run_recipe(View<running> view, const Store<running>& machine, const Run& ended) {
  const std::vector<RowSpec>& outputs = machine.layout().recipes[ended.slot].makes;
  for (const Lot& input : ended.inputs) {
    if (outputs.empty())
      view.count_consumed(machine, input);
    else
      view.count(Total::used, input);
  }
  machine.finish(ended.slot);
  for (const RowSpec& output : outputs) view.count(Total::made, output.lot);
  view.fire({outputs.empty() ? "run/consume"_rule : "run/end"_rule, machine.id()});
}

/// Rule run/end (step, assumed, §4.3). A run's outputs land when it ends, even if its recipe was
/// turned off. Several runs can end in one frame. A run's length is rounded to the nearest
/// microsecond, and is at least one. The speeds divide the 1 second of a recipe with no `seconds`
/// too.
void run_end(View<running> view, const Store<running>& machine, std::optional<Run>& run) {
  for (Microseconds time = view.pass_budget().time; run;) {
    const auto [left, spare] = view.kernels().count_down(run->left, time);
    run->left = left;
    if (left > Microseconds{}) return;
    run_recipe(view, machine, std::exchange(run, std::nullopt).value());
    run_start(view, machine, run);
    time = spare;
  }
}

}  // namespace

void recipes(ViewOf<ProcessorId::recipes> view) {
  view.each_machine([&](const Store<running>& machine) {
    std::optional<Run>& run = view.write<Runs>()[machine.id()];
    if (!run) run_start(view, machine, run);
    run_end(view, machine, run);
    for (const auto [rule, kind] : machine.stamp_demand(view.read<Clock>().pass))
      view.fire({.rule = rule, .subject = machine.id(), .lot = {kind, {}}});
  });
}

}  // namespace floorproof::reference::processor
