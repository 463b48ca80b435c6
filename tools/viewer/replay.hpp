// Playing a floor or a lane again, to show it: as a page, or as a few lines of text.
#pragma once

#include <floorproof/conform.hpp>

#include "spec/format/play.hpp"
#include "tools/viewer/floor_recorder.hpp"

namespace floorproof::tools {

struct Throughput;

/// `FROM:TO`, either of which may be left out. With no text, none. Throws BadInput.
std::optional<FrameRange> read_frame_range(const std::string& text);

struct Replay {
  const FloorFile& floor;
  const reference::Mechanics& mechanics;
  std::string title;
  /// With none: the whole of a script of up to two minutes, and the last minute of a longer one.
  std::optional<FrameRange> frames{};
  /// If it is a lasso: how many of its last frames repeat for ever.
  std::int64_t repeating_frames = 0;
};

/// How `run` played a script.
struct RunSetting {
  Order order = chain_order;
  /// With none, it starts from an empty floor.
  const reference::World* start = nullptr;
  const Throughput* throughput = nullptr;
  /// One that has just been reset, to show its states in place of the reference's.
  Engine* engine = nullptr;
};

/// Each returns a line for the user that names the page and its frames.

/// Unless frames are asked for, it ends at the first expectation that is unmet.
std::string write_run_page(const std::string& path, const Replay& replay, const RunSetting& run,
                           const std::vector<Unmet>& unmet);
/// A floor that fails, up to the failure. A race has both orders side by side.
std::string write_failure_page(const std::string& path, const Replay& replay);
/// The engine's own states, if it can still be asked. A difference has the reference's beside them.
std::string write_divergence_page(const std::string& path, const Replay& replay, Candidate* engine,
                                  const Conformance& result, const ConformOptions& options);
/// The same for the states in a trace file, up to its first failure or its end.
std::string write_trace_page(const std::string& path, const std::string& trace,
                             std::optional<FrameRange> frames, const Conformance& result,
                             const ConformOptions& options);

/// The floor where it fails, or else as its script leaves it.
std::string draw_failure(const FloorFile& floor, const reference::Mechanics& mechanics);

/// Returns a line for the user. With no engine, or one that broke, it shows the reference alone.
std::string write_lane_page(const std::string& path, LaneEngine* engine, const Divergence& failure);

}  // namespace floorproof::tools
