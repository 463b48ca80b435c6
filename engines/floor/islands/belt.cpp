#include "engines/floor/islands/belt.hpp"

namespace floorproof::fast {

void Belt::assign(const std::vector<Stack>& stacks, const Pass& pass) {
  stamps_.clear();
  positions_.clear();
  first_ = 0;
  plain_ = ring_ || std::ranges::adjacent_find(stacks, [&](const Stack& ahead, const Stack& next) {
                      return ahead.at - next.at < pass.spacing;
                    }) != stacks.end();
  stamps_.reserve(stacks.size());
  for (const Stack& stack : stacks) {
    stamps_.push_back({stack.at - pass.belt, stack.kind});
    if (plain_) positions_.push_back(stack.at);
  }
  moved_in_ = pass.number;
  moved_to_ = pass.belt;
}

std::vector<Belt::Stack> Belt::stacks(const Pass& pass) const {
  std::optional<Belt> current;
  if (plain_) current.emplace(*this).catch_up(pass);
  const Belt& belt = current ? *current : *this;
  std::vector<Stack> all(size());
  for (std::size_t place = 0; place < all.size(); ++place)
    all[place] = {belt.stamps_[belt.first_ + place].kind, belt.position(place, pass)};
  return all;
}

void Belt::restamp(Micrometres odometer) {
  for (std::size_t place = 0; place < size(); ++place)
    stamps_[first_ + place].value = positions_[place] - odometer;
}

/// belt/advance
void Belt::advance_to(Micrometres odometer, Micrometres spacing) {
  Micrometres limit = length_;
  for (std::size_t place = 0; place < size(); ++place) {
    Micrometres& at = positions_[place];
    at = std::max(at, std::min(stamp(place) + odometer, limit));
    limit = at - spacing;
  }
}

/// belt/ring
void Belt::turn_ring(Micrometres travel) {
  std::vector<Stack> turned(size());
  for (std::size_t place = 0; place < size(); ++place)
    turned[place] = {stamps_[place].kind, (positions_[place] + travel) % length_};
  std::ranges::stable_sort(turned, std::greater{}, &Stack::at);
  for (std::size_t place = 0; place < size(); ++place) {
    stamps_[place].kind = turned[place].kind;
    positions_[place] = turned[place].at;
  }
}

/// While nothing enters or leaves, one long advance equals many short ones.
void Belt::move_plainly(const Pass& pass) {
  if (ring_) {
    turn_ring(pass.belt - moved_to_);
  } else {
    restamp(moved_to_);
    advance_to(pass.belt_before(), pass.spacing);
    restamp(pass.belt_before());
    plain_ = std::ranges::adjacent_find(positions_, [&](Micrometres ahead, Micrometres next) {
               return ahead - next < pass.spacing;
             }) != positions_.end();
    if (plain_) advance_to(pass.belt, pass.spacing);
  }
  moved_in_ = pass.number;
  moved_to_ = pass.belt;
}

void Belt::become_plain(const Pass& pass) {
  positions_.resize(size());
  // From the rear, since each stack's place depends on the front's stamp.
  for (std::size_t place = size(); place-- > 0;) {
    positions_[place] = position(place, pass);
    stamps_[first_ + place].value = reach(place, pass) - pass.belt;
  }
  plain_ = true;
  moved_in_ = pass.number;
  moved_to_ = pass.belt;
}

void Belt::pop(const Pass& pass) {
  departed_ = reach(0, pass);
  departed_in_ = pass.number;
  if (size() > 1) stamps_[first_ + 1].value = reach(1, pass) - pass.belt;
  if (++first_ * 2 >= stamps_.size()) {
    stamps_.erase(stamps_.begin(), stamps_.begin() + static_cast<std::ptrdiff_t>(first_));
    first_ = 0;
  }
  if (!plain_) return;
  positions_.erase(positions_.begin());
  advance_to(pass.belt, pass.spacing);
}

void Belt::insert(std::size_t place, Stack stack, Micrometres wish, const Pass& pass) {
  if (!plain_ && place > 0) {
    // It gets no further than a spacing behind the one ahead, unless that one leaves.
    const Micrometres ahead = reach(place - 1, pass);
    if (ahead < length_)
      wish = std::min(wish, ahead - pass.spacing);
    else if (wish > ahead - pass.spacing)
      become_plain(pass);
  } else if (!plain_ && stack.at < std::min(wish, length_)) {
    become_plain(pass);
  } else if (!plain_) {
    // The old front's stamp will no longer hold back those that queue behind it.
    for (std::size_t next = 1; next < size() && stamp(next) > stamp(next - 1) - pass.spacing;
         ++next)
      stamps_[first_ + next].value = stamp(next - 1) - pass.spacing;
  }
  const auto offset = static_cast<std::ptrdiff_t>(place);
  if (plain_) positions_.insert(positions_.begin() + offset, stack.at);
  stamps_.insert(stamps_.begin() + static_cast<std::ptrdiff_t>(first_) + offset,
                 {wish - pass.belt, stack.kind});
}

void Belt::push(KindId kind, Micrometres budget, const Pass& pass) {
  Micrometres at = budget;
  if (!empty())
    at = std::min(at, position(size() - 1, pass) - pass.spacing);
  else if (departed_in_ == pass.number)
    at = std::min(at, departed_ - pass.spacing);
  insert(size(), {kind, at}, budget, pass);
}

std::size_t Belt::count_from(Micrometres gate, const Pass& pass) const {
  const auto first = stamps_.begin() + static_cast<std::ptrdiff_t>(first_);
  const auto behind = std::partition_point(first, stamps_.end(), [&](const Stamp& each) {
    return position(static_cast<std::size_t>(&each - &*first), pass) >= gate;
  });
  return static_cast<std::size_t>(behind - first);
}

bool Belt::merge(KindId kind, Micrometres centre, Micrometres budget, const Pass& pass) {
  catch_up(pass);
  const std::size_t place = count_from(centre, pass);
  Micrometres ahead = ring_ ? centre + length_ : length_ + pass.spacing;
  Micrometres behind = -pass.spacing;
  if (ring_ && !empty()) {
    ahead = positions_.back() + length_;
    behind = positions_.front() - length_;
  }
  if (place > 0) ahead = position(place - 1, pass);
  if (place < size()) behind = position(place, pass);
  const Micrometres at = std::min(centre + budget, ahead - pass.spacing);
  if (at < centre || at - behind < pass.spacing) return false;
  if (ring_)
    insert(count_from(at % length_, pass), {kind, at % length_}, {}, pass);
  else
    insert(place, {kind, at}, centre + budget, pass);
  return true;
}

Micrometres Belt::arrives_at() const {
  if (empty() || ring_) return never<Micrometres>;
  return plain_ ? Micrometres{} : length_ - stamp(0);
}

Micrometres Belt::opens_at(Micrometres spacing) const {
  if (empty() || plain_) return {};
  const Micrometres needed = queued(size(), spacing);
  if (needed > length_) return never<Micrometres>;
  return std::max(spacing - stamp(size() - 1), needed - stamp(0));
}

bool Belt::is_shut_at(Micrometres centre, const Pass& pass) const {
  if (empty() || plain_) return false;
  // The queue at the lane's end has grown back to this stack, which is too near the centre.
  const auto place = static_cast<std::size_t>((length_ - centre) / pass.spacing);
  return place < size() && position(place, pass) == length_ - queued(place, pass.spacing);
}

}  // namespace floorproof::fast
