// What touches what. The design leaves some contacts open, so each is certain or only possible.
#pragma once

#include "spec/laws/built/built.hpp"

namespace floorproof::laws {

struct Neighbour {
  Place place;
  bool is_certain = false;
};

/// The tiles of the same carrier that an engine may put on this side of a tile, at either level.
/// One that was laid next to it comes first.
std::vector<Neighbour> neighbours(const Built& built, Place place, Side side);

/// Whether the two were laid one after the other.
bool are_consecutive(const Tile& a, const Tile& b);

struct MachinePort {
  const Machine* machine = nullptr;
  PortId id{};

  const Port& port() const { return machine->type->ports[id]; }
  /// machine/port: whether some reading gives the kind this port, and whether every one does.
  bool may_carry(KindId kind) const;
  bool must_carry(KindId kind) const;
};

/// The port of that type on the other side of this edge.
std::optional<MachinePort> port_facing(const Built& built, Edge edge, PortType type);
/// The same for a tile, which has no port under the ground. The design does not say whether a ramp
/// has one on the side where it slopes.
std::optional<MachinePort> port_beside(const Built& built, Place place, Side side);

}  // namespace floorproof::laws
