#include "spec/laws/built/neighbours.hpp"

#include <algorithm>

namespace floorproof::laws {
namespace {

bool slopes(const Built& built, Place place, Side side) {
  const Tile* const tile = built.tile_at(place);
  return place.level == Level::ground && tile != nullptr && tile->ramps.has(side);
}

/// Where a side leads if every ramp is taken at its word.
Place beyond(const Built& built, Place place, Side side) {
  const Cell cell = beside(place.cell, side);
  const bool is_under = place.level == Level::ground ? slopes(built, place, side)
                                                     : !slopes(built, {cell}, opposite(side));
  return {cell, is_under ? Level::under : Level::ground};
}

/// The tile on that side that was laid next to this one, if they still meet.
std::optional<Place> laid_beside(const Built& built, Place place, Side side) {
  const Place other = beyond(built, place, side);
  const Tile* const tile = built.tile_at(other);
  const bool meets = tile != nullptr && beyond(built, other, opposite(side)) == place &&
                     are_consecutive(*tile, built.tiles.at(place));
  return meets ? std::optional{other} : std::nullopt;
}

bool is_listed(const MachineType& type, Flow flow, KindId kind) {
  return std::ranges::any_of(type.ports, [&](const Port& port) {
    return port.flow == flow && std::ranges::count(port.kinds, kind) > 0;
  });
}

/// False if it depends on which kind chooses first, or if other kinds have every port that suits.
bool has_certain_port(const Machine& machine, Flow flow, const KindLayout& entry) {
  if (is_listed(*machine.type, flow, entry.kind)) return true;
  return std::ranges::none_of(machine.layout->side(flow), [&](const KindLayout& other) {
    const bool competes =
        other.kind != entry.kind && other.port &&
        machine.type->ports[*other.port].type == machine.type->ports[entry.port.value()].type &&
        std::ranges::find_first_of(entry.rows, other.rows, {}, &RowSpec::slot, &RowSpec::slot) !=
            entry.rows.end();
    return competes && (other.port == entry.port || !is_listed(*machine.type, flow, other.kind));
  });
}

}  // namespace

bool are_consecutive(const Tile& a, const Tile& b) {
  return a.path == b.path &&
         (number(a.serial) + 1 == number(b.serial) || number(b.serial) + 1 == number(a.serial));
}

std::vector<Neighbour> neighbours(const Built& built, Place place, Side side) {
  const std::optional<Place> next = laid_beside(built, place, side);
  std::vector<Neighbour> found;
  if (next) found.push_back({*next, true});
  for (const Level level : {Level::ground, Level::under}) {
    const Place other{beside(place.cell, side), level};
    const Tile* const tile = built.tile_at(other);
    if (tile == nullptr || tile->carrier != built.tiles.at(place).carrier || other == next)
      continue;
    const bool has_ramp = built.tiles.at(place).ramps.has(side) || tile->ramps.has(opposite(side));
    if (level == place.level || has_ramp)
      found.push_back({other, !has_ramp && level == Level::ground});
  }
  return found;
}

bool MachinePort::may_carry(KindId kind) const {
  if (machine->layout->has_stock()) return true;
  const KindLayout* const entry = machine->layout->find(port().flow, kind);
  return entry != nullptr && entry->port &&
         machine->type->ports[*entry->port].type == port().type &&
         (entry->port == id || !has_certain_port(*machine, port().flow, *entry));
}

bool MachinePort::must_carry(KindId kind) const {
  if (machine->layout->has_stock()) return true;
  const KindLayout* const entry = machine->layout->find(port().flow, kind);
  return entry != nullptr && entry->port == id && has_certain_port(*machine, port().flow, *entry);
}

std::optional<MachinePort> port_facing(const Built& built, Edge edge, PortType type) {
  const Edge facing{beside(edge.cell, edge.side), opposite(edge.side)};
  const Machine* const machine = built.machine_at(facing.cell);
  if (machine == nullptr) return std::nullopt;
  for (const PortId id : machine->type->ports.ids())
    if (const Port& port = machine->type->ports[id];
        port.type == type && machine->footprint.edge_of(port) == facing)
      return MachinePort{machine, id};
  return std::nullopt;
}

std::optional<MachinePort> port_beside(const Built& built, Place place, Side side) {
  if (place.level == Level::under) return std::nullopt;
  const bool is_pipe = built.tiles.at(place).carrier == Carrier::pipe;
  return port_facing(built, {place.cell, side}, is_pipe ? PortType::pipe : PortType::belt);
}

}  // namespace floorproof::laws
