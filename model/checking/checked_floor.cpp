#include "model/checking/checked_floor.hpp"

#include <fmt/format.h>

#include "model/checking/order_check.hpp"
#include "model/networks/judge.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::checking {
namespace {

using invariants::Breach;

/// The twin is compared at the end of each step, and this often within one.
constexpr std::int64_t frames_between_comparisons = 32;

}  // namespace

CheckedFloor::CheckedFloor(std::shared_ptr<const reference::Setup> setup,
                           const CheckOptions& options, const Precedence& precedence)
    : floor_{std::move(setup)},
      monitor_{floor_.setup(), *options.mechanics},
      on_frames_{options.on_frames} {
  floor_.use(*options.mechanics);
  floor_.watch(&monitor_);
  floor_.set_order(precedence.simulator_order());
  if (options.invariants) monitor_.add_invariants();
  if (options.invariants && options.step_laws) monitor_.add_step_laws();
  if (options.networks) monitor_.add(networks::network_judge(monitor_.check_context()));
  if (options.orders) monitor_.add(check_orders(monitor_.check_context(), precedence));
  if (options.extra) monitor_.add(options.extra(monitor_.check_context()));
  if (options.stepwise_frame) monitor_.go_stepwise_in(*options.stepwise_frame);
  if (!options.variations.empty())
    twin_.emplace(floor_.setup(), *options.mechanics, precedence.simulator_order(),
                  options.variations);
}

/// Rule law/total (law, assumed, §3.1). No step meets a state that the rules leave undefined.
Reply CheckedFloor::law_total(const Command& command) {
  ++commands_;
  monitor_.check_context().count("law/total"_rule);
  try {
    const auto* const frames = std::get_if<Step>(&command);
    if (frames == nullptr) return edit(command);
    step(*frames);
    return std::nullopt;
  } catch (const Breach& breach) {
    throw Violated{monitor_.explain(floor_.world(), breach)};
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    // A step met a state that the rules rule out, such as a link with nothing behind it.
    throw Violated{monitor_.explain(floor_.world(), {"law/total"_rule, {}, error.what()})};
  }
}

void CheckedFloor::finish() {
  try {
    monitor_.check_edits_made(floor_.world());
  } catch (const Breach& breach) {
    throw Violated{monitor_.explain(floor_.world(), breach)};
  }
}

Reply CheckedFloor::edit(const Command& command) {
  std::optional<reference::World> before;
  if (refusable_.empty() || refusable_[commands_ - 1]) before = floor_.world();
  Reply reply = floor_.apply(command);
  if (reply && before) monitor_.check_context().count("edit/refuse"_rule);
  if (reply && before && *before != floor_.world())
    throw Breach{"edit/refuse"_rule, {}, "a refused command changed it"};
  if (twin_ && twin_->apply(command).has_value() != reply.has_value())
    throw Breach{"law/independence"_rule, {}, "a command is refused on only one of two twins"};
  return reply;
}

void CheckedFloor::step(const Step& step) {
  const auto run = [&](const Step& part) {
    std::ignore = floor_.apply(part);
    if (on_frames_) on_frames_(floor_.world().read<reference::Clock>().frame);
    if (!twin_) return;
    std::ignore = twin_->apply(part);
    law_independence();
  };
  if ((!twin_ && !on_frames_) || !step.frame_lengths.empty() || step.frames == 0) return run(step);
  for (std::int64_t left = step.frames; left > 0; left -= frames_between_comparisons)
    run({.frames = std::min(left, frames_between_comparisons), .order = step.order});
}

/// Rule law/independence (law, assumed, §5.1). Results do not depend on section length, index
/// numbers, storage order, or where the floor stands on the grid.
void CheckedFloor::law_independence() {
  const State mine = floor_.observe();
  const State theirs = twin_.value().observe();
  monitor_.check_context().count("law/independence"_rule);
  if (mine == theirs) return;
  const Catalogue& catalogue = floor_.setup().catalogue;
  const Difference difference =
      first_difference(to_json(mine, catalogue), to_json(theirs, catalogue)).value_or(Difference{});
  throw Violated{
      {.rule = "law/independence"_rule,
       .frame = mine.frame - 1,
       .processor = "end",
       .entity = "the floor",
       .detail = printable(fmt::format("{} is {} here and {} on its twin", difference.path,
                                       one_line(difference.first), one_line(difference.second)))}};
}

}  // namespace floorproof::checking
