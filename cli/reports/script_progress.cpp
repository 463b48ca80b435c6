#include "cli/reports/script_progress.hpp"

#include <fmt/format.h>

namespace floorproof::cli {

ScriptProgress::ScriptProgress(const Console& console, std::string title, const FloorFile& floor)
    : progress_{console}, title_{std::move(title)} {
  for (const Line& line : floor.script)
    if (const auto* const step = std::get_if<Step>(std::get_if<Command>(&line.action)))
      frames_ += step->frames + std::ssize(step->frame_lengths);
}

void ScriptProgress::show(std::int64_t frames_done) {
  progress_.show(
      [&] { return fmt::format("{}, frame {} of {}", printable(title_), frames_done, frames_); });
}

Reply PacedEngine::apply(const Command& command) {
  constexpr std::int64_t frames_at_a_time = 32;
  const auto* const step = std::get_if<Step>(&command);
  if (step == nullptr) return engine_.apply(command);
  const auto take = [&](const Step& part) {
    std::ignore = engine_.apply(part);
    frames_done_ += part.frames + std::ssize(part.frame_lengths);
    progress_.show(frames_done_);
  };
  if (step->frames <= frames_at_a_time || !step->frame_lengths.empty()) return take(*step), Reply{};
  for (std::int64_t left = step->frames; left > 0; left -= frames_at_a_time)
    take({.frames = std::min(left, frames_at_a_time), .order = step->order});
  return std::nullopt;
}

}  // namespace floorproof::cli
