// Edits, and requests for settings.
#include "properties/rules/property.hpp"

namespace floorproof::properties {
namespace {

Amount on_floor(const State& state, KindId kind) {
  const KindTotals& of = state.totals[kind];
  return of[Total::held] + of[Total::running] + of[Total::carried] + of[Total::piled];
}

/// Oldest first.
std::vector<Tile> newly_laid(const Change& c) {
  std::vector<Tile> tiles;
  for (const TileId id : c.after.get<Tiles>())
    if (!c.before.get<Tiles>().has(id)) tiles.push_back(c.after.get<Tiles>()[id]);
  std::ranges::sort(tiles, {}, &Tile::serial);
  return tiles;
}

PROPERTY(edit_place, a_new_machine_is_the_newest_and_has_every_recipe_on) {
  across_edits(
      [](const Change& c) {
        const auto* const place = c.accepted<PlaceMachine>();
        if (place == nullptr || place->settings.recipes) return;
        const auto id = std::get<MachineId>(c.events.back().subject);
        HOLDS(c.after.get<Bodies>()[id].serial > c.before.get<Grid>().last_serial);
        HOLDS(c.after.machine(id).settings.order.size() ==
              c.after.machine(id).layout.recipes.size());
        HOLDS(std::ranges::is_sorted(c.after.machine(id).settings.order));
      },
      {Feature::recipes});
}

PROPERTY(edit_defaults, bots_serve_a_new_machine_and_it_does_not_sweep_unless_it_says) {
  across_edits(
      [](const Change& c) {
        if (const auto* const place = c.accepted<PlaceMachine>()) {
          const Settings& settings = c.after.machine(c.events.back().subject).settings;
          HOLDS(settings.bots == place->settings.bots.value_or(true));
          HOLDS(settings.sweep == place->settings.sweep.value_or(false));
        }
      },
      {Feature::sweeping});
}

PROPERTY(edit_lay, the_last_tile_of_a_path_is_the_newest) {
  across_edits(
      [](const Change& c) {
        if (const auto* const lay = c.accepted<Lay>(); lay != nullptr && !newly_laid(c).empty()) {
          HOLDS(newly_laid(c).back().place.cell == lay->path.back());
          HOLDS(c.after.get<Grid>().cells.size() ==
                c.before.get<Grid>().cells.size() + newly_laid(c).size());
        }
      },
      {Feature::belts, Feature::underpasses});
}

PROPERTY(edit_path, each_tile_faces_the_next) {
  across_edits(
      [](const Change& c) {
        if (c.accepted<Lay>() == nullptr) return;
        const std::vector<Tile> tiles = newly_laid(c);
        for (std::size_t i = 1; i < tiles.size(); ++i)
          HOLDS(beside(tiles[i - 1].place.cell, tiles[i - 1].facing) == tiles[i].place.cell &&
                tiles[i].from == opposite(tiles[i - 1].facing));
      },
      {Feature::belts});
}

PROPERTY(edit_bot, a_new_bot_is_the_youngest_and_takes_no_serial) {
  across_edits([](const Change& c) {
    if (const auto* const bot = c.accepted<AddBot>())
      HOLDS(c.after.get<Bots>().all.rbegin()->second.cell == bot->at &&
            c.after.get<Grid>() == c.before.get<Grid>());
  });
}

PROPERTY(edit_remove, no_solid_leaves_the_floor) {
  across_edits(
      [](const Change& c) {
        if (!c.fired("edit/remove"_rule)) return;
        const State before = c.before.state();
        const State after = c.after.state();
        for (const KindId kind : before.totals.ids())
          if (c.setup().form_of(kind) == Form::solid)
            HOLDS(on_floor(before, kind) == on_floor(after, kind));
      },
      {Feature::removals, Feature::puts});
}

PROPERTY(edit_put, the_floor_gains_just_what_is_put) {
  across_edits(
      [](const Change& c) {
        for (const Event& put : c.of({"edit/put"_rule}))
          HOLDS(on_floor(c.after.state(), put.lot.kind) ==
                on_floor(c.before.state(), put.lot.kind) + put.lot.amount);
      },
      {Feature::puts});
}

PROPERTY(edit_supply, a_kind_is_listed_once_unless_its_rate_is_zero) {
  across_edits(
      [](const Change& c) {
        if (const auto* const set = c.accepted<SetSupply>()) {
          const Supply& lines = c.after.get<Supply>();
          HOLDS(std::ranges::count(lines, set->kind, &SupplyLine::kind) ==
                (set->per_minute > Amount{} ? 1 : 0));
          if (lines.size() > c.before.get<Supply>().size()) HOLDS(lines.back().kind == set->kind);
        }
      },
      {Feature::settings});
}

PROPERTY(edit_clear, nothing_is_left) {
  across_edits([](const Change& c) {
    if (c.accepted<Clear>() == nullptr) return;
    const State state = c.after.state();
    HOLDS(state.machines.empty() && state.stacks.empty() && state.piles.empty() &&
          c.after.get<Grid>().cells.empty());
  });
}

PROPERTY(edit_reload, what_is_built_stays_and_what_it_held_goes) {
  across_edits([](const Change& c) {
    if (c.accepted<Reload>() == nullptr) return;
    HOLDS(c.after.get<Grid>().cells.size() == c.before.get<Grid>().cells.size());
    for (const MachineId id : c.before.machines()) {
      const Body& body = c.before.get<Bodies>()[id];
      const auto again = std::get<MachineId>(c.after.get<Names>().at(body.name));
      HOLDS(c.after.get<Bodies>()[again] == body);
      for (const Row& row : c.after.machine(again).buffer.rows) HOLDS(row.held == Amount{});
    }
  });
}

PROPERTY(edit_leftovers, the_totals_count_all_that_was_there_as_lost) {
  across_edits(
      [](const Change& c) {
        if (c.accepted<Clear>() == nullptr && c.accepted<Reload>() == nullptr) return;
        const State before = c.before.state();
        const State after = c.after.state();
        HOLDS(after.frame == before.frame &&
              c.after.get<Grid>().last_serial == c.before.get<Grid>().last_serial);
        for (const KindId kind : before.totals.ids())
          HOLDS(after.totals[kind][Total::lost] ==
                before.totals[kind][Total::lost] + on_floor(before, kind));
      },
      {Feature::saves});
}

PROPERTY(edit_refuse, a_refused_command_changes_nothing) {
  across_edits([](const Change& c) {
    if (c.refused) HOLDS(c.after.world == c.before.world);
  });
}

PROPERTY(settings_request, a_set_changes_only_the_requests) {
  across_edits([](const Change& c) {
    if (c.accepted<SetMachine>() != nullptr)
      HOLDS(c.after.world != c.before.world &&
            !c.after.world.first_difference(c.before.world, {Fragment::requests}));
  });
}

PROPERTY(settings_apply, the_last_request_wins_and_no_kind_lacks_a_port) {
  across(P::settings,
         [](const Change& c) {
           if (c.before.get<Requests>().settings.empty()) return;
           const auto& [id, change] = c.before.get<Requests>().settings.back();
           const Machine machine = c.after.machine(id);
           HOLDS(machine.settings.priority == change.priority.value_or(machine.settings.priority));
           for (const KindId kind : machine.settings.kinds.value_or(std::vector<KindId>{}))
             HOLDS(machine.layout.forms.has(c.setup().form_of(kind)));
         },
         {Feature::odd_stocks});
}

}  // namespace
}  // namespace floorproof::properties
