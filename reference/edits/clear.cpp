// Clearing a floor, and saving and loading one.
#include "reference/carriers/sections.hpp"
#include "reference/census.hpp"
#include "reference/edits/edits.hpp"

namespace floorproof::reference::edit {
namespace {

/// What is built and how it is set, with no contents.
struct Save {
  std::vector<std::pair<Body, Settings>> machines;
  std::vector<Tile> tiles;
  std::vector<std::pair<std::string, Cell>> bots;
};

Save save(EditView view) {
  Save saved;
  for (const MachineId id : view.read<Bodies>()) {
    Settings settings = view.read<AllSettings>()[id];
    Buffer unused;
    apply_requests(view, id, settings, unused);
    saved.machines.emplace_back(view.read<Bodies>()[id], std::move(settings));
  }
  for (const TileId id : view.read<Tiles>()) saved.tiles.push_back(view.read<Tiles>()[id]);
  for (const auto& [id, bot] : view.read<Bots>().all) saved.bots.emplace_back(bot.name, bot.cell);
  return saved;
}

/// Rule edit/leftovers (definition, assumed, §5.2). The clock and the totals outlast a clear or a
/// reload. The serial counter and the supply rates outlast a clear too, and bots do not. A reload
/// keeps a setting that was only requested, and bots keep their cells and lose their jobs. Both
/// lose every stack and pile, and supply that was saved up. The totals count the loss: for each
/// kind, what was supplied, put and made always equals what is held, running, carried, piled, used,
/// consumed and lost.
void edit_leftovers(World& world) {
  Column<KindId, KindTotals> totals = world.read<Counters>().totals;
  each_holding(world, [&](Total, Lot lot) { totals[lot.kind][Total::lost] += lot.amount; });
  World cleared;
  cleared.write<Counters>().totals = std::move(totals);
  cleared.write<Clock>() = world.read<Clock>();
  cleared.write<Grid>().last_serial = world.read<Grid>().last_serial;
  for (const SupplyLine& line : world.read<Supply>())
    cleared.write<Supply>().push_back({line.kind, line.per_minute});
  world = std::move(cleared);
}

}  // namespace

/// Rule edit/clear (step, stated, §3.2). Clearing a floor destroys all that it holds, and leaves
/// nothing on the ground.
Reply edit_clear(World& world, const Context& context) {
  edit_leftovers(world);
  EditView{world, context}.fire({"edit/clear"_rule});
  return std::nullopt;
}

/// Rule edit/reload (step, stated, §5.2). A save keeps what is built, with each machine's settings,
/// each splitter's sides, each run's direction and the build serials. It also keeps the serial
/// counter and the supply rates. It does not keep what a machine holds.
Reply edit_reload(World& world, const Context& context) {
  flip_runs({world, context});
  const Save saved = save({world, context});
  edit_leftovers(world);
  const EditView view{world, context};
  for (const auto& [body, settings] : saved.machines) build_machine(view, body, settings);
  for (const Tile& tile : saved.tiles) build_tile(view, tile);
  for (const auto& [name, cell] : saved.bots) build_bot(view, name, cell);
  view.fire({"edit/reload"_rule});
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
