// Fills the stocks that the floor supplies.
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

/// Returns how many of the units that are due found room.
std::int64_t hand_out(View<supplying> view, KindId kind, std::int64_t due, Recipients& takers) {
  std::int64_t given = 0;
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

}  // namespace

/// supply/stock
void supply(ViewOf<ProcessorId::supply> view) {
  Supply& lines = view.write<Supply>();
  for (SupplyLine& line : lines)
    line.saved =
        kernel::accumulate_supply(line.saved, line.per_minute.value, view.pass_budget().time.value);
  const auto due = [](const SupplyLine& line) { return kernel::supply_due(line.saved); };
  if (std::ranges::none_of(lines, due)) return;

  std::map<KindId, Recipients> takers;
  view.each_machine([&](const Store<supplying>& stock) {
    for (const Lot& lot : stock.fillable())
      takers[lot.kind].push({lot.amount, stock.serial(), stock});
  });
  for (SupplyLine& line : lines) {
    const auto found = takers.find(line.kind);
    const std::int64_t given =
        found == takers.end() ? 0 : hand_out(view, line.kind, due(line), found->second);
    if (given < due(line)) view.context().note("supply/save"_rule);
    line.saved = view.kernels().save_supply(line.saved, given);
  }
}

}  // namespace floorproof::reference::processor
