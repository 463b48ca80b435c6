// What an edit must have done.
#include "model/invariants/steps/processor_step.hpp"
#include "reference/census.hpp"

namespace floorproof::invariants {
namespace {

class EditCheck final : public Check {
 public:
  using Check::Check;

  // A copy of the world would cost as much as the floor, so only a reload has one.
  void before_edit(const World& world, const Command& command) override {
    last_serial_ = world.read<Grid>().last_serial;
    cells_ = world.read<Grid>().cells.size();
    names_ = world.read<Names>().size();
    lost_ = solids_lost(world);
    if (std::holds_alternative<Reload>(command)) saved_ = world;
  }

  void after_edit(const World& world, const Command& command, const Reply& reply) override {
    std::visit([&](const auto& edit) { reply ? refused(world, edit, *reply) : done(world, edit); },
               command);
    if (!std::holds_alternative<Clear>(command) && !std::holds_alternative<Reload>(command))
      require("edit/remove"_rule, solids_lost(world) == lost_, "a solid was lost, and not dropped");
  }

 private:
  void require(RuleId rule, bool holds, const char* otherwise) const {
    check_context().require(rule, holds, {}, otherwise);
  }

  Amount solids_lost(const World& world) const {
    Amount lost;
    for (const KindId kind : world.read<Counters>().totals.ids())
      if (check_context().setup.form_of(kind) == Form::solid)
        lost += world.read<Counters>().totals[kind][Total::lost];
    return lost;
  }

  static bool is_built(const World& world, Place place) {
    return world.read<Grid>().cells.contains(place);
  }

  void done(const World&, const auto&) const {}
  void refused(const World&, const auto&, const Refusal&) const {}

  void done(const World& world, const PlaceMachine& place) const {
    const std::optional<MachineId> id = world.read<Grid>().find<MachineId>({place.at});
    const Size size = check_context().setup.catalogue.types[place.type].size;
    require("edit/place"_rule,
            id && number(world.read<Bodies>()[*id].serial) == number(last_serial_) + 1 &&
                world.read<Grid>().cells.size() ==
                    cells_ + static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y) &&
                world.read<Names>().size() == names_ + 1,
            "the machine does not have its own cells, name and the next serial");
    const Machine machine = check_context().machine(world, *id);
    require(
        "edit/place"_rule,
        machine.settings.order.size() == (place.settings.recipes ? place.settings.recipes->size()
                                                                 : machine.layout.recipes.size()),
        "the machine does not start with its recipes on");
    const auto is_its = [&](Cell cell) { return world.read<Grid>().find<MachineId>({cell}) == id; };
    const bool is_turned = place.facing == Side::north || place.facing == Side::south;
    require("edit/place"_rule,
            is_its(place.at +
                   (is_turned ? Cell{size.y - 1, size.x - 1} : Cell{size.x - 1, size.y - 1})),
            "the machine lies the wrong way");
    for (const Port& port : machine.type.ports) {
      const Edge edge = world.read<Bodies>()[*id].footprint.edge_of(port);
      require("catalogue/ports"_rule,
              is_its(edge.cell) &&
                  (port.type == PortType::bot || !is_its(beside(edge.cell, edge.side))),
              "a port is not on the machine's edge");
    }
    check_layout(check_context(), world, *id);
  }

  void refused(const World& world, const PlaceMachine& place, const Refusal& refusal) const {
    const Footprint footprint{check_context().setup.catalogue.types[place.type].size, place.at,
                              place.facing};
    const bool is_taken =
        std::ranges::any_of(footprint.cells(), [&](Cell cell) { return is_built(world, {cell}); });
    require("edit/place"_rule,
            is_taken || world.read<Names>().contains(place.name) ||
                place.settings != SettingsChange{} || refusal.code == RefusalCode::too_large,
            "a machine that fits was refused");
  }

  void done(const World& world, const Lay& lay) const {
    const auto tile_at = [&](Cell cell) {
      return world.read<Grid>().find<TileId>(
          {cell, std::ranges::count(lay.under, cell) > 0 ? Level::under : Level::ground});
    };
    Cell cell = lay.path.front();
    std::size_t laid = 1;
    for (const Cell corner : lay.path)
      for (; cell != corner; ++laid) {
        const Side side = toward(cell, corner);
        const std::optional<TileId> tile = tile_at(std::exchange(cell, beside(cell, side)));
        require("edit/lay"_rule, tile && world.read<Tiles>()[*tile].exits(side),
                "a tile does not lead to the next");
      }
    const std::size_t added = world.read<Grid>().cells.size() - cells_;
    require("edit/lay"_rule,
            tile_at(cell) &&
                (added == laid || (lay.carrier == Carrier::rail && added + 1 == laid)) &&
                (added == 0 || number(world.read<Tiles>()[*tile_at(cell)].serial) ==
                                   number(last_serial_) + added),
            "the tiles do not have their own cells and the next serials");
  }

  void done(const World& world, const RemoveAt& remove) const {
    require("edit/remove"_rule, !is_built(world, remove.at), "it is still there");
  }
  void refused(const World& world, const RemoveAt& remove, const Refusal&) const {
    done(world, remove);
  }
  void done(const World& world, const RemoveNamed& remove) const {
    require("edit/remove"_rule,
            !world.read<Names>().contains(remove.name) &&
                world.read<Names>().size() ==
                    world.read<Bodies>().size() + world.read<Bots>().all.size(),
            "it is still there");
  }
  void refused(const World& world, const RemoveNamed& remove, const Refusal&) const {
    done(world, remove);
  }

  void done(const World& world, const SetMachine& set) const {
    const auto& requests = world.read<Requests>().settings;
    require("settings/request"_rule, !requests.empty() && requests.back().second == set.settings,
            "no request was raised");
  }

  void done(const World& world, const Flip&) const {
    require("belt/flip"_rule, !world.read<Requests>().flips.empty(), "no request was raised");
  }

  void done(const World& world, const SetSupply& supply) const {
    const auto line = std::ranges::find(world.read<Supply>(), supply.kind, &SupplyLine::kind);
    require("supply/stock"_rule,
            (line == world.read<Supply>().end() ? Amount{} : line->per_minute) == supply.per_minute,
            "the rate was not set");
  }

  void done(const World& world, const Clear&) const {
    require("edit/clear"_rule,
            world.read<Grid>().cells.empty() && world.read<Grid>().last_serial == last_serial_,
            "something is still built, or serials start again");
    each_holding(world,
                 [&](Total, Lot) { require("edit/clear"_rule, false, "something is left"); });
  }

  void done(const World& world, const Reload&) {
    const World was = std::exchange(saved_, std::nullopt).value();
    bool is_kept = world.read<Grid>().cells.size() == cells_ &&
                   world.read<Names>().size() == names_ &&
                   world.read<Grid>().last_serial == last_serial_ &&
                   std::ranges::equal(world.read<Supply>(), was.read<Supply>(), {},
                                      &SupplyLine::per_minute, &SupplyLine::per_minute);
    for (const MachineId id : was.read<Bodies>()) {
      const auto again = world.read<Grid>().find<MachineId>({was.read<Bodies>()[id].footprint.at});
      is_kept = is_kept && again && world.read<Bodies>()[*again] == was.read<Bodies>()[id] &&
                (!was.read<Requests>().settings.empty() ||
                 world.read<AllSettings>()[*again] == was.read<AllSettings>()[id]);
    }
    for (const TileId id : was.read<Tiles>()) {
      const auto again = world.read<Grid>().find<TileId>(was.read<Tiles>()[id].place);
      is_kept = is_kept && again &&
                (!was.read<Requests>().flips.empty() ||
                 world.read<Tiles>()[*again] == was.read<Tiles>()[id]);
    }
    require("edit/reload"_rule, is_kept,
            "the floor came back with other pieces, settings, serials or rates");
  }

  Serial last_serial_{};
  std::size_t cells_ = 0;
  std::size_t names_ = 0;
  Amount lost_;
  std::optional<World> saved_;
};

}  // namespace

CheckPointer check_edits(CheckContext& check_context) {
  return std::make_unique<EditCheck>(check_context);
}

}  // namespace floorproof::invariants
