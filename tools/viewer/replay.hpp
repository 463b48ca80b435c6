// Playing a floor or a lane again, to show it: as a page, or as a few lines of text.
#pragma once

#include <floorproof/conform.hpp>

#include "spec/format/floor_file.hpp"
#include "tools/viewer/floor_recorder.hpp"

namespace floorproof::tools {

/// `FROM:TO`, either of which may be left out. With no text, none. Throws BadInput.
std::optional<FrameRange> read_frame_range(const std::string& text);

struct Replay {
  const FloorFile& floor;
  const reference::Mechanics& mechanics;
  std::string title;
  /// With none: the whole of a script of up to two minutes, and the last minute of a longer one.
  std::optional<FrameRange> frames{};
};

/// Each returns a line for the user that names the page and its frames.

/// The script as `run` plays it, in this order, from an empty floor or from `start`.
std::string write_run_page(const std::string& path, const Replay& replay, const Order& order,
                           const reference::World* start = nullptr);
/// A floor that fails, up to the failure. A race has both orders side by side.
std::string write_failure_page(const std::string& path, const Replay& replay);
/// The reference beside what the engine reports, if the engine can still be asked.
std::string write_divergence_page(const std::string& path, const Replay& replay, Candidate* engine,
                                  const Conformance& result);

/// The floor where it fails, or else as its script leaves it.
std::string draw_failure(const FloorFile& floor, const reference::Mechanics& mechanics);

/// Returns a line for the user. With no engine, or one that broke, it shows the reference alone.
std::string write_lane_page(const std::string& path, LaneEngine* engine, const Divergence& failure);

}  // namespace floorproof::tools
