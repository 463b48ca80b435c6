// The pages of runs, and of the reference's own failures.
#include "tools/viewer/replay.hpp"

#include <fmt/format.h>

#include "model/checking/verification.hpp"
#include "oracle/judge/drawing.hpp"
#include "tools/throughput/meter.hpp"
#include "tools/viewer/failures.hpp"
#include "tools/viewer/playing.hpp"

namespace floorproof::tools {
namespace {

/// A sync processor changes nothing, so its sides are the two floors that it would copy.
void add_race(Page& page, const Replay& replay, FrameRange range, const checking::Violation& race) {
  const auto [first, second] = race.racing.value();
  const bool is_sync = std::holds_alternative<OutsideId>(second);
  std::array<std::string_view, 2> names{word(first), word_of(second)};
  for (std::size_t side = 0; side < names.size(); ++side) {
    const Order& order = race.racing_orders[side];
    Halt::Pass pass{race.pass, &replay.mechanics, {order.begin(), order.end()}};
    if (is_sync)
      pass.processors.erase(std::ranges::find(pass.processors, first) + (side == 0 ? 1 : 0),
                            pass.processors.end());
    page.sides.push_back(record_side(floor_for(replay.floor, replay.mechanics), replay.floor, range,
                                     fmt::format("{} before {}", names[side], names[1 - side]),
                                     Halt{race.frame, std::move(pass)}));
  }
}

checking::Verification judge(const FloorFile& floor, const reference::Mechanics& mechanics) {
  return checking::verify(floor, {.mechanics = &mechanics});
}

/// Cuts the script short at that line, and returns the line.
Line cut_at(FloorFile& floor, const Unmet& unmet) {
  while (place_of_line(floor, floor.script.size() - 1) != unmet.where) floor.script.pop_back();
  return floor.script.back();
}

/// What `since_mark` counts from.
std::int64_t frames_to_mark(FloorFile floor) {
  while (!floor.script.empty() && !std::holds_alternative<Mark>(floor.script.back().action))
    floor.script.pop_back();
  return frames_in(floor);
}

State state_after(reference::Floor floor, const FloorFile& file) {
  play(file, floor);
  return floor.observe();
}

}  // namespace

std::string write_run_page(const std::string& path, const Replay& replay, const RunSetting& run,
                           const std::vector<Unmet>& unmet) {
  reference::Floor floor = floor_for(replay.floor, replay.mechanics);
  floor.set_order(run.order);
  if (run.start != nullptr) floor.world() = *run.start;
  FloorFile played = replay.floor;
  Page page{.title = replay.title, .note = played.about};
  if (!unmet.empty()) {
    const Line line = cut_at(played, unmet.front());
    page.failure = failure_of(line, unmet.front().cause, state_after(floor, played));
    if (const auto* const expect = std::get_if<Expect>(&line.action);
        expect != nullptr && expect->since_mark)
      page.failure->sentence +=
          fmt::format(", counted from frame {}", frame_of(floor) + frames_to_mark(played));
    if (replay.frames && frames_in(played) < frames_in(replay.floor)) {
      page.note = std::exchange(page.failure, {})->sentence;
      played = replay.floor;
    }
  }
  if (page.failure && replay.repeating_frames > 0) {
    page.failure->sentence = std::exchange(page.note, "");
    page.failure->repeating_frames = replay.repeating_frames;
  }
  if (run.throughput != nullptr && frames_in(played) == frames_in(replay.floor))
    for (const MachineUse& use : run.throughput->machines)
      page.uses.emplace_back(use.name, use_text(use, run.throughput->window));
  const Replay shown{played, replay.mechanics, replay.title, replay.frames};
  const std::int64_t first = frame_of(floor);
  const FrameRange range = range_of(shown, first);
  page.sides.push_back(run.engine != nullptr ? record_engine(*run.engine, played, range)
                                             : record_side(floor, played, range, ""));
  return publish(path, std::move(page), shown, first, range);
}

std::string write_failure_page(const std::string& path, const Replay& replay) {
  const checking::Verification result = judge(replay.floor, replay.mechanics);
  const std::optional<checking::Violation>& violation = result.violation;
  const RunSetting run{precedence_of(replay.floor).simulator_order()};
  if (!violation) return write_run_page(path, of_failure(replay), run, result.playback.unmet);
  // The last frames of a lasso may also race, which has a page of its own.
  if (replay.repeating_frames > 0 && violation->racing) {
    reference::Floor floor = floor_for(replay.floor, replay.mechanics);
    return write_run_page(path, of_failure(replay), run, play(replay.floor, floor).unmet);
  }
  const Replay failing{result.counterexample, replay.mechanics, replay.title, replay.frames};
  const FrameRange range = range_of(of_failure(failing), 0);
  Page page{.title = replay.title, .failure = failure_of(*violation)};
  if (replay.floor.about.find(violation->detail) == std::string::npos)
    page.note = replay.floor.about;
  if (violation->racing)
    add_race(page, failing, range, *violation);
  else
    page.sides.push_back(record_side(floor_for(failing.floor, replay.mechanics), failing.floor,
                                     range, "", Halt{violation->frame}));
  return publish(path, std::move(page), failing, 0, range);
}

std::string draw_failure(const FloorFile& floor, const reference::Mechanics& mechanics) {
  const checking::Verification result = judge(floor, mechanics);
  const std::optional<checking::Violation>& violation = result.violation;
  // A fault may stop a frame half done, so it is drawn as that frame found it.
  reference::Floor played = floor_for(floor, mechanics);
  each_move(violation ? result.counterexample : floor, [&](const Command& command) {
    const bool is_frame = std::holds_alternative<Step>(command);
    if (violation && is_frame && frame_of(played) == violation->frame) return false;
    std::ignore = played.apply(command);
    return true;
  });
  return oracle::draw(played, violation ? violation->cell : std::nullopt);
}

}  // namespace floorproof::tools
