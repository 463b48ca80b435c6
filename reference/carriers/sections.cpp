#include "reference/carriers/sections.hpp"

namespace floorproof::reference {
namespace {

/// Each run, and each tile that no rebuild has linked yet, as a lane that has only its tiles.
std::vector<Lane> trace_runs(const Tiles& tiles, const TileLinks& links) {
  const auto found = [&](std::optional<TileId> tile) { return tile && links[*tile].linked; };
  std::vector<Lane> runs;
  Column<TileId, std::uint8_t> traced(tiles.capacity());
  const auto trace_from = [&](TileId first) -> Lane& {
    Lane& run = runs.emplace_back(Lane{.age = tiles[first].serial});
    for (TileId tile = first; traced[tile] == 0; tile = links[tile].follower.value_or(tile)) {
      traced[tile] = 1;
      run.tiles.push_back(tile);
      run.age = std::min(run.age, tiles[tile].serial);
      if (!found(links[tile].follower)) break;
    }
    return run;
  };
  for (const TileId tile : tiles)
    if (!found(links[tile].leader)) trace_from(tile);
  // What is left has no first tile. A ring is measured from its oldest.
  for (const TileId tile : tiles) {
    if (traced[tile] != 0) continue;
    Lane& ring = trace_from(tile);
    ring.ring = true;
    const auto serial = [&](TileId id) { return tiles[id].serial; };
    std::ranges::rotate(ring.tiles, std::ranges::min_element(ring.tiles, {}, serial));
  }
  return runs;
}

/// A section that is cut exactly as before is the same entity, and keeps its index.
std::optional<FloorIndex> inherit_index(Sections& old, const std::vector<TileId>& tiles) {
  Section& before = old.all[old.tile_positions[tiles.front()].section];
  return before.tiles == tiles ? std::exchange(before.index, std::nullopt) : std::nullopt;
}

/// Rule section/boundary (definition, assumed, §4.6). A section has at most `section_tiles` tiles,
/// and a cut keeps every link between what remains. A stack exactly on a boundary is on the tile
/// ahead, if its run goes on. One that an edit leaves at offset 100 stays on its own tile until its
/// lane next moves. Of two stacks in one place, the one from the later tile is ahead.
void section_boundary(Lane& run, std::optional<LaneId> id, std::size_t longest, Sections& old,
                      Sections& fresh) {
  for (std::size_t position = 0; position < run.tiles.size(); ++position) {
    if (position % longest == 0) run.sections.push_back(fresh.all.add({}));
    fresh.all.back().tiles.push_back(run.tiles[position]);
    fresh.tile_positions[run.tiles[position]] = {run.sections.back(), id,
                                                 cell_length * static_cast<std::int64_t>(position)};
  }
  for (const SectionId section : run.sections)
    fresh.all[section].index = inherit_index(old, fresh.all[section].tiles);
}

void move_stacks(Cargo& cargo, const Sections& fresh, const LaneSet& set) {
  Column<SectionId, std::vector<Stack>> moved(fresh.all.size());
  for (const std::vector<Stack>& stacks : cargo.on_section)
    for (const Stack& stack : stacks)
      moved[fresh.tile_positions[stack.tile].section].push_back(stack);
  for (std::vector<Stack>& stacks : moved)
    std::ranges::stable_sort(stacks, std::greater{}, [&](const Stack& stack) {
      return std::pair{fresh.tile_positions[stack.tile].start, stack.offset};
    });
  cargo.on_section = std::move(moved);
  cargo.moving.assign(set.lanes.size(), {});
}

}  // namespace

/// Rule section/cut (step, stated, §4.6). A run is stored in one or more sections. Cutting or
/// joining them keeps the stacks, the direction and the build serial of each tile that stays.
void section_cut(View<cutting> view) {
  const Tiles& tiles = view.read<Tiles>();
  const TileLinks& links = view.read<TileLinks>();
  const Bodies& bodies = view.read<Bodies>();
  std::vector<Lane> lanes = trace_runs(tiles, links);
  for (const MachineId id : bodies)
    if (view.setup().catalogue.types[bodies[id].type].splits &&
        view.read<MachineLinks>().of[id].index)
      lanes.push_back({.age = bodies[id].serial, .splitter = id});
  belt_oldest_first(lanes);

  Sections& old = view.write<Sections>();
  Sections fresh;
  fresh.tile_positions.resize(tiles.capacity());
  for (Lane& lane : lanes) {
    const Carrier carrier = lane.splitter ? Carrier::belt : tiles[lane.tiles.front()].carrier;
    const bool moves =
        lane.splitter || (carrier != Carrier::pipe && links[lane.tiles.front()].linked);
    auto& set = (carrier == Carrier::belt ? fresh.belts : fresh.rails).lanes;
    section_boundary(lane, moves ? std::optional{id_at<LaneId>(set.size())} : std::nullopt,
                     static_cast<std::size_t>(view.rules().section_tiles), old, fresh);
    if (moves) set.push_back(std::move(lane));
  }
  for (const Section& replaced : old.all) view.write<Indexes>().retire(replaced.index);
  move_stacks(view.write<BeltCargo>(), fresh, fresh.belts);
  move_stacks(view.write<RailCargo>(), fresh, fresh.rails);
  old = std::move(fresh);
  connect_lanes(view);
  view.fire({"section/cut"_rule});
}

}  // namespace floorproof::reference
