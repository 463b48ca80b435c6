#include "model/explore/floors/troubles.hpp"

#include <fmt/format.h>

#include <set>

#include "reference/carriers/hands.hpp"
#include "reference/checks/files.hpp"
#include "reference/checks/monitor.hpp"
#include "reference/floor.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;
using Sort = Effect::Sort;

EnumSet<Sort> sorts_of(Concern concern) {
  switch (concern) {
    case Concern::starvation: return {Sort::starved};
    case Concern::jams: return {Sort::belt_stood, Sort::rail_stood};
    case Concern::reservations: return {Sort::rail_stood, Sort::job_waited};
    case Concern::circling: return {Sort::moved, Sort::ring_turned};
    default: return {};
  }
}

class Diagnoser {
 public:
  Diagnoser(const World& world, const Setup& setup) : world_{world}, setup_{setup} {}

  Diagnosis starved(MachineId id) const {
    return {describe(world_, id) + " starves for ever",
            {.path = machine_path(id) + "/status", .equals = Json("running")}};
  }

  Diagnosis jammed(bool on_rail, LaneId id) const {
    const Lane& lane = lane_at(on_rail, id);
    const Stack& stack = front_of(on_rail, id);
    const Place place = lane.splitter ? Place{world_.read<Bodies>()[*lane.splitter].footprint.at}
                                      : world_.read<Tiles>()[stack.tile].place;
    const std::vector<StackState> stacks = observe(world_, setup_).stacks;
    const auto seen = std::ranges::find_if(stacks, [&](const StackState& each) {
      return each.at == place && each.offset == stack.offset;
    });
    return {fmt::format("a stack of {} stands for ever on {}", quote(name_of(stack.kind.id)),
                        describe(world_, lane.splitter ? entity_of(lane) : Entity{stack.tile})),
            {.path = fmt::format("/stacks/{}/offset_cm", seen - stacks.begin()),
             .at_least = Json::decimal(100),
             .since_mark = true}};
  }

  Diagnosis undelivered(Solid kind, const Errand& errand, Entity carrier) const {
    const auto machine = world_.read<Indexes>().machine_at(errand.to.target.machine);
    const std::string from = describe(world_, carrier);
    if (!errand.claim.addressed || !machine || errand.claim.sweeping)
      return {fmt::format("{} never delivers its {}", from, quote(name_of(kind.id))),
              gone_from_floor(kind.id)};
    return {fmt::format("{} keeps room for ever for {} that never comes from {}",
                        describe(world_, *machine), quote(name_of(kind.id)), from),
            {.path = machine_path(*machine) + "/inbound/" + pointer_key(name_of(kind.id)),
             .equals = Json(0)}};
  }

  Diagnosis circling(KindId kind, std::string_view how) const {
    return {fmt::format("{} {} for ever", quote(name_of(kind)), how), gone_from_floor(kind)};
  }

  const Stack& front_of(bool on_rail, LaneId id) const {
    const Cargo& cargo =
        on_rail ? static_cast<const Cargo&>(world_.read<RailCargo>()) : world_.read<BeltCargo>();
    return *ends_of(world_, cargo, lane_at(on_rail, id)).value().front.stack;
  }

 private:
  const Lane& lane_at(bool on_rail, LaneId id) const {
    return (on_rail ? world_.read<Sections>().rails : world_.read<Sections>().belts).lanes[id];
  }
  const std::string& name_of(KindId kind) const { return setup_.catalogue.kinds[kind].name; }
  std::string machine_path(MachineId id) const {
    return "/machines/" + pointer_key(world_.read<Bodies>()[id].name);
  }

  /// That there is none of the kind wherever most of it is now.
  Expect gone_from_floor(KindId kind) const {
    const KindTotals totals = observe(world_, setup_).totals[kind];
    const Total where = std::ranges::max({Total::carried, Total::held, Total::piled}, {},
                                         [&](Total total) { return totals[total]; });
    return {.path = fmt::format("/totals/{}/{}", pointer_key(name_of(kind)), word(where)),
            .equals = Json(0)};
  }

  const World& world_;
  const Setup& setup_;
};

}  // namespace

std::vector<Trouble> troubles_of(Concern concern, const Column<LabelId, Effects>& labels) {
  std::set<Trouble> troubles;
  for (const Effects& effects : labels)
    for (const Effect& effect : effects)
      if (sorts_of(concern).has(effect.sort)) troubles.insert(effect);
  return {troubles.begin(), troubles.end()};
}

Column<LabelId, Bearing> bearings_on(const Trouble& trouble,
                                     const Column<LabelId, Effects>& labels) {
  Column<LabelId, Bearing> bearings;
  for (const Effects& effects : labels) {
    const auto has = [&](Sort sort) {
      return std::ranges::any_of(effects, [&](const Effect& effect) {
        return effect.sort == sort && effect.subject == trouble.subject;
      });
    };
    // A kind need not move on every frame to be circling. Only its use ends that.
    const bool ended =
        trouble.sort == Sort::moved ? has(Sort::used) || has(Sort::consumed) : !has(trouble.sort);
    bearings.push_back(ended               ? Bearing::ends_it
                       : has(trouble.sort) ? Bearing::shows_it
                                           : Bearing::lets_it_be);
  }
  return bearings;
}

Diagnosis diagnose(Concern concern, const Trouble& trouble, const World& world,
                   const Setup& setup) {
  const Diagnoser diagnoser{world, setup};
  const auto lane = id_at<LaneId>(trouble.subject);
  if (concern == Concern::starvation) return diagnoser.starved(id_at<MachineId>(trouble.subject));
  if (concern == Concern::jams) return diagnoser.jammed(trouble.sort == Sort::rail_stood, lane);
  if (trouble.sort == Sort::moved)
    return diagnoser.circling(id_at<KindId>(trouble.subject),
                              "is passed round, and none of it used,");
  if (trouble.sort == Sort::job_waited) {
    const auto bot = id_at<BotId>(trouble.subject);
    const Job& job = world.read<Bots>().all.at(bot).job.value();
    return diagnoser.undelivered(job.kind, job.errand, bot);
  }
  const Stack& stack = diagnoser.front_of(trouble.sort == Sort::rail_stood, lane);
  if (trouble.sort == Sort::rail_stood)
    return diagnoser.undelivered(stack.kind, stack.errand, stack.tile);
  return diagnoser.circling(stack.kind.id,
                            "goes round the ring through " + describe(world, stack.tile));
}

}  // namespace floorproof::explore
