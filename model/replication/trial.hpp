// Playing a floor for a client that hears everything at once, and for others on a bad network.
#pragma once

#include <functional>

#include "model/replication/link.hpp"
#include "model/replication/visible_error.hpp"
#include "spec/format/play.hpp"

namespace floorproof::replication {

struct TrialOptions {
  LinkOptions link{};
  /// Each has the link's next seed.
  std::size_t clients = 1;
  /// One more client, who is only checked to converge, loses so many messages in a hundred.
  std::optional<std::int64_t> harsh_drop_percent{};
  /// Bytes are counted over this much of the script's end.
  Microseconds window = seconds(60);
  bool checks_completeness = true;
  /// Changes each message as it is sent, to show that the checks can fail.
  std::function<void(reference::Message&)> tamper{};
  /// Is told how many frames have ended, after each.
  std::function<void(std::int64_t)> on_frames{};
};

struct ClientOutcome {
  /// Within the window.
  SentBySort sent{};
  ErrorCounts errors{};
};

struct Outcome {
  Playback playback{};
  std::int64_t frames = 0;
  /// The first of each: law/complete, law/drawing and law/converge.
  Fault incomplete{};
  Fault misdrawn{};
  Fault diverged{};
  /// The first section whose stacks moved on, look after look, and left its sample the same.
  Fault aliased{};
  /// Looks that were checked, and those that were not because an edit fell near them.
  std::int64_t looks = 0;
  std::int64_t looks_near_edits = 0;
  /// Some stack was in one sample of a section, and the next sample differed.
  bool stacks_moved = false;
  DrawingErrors belts{};
  DrawingErrors rails{};
  /// Of the client that hears everything at once.
  ErrorCounts lossless_errors{};
  /// How far behind the server the others draw.
  Microseconds lag{};
  Microseconds window{};
  std::vector<ClientOutcome> clients{};
  /// To all of them, from the start until they had converged.
  Sent sent{};
  /// After the floor stopped, until nothing more was on its way.
  std::int64_t frames_to_converge = 0;
  std::size_t most_proxies = 0;
  /// As the script leaves the floor: its proxies, and what a client that joined then would be sent.
  std::map<reference::ProxySort, std::int64_t> proxies{};
  std::int64_t bytes_to_join = 0;

  /// These are of all the clients together.
  ErrorCounts errors() const;
  SentBySort sent_in_window() const;
  /// So many in the window, as a rate for each client.
  std::int64_t each_a_second(std::int64_t count) const;
};

/// A lost sample is bound to show, so the limit is on all errors only where nothing is lost.
inline constexpr std::int64_t judged_percentile = 95;
/// Why a player would not accept what is drawn, if that is so.
Fault excess_error(const Outcome& outcome, Micrometres limit);

/// Throws BadInput as `play` does.
Outcome replicate(const FloorFile& file, const TrialOptions& options = {});

}  // namespace floorproof::replication
