// Probes: small floors on which every engine that keeps the design gives the same answer, within
// bounds that are worked out from the floor's rules. They show what must happen in time, which no
// two states can.
#pragma once

#include <functional>

#include "spec/format/floor_file.hpp"

namespace floorproof::laws {

class ProbeFloor;

struct Probe {
  RuleId rule{};
  /// What the design demands of the floor, as a clause.
  std::string_view claim;
  void (*build)(ProbeFloor&) = nullptr;
};

const std::vector<Probe>& probes();

/// Picks a number, both ends included. The lowest gives the plainest floor.
using Draw = std::function<int(int lowest, int highest)>;

/// What an engine cannot be given any other of.
struct Fixed {
  const Catalogue* catalogue = nullptr;
  const FloorRules* rules = nullptr;
};

/// A floor of at most 12 lines, whose `expect` lines name their rule. None if it needs a type, a
/// kind or a rule that `fixed` does not have.
std::optional<FloorFile> floor_of(const Probe& probe, const Draw& draw, Fixed fixed = {});

std::vector<Probe> machine_probes();
std::vector<Probe> stock_probes();
std::vector<Probe> order_probes();
std::vector<Probe> belt_probes();
std::vector<Probe> building_probes();
std::vector<Probe> pipe_probes();
std::vector<Probe> rail_probes();
std::vector<Probe> bot_probes();

}  // namespace floorproof::laws
