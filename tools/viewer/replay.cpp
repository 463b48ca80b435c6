#include "tools/viewer/replay.hpp"

#include <fmt/format.h>

#include <charconv>

#include "model/checking/verification.hpp"
#include "oracle/judge/drawing.hpp"
#include "spec/format/files.hpp"
#include "tools/viewer/page.hpp"

namespace floorproof::tools {
namespace {

constexpr std::int64_t no_end = std::numeric_limits<std::int64_t>::max();

std::int64_t frames_in(const FloorFile& floor) {
  std::int64_t frames = 0;
  for (const Line& line : floor.script)
    if (const auto* const step = std::get_if<Step>(std::get_if<Command>(&line.action)))
      frames += step->frames + std::ssize(step->frame_lengths);
  return frames;
}

FrameRange range_of(const Replay& replay, std::int64_t first) {
  const std::int64_t count = frames_in(replay.floor);
  const std::int64_t minute = 60 * replay.floor.rules.ticks_per_second;
  if (!replay.frames) return {first + (count > 2 * minute ? count - minute : 0), no_end};
  if (replay.frames->from > first + count || replay.frames->to <= first)
    throw BadInput{
        fmt::format("--frames: the script runs from frame {} to {}", first, first + count)};
  return {std::max(first, replay.frames->from), replay.frames->to};
}

/// A failing script is cut where nobody could have foreseen, so a range that misses it is ignored.
FrameRange range_of_failure(Replay replay) {
  if (replay.frames && (replay.frames->from > frames_in(replay.floor) || replay.frames->to <= 0))
    replay.frames.reset();
  return range_of(replay, 0);
}

/// Gives each edit, and each frame by itself, until `visit` returns false.
void each_move(const FloorFile& floor, std::predicate<const Command&> auto visit) {
  for (const Line& line : floor.script) {
    const auto* const command = std::get_if<Command>(&line.action);
    const auto* const step = std::get_if<Step>(command);
    if (command != nullptr && step == nullptr && !visit(*command)) return;
    if (step == nullptr) continue;
    for (const Microseconds length : step->frame_lengths)
      if (!visit(Step{.frame_lengths = {length}, .order = step->order})) return;
    const Command tick = Step{.frames = 1, .order = step->order};
    for (std::int64_t done = 0; done < step->frames; ++done)
      if (!visit(tick)) return;
  }
}

std::int64_t frame_of(const reference::Floor& floor) {
  return floor.world().read<reference::Clock>().frame;
}

reference::Floor floor_for(const FloorFile& file, const reference::Mechanics& mechanics) {
  reference::Floor floor{file.catalogue, file.rules};
  floor.use(mechanics);
  floor.set_order(precedence_of(file).simulator_order());
  return floor;
}

/// An order for one frame alone.
using OrderOverride = std::optional<std::pair<std::int64_t, Order>>;

/// A planted fault may leave a floor that cannot go on. What came before that is kept.
void play_to(reference::Floor& floor, const FloorFile& file, std::int64_t end,
             const OrderOverride& order_override) {
  try {
    each_move(file, [&](Command command) {
      if (auto* const step = std::get_if<Step>(&command);
          step && order_override && order_override->first == frame_of(floor))
        step->order.assign(order_override->second.begin(), order_override->second.end());
      std::ignore = floor.apply(command);
      return frame_of(floor) < end;
    });
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    return;
  }
}

PageSide record_side(reference::Floor floor, const FloorFile& file, FrameRange range,
                     const std::string& label, const OrderOverride& order_override = {}) {
  FloorRecorder recorder{floor.setup(), range};
  floor.watch(&recorder);
  play_to(floor, file, range.to, order_override);
  return {label, recorder.finish(floor.world())};
}

std::string publish(const std::string& path, const Page& page, const Replay& replay,
                    std::int64_t first, FrameRange range) {
  write_page(path, page, replay.floor.catalogue, replay.floor.rules);
  const bool was_cut = !replay.frames && range.from > first;
  return fmt::format("page: {} (frames {} to {}{})", printable(path), range.from,
                     std::min(range.to, first + frames_in(replay.floor)),
                     was_cut ? "; --frames FROM:TO records others" : "");
}

void add_race(Page& page, const Replay& replay, FrameRange range, const checking::Violation& race) {
  std::string_view first = word(race.racing.value().first);
  std::string_view second = word_of(race.racing->second);
  for (const Order& order : race.racing_orders) {
    page.sides.push_back(record_side(floor_for(replay.floor, replay.mechanics), replay.floor, range,
                                     fmt::format("{} before {}", first, second),
                                     {{race.frame, order}}));
    std::swap(first, second);
  }
}

checking::Verification judge(const FloorFile& floor, const reference::Mechanics& mechanics) {
  return checking::verify(floor, {.mechanics = &mechanics});
}

/// The engine has only states between frames, and no layout, so that is the reference's.
PageSide record_engine(Candidate& engine, const Replay& replay, FrameRange range) {
  reference::Floor floor = floor_for(replay.floor, replay.mechanics);
  SceneWriter writer{floor.setup()};
  engine.reset(replay.floor.catalogue, replay.floor.rules);
  const auto record = [&](Stage stage) {
    const State state = engine.observe();
    writer.layout(floor.world());
    writer.contents(state);
    writer.recording().end_step({stage});
  };
  bool started = false;
  each_move(replay.floor, [&](const Command& command) {
    if (frame_of(floor) >= range.from && !std::exchange(started, true)) record(Stage::start);
    std::ignore = floor.apply(command);
    std::ignore = engine.apply(command);
    if (started) record(std::holds_alternative<Step>(command) ? Stage::end : Stage::edit);
    return frame_of(floor) < range.to;
  });
  if (!started) record(Stage::start);
  return {"the engine", writer.recording()};
}

}  // namespace

std::optional<FrameRange> read_frame_range(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const auto read = [&](std::string_view digits, std::int64_t& frame) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), frame);
    return digits.empty() || (error == std::errc{} && end == digits.data() + digits.size());
  };
  FrameRange range{0, no_end};
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos || !read(std::string_view{text}.substr(0, colon), range.from) ||
      !read(std::string_view{text}.substr(colon + 1), range.to) || range.from < 0 ||
      range.to <= range.from)
    throw BadInput{"--frames: " + quote(text) + " is not FROM:TO, such as 900:2700"};
  return range;
}

std::string write_run_page(const std::string& path, const Replay& replay, const Order& order,
                           const reference::World* start) {
  reference::Floor floor = floor_for(replay.floor, replay.mechanics);
  floor.set_order(order);
  if (start != nullptr) floor.world() = *start;
  const std::int64_t first = frame_of(floor);
  const FrameRange range = range_of(replay, first);
  const Page page{
      replay.title, replay.floor.about, range.from, {record_side(floor, replay.floor, range, "")}};
  return publish(path, page, replay, first, range);
}

std::string write_failure_page(const std::string& path, const Replay& replay) {
  const checking::Verification result = judge(replay.floor, replay.mechanics);
  const std::optional<checking::Violation>& violation = result.violation;
  const Replay failing{violation ? result.counterexample : replay.floor, replay.mechanics,
                       replay.title, replay.frames};
  const FrameRange range = range_of_failure(failing);
  Page page{
      .title = replay.title, .note = failing.floor.about, .first_frame = range.from, .fails = true};
  if (page.note.empty() && !result.playback.unmet.empty())
    page.note = result.playback.unmet.front().cause;
  if (violation) page.marked = violation->cell;
  if (violation && violation->racing &&
      std::holds_alternative<ProcessorId>(violation->racing->second))
    add_race(page, failing, range, *violation);
  else
    page.sides.push_back(
        record_side(floor_for(failing.floor, replay.mechanics), failing.floor, range, ""));
  return publish(path, page, failing, 0, range);
}

std::string write_divergence_page(const std::string& path, const Replay& replay, Candidate* engine,
                                  const Conformance& result) {
  const Divergence& failure = result.failure.value();
  const FrameRange range = range_of_failure(replay);
  Page page{.title = replay.title,
            .note = fmt::format("After frame {}, {}", failure.frame, failure.text),
            .first_frame = range.from,
            .sides = {record_side(floor_for(replay.floor, replay.mechanics), replay.floor, range,
                                  "the reference")},
            .fails = true,
            .marked = failure.cell,
            .left_out = result.left_out};
  try {
    if (engine != nullptr && !failure.broke)
      page.sides.push_back(record_engine(*engine, replay, range));
  } catch (const std::exception& error) {
    page.note += std::string{". The engine could not be recorded: it "} + error.what();
  }
  return publish(path, page, replay, 0, range);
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
