// Records the states that an engine reports. It tells of no layout, so that is the reference's.
#pragma once

#include "tools/viewer/floor_recorder.hpp"

namespace floorproof::tools {

class StateRecorder {
 public:
  /// `first_frame` is the engine's count of frames before the first command.
  StateRecorder(const Catalogue& catalogue, const FloorRules& rules, FrameRange frames,
                std::int64_t first_frame = 0)
      : floor_{catalogue, rules}, frames_{frames}, frame_{first_frame} {}

  /// An edit, or a single frame.
  void apply(const Command& command);
  /// Whether `show` would record a state now.
  bool is_in_range() const { return frames_.from <= frame_ && frame_ <= frames_.to; }
  /// The engine's state after the commands so far. Frames with none show the one before.
  void show(const State& state);
  Recording& finish();

  /// The frame of the first state that was recorded.
  std::int64_t first_frame() const { return first_shown_.value_or(frame_); }

 private:
  void end_frame();

  reference::Floor floor_;
  SceneWriter writer_{floor_.setup()};
  FrameRange frames_;
  std::int64_t frame_;
  /// In millionths of a tick.
  std::int64_t time_ = 0;
  std::optional<std::int64_t> first_shown_;
  bool is_frame_open_ = false;
};

}  // namespace floorproof::tools
