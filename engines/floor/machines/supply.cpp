// The floor's supply (supply/fill). It looks only at the stocks that have given something.
#include <utility>

#include "engines/floor/world.hpp"

namespace floorproof::fast {
namespace {

/// A minute's supply of one unit, as a line saves it up.
constexpr std::int64_t unit_saved = seconds(60).value * one_unit.value;

/// More than a line is ever due, and small enough to add to.
constexpr Amount endless_room = units(million * million);

bool goes_after(const Claimant& a, const Claimant& b) {
  return std::pair{a.held, a.serial} > std::pair{b.held, b.serial};
}

bool is_void(const World& world, const Claimant& claim) {
  const Station& station = world.site.stations[claim.id];
  return station.edition != claim.edition || station.machine.serial() != claim.serial;
}

void make_claims(World& world, MachineId id) {
  Station& station = world.site.stations[id];
  station.hungry = false;
  ++station.edition;
  for (const Row& row : station.machine.rows()) {
    if (row.share - row.held < one_unit) continue;
    const auto line = std::ranges::find(world.supply, row.kind, &SupplyLine::kind);
    if (line == world.supply.end()) continue;
    line->claimants.push_back({row.held, station.machine.serial(), id, station.edition});
    std::ranges::push_heap(line->claimants, goes_after);
    line->most_room = std::min(line->most_room + row.share - row.held, endless_room);
  }
}

/// Gives it as many of so many units as it has room for, and returns how many that was.
std::int64_t give(World& world, const Claimant& claim, KindId kind, std::int64_t most) {
  if (is_void(world, claim)) return 0;
  const std::int64_t given = std::min(most, world.machine(claim.id).supply_room(kind) / one_unit);
  if (given > 0) world.around(claim.id).deliver(claim.id, {kind, units(given)});
  return given;
}

/// Returns how many of the units that are due found room.
std::int64_t hand_out(World& world, SupplyLine& line, std::int64_t due) {
  std::vector<Claimant>& claimants = line.claimants;
  std::int64_t given = 0;
  if (due >= line.most_room / one_unit) {
    // There is enough for all, so their order does not matter.
    for (const Claimant& claim : claimants) given += give(world, claim, line.kind, due);
    claimants.clear();
  }
  while (given < due && !claimants.empty()) {
    std::ranges::pop_heap(claimants, goes_after);
    if (give(world, claimants.back(), line.kind, 1) == 0) {
      claimants.pop_back();
      continue;
    }
    ++given;
    claimants.back().held += one_unit;
    std::ranges::push_heap(claimants, goes_after);
  }
  if (claimants.empty()) line.most_room = {};
  if (claimants.size() > line.clear_out_at) {
    std::erase_if(claimants, [&](const Claimant& claim) { return is_void(world, claim); });
    std::ranges::make_heap(claimants, goes_after);
    line.clear_out_at = 2 * claimants.size();
  }
  return given;
}

}  // namespace

void hear_reports(World& world) {
  for (const MachineId id : world.reports) {
    Station& station = world.site.stations[id];
    station.reported = false;
    if (station.machine.plan().supplied && !std::exchange(station.hungry, true))
      world.hungry.push_back(id);
    if (station.has_bot_ports && !std::exchange(station.outdated, true))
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

  for (const MachineId id : world.hungry) make_claims(world, id);
  for (SupplyLine& line : world.supply) {
    const std::int64_t given = hand_out(world, line, line.saved / unit_saved);
    world.totals[line.kind][Total::supplied] += units(given);
    line.saved = std::min(line.saved - given * unit_saved, unit_saved);
  }
  // The claims of a stock that has only been given something still stand.
  world.hungry.clear();
  hear_reports(world);
  for (const MachineId id : world.hungry) world.site.stations[id].hungry = false;
  world.hungry.clear();
}

}  // namespace floorproof::fast
