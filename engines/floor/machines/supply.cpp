// The floor's supply (supply/fill). It looks only at the stocks that have given something.
#include <queue>
#include <utility>

#include "engines/floor/world.hpp"

namespace floorproof::fast {
namespace {

/// A minute's supply of one unit, as a line saves it up.
constexpr std::int64_t unit_saved = seconds(60).value * one_unit.value;

struct Claimant {
  Amount held;
  Serial serial{};
  MachineId id{};
  std::int64_t room = 0;
  std::int64_t given = 0;

  bool operator>(const Claimant& other) const {
    return std::pair{held + units(given), serial} >
           std::pair{other.held + units(other.given), other.serial};
  }
};

/// Each unit goes to the stock that holds least, then the oldest.
void ration(std::vector<Claimant>& claimants, std::int64_t due) {
  std::ranges::make_heap(claimants, std::greater{});
  for (auto end = claimants.end(); due > 0; --due) {
    std::pop_heap(claimants.begin(), end, std::greater{});
    if (Claimant& next = *std::prev(end); ++next.given < next.room)
      std::push_heap(claimants.begin(), end, std::greater{});
    else
      --end;
  }
}

/// Returns how many units found room. Those left with room are added to `unsated`.
std::int64_t hand_out(World& world, KindId kind, std::int64_t due,
                      std::vector<MachineId>& unsated) {
  std::vector<Claimant> claimants;
  std::int64_t wanted = 0;
  for (const MachineId id : world.hungry) {
    const Machine& stock = world.machine(id);
    const auto row = std::ranges::find(stock.rows(), kind, &Row::kind);
    if (row == stock.rows().end() || row->held >= row->share) continue;
    if (const std::int64_t room = stock.supply_room(kind) / one_unit; room > 0) {
      claimants.push_back({row->held, stock.serial(), id, room});
      wanted += room;
    }
  }
  if (wanted > due) ration(claimants, due);
  for (const Claimant& claimant : claimants) {
    const std::int64_t given = wanted > due ? claimant.given : claimant.room;
    if (given > 0) world.around(claimant.id).deliver(claimant.id, {kind, units(given)});
    if (given < claimant.room) unsated.push_back(claimant.id);
  }
  return std::min(wanted, due);
}

}  // namespace

void hear_reports(World& world) {
  for (const MachineId id : world.reports) {
    Station& station = world.site.stations[id];
    station.reported = false;
    if (station.machine.plan().supplied && !std::exchange(station.hungry, true))
      world.hungry.push_back(id);
    if (station.has_doors && !std::exchange(station.outdated, true))
      world.ground.outdated.push_back(id);
  }
  world.reports.clear();
}

void fill_supply(World& world) {
  hear_reports(world);
  bool any_due = false;
  for (SupplyLine& line : world.supply) {
    line.saved += line.per_minute.value * world.pass.span.time.value;
    any_due = any_due || line.saved >= unit_saved;
  }
  if (!any_due) return;

  std::vector<MachineId> unsated;
  for (SupplyLine& line : world.supply) {
    const std::int64_t given = hand_out(world, line.kind, line.saved / unit_saved, unsated);
    world.totals[line.kind][Total::supplied] += units(given);
    line.saved = std::min(line.saved - given * unit_saved, unit_saved);
  }
  // What it has just been given makes no stock hungry.
  hear_reports(world);
  for (const MachineId id : world.hungry) world.site.stations[id].hungry = false;
  world.hungry.clear();
  for (const MachineId id : unsated)
    if (!std::exchange(world.site.stations[id].hungry, true)) world.hungry.push_back(id);
}

}  // namespace floorproof::fast
