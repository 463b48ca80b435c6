// The stacks of one belt run or splitter, stored as stamps so that moving them costs nothing.
#pragma once

#include <algorithm>

#include "engines/floor/clock.hpp"
#include "engines/floor/handles.hpp"

namespace floorproof::fast {

/// A stack's stamp plus the belt odometer is how far it would have come with nothing in its way.
/// While the stacks are a spacing apart, a stack is at the lesser of that and its place in a queue
/// behind the front. The front's own stamp is set back as the one before it leaves, which is what
/// keeps a backed-up lane from jumping.
///
/// Stamps cannot describe a ring, stacks that an edit left too close, or the rare landing whose
/// unspent travel could still matter. Then the belt is *plain*: it keeps each position too, and
/// brings them up to date when it is next asked. It goes back to stamps as soon as it can.
class Belt {
 public:
  struct Stack {
    KindId kind{};
    Micrometres at;
  };

  Belt() = default;
  Belt(Micrometres length, bool ring) : length_{length}, ring_{ring} {}

  /// Replaces its stacks, front first, as they stand when the pass ends.
  void assign(const std::vector<Stack>& stacks, const Pass& pass);
  std::vector<Stack> stacks(const Pass& pass) const;

  Micrometres length() const { return length_; }
  bool empty() const { return first_ == stamps_.size(); }
  KindId front_kind() const { return stamps_[first_].kind; }

  /// Whether the front has come to the end.
  bool front_waits(const Pass& pass) {
    catch_up(pass);
    return !empty() && position(0, pass) >= length_;
  }
  /// The travel that a waiting front has left.
  Micrometres leftover(const Pass& pass) const { return reach(0, pass) - length_; }
  /// The front must be waiting. Those behind it go on.
  void pop(const Pass& pass);

  bool accepts(const Pass& pass) {
    catch_up(pass);
    return empty() || position(size() - 1, pass) >= pass.spacing;
  }
  /// belt/load. It must accept.
  void push(KindId kind, Micrometres budget, const Pass& pass);
  /// belt/merge. Returns whether there was a gap.
  bool merge(KindId kind, Micrometres centre, Micrometres budget, const Pass& pass);

  // The odometer's reading before which, if nothing enters or leaves, ...
  /// ... the front does not wait.
  Micrometres arrives_at() const;
  /// ... it does not accept.
  Micrometres opens_at(Micrometres spacing) const;
  /// Whether nothing can merge there until a stack leaves.
  bool is_shut_at(Micrometres centre, const Pass& pass) const;

 private:
  struct Stamp {
    Micrometres value;
    KindId kind{};
  };

  std::size_t size() const { return stamps_.size() - first_; }
  Micrometres stamp(std::size_t place) const { return stamps_[first_ + place].value; }
  static Micrometres queued(std::size_t place, Micrometres spacing) {
    return spacing * static_cast<std::int64_t>(place);
  }

  Micrometres position(std::size_t place, const Pass& pass) const {
    if (plain_) return positions_[place];
    const Micrometres front = std::min(length_, stamp(0) + pass.belt);
    return std::min(stamp(place) + pass.belt, front - queued(place, pass.spacing));
  }
  /// Where it stood when the pass began, plus the pass's travel.
  Micrometres reach(std::size_t place, const Pass& pass) const {
    if (plain_) return stamp(place) + pass.belt;
    const Micrometres front = std::min(length_ + pass.span.belt, stamp(0) + pass.belt);
    return std::min(stamp(place) + pass.belt, front - queued(place, pass.spacing));
  }

  void catch_up(const Pass& pass) {
    if (plain_ && moved_in_ != pass.number) move_plainly(pass);
  }
  void move_plainly(const Pass& pass);
  void restamp(Micrometres odometer);
  void advance_to(Micrometres odometer, Micrometres spacing);
  void turn_ring(Micrometres travel);
  void become_plain(const Pass& pass);
  /// How many stacks are at or past a position.
  std::size_t count_from(Micrometres gate, const Pass& pass) const;
  /// `wish` is how far its budget would take it.
  void insert(std::size_t place, Stack stack, Micrometres wish, const Pass& pass);

  std::vector<Stamp> stamps_;
  /// Those before this one have left.
  std::size_t first_ = 0;
  Micrometres length_;
  bool ring_ = false;
  bool plain_ = false;
  /// Where the last stack to leave would have come to, and in which pass.
  Micrometres departed_;
  std::int64_t departed_in_ = -1;
  /// While it is plain: the positions, and the pass and odometer that they stand for.
  std::vector<Micrometres> positions_;
  std::int64_t moved_in_ = -1;
  Micrometres moved_to_;
};

}  // namespace floorproof::fast
