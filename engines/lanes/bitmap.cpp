#include "engines/lanes/bitmap.hpp"

#include <bit>

namespace floorproof::lanes {
namespace {

constexpr std::size_t slots_in_word = bitmap::word_slots;

std::uint64_t bit_of(std::size_t slot) { return std::uint64_t{1} << (slot % slots_in_word); }

std::size_t slot_at(Micrometres distance, Micrometres spacing) {
  if (distance % spacing != Micrometres{})
    throw std::invalid_argument{"a bitmap's length and places must be whole spacings"};
  return static_cast<std::size_t>(distance / spacing);
}

std::size_t slots_of(const LaneShape& shape) {
  if (shape.travel != shape.spacing)
    throw std::invalid_argument{"a bitmap's travel must be its spacing"};
  if (shape.length / shape.spacing >= BitmapBelts::most_slots)
    throw std::invalid_argument{"a bitmap has at most 2^24 slots"};
  return slot_at(shape.length, shape.spacing) + 1;
}

}  // namespace

BitmapBelts::BitmapBelts(const LaneShape& shape, std::size_t count, Sweep sweep)
    : shape_{checked(shape)},
      sweep_{sweep},
      slots_{slots_of(shape)},
      rows_{(slots_ + slots_in_word - 1) / slots_in_word},
      belts_(count),
      open_(in_whole_groups(count)),
      words_(rows_ * open_.size(), bitmap::all_holes),
      start_bit_{bit_of(slots_ - 1)} {}

std::size_t BitmapBelts::word_at(BeltId id, std::size_t slot) const {
  return slot / slots_in_word * open_.size() + number(id);
}

bool BitmapBelts::holds(BeltId id, std::size_t slot) const {
  return bitmap::holds(words_[word_at(id, slot)], bit_of(slot));
}

std::size_t BitmapBelts::stacks_before(BeltId id, std::size_t slot) const {
  std::size_t count = 0;
  for (std::size_t first = 0; first < slot; first += slots_in_word) {
    const std::uint64_t counted = slot - first < slots_in_word ? bit_of(slot) : bitmap::top_hole;
    count += static_cast<std::size_t>(std::popcount(~words_[word_at(id, first)] & (counted - 1)));
  }
  return count;
}

std::vector<std::size_t> BitmapBelts::occupied(BeltId id) const {
  std::vector<std::size_t> slots;
  for (std::size_t first = 0; first < slots_; first += slots_in_word)
    for (std::uint64_t stacks = ~(words_[word_at(id, first)] | bitmap::top_hole); stacks != 0;
         stacks &= stacks - 1)
      slots.push_back(first + static_cast<std::size_t>(std::countr_zero(stacks)));
  return slots;
}

BitmapBelts::Belt& BitmapBelts::caught_up(BeltId id) {
  Belt& belt = belts_.at(number(id));
  const std::size_t gone =
      belt.kinds.size() - std::min(belt.kinds.size(), stacks_before(id, slots_));
  belt.kinds.erase_begin(gone);
  belt.left += static_cast<std::int64_t>(gone);
  return belt;
}

// With as much room again as it needs, a belt catches up only once in many loads.
[[gnu::noinline]] void BitmapBelts::make_room_for_loads(BeltId id) {
  Queue<KindId>& kinds = caught_up(id).kinds;
  if (kinds.size() >= kinds.capacity() / 2) kinds.set_capacity(kinds.size() * 2 + 8);
}

bool BitmapBelts::load(BeltId id, KindId kind) {
  Queue<KindId>& kinds = belts_.at(number(id)).kinds;
  std::uint64_t& word = words_[start_word_ + number(id)];
  if (bitmap::holds(word, start_bit_)) return false;
  if (kinds.full()) [[unlikely]]
    make_room_for_loads(id);
  kinds.push_back(kind);
  word = bitmap::with_stack(word, start_bit_);
  return true;
}

bool BitmapBelts::insert(BeltId id, KindId kind, Micrometres at) {
  check_place(at, shape_.length);
  const std::size_t slot = slot_at(shape_.length - at, shape_.spacing);
  Queue<KindId>& kinds = caught_up(id).kinds;
  if (holds(id, slot)) return false;
  make_room(kinds);
  kinds.insert(iterator_at(kinds, std::min(stacks_before(id, slot), kinds.size())), kind);
  std::uint64_t& word = words_[word_at(id, slot)];
  word = bitmap::with_stack(word, bit_of(slot));
  return true;
}

void BitmapBelts::advance(std::int64_t frames) {
  // After a frame for each slot, nothing moves any more.
  for (frames = std::min(frames, static_cast<std::int64_t>(slots_)); frames > 0; --frames)
    sweep_({words_.data(), open_.data(), open_.size(), rows_});
}

void BitmapBelts::block(BeltId id, bool blocked) {
  caught_up(id);
  open_[number(id)] = blocked ? 0 : 1;
}

bool BitmapBelts::take(BeltId id, std::size_t slot, std::size_t place) {
  Queue<KindId>& kinds = belts_[number(id)].kinds;
  if (place >= kinds.size() || !holds(id, slot)) return false;
  kinds.rerase(iterator_at(kinds, place));
  std::uint64_t& word = words_[word_at(id, slot)];
  word = bitmap::without_stack(word, bit_of(slot));
  return true;
}

bool BitmapBelts::unload(BeltId id) {
  caught_up(id);
  return take(id, 0, 0);
}

bool BitmapBelts::remove(BeltId id, std::size_t place) {
  return place < caught_up(id).kinds.size() && take(id, occupied(id)[place], place);
}

LaneState BitmapBelts::observe(BeltId id) const {
  const Belt& belt = belts_.at(number(id));
  const std::vector<std::size_t> slots = occupied(id);
  // Only the flawed sweep can make more stacks than there are kinds.
  std::size_t next = belt.kinds.size() - std::min(belt.kinds.size(), slots.size());
  LaneState state{.left = belt.left + static_cast<std::int64_t>(next)};
  state.stacks.reserve(slots.size());
  for (const std::size_t slot : slots)
    state.stacks.push_back({next < belt.kinds.size() ? belt.kinds[next++] : KindId{},
                            shape_.length - shape_.spacing * static_cast<std::int64_t>(slot)});
  return state;
}

}  // namespace floorproof::lanes
