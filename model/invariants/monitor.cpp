#include "model/invariants/monitor.hpp"

#include <fmt/format.h>

#include <utility>

namespace floorproof::invariants {

std::string Violation::text_without_frame() const {
  return fmt::format("{}{}: {} broken by {}: {}", processor,
                     step ? fmt::format(", step {}", name_of(*step)) : "", name_of(rule), entity,
                     detail);
}

std::string Violation::text() const {
  return fmt::format("frame {}, {}", frame, text_without_frame());
}

static std::optional<Cell> cell_of(const World& world, const Entity& entity) {
  if (const auto* const id = std::get_if<MachineId>(&entity); id && world.read<Bodies>().has(*id))
    return world.read<Bodies>()[*id].footprint.at;
  if (const auto* const id = std::get_if<TileId>(&entity); id && world.read<Tiles>().has(*id))
    return world.read<Tiles>()[*id].place.cell;
  if (const auto* const id = std::get_if<BotId>(&entity);
      id && world.read<Bots>().all.contains(*id))
    return world.read<Bots>().all.at(*id).cell;
  if (const auto* const id = std::get_if<PileId>(&entity);
      id && world.read<Piles>().all.contains(*id))
    return world.read<Piles>().all.at(*id).cell;
  return std::nullopt;
}

std::string describe(const World& world, const Entity& entity) {
  if (const auto* const id = std::get_if<MachineId>(&entity); id && world.read<Bodies>().has(*id))
    return "machine " + quote(world.read<Bodies>()[*id].name);
  if (const auto* const id = std::get_if<TileId>(&entity); id && world.read<Tiles>().has(*id)) {
    const Tile& tile = world.read<Tiles>()[*id];
    return fmt::format("the {} at {}", word(tile.carrier), text(tile.place));
  }
  if (const auto* const id = std::get_if<BotId>(&entity);
      id && world.read<Bots>().all.contains(*id))
    return "bot " + quote(world.read<Bots>().all.at(*id).name);
  if (const auto* const id = std::get_if<PileId>(&entity);
      id && world.read<Piles>().all.contains(*id))
    return "the pile at " + text(world.read<Piles>().all.at(*id).cell);
  return "the floor";
}

Monitor::Monitor(const Setup& setup, const Mechanics& mechanics)
    : check_context_{setup, mechanics} {}

void Monitor::add_invariants() {
  for (const auto make : {check_conservation, check_buffers, check_room, check_trade, check_turns,
                          check_motion, check_stack_places, check_flow, check_clock, check_work,
                          check_reservations, check_ground, check_settled})
    add(make(check_context_));
  for (CheckPointer& check : check_proposals(check_context_)) add(std::move(check));
}

void Monitor::add_step_laws() {
  for (const auto make : {check_steps, check_edits, check_rest_of_invariant})
    add(make(check_context_));
}

void Monitor::resume(const World& world) {
  is_resumed_ = true;
  for (const CheckPointer& check : checks_) check->resume(world);
}

RuleCounts Monitor::counts() const {
  RuleCounts all = fired_;
  for (std::size_t rule = 0; rule < rule_count; ++rule)
    if (rule_names[rule].starts_with("law/")) all[rule] += check_context_.checked[rule];
  return all;
}

Violation Monitor::explain(const World& world, const Breach& breach) const {
  Entity entity = breach.entity;
  if (event_ && entity == Entity{})
    entity = event_->subject == Entity{} ? event_->object : event_->subject;
  return {.rule = breach.rule,
          .frame = world.read<Clock>().frame,
          .processor = breach.racing ? fmt::format("{} and {}", word(breach.racing->first),
                                                   word_of(breach.racing->second))
                                     : std::string{stage_},
          .step = event_ ? std::optional{event_->rule} : std::nullopt,
          .entity = describe(world, entity),
          .detail = breach.what(),
          .racing = breach.racing,
          .racing_orders = breach.racing_orders,
          .cell = cell_of(world, entity),
          .pass = world.read<Clock>().pass};
}

void Monitor::check_state(const World& world) const {
  for (const CheckPointer& check : checks_) check->check_state(world);
}

void Monitor::on_event(const World& world, const Event& event) {
  ++fired_[number(event.rule)];
  event_ = event;
  if (is_stepwise(world)) check_state(world);
  for (const CheckPointer& check : checks_) check->on_event(world, event);
  event_.reset();
}

void Monitor::check_edits_made(const World& world) {
  if (!std::exchange(has_unchecked_edits_, false)) return;
  check_state(world);
  for (const CheckPointer& check : checks_) check->after_edits(world);
}

void Monitor::before_edit(const World& world, const Command& command) {
  // These two leave nothing of the floor to compare.
  if (std::holds_alternative<Clear>(command) || std::holds_alternative<Reload>(command))
    check_edits_made(world);
  stage_ = "edit";
  for (const CheckPointer& check : checks_) check->before_edit(world, command);
}

void Monitor::after_edit(const World& world, const Command& command, const Reply& reply) {
  has_unchecked_edits_ = true;
  if (!is_large(world) || is_stepwise(world) || is_resumed_) check_edits_made(world);
  for (const CheckPointer& check : checks_) check->after_edit(world, command, reply);
}

void Monitor::before_frame(const World& world, std::optional<Microseconds> length) {
  check_edits_made(world);
  stage_ = "cut";
  for (const CheckPointer& check : checks_) check->before_frame(world, length);
}

void Monitor::before_pass(const World& world, const Context& context) {
  check_context_.context.pass_budget = context.pass_budget;
  for (const CheckPointer& check : checks_) check->before_pass(world, context);
}

void Monitor::before_processor(const World& world, ProcessorId processor) {
  stage_ = word(processor);
  for (const CheckPointer& check : checks_) check->before_processor(world, processor);
}

void Monitor::after_processor(const World& world, ProcessorId processor) {
  if (is_stepwise(world)) check_state(world);
  for (const CheckPointer& check : checks_) check->after_processor(world, processor);
  stage_ = "flush";
}

void Monitor::after_pass(const World& world) {
  for (const CheckPointer& check : checks_) check->after_pass(world);
  stage_ = "clock";
}

void Monitor::after_frame(const World& world) {
  for (const CheckPointer& check : checks_) check->after_frame(world);
}

}  // namespace floorproof::invariants
