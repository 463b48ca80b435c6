#include "reference/floor.hpp"

namespace floorproof::reference {
namespace {

/// frame/clock: each amount is read off the clock, so that rounding never adds up.
PassBudget advance_clock(Clock& clock, const Context& context, std::optional<Microseconds> length) {
  const FloorRules& rules = context.setup.rules;
  const std::int64_t second = rules.ticks_per_second * million;
  const std::int64_t from = clock.phase;
  const std::int64_t to = from + (length ? length->value * rules.ticks_per_second : million);
  clock.phase = to % second;
  const auto at_rate = [&]<class Tag>(Unit<Tag> per_second) {
    return Unit<Tag>{context.kernels.yield_between(per_second.value, from, to, second)};
  };
  context.note("frame/clock"_rule);
  return {at_rate(seconds(1)), at_rate(rules.belt_per_second), at_rate(rules.rail_per_second),
          at_rate(rules.bot_per_second), at_rate(rules.pipe_per_second)};
}

/// frame/split: no pass moves a stack more than a spacing, or lasts more than a second.
std::int64_t passes_for(const PassBudget& pass_budget, Micrometres spacing) {
  const auto needed = []<class Tag>(Unit<Tag> total, Unit<Tag> most) {
    return (total + most - Unit<Tag>{1}) / most;
  };
  return std::max({std::int64_t{1}, needed(pass_budget.belt, spacing),
                   needed(pass_budget.rail, spacing), needed(pass_budget.time, seconds(1))});
}

PassBudget part_of(const PassBudget& pass_budget, std::int64_t part, std::int64_t parts,
                   const Context& context) {
  if (parts == 1) return pass_budget;
  const auto of = [&]<class Tag>(Unit<Tag> total) {
    return Unit<Tag>{context.kernels.equal_part(total.value, part, parts)};
  };
  context.note("frame/split"_rule);
  return {of(pass_budget.time), of(pass_budget.belt), of(pass_budget.rail), of(pass_budget.bot),
          of(pass_budget.pipe)};
}

}  // namespace

Setup::Setup(Catalogue valid_catalogue, const FloorRules& floor_rules)
    : catalogue{std::move(valid_catalogue)}, rules{floor_rules} {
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
  const PassBudget pass_budget = advance_clock(world_.write<Clock>(), context, length);
  const std::int64_t passes = passes_for(pass_budget, setup_->rules.spacing());
  for (std::int64_t part = 0; part < passes; ++part)
    pass(part_of(pass_budget, part, passes, context), order);
  if (observer_ != nullptr) observer_->after_frame(world_);
  ++world_.write<Clock>().frame;
}

void Floor::pass(const PassBudget& pass_budget, const Order& order) {
  const Context context{*setup_, mechanics_->kernels, observer_, pass_budget};
  ++world_.write<Clock>().pass;
  if (observer_ != nullptr) observer_->before_pass(world_, context);
  for (const ProcessorId processor : order) {
    if (!Mechanics::has_work(processor, world_)) continue;
    if (observer_ != nullptr) observer_->before_processor(world_, processor);
    mechanics_->run(processor, world_, context);
    if (observer_ != nullptr) observer_->after_processor(world_, processor);
  }
  mechanics_->flush(world_, context);
  if (observer_ != nullptr) observer_->after_pass(world_);
}

}  // namespace floorproof::reference
