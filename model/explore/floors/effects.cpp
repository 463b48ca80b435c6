#include "model/explore/floors/effects.hpp"

#include <algorithm>

#include "model/invariants/queues.hpp"
#include "reference/carriers/moving_stacks.hpp"
#include "reference/floor.hpp"
#include "reference/state/packing.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;
using namespace invariants;

class Recorder final : public Check {
 public:
  Recorder(CheckContext& check_context, Effects& effects)
      : Check{check_context}, effects_{effects} {}

  void before_frame(const World& world, std::optional<Microseconds>) override {
    effects_.clear();
    busy_.clear();
    started_.clear();
    totals_ = world.read<Counters>().totals;
  }

  void on_event(const World& world, const Event& event) override {
    switch (number(event.rule)) {
      case number("run/end"_rule):
      case number("run/consume"_rule):
        return add(Effect::Sort::ran, std::get<MachineId>(event.subject), one_unit);
      case number("run/start"_rule): {
        const auto machine = std::get<MachineId>(event.subject);
        started_.emplace_back(machine, world.read<Runs>()[machine].value().slot);
        return busy_.push_back(event.subject);
      }
      case number("belt/advance"_rule):
      case number("rail/advance"_rule):
      case number("bot/deliver"_rule):
      case number("bot/consume"_rule): return busy_.push_back(event.subject);
      case number("bot/pick-up"_rule): return busy_.push_back(event.object);
      case number("splitter/take"_rule):
        // Its subject may be a machine, which is no busier for it.
        if (std::holds_alternative<TileId>(event.subject)) busy_.push_back(event.subject);
        return add_move(world, event);
      case number("belt/deliver"_rule):
      case number("belt/merge"_rule):
      case number("splitter/give"_rule):
      case number("splitter/priority"_rule):
      case number("rail/pass"_rule):
      case number("rail/deliver"_rule): busy_.push_back(event.subject); [[fallthrough]];
      // Cargo with an address counts as going straight there, since many share its rail or bot.
      case number("rail/load"_rule):
      case number("bot/dispatch"_rule):
      case number("bot/rail-priority"_rule):
      case number("belt/load"_rule):
      case number("direct/move"_rule):
      case number("pipe/flow"_rule): return add_move(world, event);
      default: return;
    }
  }

  void after_frame(const World& world) override {
    for (const KindId kind : totals_.ids())
      for (const auto& [sort, total] : counted_totals)
        if (const Amount gain = world.read<Counters>().totals[kind][total] - totals_[kind][total];
            gain > Amount{})
          add(sort, kind, gain);
    for (const MachineId id : world.read<Bodies>()) add_waiting(world, id);
    add_standing(world, world.read<Sections>().belts, world.read<BeltCargo>(),
                 Effect::Sort::belt_stood);
    add_standing(world, world.read<Sections>().rails, world.read<RailCargo>(),
                 Effect::Sort::rail_stood);
    for (const auto& [id, bot] : world.read<Bots>().all)
      if (bot.job && !is_busy(id)) add(Effect::Sort::job_waited, id);
    std::ranges::sort(effects_);
  }

 private:
  bool is_busy(Entity entity) const { return std::ranges::find(busy_, entity) != busy_.end(); }

  void add(const Effect& effect) {
    const auto known = std::ranges::find_if(effects_, [&](Effect other) {
      other.amount = effect.amount;
      return other == effect;
    });
    if (known == effects_.end())
      effects_.push_back(effect);
    else
      known->amount += effect.amount;
  }

  void add(Effect::Sort sort, Id auto subject, Amount amount = {}) {
    add({sort, static_cast<std::uint32_t>(subject), amount});
  }

  /// None for a pile, to which nothing comes back.
  static std::optional<Holder> holder_at(const World& world, const Entity& entity) {
    if (const auto* const machine = std::get_if<MachineId>(&entity)) return holder_of(*machine);
    const auto* const tile = std::get_if<TileId>(&entity);
    if (tile == nullptr) return std::nullopt;
    return holder_of(world.read<Tiles>()[*tile].carrier,
                     world.read<Sections>().tile_positions[*tile].lane.value());
  }

  void add_move(const World& world, const Event& event) {
    const std::optional<Holder> from = holder_at(world, event.subject);
    const std::optional<Holder> to = holder_at(world, event.object);
    if (from && to)
      add({Effect::Sort::moved, static_cast<std::uint32_t>(event.lot.kind), {}, *from, *to});
  }

  void add_waiting(const World& world, MachineId id) {
    const Status status =
        is_busy(id) ? Status::running : machine_status(world, check_context().context, id);
    if (status == Status::starved) add(Effect::Sort::starved, id);
    if (status == Status::blocked) add(Effect::Sort::blocked, id);
    const Machine machine = check_context().machine(world, id);
    if (machine.layout.has_stock() || machine.settings.order.size() < 2) return;
    for (const RecipeSlot slot : machine.settings.order)
      if (machine.layout.recipes[slot].can_run &&
          std::ranges::count(started_, std::pair{id, slot}) == 0 && machine.inputs_for(slot))
        add({.sort = Effect::Sort::recipe_waited,
             .subject = static_cast<std::uint32_t>(id),
             .recipe = slot});
  }

  void add_standing(const World& world, const LaneSet& set, const Cargo& cargo, Effect::Sort sort) {
    for (const LaneId id : set.lanes.ids()) {
      const Lane& lane = set.lanes[id];
      if (is_busy(entity_of(lane)) || (!lane.splitter && is_busy(lane.tiles.back())) ||
          !ends_of(world, cargo, lane))
        continue;
      add(lane.ring && sort == Effect::Sort::belt_stood ? Effect::Sort::ring_turned : sort, id);
    }
  }

  Effects& effects_;
  /// The machines that began a run, the lanes on which a stack moved and the bots that got on.
  std::vector<Entity> busy_;
  std::vector<std::pair<MachineId, RecipeSlot>> started_;
  Column<KindId, KindTotals> totals_;
};

}  // namespace

void pack_effects(const Effects& effects, std::string& bytes) {
  for (const Effect& effect : effects)
    for (const std::size_t part : {number(effect.sort), std::size_t{effect.subject},
                                   static_cast<std::size_t>(effect.amount.value),
                                   number(effect.from), number(effect.to), number(effect.recipe)})
      pack_number(part, bytes);
}

Effects unpack_effects(std::string_view bytes) {
  const auto next = [&] { return unpack_number(bytes); };
  Effects effects;
  while (!bytes.empty())
    effects.push_back({id_at<Effect::Sort>(next()), static_cast<std::uint32_t>(next()),
                       Amount{static_cast<std::int64_t>(next())}, id_at<Holder>(next()),
                       id_at<Holder>(next()), id_at<RecipeSlot>(next())});
  return effects;
}

CheckPointer record_effects(CheckContext& check_context, Effects& effects) {
  return std::make_unique<Recorder>(check_context, effects);
}

}  // namespace floorproof::explore
