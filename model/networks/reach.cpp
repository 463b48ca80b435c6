// Where one kind can get to, as a search over machines, lanes, pipe networks and bot regions.
#include <fmt/format.h>

#include "model/invariants/queues.hpp"
#include "model/networks/advice.hpp"
#include "model/networks/graphs.hpp"
#include "reference/bots/navigation.hpp"
#include "reference/machines/configure.hpp"
#include "reference/mechanics.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::networks {
namespace {

using namespace reference;
using namespace invariants;

bool in_recipes(const Machine& machine, Flow flow, KindId kind) {
  const KindLayout* const entry = machine.layout.find(flow, kind);
  return entry != nullptr && std::ranges::any_of(entry->rows, [&](const RowSpec& spec) {
           return machine.settings.on.has(spec.slot);
         });
}

class Reach {
 public:
  Reach(const World& world, const Context& context, KindId kind)
      : world_{world}, context_{context}, kind_{kind} {
    for (const MachineId id : world.read<Bodies>()) add_machine(id);
    for (const DirectLink& link : world.read<MachineLinks>().direct)
      if (carries(link.giver)) add_port(link.taker, Flow::in, of_port(link.giver, Flow::out));
    if (context.setup.form_of(kind) == Form::solid) add_solid_carriers();
    const auto& pipes = world.read<PipeNetworks>().all;
    for (const NetworkId id : pipes) {
      if (pipes[id].fluid != Fluid{kind}) continue;
      for (const PortLink& port : pipes[id].givers) add_port(port, Flow::out, at(Sort::pipe, id));
      for (const PortLink& port : pipes[id].takers) add_port(port, Flow::in, at(Sort::pipe, id));
    }
    distances_ = graphs::Digraph{vertices_.size(), arcs_}.distances_from(sources_);
  }

  bool reaches(MachineId id) { return distances_[at(Sort::intake, id)] != graphs::unreached; }

 private:
  enum class Sort : std::uint8_t { intake, outlet, belt, rail, pipe, region };

  Vertex at(Sort sort, Id auto id) {
    return vertices_.try_emplace({sort, number(id)}, vertices_.size()).first->second;
  }

  MachineId owner(PortLink port) const {
    return world_.read<Indexes>().machine_at(port.machine).value();
  }
  bool carries(PortLink port) const {
    return machine_of(world_, context_, owner(port)).uses_port(kind_, port.port);
  }
  Vertex of_port(PortLink port, Flow flow) {
    return at(flow == Flow::in ? Sort::intake : Sort::outlet, owner(port));
  }

  void add_port(PortLink port, Flow flow, Vertex carrier) {
    if (!carries(port)) return;
    const Vertex machine = of_port(port, flow);
    arcs_.push_back(flow == Flow::in ? Arc{carrier, machine} : Arc{machine, carrier});
  }

  void add_machine(MachineId id) {
    const Machine machine = machine_of(world_, context_, id);
    const Vertex intake = at(Sort::intake, id);
    const Vertex outlet = at(Sort::outlet, id);
    const bool admits = machine.layout.forms.has(context_.setup.form_of(kind_)) &&
                        (!machine.settings.kinds || machine.names(kind_));
    const bool supplied = machine.layout.supplied() && machine.gives() && admits &&
                          std::ranges::count(world_.read<Supply>(), kind_, &SupplyLine::kind) > 0;
    if (supplied || in_recipes(machine, Flow::out, kind_) || machine.offer(kind_) > Amount{})
      sources_.push_back(outlet);
    if (machine.takes() && machine.gives() && admits) arcs_.emplace_back(intake, outlet);
    if (!machine.settings.bots || machine.is_fluid(kind_)) return;
    for (const BotPort& bot_port : world_.read<MachineLinks>().of[id].bot_ports) {
      arcs_.emplace_back(outlet, at(Sort::region, bot_port.region));
      if (has_bot(bot_port.region)) arcs_.emplace_back(at(Sort::region, bot_port.region), intake);
    }
  }

  bool has_bot(RegionId region) const {
    return std::ranges::any_of(world_.read<Bots>().all, [&](const auto& entry) {
      return region_of(world_.read<Navigation>(), entry.second.cell) == region;
    });
  }

  void add_lanes(const LaneSet& set, const Cargo& cargo, Sort sort) {
    for (const LaneId id : set.lanes.ids()) {
      const Lane& lane = set.lanes[id];
      const Vertex here = at(sort, id);
      for (const LaneEnd& entry : lane.entries)
        if (const auto* const port = std::get_if<PortLink>(&entry))
          add_port(*port, Flow::out, here);
      for (const LaneEnd& exit : lane.exits) {
        if (const auto* const port = std::get_if<PortLink>(&exit)) add_port(*port, Flow::in, here);
        if (const auto* const next = std::get_if<LaneId>(&exit))
          arcs_.emplace_back(here, at(sort, *next));
      }
      each_on_lane(world_, cargo, lane, [&](ObservedStack seen) {
        if (seen.stack->kind.id == kind_) sources_.push_back(here);
      });
    }
  }

  void add_solid_carriers() {
    const Sections& sections = world_.read<Sections>();
    add_lanes(sections.belts, world_.read<BeltCargo>(), Sort::belt);
    add_lanes(sections.rails, world_.read<RailCargo>(), Sort::rail);
    const auto& rails = world_.read<RailNetworks>().all;
    for (const NetworkId id : rails)
      for (const RailLoader& loader : rails[id].loaders)
        add_port(loader.port, Flow::out,
                 at(Sort::rail, sections.tile_positions[loader.tile].lane.value()));
    for (const auto& [id, pile] : world_.read<Piles>().all)
      if (pile.kind.id == kind_)
        sources_.push_back(at(Sort::region, region_of(world_.read<Navigation>(), pile.cell)));
  }

  const World& world_;
  const Context& context_;
  KindId kind_;
  std::map<std::pair<Sort, std::size_t>, Vertex> vertices_;
  std::vector<Arc> arcs_;
  std::vector<Vertex> sources_;
  std::vector<std::int32_t> distances_;
};

std::vector<KindId> kinds_asked_for(const Machine& machine) {
  if (machine.takes()) return machine.settings.kinds.value_or(std::vector<KindId>{});
  std::vector<KindId> kinds;
  for (const KindLayout& entry : machine.layout.takes)
    if (in_recipes(machine, Flow::in, entry.kind)) kinds.push_back(entry.kind);
  return kinds;
}

}  // namespace

std::vector<std::string> unreachable_demand(const World& world, const Setup& setup) {
  const Context context{setup, true_mechanics().kernels};
  std::map<KindId, std::vector<MachineId>> askers;
  for (const MachineId id : rebuild::machines_by_age(world.read<Bodies>()))
    for (const KindId kind : kinds_asked_for(machine_of(world, context, id)))
      askers[kind].push_back(id);

  std::vector<std::string> unreachable;
  for (const auto& [kind, machines] : askers) {
    Reach reach{world, context, kind};
    for (const MachineId id : machines)
      if (!reach.reaches(id))
        unreachable.push_back(fmt::format("{} for {}", quote(world.read<Bodies>()[id].name),
                                          quote(setup.catalogue.kinds[kind].name)));
  }
  return unreachable;
}

}  // namespace floorproof::networks
