// law/rates for runs and the supply: every microsecond is accounted for, and nothing idles that
// could work.
#include <fmt/format.h>

#include "model/invariants/check.hpp"

namespace floorproof::invariants {
namespace {

class WorkCheck final : public Check {
 public:
  using Check::Check;

  void before_processor(const World& world, ProcessorId processor) override {
    if (processor == ProcessorId::supply)
      earned_.assign(world.read<Supply>().begin(), world.read<Supply>().end());
    if (processor != ProcessorId::recipes) return;
    owed_.clear();
    for (const std::optional<Run>& run : world.read<Runs>())
      owed_.push_back(run ? run->left : Microseconds{});
  }

  void on_event(const World& world, const Event& event) override {
    if (event.rule == "supply/fill"_rule)
      std::ranges::find(earned_, event.lot.kind, &SupplyLine::kind)->saved -= kernel::supply_unit;
    if (event.rule == "run/start"_rule) check_start(world, std::get<MachineId>(event.subject));
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (processor == ProcessorId::supply)
      for (std::size_t line = 0; line < earned_.size(); ++line) check_supply(world, line);
    if (processor == ProcessorId::recipes)
      for (const MachineId id : world.read<Bodies>()) check_time(world, id);
  }

 private:
  void check_start(const World& world, MachineId id) {
    const Machine machine = check_context().machine(world, id);
    const Run& run = world.read<Runs>()[id].value();
    const RecipeLayout& recipe = machine.layout.recipes[run.slot];
    owed_[id] += recipe.run_length;
    check_context().count("run/start"_rule);
    if (!machine.settings.on.has(run.slot) || !recipe.can_run || !machine.outputs_fit(run.slot))
      throw Breach{"run/start"_rule, id,
                   "it started a recipe that is off, never runs or has no room"};
    for (std::size_t i = 0; i < run.inputs.size(); ++i) {
      const Amount needed = recipe.takes.empty() ? one_unit : recipe.takes[i].lot.amount;
      if (machine.is_fluid(run.inputs[i].kind)) check_context().count("run/tolerance"_rule);
      if (!kernel::holds_enough(run.inputs[i].amount, needed, rules().fluid_tolerance))
        throw Breach{"run/tolerance"_rule, id,
                     fmt::format("it started on {} of {}, and needs {}", text(run.inputs[i].amount),
                                 check_context().kind_name(run.inputs[i].kind), text(needed))};
    }
  }

  void check_time(const World& world, MachineId id) const {
    const std::optional<Run>& run = world.read<Runs>()[id];
    const Microseconds worked = owed_[id] - (run ? run->left : Microseconds{});
    if (worked > pass_budget().time || (run && worked < pass_budget().time))
      throw Breach{"law/rates"_rule, id,
                   fmt::format("it did {} of work in a frame of {}", text(worked),
                               text(pass_budget().time))};
    if (run) return;
    const Machine machine = check_context().machine(world, id);
    for (const RecipeSlot slot : machine.settings.order)
      if (machine.layout.recipes[slot].can_run && machine.outputs_fit(slot) &&
          machine.inputs_for(slot))
        throw Breach{"law/progress"_rule, id, "it is idle, with the inputs and the room for a run"};
  }

  void check_supply(const World& world, std::size_t line) const {
    const SupplyLine& now = world.read<Supply>()[line];
    const Count left = earned_[line].saved + now.per_minute.value * pass_budget().time.value;
    if (left < 0 || now.saved != std::min<Count>(left, kernel::supply_unit))
      throw Breach{
          "law/rates"_rule,
          {},
          "the supply of " + check_context().kind_name(now.kind) + " has drifted from its rate"};
    if (left < kernel::supply_unit) return;
    for (const MachineId id : world.read<Bodies>())
      if (check_context().setup.layouts[world.read<Bodies>()[id].type].supplied() &&
          supply_stock(check_context().machine(world, id), now.kind) >= one_unit)
        throw Breach{
            "law/progress"_rule, id,
            "it has room for " + check_context().kind_name(now.kind) + ", and a unit is due"};
  }

  std::vector<SupplyLine> earned_;
  /// The time left at the start of the frame, and the length of each run begun in it.
  Column<MachineId, Microseconds> owed_;
};

}  // namespace

CheckPointer check_work(CheckContext& check_context) {
  return std::make_unique<WorkCheck>(check_context);
}

}  // namespace floorproof::invariants
