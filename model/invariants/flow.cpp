// law/progress at a belt's two ends: a blockage that has lifted holds nothing up.
#include "model/invariants/check.hpp"
#include "model/invariants/queues.hpp"

namespace floorproof::invariants {
namespace {

class FlowCheck final : public Check {
 public:
  using Check::Check;

  void before_processor(const World& world, ProcessorId processor) override {
    if (processor != ProcessorId::belts) return;
    due_.clear();
    for (const Lane& lane : world.read<Sections>().belts.lanes)
      if (const auto machine = open_outlet(world, lane)) due_.push_back(*machine);
  }

  void on_event(const World&, const Event& event) override {
    if (const auto* const machine = std::get_if<MachineId>(&event.object); machine && !due_.empty())
      std::erase(due_, *machine);
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (processor != ProcessorId::belts) return;
    if (!due_.empty())
      throw Breach{"law/progress"_rule, due_.front(),
                   "it had room, and a stack waited at its port"};
    for (const Lane& lane : world.read<Sections>().belts.lanes) check_loading(world, lane);
    check_context().count("law/progress"_rule);
  }

 private:
  static MachineId machine_at(const World& world, PortLink port) {
    return world.read<Indexes>().machine_at(port.machine).value();
  }

  /// The machine at a run's end, if the front is waiting there and it has room.
  std::optional<MachineId> open_outlet(const World& world, const Lane& lane) const {
    if (lane.splitter) return std::nullopt;
    const std::vector<Stack>& last = world.read<BeltCargo>().on_section[lane.sections.back()];
    if (last.empty() || last.front().tile != lane.tiles.back() ||
        last.front().offset != cell_length)
      return std::nullopt;
    for (const LaneEnd& exit : lane.exits)
      if (const auto* const port = std::get_if<PortLink>(&exit)) {
        const Machine machine = check_context().machine(world, machine_at(world, *port));
        const KindId kind = last.front().kind.id;
        if (machine.uses_port(kind, port->port) && machine.room(kind) >= one_unit)
          return machine_at(world, *port);
      }
    return std::nullopt;
  }

  void check_loading(const World& world, const Lane& lane) const {
    if (lane.loaders.empty() || is_at_stop_line(rules(), lane, {})) return;
    const std::optional<QueueEnds> ends = ends_of(world, world.read<BeltCargo>(), lane);
    if (ends && ends->rear.position < rules().spacing()) return;
    // A splitter may take this run's front after the run has had its chance to load.
    for (const LaneEnd& exit : lane.exits)
      if (const auto* const next = std::get_if<LaneId>(&exit))
        if (world.read<Sections>().belts.lanes[*next].splitter) return;
    for (const LaneEnd& loader : lane.loaders) {
      const auto* const port = std::get_if<PortLink>(&loader);
      if (port == nullptr) continue;
      const Machine machine = check_context().machine(world, machine_at(world, *port));
      for (const Lot& lot : machine_offer(machine, Form::solid))
        if (machine.uses_port(lot.kind, port->port))
          throw Breach{
              "law/progress"_rule, machine_at(world, *port),
              "it offers " + check_context().kind_name(lot.kind) + " to a belt with room for it"};
    }
  }

  std::vector<MachineId> due_;
};

}  // namespace

CheckPointer check_flow(CheckContext& check_context) {
  return std::make_unique<FlowCheck>(check_context);
}

}  // namespace floorproof::invariants
