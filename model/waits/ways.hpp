// Every way by which a kind can go into a machine, or out of it, on a settled floor.
#pragma once

#include "model/invariants/queues.hpp"
#include "reference/machines/machine.hpp"

namespace floorproof::waits {

using namespace reference;

enum class Mover : std::uint8_t { direct, pipe, rail, bot };

/// A way between two machines that holds nothing, or that carries only what is asked for.
struct Trade {
  Mover mover{};
  MachineId giver{};
  MachineId taker{};
  /// The rail lane that the giver loads.
  std::optional<LaneId> rail{};
};

/// A belt run or a splitter, and the machine's port that it meets.
struct BeltEnd {
  LaneId lane{};
  PortId port{};
};

class Ways {
 public:
  /// Both must outlive it.
  Ways(const World& world, const Context& context);

  Machine machine(MachineId id) const { return machine_of(world_, context_, id); }
  MachineId machine_at(FloorIndex index) const {
    return world_.read<Indexes>().machine_at(index).value();
  }
  /// Whether it would take the kind if it had room.
  bool accepts(MachineId id, KindId kind) const;

  /// With `Flow::in`, those that lead into it.
  const std::vector<BeltEnd>& belts(MachineId id, Flow flow) const {
    return flow == Flow::in ? belts_in_[id] : belts_out_[id];
  }
  /// Those by which it would take the kind, or give it, if there were some and there were room.
  std::vector<Trade> trades(MachineId id, Flow flow, KindId kind) const;
  bool bots_can_fetch_pile(MachineId taker, KindId kind) const;

 private:
  struct Link {
    Trade trade;
    std::optional<PortId> out{};
    /// None if any will do.
    std::optional<PortId> in{};
    /// A pipe's.
    std::optional<KindId> fluid{};
  };

  void add(const Link& link);
  void add_rails(const RailNetwork& network);
  bool carries(const Link& link, KindId kind) const;
  bool asks_for(MachineId id, KindId kind) const;
  /// The regions of its bot ports that have a bot.
  std::vector<RegionId> served_regions(MachineId id) const;

  const World& world_;
  const Context& context_;
  Column<MachineId, std::vector<BeltEnd>> belts_in_;
  Column<MachineId, std::vector<BeltEnd>> belts_out_;
  Column<MachineId, std::vector<Link>> links_in_;
  Column<MachineId, std::vector<Link>> links_out_;
  /// The machines that bots serve, in each region that has a bot.
  std::map<RegionId, std::vector<MachineId>> by_region_;
};

}  // namespace floorproof::waits
