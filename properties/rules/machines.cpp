// Machines and their runs.
#include "properties/rules/property.hpp"
#include "reference/machines/configure.hpp"
#include "reference/machines/operations.hpp"

namespace floorproof::properties {
namespace {

/// Calls `check` for each side of each type.
void with_sides(const FloorFile& floor, auto check) {
  for (const MachineType& type : floor.catalogue.types)
    for (const Flow flow : {Flow::in, Flow::out}) check(type, lay_out(floor.catalogue, type), flow);
}

bool suits(const Port& port, const Kind& kind, Flow flow) {
  return port.type == port_type_for(kind.form) && port.flow == flow;
}

Amount total_of(const std::vector<RowSpec>& specs, auto amount_of) {
  Amount total;
  for (const RowSpec& spec : specs) total += amount_of(spec);
  return total;
}

/// Each run that is new after the processor.
std::vector<std::pair<Machine, Run>> started(const Change& c) {
  std::vector<std::pair<Machine, Run>> runs;
  for (const Event& event : c.of({"run/start"_rule}))
    if (const std::optional<reference::Run>& run =
            c.after.get<Runs>()[std::get<MachineId>(event.subject)])
      runs.emplace_back(c.after.machine(event.subject), *run);
  return runs;
}

PROPERTY(machine_facing, a_turned_port_is_still_on_an_outer_edge) {
  for_all_floors(
      [](const FloorFile& floor) {
        for (const MachineType& type : floor.catalogue.types)
          for (const Port& port : type.ports)
            for (const Side facing : all_sides) {
              if (port.type == PortType::bot) continue;
              const Footprint footprint{type.size, {3, -2}, facing};
              const auto [cell, side] = footprint.edge_of(port);
              HOLDS(std::ranges::count(footprint.cells(), cell) == 1 &&
                    std::ranges::count(footprint.cells(), beside(cell, side)) == 0);
            }
      },
      {Feature::multi_cell});
}

PROPERTY(machine_port, a_kind_uses_a_port_that_suits_it_and_any_that_lists_it) {
  for_all_floors(
      [](const FloorFile& floor) {
        with_sides(floor, [&](const MachineType& type, const TypeLayout& layout, Flow flow) {
          for (const KindLayout& entry : layout.side(flow))
            for (const PortId id : type.ports.ids()) {
              if (entry.port == id)
                HOLDS(suits(type.ports[id], floor.catalogue.kinds[entry.kind], flow));
              if (type.ports[id].flow == flow &&
                  std::ranges::count(type.ports[id].kinds, entry.kind) > 0)
                HOLDS(entry.port == id);
            }
        });
      },
      {Feature::multi_cell});
}

PROPERTY(machine_spare_port, a_kind_has_a_port_if_any_suits_it) {
  for_all_floors(
      [](const FloorFile& floor) {
        with_sides(floor, [&](const MachineType& type, const TypeLayout& layout, Flow flow) {
          for (const KindLayout& entry : layout.side(flow))
            HOLDS(entry.port.has_value() == std::ranges::any_of(type.ports, [&](const Port& port) {
                    return suits(port, floor.catalogue.kinds[entry.kind], flow);
                  }));
        });
      },
      {Feature::multi_cell});
}

PROPERTY(machine_rows, rows_follow_the_catalogue_whatever_the_settings) {
  across(P::settings, [](const Change& c) {
    for (const MachineId id : c.after.machines()) {
      const Machine machine = c.after.machine(id);
      if (machine.layout.has_stock()) continue;
      std::vector<Lot> lots;
      for (const RecipeId recipe : recipes_of(c.setup().catalogue, machine.type))
        for (const auto side : {&Recipe::takes, &Recipe::makes})
          std::ranges::copy(c.setup().catalogue.recipes[recipe].*side, std::back_inserter(lots));
      HOLDS(std::ranges::equal(machine.buffer.rows, lots, {}, &Row::kind, &Lot::kind));
    }
  });
}

PROPERTY(machine_shares, the_recipes_that_are_on_have_all_the_room) {
  across(P::topology, [](const Change& c) {
    for (const MachineId id : c.after.machines())
      for (const Flow flow : {Flow::in, Flow::out}) {
        const Machine machine = c.after.machine(id);
        if (!has_whole_quantities(machine.layout, flow)) continue;
        Amount room;
        Amount shared;
        bool any_on = false;
        for (const RecipeSlot slot : machine.layout.recipes.ids())
          for (const RowSpec& spec : machine.layout.recipes[slot].side(flow)) {
            room += spec.lot.amount * c.rules().headroom;
            if (machine.settings.on.has(slot)) shared += machine.buffer.rows[spec.row].share;
            any_on = any_on || machine.settings.on.has(slot);
          }
        if (any_on) HOLDS(shared == room);
      }
  });
}

PROPERTY(machine_row_shares, a_row_is_within_one_of_its_part_of_its_recipes_room) {
  across(P::topology, [](const Change& c) {
    for (const MachineId id : c.after.machines()) {
      const Machine machine = c.after.machine(id);
      if (!has_whole_quantities(machine.layout, Flow::in)) continue;
      const auto share = [&](const RowSpec& spec) { return machine.buffer.rows[spec.row].share; };
      for (const RecipeLayout& recipe : machine.layout.recipes) {
        const std::int64_t part = total_of(recipe.takes, share) / one_unit;
        const std::int64_t one_run =
            total_of(recipe.takes, [](const RowSpec& spec) { return spec.lot.amount; }) / one_unit;
        if (recipe.takes.size() < 2) continue;
        for (const RowSpec& spec : recipe.takes)
          HOLDS(std::abs(share(spec) / one_unit * one_run - part * (spec.lot.amount / one_unit)) <
                one_run);
      }
    }
  });
}

PROPERTY(machine_room, a_belt_fills_only_rows_that_are_on_and_none_past_its_share) {
  across(P::belts,
         [](const Change& c) {
           for (const Event& event : c.of({"belt/deliver"_rule})) {
             const Machine machine = c.after.machine(event.object);
             if (machine.layout.has_stock()) continue;
             for (const RowSpec& spec : machine.layout.find(Flow::in, event.lot.kind)->rows)
               if (const Row& row = machine.buffer.rows[spec.row];
                   row.held != c.before.machine(event.object).buffer.rows[spec.row].held)
                 HOLDS(machine.settings.on.has(spec.slot) && row.held <= row.share);
           }
         },
         {Feature::belts});
}

PROPERTY(machine_arrival, what_was_reserved_comes_in_whatever_the_room) {
  across(P::rail_advance, [](const Change& c) {
    for (const Event& event : c.of({"rail/deliver"_rule}))
      if (c.before.machine(event.object).room(event.lot.kind) == Amount{})
        HOLDS(c.after.machine(event.object).held(event.lot.kind) ==
              c.before.machine(event.object).held(event.lot.kind) + c.moved_like(event));
  });
}

PROPERTY(machine_overflow, with_every_row_full_the_least_of_them_grows) {
  across(P::settings, [](const Change& c) {
    for (const MachineId id : c.after.machines())
      for (const KindLayout& entry : c.after.machine(id).layout.takes) {
        Buffer full = c.after.machine(id).buffer;
        for (Row& row : full.rows) row.held = std::max(row.held, row.share);
        Buffer after = full;
        operation::machine_arrival(c.after.machine(id), after, {entry.kind, one_unit});
        for (const RowSpec& grown : entry.rows)
          if (after.rows[grown.row] != full.rows[grown.row] && entry.rows.size() > 1)
            for (const RowSpec& other : entry.rows)
              HOLDS(full.rows[grown.row].held <= full.rows[other.row].held);
      }
  });
}

PROPERTY(machine_offer, a_stock_offers_all_that_is_not_reserved) {
  across(P::bot_dispatch,
         [](const Change& c) {
           for (const MachineId id : c.after.stocks())
             for (const Row& row : c.after.machine(id).buffer.rows) {
               if (!c.after.machine(id).gives() || row.outbound == Amount{}) continue;
               Amount offered;
               for (const Lot& lot : machine_offer(c.after.machine(id), Form::solid))
                 if (lot.kind == row.kind) offered += lot.amount;
               HOLDS(offered == row.held - row.outbound);
             }
         },
         {Feature::bots});
}

PROPERTY(machine_status, only_a_machine_with_a_recipe_to_run_is_ever_held_up) {
  across(P::recipes, [](const Change& c) {
    for (const MachineId id : c.after.machines()) {
      const Machine machine = c.after.machine(id);
      const Status status = machine_status(c.after.world, c.after.context, id);
      const bool can_run = std::ranges::any_of(machine.settings.order, [&](RecipeSlot slot) {
        return machine.layout.recipes[slot].can_run;
      });
      HOLDS((status == Status::running) == c.after.get<Runs>()[id].has_value());
      if (status != Status::running) HOLDS((status == Status::idle) == !can_run);
    }
  });
}

PROPERTY(run_recipe, a_run_is_of_a_recipe_that_is_on_and_takes_its_kinds) {
  across(P::recipes,
         [](const Change& c) {
           for (const auto& [machine, run] : started(c)) {
             const Recipe& recipe =
                 c.setup().catalogue.recipes[machine.layout.recipes[run.slot].recipe];
             HOLDS(machine.settings.on.has(run.slot));
             if (!machine.layout.has_stock())
               HOLDS(std::ranges::equal(run.inputs, recipe.takes, {}, &Lot::kind, &Lot::kind));
           }
         },
         {Feature::settings});
}

PROPERTY(run_start, no_machine_is_left_idle_with_the_inputs_and_the_room) {
  across(P::recipes, [](const Change& c) {
    for (const MachineId id : c.after.machines()) {
      const Machine machine = c.after.machine(id);
      if (c.after.get<Runs>()[id]) continue;
      for (const RecipeSlot slot : machine.settings.order)
        if (machine.layout.recipes[slot].can_run)
          HOLDS(!machine.inputs_for(slot) || !machine.outputs_fit(slot));
    }
  });
}

PROPERTY(run_end, a_run_ends_just_when_its_time_is_up) {
  across(P::recipes, [](const Change& c) {
    const std::vector<Event> ends = c.of({"run/end"_rule, "run/consume"_rule});
    for (const MachineId id : c.before.machines())
      if (const std::optional<reference::Run>& run = c.before.get<Runs>()[id]) {
        const bool ended = std::ranges::count(ends, Entity{id}, &Event::subject) > 0;
        HOLDS(ended == (run->left <= c.budget().time));
        if (!ended) HOLDS(c.after.get<Runs>()[id].value().left == run->left - c.budget().time);
      }
  });
}

PROPERTY(run_consume, a_stock_that_runs_takes_its_oldest_solid) {
  across(P::recipes,
         [](const Change& c) {
           for (const MachineId id : c.before.stocks()) {
             const Buffer& buffer = c.before.machine(id).buffer;
             const std::optional<reference::Run>& run = c.after.get<Runs>()[id];
             if (run && c.after.machine(id).buffer.queue.size() + 1 == buffer.queue.size() &&
                 c.before.sum(id, buffer.queue.front(), &Row::outbound) == Amount{})
               HOLDS(run->inputs.front() == Lot{buffer.queue.front(), one_unit});
           }
         },
         {Feature::odd_stocks});
}

PROPERTY(run_length, is_the_recipes_time_over_both_speeds) {
  for_all_floors(
      [](const FloorFile& floor) {
        for (const MachineType& type : floor.catalogue.types)
          for (const RecipeLayout& laid_out : lay_out(floor.catalogue, type).recipes) {
            const Recipe& recipe = floor.catalogue.recipes[laid_out.recipe];
            const auto real = [](auto unit) { return static_cast<double>(unit.value) / 1e6; };
            const double base = real(floor.catalogue.processes[recipe.process].base_speed);
            const double own = real(
                std::ranges::find(type.processes, recipe.process, &ProcessSpeed::process)->speed);
            HOLDS(std::abs(real(laid_out.run_length) - real(recipe.time) / (base * own)) <= 1e-6);
          }
      },
      {Feature::odd_rates});
}

PROPERTY(run_never, every_run_takes_something_and_changes_something) {
  across(P::recipes,
         [](const Change& c) {
           for (const auto& [machine, run] : started(c)) {
             const Recipe& recipe =
                 c.setup().catalogue.recipes[machine.layout.recipes[run.slot].recipe];
             HOLDS(machine.type.runs && !recipe.takes.empty() && recipe.takes != recipe.makes);
           }
         },
         {Feature::odd_stocks});
}

PROPERTY(run_tolerance, a_run_is_short_only_of_fluid_and_only_by_the_tolerance) {
  across(P::recipes, [](const Change& c) {
    for (const auto& [machine, run] : started(c))
      for (std::size_t i = 0; i < run.inputs.size(); ++i) {
        const Amount needed =
            c.setup().catalogue.recipes[machine.layout.recipes[run.slot].recipe].takes[i].amount;
        if (run.inputs[i].amount != needed)
          HOLDS(machine.is_fluid(run.inputs[i].kind) &&
                needed - run.inputs[i].amount <= c.rules().fluid_tolerance);
      }
  });
}

PROPERTY(direct_move, it_goes_between_facing_ports_and_was_on_offer) {
  across(P::direct,
         [](const Change& c) {
           for (const Event& event : c.of({"direct/move"_rule})) {
             const auto machine_at = [&](PortLink port) {
               return Entity{
                   c.before.get<Indexes>().machine_at(port.machine).value_or(MachineId{~0U})};
             };
             HOLDS(std::ranges::any_of(c.before.get<MachineLinks>().direct,
                                       [&](const DirectLink& link) {
                                         return machine_at(link.giver) == event.subject &&
                                                machine_at(link.taker) == event.object;
                                       }));
             HOLDS(event.lot.amount <= c.before.machine(event.subject).offer(event.lot.kind));
           }
         },
         {Feature::contention});
}

}  // namespace
}  // namespace floorproof::properties
