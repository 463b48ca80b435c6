// What a property can ask of a floor, and of a change to it.
#include "properties/rules/property.hpp"
#include "reference/census.hpp"

namespace floorproof::properties {

std::vector<MachineId> Moment::machines() const {
  std::vector<MachineId> all;
  for (const MachineId id : get<Bodies>()) all.push_back(id);
  return all;
}

std::vector<MachineId> Moment::stocks() const {
  std::vector<MachineId> all = machines();
  std::erase_if(all, [&](MachineId id) { return !machine(id).layout.has_stock(); });
  return all;
}

std::vector<TileId> Moment::tiles(Carrier carrier) const {
  std::vector<TileId> all;
  for (const TileId id : get<Tiles>())
    if (get<Tiles>()[id].carrier == carrier) all.push_back(id);
  return all;
}

Amount Moment::sum(const Entity& machine, KindId kind, Amount Row::*column) const {
  Amount total;
  for (const Row& row : get<Buffers>()[std::get<MachineId>(machine)].rows)
    if (row.kind == kind) total += row.*column;
  return total;
}

const Lane& Moment::lane_of(const Entity& tile_or_splitter) const {
  const Sections& sections = get<Sections>();
  if (const auto* const splitter = std::get_if<MachineId>(&tile_or_splitter))
    return *std::ranges::find(sections.belts.lanes, *splitter, &Lane::splitter);
  const TileId tile = std::get<TileId>(tile_or_splitter);
  const LaneSet& set =
      get<Tiles>()[tile].carrier == Carrier::rail ? sections.rails : sections.belts;
  return set.lanes[sections.tile_positions[tile].lane.value()];
}

std::vector<Placed> Moment::stacks_on(const Lane& lane) const {
  std::vector<Placed> all;
  if (lane.splitter) {
    for (const Stack& stack : get<BeltCargo>().splitters[*lane.splitter].stacks)
      all.push_back({stack.offset, stack});
    return all;
  }
  const bool is_rail = get<Tiles>()[lane.tiles.front()].carrier == Carrier::rail;
  const Cargo& cargo = is_rail ? static_cast<const Cargo&>(get<RailCargo>()) : get<BeltCargo>();
  for (auto section = lane.sections.rbegin(); section != lane.sections.rend(); ++section)
    for (const Stack& stack : cargo.on_section[*section])
      all.push_back({get<Sections>().tile_positions[stack.tile].start + stack.offset, stack});
  return all;
}

std::vector<Delivery> Moment::deliveries() const {
  std::vector<Delivery> all;
  each_stack(get<RailCargo>(), [&](const Stack& stack) { all.push_back(stack.delivery); });
  for (const auto& [id, bot] : get<Bots>().all)
    if (bot.job) all.push_back(bot.job->delivery);
  return all;
}

std::vector<Event> Change::of(std::initializer_list<RuleId> rules) const {
  std::vector<Event> chosen;
  for (const Event& event : events)
    if (std::ranges::count(rules, event.rule) > 0) chosen.push_back(event);
  return chosen;
}

bool Change::fired(RuleId rule) const {
  return std::ranges::count(notes, rule) + std::ranges::count(events, rule, &Event::rule) > 0;
}

Amount Change::moved_like(const Event& event) const {
  Amount total;
  for (const Event& other : of({event.rule}))
    if (other.object == event.object && other.lot.kind == event.lot.kind) total += other.lot.amount;
  return total;
}

}  // namespace floorproof::properties
