#include "tools/viewer/playing.hpp"

#include <fmt/format.h>

#include <charconv>

#include "spec/format/files.hpp"
#include "tools/viewer/state_recorder.hpp"

namespace floorproof::tools {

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

std::int64_t frames_in(const FloorFile& floor) {
  std::int64_t frames = 0;
  for (const Line& line : floor.script)
    if (const auto* const step = std::get_if<Step>(std::get_if<Command>(&line.action)))
      frames += step->frames + std::ssize(step->frame_lengths);
  return frames;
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

FrameRange range_of(const Replay& replay, std::int64_t first) {
  const std::int64_t count = frames_in(replay.floor);
  const std::int64_t minute = 60 * replay.floor.rules.ticks_per_second;
  if (!replay.frames) return {first + (count > 2 * minute ? count - minute : 0), no_end};
  if (replay.frames->from > first + count || replay.frames->to <= first)
    throw BadInput{
        fmt::format("--frames: the script runs from frame {} to {}", first, first + count)};
  return {std::max(first, replay.frames->from), replay.frames->to};
}

Replay of_failure(Replay replay) {
  if (replay.frames && replay.frames->from >= frames_in(replay.floor)) replay.frames.reset();
  return replay;
}

PageSide record_side(reference::Floor floor, const FloorFile& file, FrameRange range,
                     const std::string& label, const std::optional<Halt>& halt) {
  FloorRecorder recorder{floor.setup(), range, halt};
  floor.watch(&recorder);
  try {
    each_move(file, [&](const Command& command) {
      std::ignore = floor.apply(command);
      return frame_of(floor) < range.to;
    });
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    // A planted fault may leave a floor that cannot go on. What came before that is kept.
  }
  return {label, recorder.finish(floor.world())};
}

PageSide record_engine(Engine& engine, const FloorFile& file, FrameRange range) {
  StateRecorder recorder{file.catalogue, file.rules, range};
  const auto show = [&] { recorder.is_in_range() ? recorder.show(engine.observe()) : void(); };
  std::int64_t frame = 0;
  show();
  each_move(file, [&](const Command& command) {
    std::ignore = engine.apply(command);
    recorder.apply(command);
    show();
    return !std::holds_alternative<Step>(command) || ++frame < range.to;
  });
  return {"the engine", recorder.finish()};
}

std::string publish(const std::string& path, Page page, const Replay& replay, std::int64_t first,
                    FrameRange range) {
  const std::int64_t last = first + frames_in(replay.floor);
  page.first_frame = range.from;
  page.script_frames = {first, last};
  if (page.failure && range.to < last) page.note = std::exchange(page.failure, {})->sentence;
  write_page(path, page, replay.floor.catalogue, replay.floor.rules);
  const bool was_cut = !replay.frames && range.from > first;
  return fmt::format("page: {} (frames {} to {}{})", printable(path), range.from,
                     std::min(range.to, last), was_cut ? "; --frames FROM:TO records others" : "");
}

}  // namespace floorproof::tools
