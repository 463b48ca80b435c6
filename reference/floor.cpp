#include "reference/floor.hpp"

namespace floorproof::reference {
namespace {

/// Rule frame/clock (step, assumed, §3.1). Each frame's time, travel and pipe flow are read off the
/// clock: up to time t a rate v has given the whole part of v × t, in microseconds, micrometres or
/// millionths of a unit. So rounding never adds up, and frames may differ in length. The clock
/// itself is exact: a tick adds 1 / `ticks_per_second` of a second, and any other frame its whole
/// microseconds.
PassBudget frame_clock(Clock& clock, const Context& context, std::optional<Microseconds> length) {
  const FloorRules& rules = context.setup.rules;
  const std::int64_t second = rules.ticks_per_second * million;
  const Count from = clock.phase;
  const Count to = from + (length ? length->value * rules.ticks_per_second : Count{million});
  clock.phase = to % second;
  const auto at_rate = [&]<class Tag>(Unit<Tag> per_second) {
    return Unit<Tag>{context.kernels.yield_between(per_second.value, from, to, second)};
  };
  context.note("frame/clock"_rule);
  return {at_rate(seconds(1)), at_rate(rules.belt_per_second), at_rate(rules.rail_per_second),
          at_rate(rules.bot_per_second), at_rate(rules.pipe_per_second)};
}

/// Rule frame/split (step, assumed, §3.1). A frame in which a belt or a rail would move more than
/// one spacing, or that lasts more than a second, runs the chain as the fewest equal passes that do
/// not. It still counts as one frame. The rules' speeds decide this, whatever is built. The count n
/// is the greatest of 1, each travel over the spacing, and the seconds, rounded up. Of each amount
/// T, the first i passes get the whole part of T × i / n. Each pass ends with a flush, so what
/// other rules put a frame later comes a pass later.
void frame_split(const Context& context, const PassBudget& frame,
                 std::invocable<PassBudget> auto run_pass) {
  const auto needed = []<class Tag>(Unit<Tag> total, Unit<Tag> most) {
    return (total + most - Unit<Tag>{1}) / most;
  };
  const Micrometres spacing = context.setup.rules.spacing();
  const Count passes = std::max(
      {needed(frame.belt, spacing), needed(frame.rail, spacing), needed(frame.time, seconds(1))});
  if (passes <= 1) return run_pass(frame);
  for (std::int64_t pass = 0; pass < passes; ++pass) {
    const auto part = [&]<class Tag>(Unit<Tag> total) {
      return Unit<Tag>{context.kernels.equal_part(total.value, pass, passes)};
    };
    context.note("frame/split"_rule);
    run_pass(PassBudget{part(frame.time), part(frame.belt), part(frame.rail), part(frame.bot),
                        part(frame.pipe)});
  }
}

/// Rule frame/chain (definition, assumed, §3.1). Edits act between frames. A frame runs these
/// processors in turn: bot-walk, settings, topology, supply, recipes, direct, pipes, rail-advance,
/// bot-rail-priority, rail-load, belts, bot-hand-off, bot-dispatch, piles.
void frame_chain(World& world, const Context& context, const Mechanics& mechanics,
                 const Order& order) {
  Observer* const observer = context.observer;
  ++world.write<Clock>().pass;
  if (observer != nullptr) observer->before_pass(world, context);
  // It is the order of `ProcessorId`, unless a schedule or a step gives another.
  for (const ProcessorId processor : order) {
    if (!Mechanics::has_work(processor, world)) continue;
    if (observer != nullptr) observer->before_processor(world, processor);
    mechanics.run(processor, world, context);
    if (observer != nullptr) observer->after_processor(world, processor);
  }
  mechanics.flush(world, context);
  if (observer != nullptr) observer->after_pass(world);
}

}  // namespace

Setup::Setup(Catalogue valid_catalogue, const FloorRules& its_rules)
    : catalogue{std::move(valid_catalogue)}, rules{its_rules} {
  const RecipesByProcess recipes = recipes_by_process(catalogue);
  for (const MachineType& type : catalogue.types)
    layouts.push_back(lay_out(catalogue, recipes, type));
}

Floor::Floor(const Catalogue& catalogue, const FloorRules& rules)
    : Floor{std::make_shared<const Setup>(catalogue, rules)} {}

Floor::Floor(std::shared_ptr<const Setup> setup) : setup_{std::move(setup)} {
  world_.write<Counters>().totals.resize(setup_->catalogue.kinds.size());
}

Reply Floor::apply(const Command& command) {
  if (const auto* const step = std::get_if<Step>(&command)) {
    const Order order = step->order.empty() ? order_ : reordered(step->order, order_);
    for (const Microseconds length : step->frame_lengths) frame(length, order);
    if (step->frame_lengths.empty())
      for (std::int64_t done = 0; done < step->frames; ++done) frame(std::nullopt, order);
    return std::nullopt;
  }
  if (observer_ != nullptr) observer_->before_edit(world_, command);
  Reply reply = mechanics_->edit(world_, {*setup_, mechanics_->kernels, observer_}, command);
  if (observer_ != nullptr) observer_->after_edit(world_, command, reply);
  return reply;
}

State Floor::observe() const { return reference::observe(world_, *setup_); }

void Floor::observe_into(State& state) const { reference::observe(world_, *setup_, state); }

void Floor::frame(std::optional<Microseconds> length, const Order& order) {
  const Context context{*setup_, mechanics_->kernels, observer_};
  if (observer_ != nullptr) observer_->before_frame(world_, length);
  if (world_.read<Sections>().uncut) mechanics_->cut(world_, context);
  frame_split(context, frame_clock(world_.write<Clock>(), context, length), [&](PassBudget budget) {
    frame_chain(world_, {*setup_, mechanics_->kernels, observer_, budget}, *mechanics_, order);
  });
  if (observer_ != nullptr) observer_->after_frame(world_);
  ++world_.write<Clock>().frame;
}

}  // namespace floorproof::reference
