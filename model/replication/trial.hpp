// Playing a floor for two clients: one that hears everything at once, and one on a bad network.
#pragma once

#include <functional>

#include "model/replication/drawing_error.hpp"
#include "model/replication/link.hpp"
#include "spec/format/play.hpp"

namespace floorproof::replication {

struct TrialOptions {
  LinkOptions link{};
  /// Bytes are counted over this much of the script's end.
  Microseconds window = seconds(60);
  /// Changes each message as it is sent, to show that the checks can fail.
  std::function<void(reference::Message&)> tamper{};
  /// Is told how many frames have ended, after each.
  std::function<void(std::int64_t)> on_frames{};
};

struct Traffic {
  Microseconds time{};
  std::int64_t samples = 0;
  std::int64_t position_bytes = 0;
  std::int64_t gap_bytes = 0;
};

struct Outcome {
  Playback playback{};
  std::int64_t frames = 0;
  /// The first of each: law/complete, law/drawing and law/converge.
  Fault incomplete{};
  Fault misdrawn{};
  Fault diverged{};
  /// Looks that were checked, and those that were not because an edit fell near them.
  std::int64_t looks = 0;
  std::int64_t looks_near_edits = 0;
  /// Some stack was in one sample of a section, and the next sample differed.
  bool stacks_moved = false;
  DrawingErrors belts{};
  DrawingErrors rails{};
  std::int64_t messages = 0;
  std::int64_t dropped = 0;
  std::int64_t resent = 0;
  /// After the floor stopped, until nothing more was on its way.
  std::int64_t frames_to_converge = 0;
  Traffic traffic{};
  std::size_t most_proxies = 0;
  /// As the script leaves the floor.
  std::map<reference::ProxySort, std::int64_t> proxies{};
};

/// Throws BadInput as `play` does.
Outcome replicate(const FloorFile& file, const TrialOptions& options = {});

}  // namespace floorproof::replication
