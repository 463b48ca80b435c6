#include "model/steps/any_floor.hpp"

#include "model/schedule/orders.hpp"

namespace floorproof::steps {
namespace {

const Step settling{.frame_lengths = {Microseconds{}, Microseconds{}}};

void run_watched(ProcessorId processor, World& world, const Context& context,
                 const Mechanics& mechanics) {
  if (!Mechanics::has_work(processor, world)) return;
  context.observer->before_processor(world, processor);
  mechanics.run(processor, world, context);
  context.observer->after_processor(world, processor);
}

void settle(World& world, const Context& context, const Mechanics& mechanics) {
  context.observer->before_frame(world, Microseconds{});
  if (world.read<Sections>().uncut) mechanics.cut(world, context);
  for (int pass = 0; pass < 2; ++pass) {
    context.observer->before_pass(world, context);
    for (const ProcessorId processor : {ProcessorId::settings, ProcessorId::topology})
      run_watched(processor, world, context, mechanics);
    mechanics.flush(world, context);
  }
}

}  // namespace

AnyFloor::AnyFloor(symbolic::Inputs& inputs, const Mechanics& mechanics, std::int64_t bound,
                   MakeCheck judge)
    : inputs_{inputs}, mechanics_{mechanics}, bound_{bound}, judge_{judge} {
  // So that a tick is one pass, whatever the spacing.
  rules.ticks_per_second = 1;
  rules.belt_per_second = rules.rail_per_second = centimetres(2);
}

Count AnyFloor::any(const std::string& name, std::int64_t lowest, std::int64_t highest) {
  return static_cast<Count>(inputs_.any(name, lowest, highest));
}

void AnyFloor::build(std::vector<Command> commands) {
  layout_ = std::move(commands);
  layout_.emplace_back(settling);
  floor_.emplace(catalogue, rules).use(mechanics_);
  monitor_.emplace(setup(), mechanics_).add_invariants();
  monitor_->add_step_laws();
  if (judge_ != nullptr) {
    monitor_->add(judge_(monitor_->check_context()));
    floor_->watch(&*monitor_);
  }
  for (const Command& command : layout_)
    if (const Reply refusal = floor_->apply(command))
      throw std::logic_error{"the layout is refused: " + refusal->cause};
  floor_->watch(&*monitor_);
}

void AnyFloor::begin() {
  try {
    invariants::check_invariant(monitor().check_context(), world());
  } catch (const invariants::Breach&) {
    throw Excluded{};
  }
  start_ = world();
  monitor().resume(world());
}

void AnyFloor::run(ProcessorId processor) {
  steps_.emplace_back(Step{.frame_lengths = {budget.time}});
  const Context watched{setup(), mechanics_.kernels, &monitor(), budget};
  ++world().write<Clock>().pass;
  monitor().before_pass(world(), watched);
  run_watched(processor, world(), watched, mechanics_);
  invariants::check_invariant(monitor().check_context(), world());
}

void AnyFloor::apply(const Command& command) {
  std::ignore = floor_.value().apply(steps_.emplace_back(command));
  invariants::check_invariant(monitor().check_context(), world());
}

void AnyFloor::rebuild() {
  steps_.emplace_back(settling);
  settle(world(), {setup(), mechanics_.kernels, &monitor()}, mechanics_);
  monitor().check_context().require("topology/dirty"_rule, is_settled(world()), {},
                                    "it did not settle");
  monitor().after_pass(world());
}

World AnyFloor::under(Choices choices) const {
  Setup other = setup();
  other.rules.choices = choices;
  World world = start_.value();
  Observer nobody;
  const Context context{other, mechanics_.kernels, &nobody};
  for (const Command& command : steps_) {
    if (command == Command{settling})
      settle(world, context, mechanics_);
    else
      std::ignore = mechanics_.edit(world, context, command);
  }
  return world;
}

void AnyFloor::require_commuting(ProcessorId a, ProcessorId b) {
  steps_.emplace_back(Step{.frame_lengths = {budget.time}});
  World other = world();
  for (const ProcessorId processor : {a, b}) mechanics_.run(processor, other, context());
  monitor_.emplace(setup(), mechanics_);
  for (const ProcessorId processor : {b, a})
    mechanics_.run(processor, world(), {setup(), mechanics_.kernels, &monitor(), budget});
  monitor().check_context().require("law/orders"_rule,
                                    schedule::same_result(world(), other, setup()), {},
                                    "the two orders end in different states");
}

}  // namespace floorproof::steps
