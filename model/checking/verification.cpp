#include "model/checking/verification.hpp"

#include "model/checking/order_check.hpp"

namespace floorproof::checking {
namespace {

using SetupPointer = std::shared_ptr<const reference::Setup>;

std::optional<Violation> replay(const FloorFile& floor, const SetupPointer& setup,
                                const CheckOptions& options) {
  CheckedFloor checked{setup, options, precedence_of(floor)};
  checked.expect_refusals(refusable_commands(floor));
  try {
    play(floor, checked);
  } catch (const Violated& violated) {
    return violated.violation;
  }
  return std::nullopt;
}

/// Replays the failure to name the step, or the variation, that causes it.
Violation pinpoint(Violation found, const FloorFile& floor, const SetupPointer& setup,
                   CheckOptions options) {
  if (found.racing) return found;
  if (found.rule != "law/independence"_rule) {
    options.stepwise_frame = found.frame;
    const std::optional<Violation> closer = replay(floor, setup, options);
    return closer && closer->rule == found.rule ? *closer : found;
  }
  for (const Variation variation : every<Variation>()) {
    options.variations = {variation};
    if (std::optional<Violation> alone = replay(floor, setup, options)) {
      alone->detail += ", after " + std::string{word(variation)};
      return *alone;
    }
  }
  return found;
}

networks::Advice settled_advice(reference::Floor floor) {
  floor.watch(nullptr);
  floor.use(reference::true_mechanics());
  std::ignore = floor.apply(Step{.frame_lengths = {Microseconds{}, Microseconds{}}});
  return networks::advise(floor.world(), floor.setup());
}

}  // namespace

FloorFile up_to(const FloorFile& floor, std::size_t commands, std::int64_t frame) {
  FloorFile cut{.rules = floor.rules,
                .catalogue = floor.catalogue,
                .schedule = floor.schedule,
                .race = floor.race};
  std::int64_t frames_left = frame + 1;
  for (const Line& line : floor.script) {
    if (cut.script.size() == commands) break;
    if (!std::holds_alternative<Command>(line.action)) continue;
    auto* const step = std::get_if<Step>(&std::get<Command>(cut.script.emplace_back(line).action));
    if (step == nullptr) continue;
    step->frames = std::min(step->frames, frames_left);
    step->frame_lengths.resize(
        static_cast<std::size_t>(std::min(std::ssize(step->frame_lengths), frames_left)));
    frames_left -= step->frames + std::ssize(step->frame_lengths);
  }
  return cut;
}

std::vector<bool> refusable_commands(const FloorFile& floor) {
  std::vector<bool> refusable;
  for (const Line& line : floor.script)
    if (std::holds_alternative<Command>(line.action)) refusable.push_back(line.refused.has_value());
  return refusable;
}

static Verification verify_with(const FloorFile& floor, const CheckOptions& options) {
  const auto setup = std::make_shared<const reference::Setup>(floor.catalogue, floor.rules);
  Verification result;
  CheckedFloor checked{setup, options, precedence_of(floor)};
  checked.expect_refusals(refusable_commands(floor));
  checked.monitor().add(networks::peak_meter(checked.monitor().check_context(), result.peaks));
  try {
    result.playback = play(floor, checked);
    checked.finish();
    result.advice = settled_advice(checked.floor());
    if (options.looks_ahead) result.outlook = waits::look_ahead(checked.floor());
  } catch (const Violated& violated) {
    result.counterexample = up_to(floor, checked.commands(), violated.violation.frame);
    result.violation = pinpoint(violated.violation, result.counterexample, setup, options);
    result.counterexample.about = result.violation->text();
  }
  result.frames = checked.floor().world().read<reference::Clock>().frame;
  result.counts = checked.monitor().counts();
  result.checked = checked.monitor().check_context().checked;
  return result;
}

Verification verify(const FloorFile& floor, const CheckOptions& options) {
  const Precedence table = precedence_of(floor);
  if (options.orders && floor.race && table.may_reverse(*floor.race)) {
    CheckOptions pair_alone{options.mechanics, false, false, false, {}};
    pair_alone.extra = [&](invariants::CheckContext& check_context) {
      return check_orders(check_context, table, floor.race);
    };
    if (Verification named = verify_with(floor, pair_alone); named.violation) return named;
  }
  return verify_with(floor, options);
}

}  // namespace floorproof::checking
