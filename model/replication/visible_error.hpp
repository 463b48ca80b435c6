// How far from the truth a client draws each stack, with whatever has reached it by then.
#pragma once

#include "model/replication/drawing_error.hpp"

namespace floorproof::replication {

/// How many stacks, in how many frames, were drawn so many whole centimetres out.
class ErrorCounts {
 public:
  void add(Micrometres error) { ++counts_[error - error % centimetres(1)]; }
  void add(const ErrorCounts& other);
  std::int64_t count() const;
  /// The least that so many in a hundred are within. Zero if there are none.
  Micrometres percentile(std::int64_t percent) const;
  Micrometres largest() const { return percentile(100); }

 private:
  std::map<Micrometres, std::int64_t> counts_;
};

/// Samples name no stack, so this keeps which stack was which in each.
class SampleMarks {
 public:
  /// `taken` is the truth at the sample's time.
  void add(reference::ProxyId id, const reference::Sample& sample, const Truth& taken);
  /// The proxy has come, gone or changed its shape, and so stacks have moved between proxies.
  void note_reshaping(reference::ProxyId id, Microseconds now) { reshaped_[id] = now; }
  void note_edit(Microseconds now) { edited_ = now; }
  /// Keeps what one of the clients can still draw from.
  void forget_unused(const std::vector<const reference::Client*>& clients,
                     Microseconds render_time);

  /// Counts each stack that moves between the two truths, or that is drawn out of its place. One
  /// that is not drawn is out by all that it has ridden on its section, and one that is drawn after
  /// it has left by all that it still has to go. What an edit has touched since `calm_since` is
  /// left out.
  void measure(const reference::Client& client, const Truth& before, const Truth& truth,
               Microseconds calm_since, ErrorCounts& errors) const;

 private:
  using Marks = std::vector<std::uint32_t>;
  std::optional<std::uint32_t> mark_of(reference::ProxyId id, Microseconds time,
                                       std::optional<std::size_t> place) const;
  void measure(const reference::Client& client, reference::ProxyId id, const Truth& before,
               const Truth& truth, bool may_lose_stacks, ErrorCounts& errors) const;

  std::map<reference::ProxyId, std::map<Microseconds, Marks>> marks_;
  std::map<reference::ProxyId, Microseconds> reshaped_;
  Microseconds edited_;
};

}  // namespace floorproof::replication
