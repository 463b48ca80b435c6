// A machine's room, demand and offers, worked out again from the rules' words.
#include "model/invariants/steps/processor_step.hpp"

namespace floorproof::invariants {
namespace {

using kernel::at_least_zero;

Amount sum_of(const Machine& machine, std::predicate<const Row&> auto counts, Amount Row::*column) {
  Amount sum;
  for (const Row& row : machine.buffer.rows)
    if (counts(row)) sum += row.*column;
  return sum;
}

Amount of_kind(const Machine& machine, KindId kind, Amount Row::*column) {
  return sum_of(
      machine, [&](const Row& row) { return row.kind == kind; }, column);
}

/// Whether some recipe, or some that is on, has `*` on this side.
bool has_wildcard(const Machine& machine, Flow flow, bool only_on) {
  for (const RecipeSlot slot : machine.layout.recipes.ids()) {
    const Recipe& recipe =
        machine.context.setup.catalogue.recipes[machine.layout.recipes[slot].recipe];
    if ((!only_on || std::ranges::count(machine.settings.order, slot) > 0) &&
        std::ranges::count(flow == Flow::in ? recipe.takes : recipe.makes, wildcard, &Lot::kind) >
            0)
      return true;
  }
  return false;
}

bool has_port_for(const Machine& machine, KindId kind) {
  const PortType type = machine.is_fluid(kind) ? PortType::pipe : PortType::belt;
  return std::ranges::count(machine.type.ports, type, &Port::type) > 0;
}

bool can_have_row(const Machine& stock, KindId kind) {
  const std::vector<Row>& rows = stock.buffer.rows;
  if (std::ranges::count(stock.buffer.rowless, kind) > 0) return false;
  return std::ssize(rows) < stock.context.setup.rules.stock_rows ||
         std::ranges::count(rows, kind, &Row::kind) > 0 ||
         std::ranges::any_of(rows, [](const Row& row) {
           return !row.named && !row.kept && row.held + row.inbound + row.outbound == Amount{};
         });
}

/// Whether or not it takes now.
Amount room_in_stock(const Machine& stock, KindId kind) {
  const FloorRules& rules = stock.context.setup.rules;
  const KindSetting& named = stock.settings.kinds;
  if (!has_port_for(stock, kind) || (named && std::ranges::count(*named, kind) == 0) ||
      !can_have_row(stock, kind))
    return {};
  const bool can_take = has_wildcard(stock, Flow::in, false);
  const bool is_pool = can_take && has_wildcard(stock, Flow::out, false);
  const bool has_list = !is_pool && (named || !can_take);
  const auto shares_room = [&](const Row& row) {
    return is_pool || (has_list ? row.kind == kind : row.fluid == stock.is_fluid(kind));
  };
  const Amount size =
      has_list ? of_kind(stock, kind, &Row::share) : stock.type.capacity.value_or(rules.space);
  const Amount room = at_least_zero(size - sum_of(stock, shares_room, &Row::held) -
                                    sum_of(stock, shares_room, &Row::inbound));
  if (stock.is_fluid(kind)) return room;
  Amount queued = units(std::ssize(stock.buffer.queue));
  if (rules.choices.queue_counts == QueueCounts::coming_too)
    queued += sum_of(
        stock, [](const Row&) { return true; }, &Row::inbound);
  return kernel::least(units(room / one_unit), at_least_zero(rules.stock_queue - queued));
}

void check_stock(CheckContext& checks, const Machine& stock, MachineId id, KindId kind) {
  const bool takes = has_wildcard(stock, Flow::in, true);
  const bool gives = has_wildcard(stock, Flow::out, true);
  const bool is_supplied = gives && !has_wildcard(stock, Flow::in, false);
  const Amount space = takes || is_supplied ? room_in_stock(stock, kind) : Amount{};
  const Amount room = takes ? space : Amount{};
  checks.require(takes ? "stock/room"_rule : "stock/gate"_rule, stock.room(kind) == room, id,
                 "its room is not what the rule makes it");
  checks.require("supply/stock"_rule, supply_stock(stock, kind) == (is_supplied ? space : Amount{}),
                 id, "its room for the supply is not what the rule makes it");
  const bool is_wanted =
      stock.settings.kinds || std::ranges::any_of(stock.buffer.rows, [&](const Row& row) {
        return row.kind == kind && row.kept;
      });
  checks.require("demand/stock"_rule, stock.demand(kind) == (is_wanted ? room : Amount{}), id,
                 "its demand is not what the rule makes it");
  const Amount unreserved = of_kind(stock, kind, &Row::held) - of_kind(stock, kind, &Row::outbound);
  checks.require("stock/gate"_rule, stock.offer(kind) == (gives ? unreserved : Amount{}), id,
                 "it does not offer just what it holds unreserved while it gives");
}

void check_rows(CheckContext& checks, const Machine& machine, MachineId id, KindId kind) {
  Amount free;
  Amount made;
  for (const RecipeSlot slot : machine.layout.recipes.ids())
    for (const Flow flow : {Flow::in, Flow::out})
      for (const RowSpec& spec : machine.layout.recipes[slot].side(flow)) {
        const Row& row = machine.buffer.rows[spec.row];
        if (row.kind != kind) continue;
        if (flow == Flow::out)
          made += row.held - row.outbound;
        else if (std::ranges::count(machine.settings.order, slot) > 0)
          free += at_least_zero(row.share - row.held);
      }
  const Amount room = at_least_zero(free - of_kind(machine, kind, &Row::inbound));
  checks.require("machine/room"_rule, machine.room(kind) == room && machine.demand(kind) == room,
                 id, "its room or its demand is not what the rule makes it");
  checks.require("machine/offer"_rule, machine.offer(kind) == made, id,
                 "it does not offer just what its output rows hold unreserved");
}

void check_lists(CheckContext& checks, const Machine& machine, MachineId id, KindId kind) {
  const bool is_listed = std::ranges::count(machine.demands(), kind) > 0;
  checks.require("demand/stock"_rule, is_listed == (machine.demand(kind) > Amount{}), id,
                 "the kinds that it asks for are not those that it demands");
  Amount listed;
  for (const Lot& lot : machine_offer(machine, machine.context.setup.form_of(kind)))
    if (lot.kind == kind) listed += lot.amount;
  checks.require("machine/offer"_rule, listed == at_least_zero(machine.offer(kind)), id,
                 "the lots that it lists do not come to its offer");
}

void check_readiness(CheckContext& checks, const Machine& machine, MachineId id, RecipeSlot slot) {
  const auto is_enough = [&](const Row& row, Amount held, Amount needed) {
    const Amount tolerance = row.fluid ? checks.setup.rules.fluid_tolerance : Amount{};
    return held >= kernel::greatest(needed - tolerance, Amount{1});
  };
  const std::vector<Row>& rows = machine.buffer.rows;
  const RecipeLayout& recipe = machine.layout.recipes[slot];
  const bool has_inputs =
      machine.layout.has_stock()
          ? std::ranges::any_of(
                rows,
                [&](const Row& row) { return is_enough(row, row.held - row.outbound, one_unit); })
          : std::ranges::all_of(recipe.takes, [&](const RowSpec& spec) {
              return is_enough(rows[spec.row], rows[spec.row].held, spec.lot.amount);
            });
  const bool has_room = std::ranges::all_of(recipe.makes, [&](const RowSpec& spec) {
    return rows[spec.row].held + spec.lot.amount <= rows[spec.row].share;
  });
  checks.require(
      "run/recipe"_rule,
      machine.inputs_for(slot).has_value() == has_inputs && machine.outputs_fit(slot) == has_room,
      id, "it is wrong about whether it has the inputs or the room for a run");
}

}  // namespace

void check_definitions(CheckContext& checks, const World& world, MachineId id) {
  const Machine machine = checks.machine(world, id);
  // Those with no row are alike but for their form, so the catalogue's first few stand for them.
  std::vector<KindId> kinds = machine.settings.kinds.value_or(std::vector<KindId>{});
  for (const Row& row : machine.buffer.rows) kinds.push_back(row.kind);
  for (const KindId kind :
       IdRange<KindId>{std::min<std::size_t>(checks.setup.catalogue.kinds.size(), 4)})
    if (std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
  for (const KindId kind : kinds) {
    (machine.layout.has_stock() ? check_stock : check_rows)(checks, machine, id, kind);
    check_lists(checks, machine, id, kind);
  }
}

void check_recipes(const ProcessorStep& step) {
  for (const MachineId id : step.after.read<Bodies>()) {
    const Machine machine = step.now(id);
    if (machine.layout.supplied()) continue;
    for (const RecipeSlot slot : machine.settings.order)
      if (machine.layout.recipes[slot].can_run) check_readiness(step.checks, machine, id, slot);
    for (const Row& row : machine.buffer.rows) {
      if (machine.ledger_row(row.kind, Flow::in) != &row) continue;
      const std::int64_t since =
          std::min(step.was(id).waiting_since(row.kind), step.after.read<Clock>().pass);
      step.checks.require(
          "demand/order"_rule,
          row.demand_since == (machine.demand(row.kind) > Amount{} ? since : kernel::not_waiting),
          id, "it is not stamped with when its demand began");
    }
  }
  check_consumed(step);
}

}  // namespace floorproof::invariants
