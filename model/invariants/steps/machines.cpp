// What the direct, pipes and settings processors must have done.
#include "model/invariants/steps/processor_step.hpp"

namespace floorproof::invariants {
namespace {

/// The giver has only lost, and the taker only gained, so what could move now could all along.
bool only_traded_one_way(const ProcessorStep& step, MachineId giver, MachineId taker) {
  return giver != taker && !step.took(giver) && !step.gave(taker);
}

void check_network(const ProcessorStep& step, const PipeNetwork& network) {
  const auto has_port = [&](const std::vector<PortLink>& ports, const Entity& machine,
                            KindId kind) {
    return std::ranges::any_of(ports, [&](PortLink port) {
      return step.carries(port, std::get<MachineId>(machine), kind);
    });
  };
  const bool flows = network.life == Life::working && network.fluid;
  Amount moved;
  for (const Event& event : step.events) {
    if (event.via != network.tiles.front()) continue;
    moved += event.lot.amount;
    step.checks.require("pipe/fluid"_rule,
                        flows && event.lot.kind == network.fluid->id &&
                            has_port(network.givers, event.subject, event.lot.kind) &&
                            has_port(network.takers, event.object, event.lot.kind),
                        event.object, "it got a fluid that its network or its ports do not carry");
  }
  if (!flows) return;
  const KindId fluid = network.fluid->id;
  for (const PortLink& out : network.givers)
    for (const PortLink& in : network.takers) {
      const auto giver = step.machine_at(out.machine);
      const auto taker = step.machine_at(in.machine);
      if (giver && taker && step.carries(out, *giver, fluid) && step.carries(in, *taker, fluid) &&
          only_traded_one_way(step, *giver, *taker))
        step.checks.require(
            "law/progress"_rule,
            kernel::least(step.budget().pipe - moved,
                          kernel::least(step.now(*giver).offer(fluid),
                                        step.now(*taker).demand(fluid))) == Amount{},
            *taker, "it still demands a fluid that its pipes could bring");
    }
}

bool has_change(const Machine& machine, const SettingsChange& change) {
  const Settings& settings = machine.settings;
  std::vector<RecipeId> recipes;
  for (const RecipeSlot slot : settings.order)
    recipes.push_back(machine.layout.recipes[slot].recipe);
  KindSetting kinds = change.kinds.value_or(settings.kinds);
  if (kinds)
    std::erase_if(*kinds, [&](KindId kind) {
      return std::ranges::count(machine.type.ports,
                                machine.is_fluid(kind) ? PortType::pipe : PortType::belt,
                                &Port::type) == 0;
    });
  return change.recipes.value_or(recipes) == recipes && kinds == settings.kinds &&
         change.priority.value_or(settings.priority) == settings.priority &&
         change.bots.value_or(settings.bots) == settings.bots &&
         change.sweep.value_or(settings.sweep) == settings.sweep &&
         change.priority_side.value_or(settings.priority_side) == settings.priority_side;
}

}  // namespace

void check_direct(const ProcessorStep& step) {
  const std::vector<DirectLink>& links = step.after.read<MachineLinks>().direct;
  for (const Event& event : step.events)
    step.checks.require(
        "machine/port"_rule,
        std::ranges::any_of(
            links,
            [&](const DirectLink& link) {
              return step.carries(link.giver, std::get<MachineId>(event.subject), event.lot.kind) &&
                     step.carries(link.taker, std::get<MachineId>(event.object), event.lot.kind);
            }),
        event.object, "it got a kind through a port that is not that kind's");
  for (const DirectLink& link : links) {
    const auto giver = step.machine_at(link.giver.machine);
    const auto taker = step.machine_at(link.taker.machine);
    if (!giver || !taker || !step.may_give(*giver, *taker) ||
        !only_traded_one_way(step, *giver, *taker))
      continue;
    for (const Row& row : step.now(*giver).buffer.rows)
      if (step.carries(link.giver, *giver, row.kind) && step.carries(link.taker, *taker, row.kind))
        step.checks.require("law/progress"_rule,
                            kernel::least(step.now(*giver).offer(row.kind),
                                          step.now(*taker).room(row.kind)) == Amount{},
                            *taker, "it has room for what the machine beside it offers");
  }
}

void check_pipes(const ProcessorStep& step) {
  const PipeNetworks& networks = step.after.read<PipeNetworks>();
  for (const NetworkId id : networks.oldest_first) check_network(step, networks.all[id]);
}

void check_settings(const ProcessorStep& step) {
  const auto& requests = step.before.read<Requests>().settings;
  const std::map<MachineId, SettingsChange> last{requests.rbegin(), requests.rend()};
  for (const auto& [id, change] : last) {
    step.checks.require("settings/apply"_rule, has_change(step.now(id), change), id,
                        "it does not have the settings that were last asked for");
    check_definitions(step.checks, step.after, id);
  }
}

void check_consumed(const ProcessorStep& step) {
  const auto consumed_by = [](const World& world, MachineId id) {
    Amount all;
    for (const auto& [kind, amount] : world.read<Counters>().consumed[id]) all += amount;
    return all;
  };
  for (const Event& event : step.events) {
    const bool consumes = event.rule == "run/consume"_rule || event.rule == "bot/consume"_rule;
    if (!consumes && event.rule != "run/end"_rule) continue;
    const auto id =
        std::get<MachineId>(event.rule == "bot/consume"_rule ? event.object : event.subject);
    const auto makes_nothing = [](const RecipeLayout& recipe) { return recipe.makes.empty(); };
    const bool gained = consumed_by(step.after, id) > consumed_by(step.before, id);
    step.checks.require(
        "run/consume"_rule,
        consumes ? gained
                 : !gained || std::ranges::any_of(step.now(id).layout.recipes, makes_nothing),
        id, "it does not count just what it consumed");
  }
}

}  // namespace floorproof::invariants
