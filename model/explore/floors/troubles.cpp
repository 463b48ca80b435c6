#include "model/explore/floors/troubles.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "model/invariants/monitor.hpp"
#include "model/invariants/queues.hpp"
#include "model/waits/stoppages.hpp"
#include "reference/carriers/moving_stacks.hpp"
#include "reference/floor.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;
using namespace invariants;
using Sort = Effect::Sort;

EnumSet<Sort> sorts_of(Concern concern) {
  switch (concern) {
    case Concern::starvation: return {Sort::starved, Sort::recipe_waited};
    case Concern::jams: return {Sort::belt_stood, Sort::rail_stood, Sort::blocked};
    case Concern::reservations: return {Sort::rail_stood, Sort::job_waited};
    case Concern::circling: return {Sort::ring_turned};
    default: return {};
  }
}

class Diagnoser {
 public:
  Diagnoser(const World& world, const Setup& setup) : world_{world}, setup_{setup} {}

  Diagnosis stopped(MachineId id, std::string_view how) const {
    return {fmt::format("{} {} for ever", describe(world_, id), how),
            {.path = machine_path(id) + "/status", .equals = Json("running")}};
  }

  Diagnosis passed_over(MachineId id, RecipeSlot slot) const {
    const TypeLayout& layout = setup_.layouts[world_.read<Bodies>()[id].type];
    const std::string& recipe = setup_.catalogue.recipes[layout.recipes[slot].recipe].name;
    return {fmt::format("{} never runs {}, which is on and has its inputs", describe(world_, id),
                        quote(recipe)),
            {.path = machine_path(id) + "/run/recipe", .equals = Json(recipe)}};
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

  Diagnosis undelivered(Solid kind, const Delivery& delivery, Entity carrier) const {
    const auto machine = world_.read<Indexes>().machine_at(delivery.to.target.machine);
    const std::string from = describe(world_, carrier);
    if (!delivery.claim.addressed || !machine || delivery.claim.sweeping)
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

/// For each holder that a kind comes back to within these labels, all that it reaches from there.
void add_rounds(std::set<Trouble>& troubles, const std::set<EffectsId>& within,
                const Labels& labels) {
  std::map<std::pair<std::uint32_t, Holder>, std::set<Holder>> takers;
  for (const EffectsId frame : within)
    for (const Effect& effect : labels.effects[frame])
      if (effect.sort == Sort::moved) takers[{effect.subject, effect.from}].insert(effect.to);
  for (const auto& [start, first] : takers) {
    Trouble round{.sort = Sort::moved, .subject = start.first};
    for (std::vector<Holder> open{first.begin(), first.end()}; !open.empty();) {
      const Holder holder = open.back();
      open.pop_back();
      const auto next = takers.find({round.subject, holder});
      if (round.holders.insert(holder).second && next != takers.end())
        open.insert(open.end(), next->second.begin(), next->second.end());
    }
    if (round.holders.contains(start.second)) troubles.insert(std::move(round));
  }
}

/// A kind need not move on every frame to be circling. Only its leaving, or a run, ends that.
Bearing bearing_on_round(const Trouble& round, const Effects& effects) {
  Bearing bearing = Bearing::lets_it_be;
  for (const Effect& effect : effects) {
    if (effect.sort == Sort::ran &&
        round.holders.contains(holder_of(id_at<MachineId>(effect.subject))))
      return Bearing::ends_it;
    if (effect.sort != Sort::moved || effect.subject != round.subject ||
        !round.holders.contains(effect.from))
      continue;
    if (!round.holders.contains(effect.to)) return Bearing::ends_it;
    bearing = Bearing::shows_it;
  }
  return bearing;
}

Bearing bearing_on(const Trouble& trouble, const Effects& effects) {
  if (trouble.sort == Sort::moved) return bearing_on_round(trouble, effects);
  const auto has = [&](Sort sort, RecipeSlot recipe) {
    return std::ranges::any_of(effects, [&](const Effect& effect) {
      return effect.sort == sort && effect.subject == trouble.subject && effect.recipe == recipe;
    });
  };
  if (!has(trouble.sort, trouble.recipe)) return Bearing::ends_it;
  // If the machine runs nothing at all, it is blocked, and that is another trouble.
  return trouble.sort != Sort::recipe_waited || has(Sort::ran, {}) ? Bearing::shows_it
                                                                   : Bearing::lets_it_be;
}

}  // namespace

std::set<Trouble> troubles_of(Concern concern, const Labels& labels, const Cycles& cycles) {
  std::set<std::set<EffectsId>> components;
  for (const std::set<LabelId>& within : cycles.labels_by_component()) {
    std::set<EffectsId> frames;
    for (const LabelId label : within)
      frames.insert(labels.frames[label].begin(), labels.frames[label].end());
    components.insert(std::move(frames));
  }
  std::set<Trouble> troubles;
  for (const std::set<EffectsId>& within : components) {
    if (concern == Concern::circling) add_rounds(troubles, within, labels);
    for (const EffectsId frame : within)
      for (const Effect& effect : labels.effects[frame])
        if (sorts_of(concern).has(effect.sort))
          troubles.insert({effect.sort, effect.subject, effect.recipe});
  }
  return troubles;
}

Column<LabelId, Bearing> bearings_on(const Trouble& trouble, const Labels& labels) {
  Column<EffectsId, Bearing> of_frames;
  for (const Effects& effects : labels.effects) of_frames.push_back(bearing_on(trouble, effects));
  Column<LabelId, Bearing> bearings;
  for (const std::vector<EffectsId>& frames : labels.frames) {
    const auto any = [&](Bearing bearing) {
      return std::ranges::any_of(frames,
                                 [&](EffectsId frame) { return of_frames[frame] == bearing; });
    };
    bearings.push_back(any(Bearing::ends_it)    ? Bearing::ends_it
                       : any(Bearing::shows_it) ? Bearing::shows_it
                                                : Bearing::lets_it_be);
  }
  return bearings;
}

std::vector<Fairness> fairness_of(const Labels& labels) {
  const auto each_effect = [&](std::invocable<LabelId, const Effect&> auto visit) {
    for (const LabelId label : labels.frames.ids())
      for (const EffectsId frame : labels.frames[label])
        for (const Effect& effect : labels.effects[frame]) visit(label, effect);
  };
  std::map<Holder, Fairness> by_machine;
  each_effect([&](LabelId label, const Effect& effect) {
    if (effect.sort == Sort::paused)
      by_machine[holder_of(id_at<MachineId>(effect.subject))].asks.insert(label);
  });
  std::vector<Fairness> all;
  for (auto& entry : by_machine) {
    each_effect([&](LabelId label, const Effect& effect) {
      if (effect.sort == Sort::moved && (effect.from == entry.first || effect.to == entry.first))
        entry.second.answers.insert(label);
    });
    all.push_back(std::move(entry.second));
  }
  return all;
}

std::optional<std::string> cause_of(const Trouble& trouble, const World& world,
                                    const Setup& setup) {
  using Waiting = waits::Waiter::Sort;
  static const std::map<Sort, Waiting> waiters{{Sort::starved, Waiting::run},
                                               {Sort::blocked, Waiting::run},
                                               {Sort::belt_stood, Waiting::belt},
                                               {Sort::rail_stood, Waiting::rail},
                                               {Sort::job_waited, Waiting::bot}};
  if (!is_settled(world) || !waiters.contains(trouble.sort)) return std::nullopt;
  for (const waits::Stoppage& stoppage : waits::find_stoppages(world, setup))
    if (std::ranges::count(stoppage.waiters,
                           waits::Waiter{waiters.at(trouble.sort), trouble.subject}) > 0)
      return stoppage.cause;
  return std::nullopt;
}

Diagnosis diagnose(Concern concern, const Trouble& trouble, const World& world,
                   const Setup& setup) {
  const Diagnoser diagnoser{world, setup};
  const auto lane = id_at<LaneId>(trouble.subject);
  const auto machine = id_at<MachineId>(trouble.subject);
  if (trouble.sort == Sort::starved) return diagnoser.stopped(machine, "starves");
  if (trouble.sort == Sort::blocked) return diagnoser.stopped(machine, "is blocked");
  if (trouble.sort == Sort::recipe_waited) return diagnoser.passed_over(machine, trouble.recipe);
  if (concern == Concern::jams) return diagnoser.jammed(trouble.sort == Sort::rail_stood, lane);
  if (trouble.sort == Sort::moved)
    return diagnoser.circling(id_at<KindId>(trouble.subject),
                              "is passed round, and none of it used,");
  if (trouble.sort == Sort::job_waited) {
    const auto bot = id_at<BotId>(trouble.subject);
    const Job& job = world.read<Bots>().all.at(bot).job.value();
    return diagnoser.undelivered(job.kind, job.delivery, bot);
  }
  const Stack& stack = diagnoser.front_of(trouble.sort == Sort::rail_stood, lane);
  if (trouble.sort == Sort::rail_stood)
    return diagnoser.undelivered(stack.kind, stack.delivery, stack.tile);
  return diagnoser.circling(stack.kind.id,
                            "goes round the ring through " + describe(world, stack.tile));
}

}  // namespace floorproof::explore
