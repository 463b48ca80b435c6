// What the pages of floors share: playing a script a move at a time, and the frames to record.
#pragma once

#include "tools/viewer/page.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::tools {

inline constexpr std::int64_t no_end = std::numeric_limits<std::int64_t>::max();

/// Gives an edit, or each frame of a step by itself. Returns false as soon as `visit` does.
bool each_move(const Command& command, const std::predicate<const Command&> auto& visit) {
  const auto* const step = std::get_if<Step>(&command);
  if (step == nullptr) return visit(command);
  for (const Microseconds length : step->frame_lengths)
    if (!visit(Step{.frame_lengths = {length}, .order = step->order})) return false;
  const Command tick = Step{.frames = 1, .order = step->order};
  for (std::int64_t done = 0; done < step->frames; ++done)
    if (!visit(tick)) return false;
  return true;
}

void each_move(const FloorFile& floor, const std::predicate<const Command&> auto& visit) {
  for (const Line& line : floor.script)
    if (const auto* const command = std::get_if<Command>(&line.action);
        command != nullptr && !each_move(*command, visit))
      return;
}

std::int64_t frames_in(const FloorFile& floor);
std::int64_t frame_of(const reference::Floor& floor);
reference::Floor floor_for(const FloorFile& file, const reference::Mechanics& mechanics);

/// For a script that starts at frame `first`. Throws BadInput if those asked for miss it.
FrameRange range_of(const Replay& replay, std::int64_t first);
/// A failing script is cut where nobody could have foreseen, so a range that misses it is ignored.
Replay of_failure(Replay replay);

PageSide record_side(reference::Floor floor, const FloorFile& file, FrameRange range,
                     const std::string& label, const std::optional<Halt>& halt = {});
/// The engine has just been reset.
PageSide record_engine(Engine& engine, const FloorFile& file, FrameRange range);

/// Fills in the page's frames, and writes it. A failure that they leave out becomes its note.
std::string publish(const std::string& path, Page page, const Replay& replay, std::int64_t first,
                    FrameRange range);

}  // namespace floorproof::tools
