// Ends and starts runs, and stamps when demand began.
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

constexpr Access running = declaration_of(ProcessorId::recipes).access;

/// run/recipe and run/start
void start_run(View<running> view, const Store<running>& machine, std::optional<Run>& run) {
  for (const RecipeSlot slot : machine.settings().order) {
    if (!machine.layout().recipes[slot].can_run) continue;
    run = machine.start(slot);
    if (run) return view.fire({"run/start"_rule, machine.id()});
  }
}

void end_run(View<running> view, const Store<running>& machine, const Run& run) {
  const std::vector<RowSpec>& outputs = machine.layout().recipes[run.slot].makes;
  for (const Lot& input : run.inputs) {
    if (outputs.empty())
      view.count_consumed(machine, input);
    else
      view.count(Total::used, input);
  }
  machine.finish(run.slot);
  for (const RowSpec& output : outputs) view.count(Total::made, output.lot);
  view.fire({outputs.empty() ? "run/consume"_rule : "run/end"_rule, machine.id()});
}

/// A run that follows at once starts when the last ended, so several can end in a frame.
void work(View<running> view, const Store<running>& machine) {
  std::optional<Run>& run = view.write<Runs>()[machine.id()];
  Microseconds time = view.pass_budget().time;
  if (!run) start_run(view, machine, run);
  while (run) {
    const auto [left, spare] = view.kernels().count_down(run->left, time);
    run->left = left;
    if (left > Microseconds{}) return;
    time = spare;
    const Run ended = std::move(*run);
    run.reset();
    end_run(view, machine, ended);
    start_run(view, machine, run);
  }
}

}  // namespace

void recipes(ViewOf<ProcessorId::recipes> view) {
  view.each_machine([&](const Store<running>& machine) {
    work(view, machine);
    for (const auto& [kind, began] : machine.stamp_demand(view.read<Clock>().pass))
      view.fire({began ? "demand/begin"_rule : "demand/end"_rule, machine.id(), {}, {kind, {}}});
  });
}

}  // namespace floorproof::reference::processor
