#include "engines/floor/fast_floor.hpp"

#include "engines/floor/chain.hpp"
#include "engines/floor/edits/edits.hpp"

namespace floorproof::fast {

static Column<IslandId, std::size_t> pieces_by_island(const World& world) {
  Column<IslandId, std::size_t> pieces;
  for (const Island& island : world.islands) pieces.push_back(island.machines.size());
  for (const Tile& tile : world.site.tiles)
    if (tile.standing && tile.island != none<IslandId>) ++pieces[tile.island];
  return pieces;
}

Setting::Setting(Catalogue entries, const FloorRules& floor_rules)
    : catalogue{std::move(entries)}, rules{floor_rules} {
  for (const TypeId type : catalogue.types.ids()) blueprints.emplace_back(catalogue, rules, type);
}

struct FastFloor::Parts {
  explicit Parts(Threading threading) : chain{threading} {}

  void step(const Step& step) {
    if (!step.order.empty())
      throw std::invalid_argument{"the fast engine runs the processors in one order only"};
    for (const Microseconds length : step.frame_lengths) chain.run_frame(*world, length);
    for (std::int64_t done = 0; step.frame_lengths.empty() && done < step.frames; ++done)
      chain.run_frame(*world, std::nullopt);
  }

  Chain chain;
  std::optional<Setting> setting;
  std::optional<World> world;
};

FastFloor::FastFloor(Threading threading) : parts_{std::make_unique<Parts>(threading)} {
  FastFloor::reset({}, {});
}

FastFloor::~FastFloor() = default;

std::optional<std::string> refusal_of(const Choices& choices) {
  std::string names;
  for (const std::string& proposal : proposals_in(choices))
    names += (names.empty() ? "" : ", ") + proposal;
  if (names.empty()) return std::nullopt;
  return "the fast engine does not follow " + names + "; the reference does";
}

void FastFloor::reset(const Catalogue& catalogue, const FloorRules& rules) {
  if (const std::optional<std::string> refusal = refusal_of(rules.choices))
    throw std::invalid_argument{*refusal};
  parts_->world.emplace(parts_->setting.emplace(catalogue, rules));
}

Reply FastFloor::apply(const Command& command) {
  return std::visit(Overloaded{[&](const Step& step) { return parts_->step(step), Reply{}; },
                               [&](const auto& other) { return edit(*parts_->world, other); }},
                    command);
}

State FastFloor::observe() const {
  State state;
  observe_into(state);
  return state;
}

void FastFloor::observe_into(State& state) const { fast::observe(*parts_->world, state); }

void FastFloor::read_gauges(std::vector<Gauge>& gauges) const {
  const World& world = *parts_->world;
  gauges.clear();
  for (const MachineId id : world.site.stations.ids())
    if (world.site.is_standing(id) &&
        std::ranges::any_of(world.machine(id).plan().recipes, &RecipePlan::runs))
      gauges.emplace_back(world.machine(id).gauge(world.pass.time)).name =
          world.site.bodies[id].name;
}

void FastFloor::measure(Costs* costs) { parts_->chain.measure(costs); }

void FastFloor::rebuild_everything() {
  World& world = *parts_->world;
  for (const auto& [place, occupant] : world.site.grid) world.pending.cells.push_back(place.cell);
  for (const IslandId id : world.islands.ids())
    if (world.islands[id].size() > 0) world.pending.dissolving.push_back(id);
  world.pending.dirty_tag = true;
}

void FastFloor::rebuild_largest_island() {
  World& world = *parts_->world;
  const Column<IslandId, std::size_t> pieces = pieces_by_island(world);
  const auto largest = std::ranges::max_element(pieces);
  if (largest == pieces.end() || *largest == 0) return;
  const IslandId id =
      world.pending.dissolving.emplace_back(id_at<IslandId>(largest - pieces.begin()));
  for (const auto& [place, there] : world.site.grid)
    if (id == (there.tile != none<TileId> ? world.site.tiles[there.tile].island
                                          : world.site.stations[there.machine].island))
      world.pending.cells.push_back(place.cell);
  world.pending.dirty_tag = true;
}

IslandCensus FastFloor::census() const {
  IslandCensus census;
  for (const Island& island : parts_->world->islands) {
    if (island.size() == 0) continue;
    ++census.islands;
    census.machines += island.machines.size();
    census.machines_in_largest = std::max(census.machines_in_largest, island.machines.size());
  }
  for (const std::size_t pieces : pieces_by_island(*parts_->world)) {
    census.pieces += pieces;
    census.pieces_in_largest = std::max(census.pieces_in_largest, pieces);
  }
  return census;
}

}  // namespace floorproof::fast
