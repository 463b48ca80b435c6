// Belt lanes and delay lanes, each handing its stacks to the next, updated many frames at a time.
#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "engines/lanes/belts.hpp"
#include "engines/lanes/kernels/chained.hpp"

namespace floorproof::lanes {

/// A lane's place in its chain, from the start.
enum class LinkId : std::uint32_t {};

/// A belt lane has a length. A delay lane has none, and holds one stack for some frames.
struct Link {
  Micrometres length{};
  std::int64_t delay_frames = 0;
};

/// Called as a lane accepts a stack, whose kind it may change. It must not use the chain.
using AcceptHook = std::function<void(KindId&)>;

/// For the examples that the oracle rejects.
enum class ChainFlaw : std::uint8_t { none, one_hand_over, leftover_dropped };

class Chain {
 public:
  /// At this level of detail every frame is run as it comes. Each level below waits twice as long.
  static constexpr int full_detail = 6;

  /// It starts empty, blocked and at full detail. Here and below, what is out of range throws
  /// std::invalid_argument, or std::out_of_range for a lane that is not there.
  Chain(Micrometres spacing, Micrometres travel, const std::vector<Link>& links,
        ChainFlaw flaw = ChainFlaw::none);
  /// Belt lanes that add up to this shape, at the lowest detail.
  explicit Chain(const LaneShape& shape, ChainFlaw flaw = ChainFlaw::none);

  /// A lane's hooks run in the order in which they were added. None replaces another.
  void add_hook(LinkId link, AcceptHook hook);
  void set_detail(int level);

  /// Owes the frames until an update is due. Whatever else is asked of it catches up first, but
  /// for a load that the frames cannot affect.
  void advance(std::int64_t frames) {
    if (frames <= 0) return;
    if (frames > std::numeric_limits<std::int64_t>::max() - owed_) catch_up();
    owed_ += frames;
    if (owed_ >= interval_) catch_up();
  }
  std::int64_t frames_owed() const { return owed_; }

  bool load(KindId kind);
  /// Puts a stack on a belt lane, so far along the whole chain. No hook is called.
  bool insert(KindId kind, Micrometres at);
  void block(bool blocked);
  bool unload();
  bool remove(std::size_t place);
  /// A stack on a delay lane is where that lane is.
  LaneState observe();
  /// Of a machine: a delay lane between two belt lanes.
  chained::LaneOccupancy<bool> glance(LinkId delay);

 private:
  struct Lane : Link {
    Micrometres start{};
    /// Belt lanes that follow one another are one run, along which the spacing is kept.
    std::size_t run = 0;
    bool ends_run = true;
    /// Their places are less `shift`, so that when all move alike none is visited.
    Queue<LaneStack> stacks{};
    Micrometres shift{};
    std::int64_t remaining = 0;
    std::vector<AcceptHook> hooks{};

    bool delays() const { return delay_frames > 0; }
    Micrometres front() const { return stacks.front().at + shift; }
    Micrometres rear() const { return stacks.back().at + shift; }
  };

  bool has_delays() const { return lanes_.back().run > 0; }
  void catch_up();
  void update(std::int64_t frames);
  /// No delay lane takes or gives a stack before the last of so many frames.
  std::int64_t quiet_frames() const;
  std::int64_t frames_until_room(std::size_t link) const;
  std::int64_t frames_until_offer(std::size_t link) const;
  /// These say whether anything changed.
  bool move(std::int64_t frames);
  bool move_stacks(Lane& lane, Micrometres reach, Micrometres& ahead) const;
  bool pass_on(std::size_t link);
  bool hand_over_at_delays();

  /// Whether a load would be taken once the frames that are owed have run, if that is plain now.
  std::optional<bool> will_accept() const;
  bool has_room(std::size_t link, Micrometres at) const;
  /// Past the last lane is the end, which takes anything while it is open.
  bool accepts(std::size_t link) const;
  bool offers(std::size_t link) const;
  void accept(std::size_t link, LaneStack stack);

  LaneShape shape_;
  /// A stack that is loaded while frames are owed starts that far short of the first lane.
  Pace pace_{shape_.travel, shape_.length + shape_.travel * (1 << full_detail)};
  ChainFlaw flaw_;
  std::vector<Lane> lanes_;
  std::int64_t interval_ = 1;
  std::int64_t owed_ = 0;
  std::int64_t left_ = 0;
  std::int64_t count_ = 0;
  bool blocked_ = true;
};

/// A chain for each belt, at the lowest detail.
class ChainedBelts {
 public:
  ChainedBelts(const LaneShape& shape, std::size_t count) : chains_(count, Chain{shape}) {}

  bool load(BeltId id, KindId kind) { return chains_.at(number(id)).load(kind); }
  bool insert(BeltId id, KindId kind, Micrometres at) {
    return chains_.at(number(id)).insert(kind, at);
  }
  void block(BeltId id, bool blocked) { chains_.at(number(id)).block(blocked); }
  bool unload(BeltId id) { return chains_.at(number(id)).unload(); }
  bool remove(BeltId id, std::size_t place) { return chains_.at(number(id)).remove(place); }
  LaneState observe(BeltId id) const { return chains_.at(number(id)).observe(); }
  void advance(std::int64_t frames) {
    for (Chain& chain : chains_) chain.advance(frames);
  }

 private:
  /// A chain catches up when it is looked at.
  mutable std::vector<Chain> chains_;
};

}  // namespace floorproof::lanes
