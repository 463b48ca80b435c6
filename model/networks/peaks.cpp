#include "model/networks/advice.hpp"

#include "model/invariants/monitor.hpp"
#include "spec/rules/chain.hpp"

namespace floorproof::networks {
namespace {

using namespace reference;
using namespace invariants;

class PeakMeter final : public Check {
 public:
  PeakMeter(CheckContext& check_context, Peaks& peaks) : Check{check_context}, peaks_{peaks} {}

  void on_event(const World& world, const Event& event) override {
    if (event.rule == "topology/rebuild"_rule) measure_links(world);
    for (const Entity& entity : {event.subject, event.object})
      if (const auto* const id = std::get_if<MachineId>(&entity)) measure_buffer(world, *id);
  }

  void after_processor(const World& world, ProcessorId processor) override {
    const Fragments writes = declaration_of(processor).access.writes;
    if (writes.has(Fragment::belt_cargo)) measure_stacks(world, world.read<BeltCargo>());
    if (writes.has(Fragment::rail_cargo)) measure_stacks(world, world.read<RailCargo>());
  }

 private:
  static void raise(Peak& peak, std::int64_t count, const World& world, Entity where) {
    if (count > peak.most) peak = {count, describe(world, where)};
  }

  void measure_buffer(const World& world, MachineId id) {
    const Machine machine = check_context().machine(world, id);
    const auto in_use = [&](const Row& row) {
      return !machine.layout.has_stock() || !kernel::row_is_free(row);
    };
    raise(peaks_.rows, std::ranges::count_if(machine.buffer.rows, in_use), world, id);
    raise(peaks_.queue, std::ssize(machine.buffer.queue), world, id);
  }

  void measure_stacks(const World& world, const Cargo& cargo) {
    for (const std::vector<Stack>& stacks : cargo.on_section)
      if (!stacks.empty())
        raise(peaks_.stacks_on_section, std::ssize(stacks), world, stacks.front().tile);
  }

  void measure_links(const World& world) {
    Column<MachineId, std::int64_t> links(world.read<Bodies>().capacity());
    const auto count = [&](FloorIndex index) {
      const MachineId id = world.read<Indexes>().machine_at(index).value();
      raise(peaks_.links_on_machine, ++links[id], world, id);
    };
    for (const TileLink& tile : world.read<TileLinks>())
      for (const Link& link : tile.sides) {
        if (const auto* const port = std::get_if<PortLink>(&link.other)) count(port->machine);
        if (const auto* const side = std::get_if<SplitterLink>(&link.other)) count(side->splitter);
      }
    for (const MachineLink& splitter : world.read<MachineLinks>().of)
      for (const Link& link : splitter.sides)
        if (const auto* const port = std::get_if<PortLink>(&link.other)) {
          count(port->machine);
          count(splitter.index.value());
        }
    for (const DirectLink& direct : world.read<MachineLinks>().direct) {
      count(direct.giver.machine);
      count(direct.taker.machine);
    }
  }

  Peaks& peaks_;
};

}  // namespace

invariants::CheckPointer peak_meter(invariants::CheckContext& check_context, Peaks& peaks) {
  return std::make_unique<PeakMeter>(check_context, peaks);
}

}  // namespace floorproof::networks
