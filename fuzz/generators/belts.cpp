// Floors with no machines, for an engine that has only belts. Stacks are put on by hand.
#include "fuzz/generators/draft.hpp"
#include "fuzz/generators/random.hpp"

namespace floorproof::fuzz {
namespace {

/// A walk of a few tiles with turns, which stops short of what is built unless it can go under.
void lay_walk(Draft& draft, Cell start, Side facing) {
  Lay lay{Carrier::belt, {start}};
  for (int tiles = roll(0, 6); tiles > 0; --tiles) {
    const Cell next = beside(lay.path.back(), facing);
    if (draft.has(Feature::underpasses) && one_in(draft.is_built(next) ? 2 : 8)) {
      lay.under.push_back(next);
      lay.path.push_back(beside(next, facing));
    } else if (draft.is_built(next)) {
      break;
    } else {
      lay.path.push_back(next);
    }
    if (one_in(3)) facing = clockwise(facing, any_of({1U, 3U}));
  }
  lay.facing = one_in(6) ? any_of(all_sides) : facing;
  if (draft.has(Feature::underpasses) && one_in(5))
    lay.under.push_back(any_of({lay.path.front(), lay.path.back()}));
  if (!draft.attempt(lay) || !draft.has(Feature::splitters) || !one_in(2)) return;
  const auto& types = draft.setup().catalogue.types;
  const auto splitter = std::ranges::find(types, true, &MachineType::splits);
  if (splitter == types.end()) return;
  PlaceMachine place{id_at<TypeId>(splitter - types.begin()), beside(lay.path.back(), facing),
                     draft.fresh_name("s")};
  place.settings = any_settings(draft, place.type);
  if (!draft.attempt(place)) return;
  // Sometimes a block of them, so that one can be fed by two others.
  std::vector<Cell> block{place.at};
  for (int more = one_in(2) ? roll(1, 4) : 0; more > 0; --more) {
    const Cell from = any_of(block);
    place.at = beside(from, any_of(all_sides));
    place.name = draft.fresh_name("s");
    if (draft.attempt(place)) block.push_back(place.at);
  }
  for (const Side side : some_of<Side>({all_sides.begin(), all_sides.end()}, 1, 3)) {
    const Cell first = beside(any_of(block), side);
    draft.attempt(Lay{Carrier::belt, {first, beside(first, side)}});
  }
}

/// Two belts that meet a third from its sides, laid a tile at a time in any order.
void lay_tee(Draft& draft) {
  const Cell meeting = draft.any_cell(4);
  const Side facing = any_of(all_sides);
  std::vector<Lay> tiles{{Carrier::belt, {meeting}, facing}};
  for (const Side side : {clockwise(facing), clockwise(facing, 3)})
    for (const Cell cell : {beside(meeting, side), beside(beside(meeting, side), side)})
      tiles.push_back({Carrier::belt, {cell}, opposite(side)});
  for (const Lay& lay : some_of(tiles, 5, 5)) draft.attempt(lay);
}

}  // namespace

void add_bare_belts(Draft& draft) {
  if (draft.has(Feature::rings) && one_in(3)) add_ring(draft);
  if (one_in(4)) lay_tee(draft);
  for (int walks = roll(1, 3); walks > 0; --walks) {
    const Cell start = draft.any_cell(2);
    lay_walk(draft, start, any_of(all_sides));
  }
  // A short tunnel beneath what stands, ramps included.
  if (const Cell start = draft.any_cell(1); draft.has(Feature::underpasses) && one_in(2)) {
    const std::vector<Cell> path{start, beside(start, any_of(all_sides))};
    draft.attempt(Lay{Carrier::belt, path, {}, path});
  }
  const std::vector<KindId> solids = draft.kinds(Form::solid);
  const std::vector<reference::Tile> tiles = draft.tiles(Carrier::belt);
  for (int puts = solids.empty() || tiles.empty() ? 0 : roll(2, 9); puts > 0; --puts)
    draft.add(PutAt{{any_of(solids), one_unit},
                    any_of(tiles).place,
                    centimetres(any_of({0, 50, 100, roll(1, 99)}))});
}

void add_ring(Draft& draft) {
  const Cell corner = draft.any_cell(6);
  const Cell far = corner + Cell{roll(1, 2), 1};
  const Carrier carrier = draft.has(Feature::rails) && one_in(3) ? Carrier::rail : Carrier::belt;
  if (!draft.attempt(
          Lay{carrier, {corner, {far.x, corner.y}, far, {corner.x, far.y}}, Side::north}))
    return;
  if (const auto solids = draft.kinds(Form::solid); !solids.empty())
    for (const Cell cell : {corner, far}) draft.attempt(PutAt{{any_of(solids), one_unit}, {cell}});
}

}  // namespace floorproof::fuzz
