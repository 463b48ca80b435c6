#include "fuzz/trial.hpp"

#include "model/checking/verification.hpp"
#include "model/schedule/conflicts.hpp"
#include "spec/format/files.hpp"

namespace floorproof::fuzz {
namespace {

bool is_known_race(RacingPair pair, const reference::Setup& setup) {
  const auto* const second = std::get_if<ProcessorId>(&pair.second);
  return second != nullptr &&
         schedule::differ_in_form(declaration_of(pair.first).access,
                                  declaration_of(*second).access) &&
         !schedule::meets_provisos(setup);
}

/// The message is the signature, so that the value that was seen stays the same.
std::optional<Failure> first_unmet(const FloorFile& floor, const reference::Mechanics& mechanics) {
  const auto expects = [](const Line& line) { return std::holds_alternative<Expect>(line.action); };
  if (std::ranges::none_of(floor.script, expects)) return std::nullopt;
  reference::Floor engine{floor.catalogue, floor.rules};
  engine.use(mechanics);
  engine.set_order(precedence_of(floor).simulator_order());
  try {
    const Playback playback = play(floor, engine);
    if (playback.unmet.empty()) return std::nullopt;
    return Failure{playback.unmet.front().cause, playback.unmet.front().cause};
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

}  // namespace

Trial try_floor(FloorFile& floor, const checking::CheckOptions& options) {
  checking::CheckedFloor checked{
      std::make_shared<const reference::Setup>(floor.catalogue, floor.rules), options,
      precedence_of(floor)};
  checked.expect_refusals(checking::refusable_commands(floor));
  Trial trial;
  try {
    for (Line& line : floor.script)
      if (const auto* const command = std::get_if<Command>(&line.action)) {
        const Reply refusal = checked.apply(*command);
        line.refused = refusal ? std::optional{refusal->code} : std::nullopt;
      }
  } catch (const checking::Violated& violated) {
    const checking::Violation& violation = violated.violation;
    trial.failure = {std::string{name_of(violation.rule)} + " in " + violation.processor,
                     violation.text(), violation.rule};
    if (violation.racing && is_known_race(*violation.racing, checked.floor().setup()))
      trial.failure->signature = known_race;
    floor = checking::up_to(floor, checked.commands(), violation.frame);
  }
  trial.frames = checked.floor().world().read<reference::Clock>().frame;
  trial.counts = checked.monitor().counts();
  return trial;
}

FloorCheck check_with(const checking::CheckOptions& options) {
  return [options](FloorFile& floor) {
    const std::optional<Failure> failure = try_floor(floor, options).failure;
    return failure ? failure : first_unmet(floor, *options.mechanics);
  };
}

}  // namespace floorproof::fuzz
