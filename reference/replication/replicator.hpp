// The server's side of replication: the sync processors and `proxy-send`, after each frame.
#pragma once

#include "reference/replication/sync.hpp"

namespace floorproof::reference {

class Replicator {
 public:
  /// The setup must outlive it.
  explicit Replicator(const Setup& setup) : setup_{setup} {}

  /// Call it when a frame of this length has ended. Returns what is sent in that frame.
  std::vector<Message> after_frame(const World& world, Microseconds length);
  /// A frame of no length in which every carrier is looked at, as if a sample were due.
  std::vector<Message> look_now(const World& world);

  Microseconds now() const { return now_; }
  /// Whether the last frame looked at every carrier.
  bool has_just_looked() const { return looked_; }
  /// The last message that was sent for each entity that exists.
  const std::map<ProxyId, Message>& sent() const { return sent_; }
  /// How many entities have a proxy, or will once their first sample is sent.
  std::size_t proxy_count() const { return proxy_count_; }

 private:
  /// What `sync-carriers` keeps for a section or a splitter.
  struct Sampled {
    Proxy taken;
    Microseconds looked_at{};
    /// What `proxy-send` has copied to the proxy. A sample gets there a frame after it is taken.
    std::optional<Proxy> copied{};
    bool tagged = false;
    bool was_just_copied = false;
    bool exists = false;
  };

  void sync_send();
  void sync_cadence(ProxyId id, Proxy seen);
  /// Returns the ids of all the proxies that there are. Those of sections are visited only if they
  /// have changed.
  std::vector<ProxyId> sync_proxy(const World& world, const ProxyVisitor& visit) const;
  std::vector<Message> send_changes(const World& world);

  const Setup& setup_;
  Microseconds now_;
  bool looked_ = false;
  std::map<ProxyId, Sampled> sampled_;
  std::map<ProxyId, Message> sent_;
  std::int64_t sequence_ = 0;
  std::size_t proxy_count_ = 0;
};

}  // namespace floorproof::reference
