// The supply processor: it fills the stocks that the floor supplies.
#include <queue>

#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

constexpr Access supplying = declaration_of(ProcessorId::supply).access;

struct Recipient {
  Amount held;
  Serial serial;
  Store<supplying> stock;

  bool operator>(const Recipient& other) const {
    return std::pair{held, serial} > std::pair{other.held, other.serial};
  }
};

/// The one that holds least comes first, then the oldest.
using Recipients = std::priority_queue<Recipient, std::vector<Recipient>, std::greater<>>;

/// Rule supply/fill (step, assumed, §4.4). All supplied stocks share a kind's rate. Each whole unit
/// goes to the stock with room that holds least of it, then the oldest. Fluid too comes in whole
/// units, and a stock needs room for all of one.
Count supply_fill(View<supplying> view, KindId kind, Count due, Recipients& takers) {
  Count given = 0;
  while (given < due && !takers.empty()) {
    Recipient taker = takers.top();
    takers.pop();
    if (!taker.stock.has_supply_room(kind)) continue;
    taker.stock.deliver(kind, one_unit);
    view.count(Total::supplied, {kind, one_unit});
    view.fire({"supply/fill"_rule, {}, taker.stock.id(), {kind, one_unit}});
    ++given;
    taker.held += one_unit;
    takers.push(taker);
  }
  return given;
}

/// Rule supply/save (step, assumed, §4.4). While no stock has room for a kind, at most one unit of
/// it is saved up.
void supply_save(View<supplying> view, SupplyLine& line, Count given) {
  if (given < kernel::supply_due(line.saved)) view.context().note("supply/save"_rule);
  line.saved = view.kernels().save_supply(line.saved, given);
}

}  // namespace

void supply(ViewOf<ProcessorId::supply> view) {
  Supply& lines = view.write<Supply>();
  for (SupplyLine& line : lines)
    line.saved =
        kernel::accumulate_supply(line.saved, line.per_minute.value, view.pass_budget().time.value);
  const auto due = [](const SupplyLine& line) { return kernel::supply_due(line.saved); };
  if (std::ranges::all_of(lines, [&](const SupplyLine& line) { return due(line) == 0; })) return;

  std::map<KindId, Recipients> takers;
  view.each_machine([&](const Store<supplying>& stock) {
    for (const Lot& lot : stock.fillable())
      takers[lot.kind].push({lot.amount, stock.serial(), stock});
  });
  for (SupplyLine& line : lines)
    supply_save(view, line, supply_fill(view, line.kind, due(line), takers[line.kind]));
}

}  // namespace floorproof::reference::processor
