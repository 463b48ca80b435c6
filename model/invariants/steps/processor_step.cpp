#include "model/invariants/steps/processor_step.hpp"

namespace floorproof::invariants {
namespace {

constexpr auto checks_by_processor = [] {
  using P = ProcessorId;
  std::array<void (*)(const ProcessorStep&), processor_count> all{};
  all[number(P::bot_walk)] = check_walks;
  all[number(P::settings)] = check_settings;
  all[number(P::topology)] = check_rebuild;
  all[number(P::recipes)] = check_recipes;
  all[number(P::direct)] = check_direct;
  all[number(P::pipes)] = check_pipes;
  all[number(P::rail_advance)] = check_rail_advance;
  all[number(P::rail_load)] = check_rail_load;
  all[number(P::belts)] = check_belts;
  all[number(P::bot_hand_off)] = check_hand_offs;
  all[number(P::bot_rail_priority)] = all[number(P::bot_dispatch)] = check_new_jobs;
  return all;
}();

class StepCheck final : public Check {
 public:
  using Check::Check;

  void before_processor(const World& world, ProcessorId) override {
    before_ = world;
    events_.clear();
  }

  void on_event(const World&, const Event& event) override {
    if (before_ && (event.lot.kind != no_kind || name_of(event.rule).starts_with("run/")))
      events_.push_back(event);
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (const auto check = checks_by_processor[number(processor)])
      check({check_context(), processor, before_.value(), world, events_});
    before_.reset();
    for (const Event& event : events_)
      for (const Entity& entity : {event.subject, event.object})
        if (const auto* const id = std::get_if<MachineId>(&entity))
          check_definitions(check_context(), world, *id);
  }

 private:
  std::optional<World> before_;
  std::vector<Event> events_;
};

}  // namespace

bool ProcessorStep::may_give(MachineId giver, MachineId taker) const {
  const TradeFlags from = after.read<MachineLinks>().of[giver].flags;
  const TradeFlags to = after.read<MachineLinks>().of[taker].flags;
  const bool is_uphill = now(giver).settings.priority < now(taker).settings.priority;
  return giver != taker && !(from.supplied && to.refuses_supply) &&
         (!from.takes_and_gives || !to.takes_and_gives || is_uphill);
}

bool ProcessorStep::is_quiet(const Lane& lane) const {
  const auto is_on_it = [&](const Entity& entity) {
    const auto* const tile = std::get_if<TileId>(&entity);
    if (tile == nullptr) return lane.splitter && entity == Entity{*lane.splitter};
    return std::ranges::count(lane.sections, after.read<Sections>().tile_positions[*tile].section) >
           0;
  };
  return std::ranges::none_of(events, [&](const Event& event) {
    return is_on_it(event.subject) || is_on_it(event.object);
  });
}

CheckPointer check_steps(CheckContext& check_context) {
  return std::make_unique<StepCheck>(check_context);
}

}  // namespace floorproof::invariants
