// Stocks, demand, the giving rules and the supply.
#include "properties/rules/property.hpp"
#include "reference/machines/configure.hpp"
#include "reference/machines/operations.hpp"

namespace floorproof::properties {
namespace {

/// What came to a stock, or was reserved there, on the strength of its room.
std::vector<Event> intake_of_stocks(const Change& c) {
  std::vector<Event> events = c.of({"direct/move"_rule, "belt/deliver"_rule, "pipe/flow"_rule,
                                    "rail/load"_rule, "bot/dispatch"_rule});
  std::erase_if(events, [&](const Event& event) {
    return !c.after.machine(event.object).layout.has_stock();
  });
  return events;
}

/// Calls `check` with the giver's and the taker's flags, for each transfer that keeps the giving
/// rules.
void with_traders(const Change& c, auto check) {
  const auto& links = c.after.get<MachineLinks>().of;
  for (const Event& event :
       c.of({"direct/move"_rule, "rail/load"_rule, "bot/dispatch"_rule, "bot/rail-priority"_rule}))
    if (const auto* const giver = std::get_if<MachineId>(&event.subject))
      check(event, links[*giver].flags, links[std::get<MachineId>(event.object)].flags);
}

Amount column_of(const Machine& stock, Amount Row::*column) {
  Amount total;
  for (const Row& row : stock.buffer.rows) total += row.*column;
  return total;
}

PROPERTY(stock_gate, it_takes_only_with_a_taking_recipe_on_and_a_port_for_the_form) {
  across_passes([](const Change& c) {
    for (const Event& event : intake_of_stocks(c)) {
      const Machine stock = c.after.machine(event.object);
      HOLDS(std::ranges::any_of(stock.settings.order, [&](RecipeSlot slot) {
        return !c.setup().catalogue.recipes[stock.layout.recipes[slot].recipe].takes.empty();
      }));
      HOLDS(std::ranges::count(stock.type.ports, port_type_for(c.setup().form_of(event.lot.kind)),
                               &Port::type) > 0);
    }
  });
}

PROPERTY(stock_setting, it_takes_only_what_its_setting_names) {
  across_passes([](const Change& c) {
    for (const Event& event : intake_of_stocks(c))
      if (const KindSetting& kinds = c.after.machine(event.object).settings.kinds)
        HOLDS(std::ranges::count(*kinds, event.lot.kind) > 0);
  });
}

PROPERTY(stock_row, each_kind_that_comes_has_one_row_within_the_cap) {
  across_passes([](const Change& c) {
    for (const Event& event : intake_of_stocks(c)) {
      const std::vector<Row>& rows = c.after.machine(event.object).buffer.rows;
      const auto own = std::ranges::count(rows, event.lot.kind, &Row::kind);
      HOLDS(std::ssize(rows) <= c.rules().stock_rows &&
            (own == 1 || (own == 0 && c.fired("stock/row-free"_rule))));
    }
  });
}

PROPERTY(stock_row_free, a_new_kind_takes_no_row_that_is_in_use) {
  across(P::settings, [](const Change& c) {
    for (const MachineId id : c.after.stocks())
      for (const KindId kind : c.setup().catalogue.kinds.ids()) {
        const Machine stock = c.after.machine(id);
        Buffer buffer = stock.buffer;
        operation::stock_row(stock, buffer, kind);
        for (std::size_t i = 0; i < stock.buffer.rows.size(); ++i)
          if (const Row& old = stock.buffer.rows[i]; buffer.rows[i] != old)
            HOLDS(old.held + old.inbound + old.outbound == Amount{} && !stock.names(old.kind) &&
                  !old.kept && buffer.rows[i].demand_since == kernel::not_waiting);
      }
  });
}

PROPERTY(stock_shares, a_list_shares_the_whole_room_evenly_with_the_earliest_ahead) {
  across(P::topology, [](const Change& c) {
    for (const MachineId id : c.after.stocks()) {
      const Machine stock = c.after.machine(id);
      std::vector<Amount> shares;
      for (const KindId kind : stock_list(stock, c.after.get<Supply>()))
        shares.push_back(c.after.sum(id, kind, &Row::share));
      if (shares.size() < 2 || !stock.buffer.rowless.empty()) continue;
      HOLDS(column_of(stock, &Row::share) == stock.stock_size());
      HOLDS(std::ranges::is_sorted(shares, std::greater{}) &&
            shares.front() - shares.back() <= one_unit);
    }
  });
}

PROPERTY(stock_interim, a_kind_that_found_no_row_has_no_room_until_a_rebuild) {
  across(P::recipes, [](const Change& c) {
    for (const MachineId id : c.after.stocks())
      for (const KindId kind : c.after.machine(id).buffer.rowless)
        HOLDS(c.after.machine(id).room(kind) == Amount{} &&
              supply_stock(c.after.machine(id), kind) == Amount{});
  });
}

PROPERTY(stock_room, a_pool_never_takes_more_than_its_room) {
  across_passes([](const Change& c) {
    for (const Event& event : intake_of_stocks(c))
      if (const Machine stock = c.after.machine(event.object); stock.layout.pooled())
        HOLDS(column_of(stock, &Row::held) + column_of(stock, &Row::inbound) <=
              stock.type.capacity.value_or(c.rules().space));
  });
}

PROPERTY(stock_queue, while_it_is_full_no_solid_has_room) {
  across(P::recipes, [](const Change& c) {
    for (const MachineId id : c.after.stocks()) {
      const Machine stock = c.after.machine(id);
      if (units(std::ssize(stock.buffer.queue)) < c.rules().stock_queue) continue;
      HOLDS(units(std::ssize(stock.buffer.queue)) == c.rules().stock_queue);
      for (const KindId kind : stock.buffer.queue)
        HOLDS(stock.room(kind) + supply_stock(stock, kind) == Amount{});
    }
  });
}

PROPERTY(stock_queue_coming, what_is_coming_will_fit_in_the_queue) {
  across(P::bot_dispatch,
         [](const Change& c) {
           for (const MachineId id : c.after.stocks())
             if (const Machine stock = c.after.machine(id);
                 column_of(stock, &Row::inbound) > Amount{})
               HOLDS(units(std::ssize(stock.buffer.queue)) + column_of(stock, &Row::inbound) <=
                     c.rules().stock_queue);
         },
         {Feature::bots, Feature::rails});
}

PROPERTY(demand_stock, rails_and_bots_bring_a_stock_only_what_it_names) {
  across_passes(
      [](const Change& c) {
        for (const Event& event : c.of({"rail/load"_rule, "bot/dispatch"_rule}))
          if (const Machine stock = c.after.machine(event.object); stock.layout.has_stock())
            HOLDS(stock.names(event.lot.kind));
      },
      {Feature::rails, Feature::bots, Feature::odd_stocks});
}

PROPERTY(demand_begin, a_demand_has_a_stamp_which_stays_while_it_lasts) {
  across(P::recipes,
         [](const Change& c) {
           for (const MachineId id : c.after.machines())
             for (const KindLayout& entry : c.after.machine(id).layout.takes)
               if (c.after.machine(id).room(entry.kind) > Amount{})
                 HOLDS(c.after.machine(id).waiting_since(entry.kind) ==
                       std::min(c.before.machine(id).waiting_since(entry.kind),
                                c.after.get<Clock>().pass));
         },
         {Feature::recipes});
}

PROPERTY(demand_end, a_kind_with_no_demand_has_no_stamp) {
  across(P::recipes,
         [](const Change& c) {
           for (const MachineId id : c.after.machines())
             for (const Row& row : c.after.machine(id).buffer.rows)
               if (c.before.machine(id).waiting_since(row.kind) != kernel::not_waiting &&
                   c.after.machine(id).demand(row.kind) == Amount{})
                 HOLDS(c.after.machine(id).waiting_since(row.kind) == kernel::not_waiting);
         },
         {Feature::recipes});
}

PROPERTY(demand_order, bots_serve_by_priority_then_waiting_then_age) {
  across(P::bot_dispatch,
         [](const Change& c) {
           const std::vector<Event> jobs = c.of({"bot/dispatch"_rule});
           if (jobs.empty() || jobs.front().object == jobs.back().object) return;
           HOLDS(std::ranges::is_sorted(jobs, {}, [&](const Event& job) {
             const Machine taker = c.before.machine(job.object);
             return std::tuple{-static_cast<int>(taker.settings.priority),
                               taker.waiting_since(job.lot.kind),
                               c.before.get<Bodies>()[std::get<MachineId>(job.object)].serial};
           }));
         },
         {Feature::bots, Feature::contention});
}

PROPERTY(give_uphill, one_storage_gives_to_another_only_of_higher_priority) {
  across_passes(
      [](const Change& c) {
        with_traders(c, [&](const Event& event, TradeFlags giver, TradeFlags taker) {
          if (giver.takes_and_gives && taker.takes_and_gives)
            HOLDS(c.after.machine(event.subject).settings.priority <
                  c.after.machine(event.object).settings.priority);
        });
      },
      {Feature::contention});
}

PROPERTY(give_refuse_supply, a_machine_that_refuses_the_supply_gets_none_from_a_supplied_stock) {
  across_passes(
      [](const Change& c) {
        if (c.fired("give/refuse-supply"_rule))
          with_traders(c, [](const Event&, TradeFlags giver, TradeFlags taker) {
            HOLDS(!giver.supplied || !taker.refuses_supply);
          });
      },
      {Feature::sweeping});
}

PROPERTY(give_flags, they_change_only_in_a_rebuild_and_are_then_true) {
  across_passes(
      [](const Change& c) {
        const bool rebuilt = c.fired("topology/rebuild"_rule);
        for (const MachineId id : c.after.stocks()) {
          const Machine stock = c.after.machine(id);
          const TradeFlags truth{stock.takes() && stock.gives(), stock.layout.stock_takers.empty(),
                                 stock.type.refuses_supply};
          HOLDS(c.after.get<MachineLinks>().of[id].flags ==
                (rebuilt ? truth : c.before.get<MachineLinks>().of[id].flags));
        }
      },
      {Feature::settings});
}

PROPERTY(supply_stock, it_fills_only_stocks_that_give_and_can_never_take) {
  across(P::supply,
         [](const Change& c) {
           for (const Event& event : c.of({"supply/fill"_rule})) {
             const Machine stock = c.after.machine(event.object);
             HOLDS(stock.layout.stock_takers.empty() && stock.gives() &&
                   (!stock.settings.kinds || stock.names(event.lot.kind)));
           }
         },
         {Feature::odd_stocks, Feature::settings});
}

PROPERTY(supply_fill, the_first_unit_goes_to_the_stock_with_room_that_holds_least) {
  across(P::supply, [](const Change& c) {
    const std::vector<Event> fills = c.of({"supply/fill"_rule});
    if (fills.empty()) return;
    const KindId kind = fills.front().lot.kind;
    for (const MachineId id : c.before.stocks())
      if (Entity{id} != fills.front().object &&
          supply_stock(c.before.machine(id), kind) >= one_unit)
        HOLDS(c.before.machine(fills.front().object).held(kind) <= c.before.machine(id).held(kind));
  });
}

PROPERTY(supply_save, at_most_a_unit_is_saved_up) {
  across(P::supply, [](const Change& c) {
    if (!c.fired("supply/save"_rule)) return;
    for (const SupplyLine& line : c.after.get<Supply>())
      HOLDS(line.saved <= one_unit.value * seconds(60).value);
  });
}

}  // namespace
}  // namespace floorproof::properties
