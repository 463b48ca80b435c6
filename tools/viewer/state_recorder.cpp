#include "tools/viewer/state_recorder.hpp"

#include <utility>

namespace floorproof::tools {

void StateRecorder::end_frame() {
  if (std::exchange(is_frame_open_, false)) writer_.recording().end_step({Stage::end});
}

void StateRecorder::apply(const Command& command) {
  end_frame();
  std::ignore = floor_.apply(command);
  const auto* const step = std::get_if<Step>(&command);
  if (step == nullptr) return;
  ++frame_;
  time_ += step->frame_lengths.empty()
               ? million
               : step->frame_lengths.front().value * floor_.setup().rules.ticks_per_second;
  is_frame_open_ = first_shown_ && is_in_range();
}

void StateRecorder::show(const State& state) {
  if (!is_in_range()) return;
  writer_.layout(floor_.world());
  writer_.contents(state);
  writer_.totals(state.totals, Microseconds{time_ / floor_.setup().rules.ticks_per_second});
  // The reference's reasons are the engine's only while the two agree.
  writer_.waiting(state == floor_.observe() ? &floor_.world() : nullptr);
  if (is_frame_open_) return end_frame();
  writer_.recording().end_step({first_shown_ ? Stage::edit : Stage::start});
  first_shown_ = first_shown_.value_or(frame_);
}

Recording& StateRecorder::finish() {
  end_frame();
  if (!first_shown_) writer_.recording().end_step({Stage::start});
  return writer_.recording();
}

}  // namespace floorproof::tools
