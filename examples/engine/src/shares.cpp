// How a rebuild divides a machine's room (4.2, 4.4).
#include <algorithm>
#include <cmath>

#include "lists.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

struct Fraction {
  Row* row = nullptr;
  double numerator = 0;  // Over a common divisor, so that a tie is exact.
};

void hand_out_leftovers(std::vector<Fraction>& fractions, double divisor) {
  double sum = 0;
  for (const Fraction& fraction : fractions) sum += fraction.numerator;
  const auto leftovers = static_cast<std::size_t>(sum / divisor + 1e-6);
  // Stable, so that a tie goes to the earlier recipe.
  std::stable_sort(fractions.begin(), fractions.end(),
                   [](const Fraction& a, const Fraction& b) { return a.numerator > b.numerator; });
  for (std::size_t i = 0; i < std::min(leftovers, fractions.size()); ++i) {
    fractions[i].row->share += 1;
  }
}

void share_side(Floor& floor, Entity machine, Flow flow) {
  const MachineType& type = floor.type_of(machine);
  const auto& on = floor.get<Settings>(machine).recipes;
  double room = 0;
  double wanted = 0;
  for (const RowLayout& layout : type.rows) {
    if (layout.flow != flow) continue;
    room += static_cast<double>(layout.per_run) * floor.rules.headroom;
    if (has(on, layout.recipe)) wanted += layout.per_run;
  }
  if (wanted <= 0) return;

  std::vector<Fraction> fractions;
  for (std::size_t i = 0; i < type.rows.size(); ++i) {
    const RowLayout& layout = type.rows[i];
    if (layout.flow != flow || !has(on, layout.recipe)) continue;
    Row& row = floor.get<Buffer>(machine).rows[i];
    const double claim = room * layout.per_run;
    if (floor.catalogue.is_fluid(layout.kind)) {
      row.share = static_cast<float>(claim / wanted);
      continue;
    }
    const double whole = std::floor(claim / wanted + 1e-9);
    row.share = static_cast<float>(whole);
    fractions.push_back({&row, claim - whole * wanted});
  }
  hand_out_leftovers(fractions, wanted);
}

void share_stock(Floor& floor, Entity machine, Stock& stock) {
  const int room = floor.type_of(machine).capacity;
  stock.room = static_cast<float>(room);
  if (const auto& setting = floor.get<Settings>(machine).kinds) {
    for (const KindId kind : *setting) claim_row(floor, machine, kind);
  }
  const auto kinds = static_cast<int>(stock.list.size());
  int place = 0;
  for (const KindId kind : stock.list) {
    const int share = room / kinds + (place++ < room % kinds ? 1 : 0);
    if (Row* row = claim_row(floor, machine, kind)) row->share = static_cast<float>(share);
  }
  for (const KindId fluid : stock.piped) claim_row(floor, machine, fluid);
}

}  // namespace

void list_stock_kinds(Floor& floor, Entity machine) {
  Stock* stock = floor.find<Stock>(machine);
  if (!stock) return;
  stock->list.clear();
  stock->piped.clear();  // The pipe networks fill this in next.
  const MachineType& type = floor.type_of(machine);
  if (type.can_take && type.can_give) return;  // One pool.
  if (const auto& setting = floor.get<Settings>(machine).kinds) {
    stock->list = *setting;
  } else if (type.floor_supplied()) {
    for (const Supply& supply : floor.supplies) {
      if (stock_holds_form(floor, type, supply.kind)) stock->list.push_back(supply.kind);
    }
  }
}

void work_out_shares(Floor& floor, Entity machine) {
  for (Row& row : floor.get<Buffer>(machine).rows) row.share = 0;
  if (Stock* stock = floor.find<Stock>(machine)) {
    share_stock(floor, machine, *stock);
  } else {
    share_side(floor, machine, Flow::In);
    share_side(floor, machine, Flow::Out);
  }
}

}  // namespace engine
