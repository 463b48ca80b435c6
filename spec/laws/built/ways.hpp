// Where a stack may go on the belts, rails and splitters that are built.
#pragma once

#include "spec/data/state.hpp"
#include "spec/laws/built/neighbours.hpp"

namespace floorproof::laws {

/// Tiles that are part of one run under every reading, in order. A splitter is one by itself.
using Lane = std::vector<Place>;

/// A tile of a belt or a rail, or a splitter.
struct Piece {
  Bearer bearer{};
  /// The next tile of its lane.
  std::optional<Place> follower{};
  bool has_leader = false;
  /// Where else a stack may go from it: by a merge, a branch, a splitter or a doubtful joint.
  std::vector<Neighbour> hand_overs{};
  /// The pieces that may lead into it.
  std::vector<Place> feeders{};
  /// The input ports that a stack may leave it for.
  std::vector<MachinePort> takers{};
  /// A stack may be added or taken here, so an engine may hold others back.
  bool is_junction = false;
  std::size_t lane = 0;
  /// Along its lane.
  Micrometres start{};
};

/// A piece that an output port may load, or an input port that it faces.
using Outlet = std::pair<MachinePort, std::variant<Place, MachinePort>>;

struct Ways {
  /// What is built must outlive it.
  explicit Ways(const Built& built);

  const Piece* piece_at(Place place) const;

  std::map<Place, Piece> pieces;
  std::vector<Lane> lanes;
  /// By the name of the machine that gives.
  std::multimap<std::string, Outlet> outlets;
};

enum class Certainty : std::uint8_t { possible, certain };

/// The rail tiles from which a kind can be brought to a machine.
std::set<Place> rails_toward(const Built& built, const Ways& ways, const Machine& machine,
                             KindId kind, Certainty certainty);

/// belt/flip. Where the run's extent or its new direction is open, all that joins it is marked.
/// Returns the tiles that may have turned.
std::vector<Place> flip(Built& built, Place picked);
/// Marks these tiles, and all that join them, as facing any way.
void lose_direction(Built& built, std::vector<Place>& tiles);

}  // namespace floorproof::laws
