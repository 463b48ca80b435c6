#include "model/explore/floors/effects.hpp"

#include <algorithm>

#include "reference/carriers/hands.hpp"
#include "reference/checks/files.hpp"
#include "reference/floor.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;

class Recorder final : public Check {
 public:
  Recorder(Scene& scene, Effects& effects) : Check{scene}, effects_{effects} {}

  void before_frame(const World& world, std::optional<Microseconds>) override {
    effects_.clear();
    busy_.clear();
    settled_ = is_settled(world);
    totals_ = world.read<Counters>().totals;
  }

  void on_event(const World&, const Event& event) override {
    switch (number(event.rule)) {
      case number("run/end"_rule):
      case number("run/consume"_rule):
        return add(Effect::Sort::ran, std::get<MachineId>(event.subject), one_unit);
      case number("run/start"_rule):
      case number("belt/advance"_rule):
      case number("rail/advance"_rule): return busy_.push_back(event.subject);
      case number("bot/pick-up"_rule):
        busy_.push_back(event.object);
        return add(Effect::Sort::moved, event.lot.kind);
      case number("splitter/take"_rule):
        // Its subject may be a machine, which is no busier for it.
        if (std::holds_alternative<TileId>(event.subject)) busy_.push_back(event.subject);
        return add(Effect::Sort::moved, event.lot.kind);
      case number("belt/deliver"_rule):
      case number("belt/merge"_rule):
      case number("splitter/give"_rule):
      case number("splitter/priority"_rule):
      case number("rail/pass"_rule):
      case number("rail/deliver"_rule):
      case number("bot/deliver"_rule):
      case number("bot/consume"_rule): busy_.push_back(event.subject); [[fallthrough]];
      case number("direct/move"_rule):
      case number("pipe/flow"_rule): return add(Effect::Sort::moved, event.lot.kind);
      default: return;
    }
  }

  void after_frame(const World& world) override {
    if (!settled_) return effects_.clear();
    for (const KindId kind : totals_.ids())
      for (const auto& [sort, total] : counted_totals)
        if (const Amount gain = world.read<Counters>().totals[kind][total] - totals_[kind][total];
            gain > Amount{})
          add(sort, kind, gain);
    for (const MachineId id : world.read<Bodies>())
      if (!is_busy(id) && status_of(world, scene().context, id) == Status::starved)
        add(Effect::Sort::starved, id);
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

  void add(Effect::Sort sort, Id auto subject, Amount amount = {}) {
    const Effect effect{sort, static_cast<std::uint32_t>(subject), amount};
    const auto known = std::ranges::find_if(effects_, [&](const Effect& other) {
      return other.sort == sort && other.subject == effect.subject;
    });
    if (known == effects_.end())
      effects_.push_back(effect);
    else
      known->amount += amount;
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
  Column<KindId, KindTotals> totals_;
  bool settled_ = false;
};

}  // namespace

CheckPointer record_effects(Scene& scene, Effects& effects) {
  return std::make_unique<Recorder>(scene, effects);
}

}  // namespace floorproof::explore
