// law/drawing: how far from its true place a client draws each stack.
#pragma once

#include "model/replication/completeness.hpp"

namespace floorproof::replication {

/// The largest errors on one sort of carrier, and the largest travel between two looks.
struct DrawingErrors {
  Micrometres travel{};
  /// Of stacks that were on their section in both samples, and of those that were in only one.
  Micrometres in_both{};
  Micrometres in_one{};
  std::int64_t checked = 0;
  /// Those that came and went between two looks, and so were never drawn.
  std::int64_t unseen = 0;
};

/// Where every stack truly is at one time.
struct Truth {
  struct Marked {
    std::uint32_t mark = 0;
    Micrometres at;
    /// How far it has gone since it came on to the section.
    Micrometres ridden;
  };
  Microseconds time;
  std::map<reference::ProxyId, std::vector<Marked>> sections{};

  /// Front first.
  const std::vector<Marked>& on(reference::ProxyId id) const;
};

/// A stack gets a new mark whenever it comes on to a section, or round to its start again. `marks`
/// counts those given out.
Truth truth_of(const reference::World& world, Microseconds now, const Truth& before,
               std::uint32_t& marks);

/// `frames` run from one look to the next, with no edit between, and the client has both samples.
Fault law_drawing(const std::vector<Truth>& frames, const reference::Client& client,
                  const FloorRules& rules, DrawingErrors& belts, DrawingErrors& rails);

}  // namespace floorproof::replication
