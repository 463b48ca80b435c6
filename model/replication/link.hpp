// A network that delays, reorders and drops messages.
#pragma once

#include <map>
#include <random>

#include "reference/replication/client.hpp"

namespace floorproof::replication {

struct LinkOptions {
  std::uint64_t seed = 1;
  /// Below 100.
  std::int64_t drop_percent = 20;
  /// Each message takes from none to this many frames.
  std::int64_t delay_frames = 6;
  /// The server learns of a loss, and sends that proxy's latest state again.
  bool resends = true;
};

class Link {
 public:
  explicit Link(const LinkOptions& options) : options_{options}, random_{options.seed} {}

  /// Sends one frame's messages, and hands the client those that arrive in it.
  void carry(const std::vector<reference::Message>& messages, reference::Client& client);
  bool is_quiet() const { return in_flight_.empty() && losses_.empty(); }
  std::int64_t resent() const { return resent_; }
  /// Both count a message again when it is resent.
  std::int64_t sent() const { return sent_; }
  std::int64_t dropped() const { return dropped_; }

 private:
  void send(const reference::Message& message);
  void sync_resend();
  std::int64_t roll(std::int64_t sides) {
    return static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(sides));
  }

  LinkOptions options_;
  std::mt19937_64 random_;
  std::int64_t frame_ = 0;
  std::int64_t sent_ = 0;
  std::int64_t resent_ = 0;
  std::int64_t dropped_ = 0;
  std::map<reference::ProxyId, reference::Message> latest_;
  /// By the frame in which each arrives, or in which its loss is known.
  std::multimap<std::int64_t, reference::Message> in_flight_;
  std::multimap<std::int64_t, std::pair<reference::ProxyId, std::int64_t>> losses_;
};

}  // namespace floorproof::replication
