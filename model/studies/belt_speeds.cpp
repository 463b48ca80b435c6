// A run whose tiles are of two types, each with its own key values (§8).
#include <fmt/format.h>

#include <deque>

#include "model/studies/study.hpp"
#include "spec/rules/kernels/lane.hpp"

namespace floorproof::studies {
namespace {

struct BeltType {
  Micrometres travel;
  Micrometres spacing;
};

struct Carried {
  std::int64_t per_minute = 0;
  /// The least by which a stack cleared the spacing of its own tile.
  Micrometres slack = cell_length;
};

/// A stack takes the values of the tile that it is on as the frame begins. Supply is ample. The end
/// is blocked for a minute, and the stacks that leave are counted in the second minute after that.
Carried carry(const std::vector<BeltType>& tiles) {
  constexpr std::int64_t minute = 60 * FloorRules{}.ticks_per_second;
  const Micrometres length = cell_length * std::ssize(tiles);
  const auto under = [&](Micrometres at) {
    return tiles[std::min(static_cast<std::size_t>(at / cell_length), tiles.size() - 1)];
  };
  std::deque<Micrometres> stacks;
  Carried carried;
  for (std::int64_t frame = 0; frame < 3 * minute; ++frame) {
    std::optional<Micrometres> ahead;
    for (Micrometres& at : stacks) {
      const auto [travel, spacing] = under(at);
      const Micrometres end = kernel::stop_at(frame < minute ? length : length * 2, spacing);
      at = kernel::advance<Micrometres>({at, travel}, ahead.value_or(end), spacing).position;
      if (ahead) carried.slack = std::min(carried.slack, *ahead - at - under(at).spacing);
      ahead = at;
    }
    if (!stacks.empty() && stacks.front() > length) {
      stacks.pop_front();
      if (frame >= 2 * minute) ++carried.per_minute;
    }
    const auto [travel, spacing] = tiles.front();
    if (stacks.empty())
      stacks.push_back(travel);
    else if (stacks.back() >= spacing)
      stacks.push_back(std::min(travel, stacks.back() - spacing));
  }
  return carried;
}

}  // namespace

Answer study_belt_speeds() {
  constexpr BeltType slow{centimetres(2), centimetres(60)};
  constexpr BeltType usual{centimetres(4), centimetres(60)};
  constexpr BeltType fast{centimetres(8), centimetres(60)};
  constexpr BeltType wide{centimetres(4), centimetres(100)};
  Answer answer{
      "A small model moves stacks with the reference's kernel, each at the speed and spacing of "
      "its own tile: slow, usual and fast are 60, 120 and 240 cm a second. "
      "Supply is ample, and the end is blocked for a minute and then open. Every run of four tiles "
      "of the three speeds was tried.",
      {{"run", "stacks a minute", "its slowest tile alone", "nearest to its spacing"}}};
  const auto add = [&](std::string name, const std::vector<BeltType>& tiles) {
    const Carried carried = carry(tiles);
    std::int64_t slowest = carry({tiles.front()}).per_minute;
    for (const BeltType& tile : tiles) slowest = std::min(slowest, carry({tile}).per_minute);
    answer.table.push_back(
        {std::move(name), fmt::to_string(carried.per_minute), fmt::to_string(slowest),
         carried.slack < Micrometres{} ? text(Micrometres{} - carried.slack) + " too near"
                                       : "kept"});
  };
  add("usual", {usual, usual, usual, usual});
  add("fast, then slow", {fast, fast, slow, slow});
  add("slow, then fast", {slow, slow, fast, fast});
  add("fast, through a splitter that is usual", {fast, fast, usual, fast});
  add("usual, then a radius of 50 cm", {usual, usual, wide, wide});
  constexpr std::array speeds{slow, usual, fast};
  std::int64_t runs = 0;
  bool overlaps = false;
  for (const BeltType a : speeds)
    for (const BeltType b : speeds)
      for (const BeltType c : speeds)
        for (const BeltType d : speeds) {
          overlaps = overlaps || carry({a, b, c, d}).slack < Micrometres{};
          ++runs;
        }
  answer.evidence = Evidence::of(overlaps, runs);
  return answer;
}

}  // namespace floorproof::studies
