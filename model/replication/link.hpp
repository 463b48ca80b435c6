// A network that delays, reorders and drops messages, and what is sent over it.
#pragma once

#include <map>
#include <random>

#include "model/replication/wire.hpp"
#include "reference/replication/client.hpp"

namespace floorproof::replication {

struct LinkOptions {
  std::uint64_t seed = 1;
  /// Below 100.
  std::int64_t drop_percent = 20;
  /// Each message takes from none to this many frames, and its acknowledgement this many.
  std::int64_t delay_frames = 6;
  /// The server learns of a loss, and sends that proxy's latest state again.
  bool resends = true;
};

struct Sent {
  /// With those that were lost, and those that were sent again.
  std::int64_t messages = 0;
  std::int64_t resends = 0;
  std::int64_t dropped = 0;
  /// The messages that had a sample in them.
  std::int64_t samples = 0;
  Bytes bytes{};

  void add(const Sent& other, std::int64_t times = 1);
};

/// By `ProxySort`.
using SentBySort = std::array<Sent, number(reference::ProxySort::bot) + 1>;
Sent total_of(const SentBySort& sent);

class Link {
 public:
  explicit Link(const LinkOptions& options) : options_{options}, random_{options.seed} {}

  /// Sends one frame's messages, and hands the client those that arrive in it.
  void carry(const std::vector<reference::Message>& messages, reference::Client& client);
  bool is_quiet() const { return in_flight_.empty() && losses_.empty(); }
  /// So far.
  const SentBySort& sent() const { return sent_; }
  /// Lets the client go of the entities that are gone, as far as no late message can bring one
  /// back.
  void forget_gone(reference::Client& client) const;

 private:
  /// What the server keeps for one proxy and this client.
  struct Channel {
    reference::Message latest;
    /// The message in which each part last changed, and the last that is known to have arrived.
    std::array<std::int64_t, proxy_part_count> changed_in{};
    std::int64_t acknowledged = 0;
    Stacks acknowledged_stacks{};
  };

  void send(const Channel& channel);
  void sync_resend();
  void take_acknowledgements();
  std::int64_t roll(std::int64_t sides) {
    return static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(sides));
  }

  LinkOptions options_;
  std::mt19937_64 random_;
  std::int64_t frame_ = 0;
  std::int64_t last_sequence_ = 0;
  SentBySort sent_{};
  std::map<reference::ProxyId, Channel> channels_;
  /// By the frame in which each arrives, or in which its arrival or its loss is known.
  std::multimap<std::int64_t, reference::Message> in_flight_;
  std::multimap<std::int64_t, reference::Message> arrivals_;
  std::multimap<std::int64_t, std::pair<reference::ProxyId, std::int64_t>> losses_;
};

}  // namespace floorproof::replication
