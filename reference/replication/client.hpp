// A model client. It knows the floor's rules and the messages that reach it, and nothing else.
#pragma once

#include <map>

#include "reference/replication/proxy.hpp"
#include "spec/data/floor_rules.hpp"

namespace floorproof::reference {

struct DrawnStack {
  KindId kind{};
  Micrometres at;
  /// False once it has slid off the section's end, or before it has slid on to its start.
  bool visible = true;
  /// Which stack it is in the sample before the render time, and in the one after.
  std::optional<std::size_t> earlier{};
  std::optional<std::size_t> later{};
  bool operator==(const DrawnStack&) const = default;
};

/// The most that a stack can go in so long. The server's times are rounded, so this rounds up.
Micrometres longest_travel(Micrometres per_second, Microseconds time);

class Client {
 public:
  explicit Client(const FloorRules& rules) : rules_{rules} {}

  /// Messages may come late, twice, or out of order.
  void client_receive(const Message& message);
  /// Lets go of the samples that no render time from this one on can need.
  void forget_before(Microseconds render_time);

  /// Lets go of the entities that are gone. No message before this one may come any more.
  void forget_gone(std::int64_t sequence);

  /// Visits what `proxies` returns.
  void each_proxy(std::invocable<ProxyId, const Proxy&> auto visit) const {
    for (const auto& [id, known] : known_)
      if (known.latest.state) visit(id, *known.latest.state);
  }
  /// The latest that it has heard of each entity that exists.
  std::map<ProxyId, Proxy> proxies() const;
  /// Null if it knows of no such entity.
  const Proxy* find(ProxyId id) const;

  /// A section's or a splitter's stacks, from its own proxy alone.
  std::vector<DrawnStack> stacks(ProxyId id, Microseconds render_time) const;
  /// The two samples that `stacks` slides between. While they stand, both are the same. There must
  /// be a sample.
  std::pair<const Sample&, const Sample&> samples_at(ProxyId id, Microseconds render_time) const;
  /// What is left of a machine's run, from its start and length.
  std::optional<Microseconds> run_left(ProxyId id, Microseconds render_time) const;

 private:
  struct Known {
    Message latest;
    /// By their times, since the section last changed shape.
    std::map<Microseconds, Sample> samples;
  };

  FloorRules rules_;
  std::map<ProxyId, Known> known_;
};

}  // namespace floorproof::reference
