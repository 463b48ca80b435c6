// Rail loops with two sources and two destinations, in every arrangement.
#include <fmt/format.h>

#include "model/studies/families.hpp"

namespace floorproof::studies {
namespace {

struct Spur {
  Cell from;
  Side outward;
};

/// One from each tile of a loop, clockwise from its north-west corner.
std::vector<Spur> spurs_round(std::int32_t width, std::int32_t height) {
  std::vector<Spur> spurs;
  for (std::int32_t x = 0; x < width - 1; ++x) spurs.push_back({{x, 0}, Side::north});
  for (std::int32_t y = 0; y < height - 1; ++y) spurs.push_back({{width - 1, y}, Side::east});
  for (std::int32_t x = width - 1; x > 0; --x) spurs.push_back({{x, height - 1}, Side::south});
  for (std::int32_t y = height - 1; y > 0; --y) spurs.push_back({{0, y}, Side::west});
  return spurs;
}

/// Its spurs are so many tiles long.
void add_trip(Sketch& sketch, std::string_view kind, Spur in, Spur out, std::int32_t length) {
  const auto along = [](Spur spur, std::int32_t tiles) {
    for (; tiles > 0; --tiles) spur.from = beside(spur.from, spur.outward);
    return spur.from;
  };
  sketch.supply(kind, 600)
      .place("dock", fmt::format("{} dock", kind), along(in, length + 1), opposite(in.outward),
             kind)
      .lay(Carrier::rail,
           length > 1 ? std::vector{along(in, length), along(in, 1)} : std::vector{along(in, 1)},
           opposite(in.outward))
      .lay(Carrier::rail, {out.from, along(out, length)})
      .place("sink", fmt::format("{} sink", kind), along(out, length + 1), out.outward, kind);
}

Family loops(std::int32_t width, std::int32_t height, std::int32_t radius, bool has_chord = false,
             std::int32_t spur_tiles = 1) {
  Family family{fmt::format("{} by {}{}, radius {} cm", width, height,
                            has_chord ? " with a chord" : "", radius)};
  if (spur_tiles > 1) family.name += fmt::format(", spurs of {} tiles", spur_tiles);
  const std::vector<Spur> spurs = spurs_round(width, height);
  Sketch loop{fmt::format(R"("ticks_per_second": 5, "space": 6, "stack_radius_cm": {})", radius)};
  std::vector<Cell> ring;
  ring.reserve(spurs.size());
  for (const Spur& spur : spurs) ring.push_back(spur.from);
  loop.lay(Carrier::rail, ring, Side::north);
  if (has_chord) loop.lay(Carrier::rail, {{1, 0}, {1, height - 2}}, Side::south);
  for (std::size_t second = 1; second < spurs.size(); ++second)
    for (std::size_t ore_out = 1; ore_out < spurs.size(); ++ore_out)
      for (std::size_t coal_out = 1; coal_out < spurs.size(); ++coal_out) {
        if (second == ore_out || second == coal_out || ore_out == coal_out) continue;
        Sketch sketch = loop;
        add_trip(sketch, "ore", spurs[0], spurs[ore_out], spur_tiles);
        add_trip(sketch, "coal", spurs[second], spurs[coal_out], spur_tiles);
        family.floors.push_back(sketch.floor());
      }
  return family;
}

Family paused(Family family) {
  family.name += ", any pauses in one sink";
  for (FloorFile& floor : family.floors) {
    floor.rules.space = units(3);
    floor.rules.ticks_per_second = 3;
    floor.explore.pause = {"ore sink"};
  }
  return family;
}

}  // namespace

Answer study_gridlock() {
  return try_proposal("rail_admission=below_loop_limit",
                      {loops(2, 2, 30), loops(3, 2, 30), loops(3, 2, 50),
                       loops(3, 2, 30, false, 10), loops(3, 3, 50, true), paused(loops(2, 2, 50))},
                      "A family is one loop, with one source at a corner, and another source and "
                      "two sinks at every three other tiles. Supply is ample.");
}

}  // namespace floorproof::studies
