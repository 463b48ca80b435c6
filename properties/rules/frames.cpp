// The floor, its frames and its catalogue.
#include "properties/rules/property.hpp"
#include "spec/format/files.hpp"

namespace floorproof::properties {
namespace {

bool is_valid(const std::string& kinds, const std::string& recipes, const std::string& type) {
  try {
    parse_floor("", R"({"script": [], "catalogue": {"kinds": {)" + kinds + R"(}, "recipes": {)" +
                        recipes + R"(}, "types": {"t": {)" + type + "}}}}");
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

/// So many recipes of one process, each of which takes so many kinds.
bool is_valid_with(int recipes, int kinds_each) {
  std::string kinds;
  std::string takes;
  std::string all;
  for (int i = 0; i < kinds_each; ++i) {
    const std::string key = (i == 0 ? "\"k" : ", \"k") + std::to_string(i);
    kinds += key + R"(": "solid")";
    takes += key + R"(": 1)";
  }
  for (int i = 0; i < recipes; ++i)
    all += (i == 0 ? "\"r" : ", \"r") + std::to_string(i) + R"(": {"process": "p", "takes": {)" +
           takes + "}}";
  return is_valid(kinds, all, R"("processes": {"p": 1})");
}

int any_up_to(int most) { return *rc::gen::resize(100, rc::gen::inRange(1, most + 1)); }

PROPERTY(floor_component, only_whole_solids_are_carried_or_piled) {
  across_edits(
      [](const Change& c) {
        const State state = c.after.state();
        for (const KindId kind : state.totals.ids()) {
          const auto stacks = std::ranges::count(state.stacks, kind, &StackState::kind) +
                              std::ranges::count(state.bots, kind, &BotState::cargo);
          HOLDS(state.totals[kind][Total::carried] == units(stacks));
          if (c.setup().form_of(kind) == Form::fluid)
            HOLDS(stacks == 0 && state.totals[kind][Total::piled] == Amount{});
        }
      },
      {Feature::pipes, Feature::puts});
}

PROPERTY(floor_rules, every_belt_has_one_speed) {
  across(P::belts,
         [](const Change& c) {
           std::vector<Micrometres> moves;
           for (const Lane& lane : c.before.get<Sections>().belts.lanes) {
             const auto before = c.before.stacks_on(lane);
             if (!lane.ring && lane.merges.empty() && !before.empty() &&
                 before[0].position + c.budget().belt < lane.length())
               moves.push_back(c.after.stacks_on(lane).at(0).position - before[0].position);
           }
           if (moves.size() > 1) HOLDS(std::ranges::count(moves, moves[0]) == std::ssize(moves));
         },
         {Feature::belts});
}

PROPERTY(floor_age, what_is_built_has_a_serial_that_nothing_had) {
  across_edits(
      [](const Change& c) {
        std::set<Serial> serials;
        const Serial last = c.before.get<Grid>().last_serial;
        for (const MachineId id : c.after.machines())
          HOLDS(serials.insert(c.after.get<Bodies>()[id].serial).second);
        for (const TileId id : c.after.get<Tiles>())
          HOLDS(serials.insert(c.after.get<Tiles>()[id].serial).second);
        const auto newer = std::distance(serials.upper_bound(last), serials.end());
        HOLDS(number(c.after.get<Grid>().last_serial) == number(last) + newer);
      },
      {Feature::removals});
}

PROPERTY(frame_chain, processors_run_once_each_in_the_chains_order) {
  across_passes([](const Change& c) {
    HOLDS(std::ranges::adjacent_find(c.processors, std::greater_equal{}) == c.processors.end());
  });
}

PROPERTY(frame_precedence, direct_connections_claim_first_then_rails_belts_and_bots) {
  across_passes(
      [](const Change& c) {
        const std::initializer_list<RuleId> ways{"direct/move"_rule, "rail/load"_rule,
                                                 "belt/load"_rule, "bot/dispatch"_rule};
        const std::vector<Event> claims = c.of(ways);
        if (claims.empty() || claims.front().rule == claims.back().rule) return;
        HOLDS(std::ranges::is_sorted(
            claims, {}, [&](const Event& e) { return std::ranges::find(ways, e.rule); }));
      },
      {Feature::contention, Feature::rails, Feature::belts, Feature::bots});
}

PROPERTY(frame_access, a_processor_changes_only_what_it_declares) {
  for_all_floors([](const FloorFile& floor) {
    for (const ProcessorId processor : every<ProcessorId>())
      check_changes(floor, processor, [&](const Change& c) {
        HOLDS(!c.after.world.first_difference(c.before.world,
                                              declaration_of(processor).access.all_writes()));
      });
  });
}

PROPERTY(frame_clock, a_pass_travels_its_time_at_the_rate) {
  across_passes(
      [](const Change& c) {
        const std::int64_t speed = c.rules().belt_per_second.value;
        HOLDS(std::abs(c.budget().belt.value - speed * c.budget().time.value / million) <=
              3 + 2 * speed / million);
      },
      {Feature::odd_rates, Feature::uneven_frames});
}

PROPERTY(frame_split, no_pass_is_longer_than_a_spacing_or_a_second) {
  across_passes([](const Change& c) {
    HOLDS(std::max(c.budget().belt, c.budget().rail) <= c.rules().spacing() &&
          c.budget().time <= seconds(1));
  });
}

PROPERTY(frame_flush, nothing_stays_deferred) {
  across_passes(
      [](const Change& c) {
        if (!c.fired("frame/flush"_rule)) return;
        for (const auto& buffer : c.after.get<Deferred>()) HOLDS(buffer.empty());
        const auto& networks = c.after.get<PipeNetworks>().all;
        for (const NetworkId id : networks) HOLDS(networks[id].life == Life::working);
      },
      {Feature::pipes, Feature::removals});
}

PROPERTY(catalogue_caps, a_type_may_have_up_to_16_recipes) {
  for_all([] {
    const int recipes = 10 + any_up_to(12);
    HOLDS(is_valid_with(recipes, 1) == (recipes <= 16));
  });
}

PROPERTY(catalogue_rows, a_type_may_need_up_to_32_rows) {
  for_all([] {
    const int recipes = any_up_to(16);
    const int kinds = any_up_to(7);
    HOLDS(is_valid_with(recipes, kinds) == (recipes * kinds <= 32));
  });
}

PROPERTY(catalogue_ports, a_port_must_be_on_an_outer_edge) {
  for_all([] {
    const int width = any_up_to(3);
    const int x = any_up_to(width) - 1;
    const std::string type =
        R"("size": [)" + std::to_string(width) +
        R"(, 1], "ports": [{"type": "belt", "flow": "out", "side": "east", "cell": [)" +
        std::to_string(x) + ", 0]}]";
    HOLDS(is_valid("", "", type) == (x == width - 1));
  });
}

PROPERTY(catalogue_wildcard, a_type_has_a_stock_just_if_every_recipe_uses_it) {
  for_all_floors(
      [](const FloorFile& floor) {
        for (const MachineType& type : floor.catalogue.types)
          for (const RecipeId id : recipes_of(floor.catalogue, type))
            HOLDS(uses_wildcard(floor.catalogue.recipes[id]) ==
                  lay_out(floor.catalogue, type).has_stock());
      },
      {Feature::odd_stocks, Feature::recipes});
}

}  // namespace
}  // namespace floorproof::properties
