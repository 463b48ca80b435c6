// law/turns: splitters and rail joins pass over no side that is waiting.
#include <fmt/format.h>

#include "model/invariants/check.hpp"
#include "reference/rails/rail_lanes.hpp"

namespace floorproof::invariants {
namespace {

class TurnCheck final : public Check {
 public:
  using Check::Check;

  void resume(const World& world) override {
    last_.clear();
    for (const Lane& lane : world.read<Sections>().belts.lanes) {
      if (!lane.splitter) continue;
      const Splitter& splitter = world.read<BeltCargo>().splitters[*lane.splitter];
      last_[{lane.age, "splitter/take"_rule}] = splitter.last_taken;
      last_[{lane.age, "splitter/give"_rule}] = splitter.last_given;
    }
    for (const Lane& lane : world.read<Sections>().rails.lanes)
      if (const TileId first = lane.tiles.front(); is_join(lane) && world.read<Tiles>().has(first))
        last_[{world.read<Tiles>()[first].serial, "rail/turn"_rule}] =
            world.read<RailCargo>().turns[first].last;
  }

  void on_event(const World& world, const Event& event) override {
    if (event.rule == "edit/reload"_rule) last_.clear();
    if (event.rule == "rail/turn"_rule)
      law_turns(event, event.subject, world.read<Tiles>()[std::get<TileId>(event.subject)].serial);
    if (event.rule == "splitter/take"_rule)
      law_turns(event, event.object,
                world.read<Bodies>()[std::get<MachineId>(event.object)].serial);
    if (event.rule != "splitter/give"_rule) return;

    const MachineId splitter = std::get<MachineId>(event.subject);
    const std::optional<Side> favourite = world.read<AllSettings>()[splitter].priority_side;
    if (favourite && event.waiting.has(*favourite))
      throw Breach{"law/turns"_rule, splitter, "it passed over its priority side, which had room"};
    law_turns(event, splitter, world.read<Bodies>()[splitter].serial);
  }

 private:
  /// Rule law/turns (law, assumed, §4.8). A splitter or a rail join passes over no side that is
  /// waiting.
  void law_turns(const Event& event, Entity where, Serial serial) {
    check_context().count("law/turns"_rule);
    const auto [last, first] = last_.try_emplace({serial, event.rule}, event.side);
    if (first) return;
    for (Side side = clockwise(last->second); side != event.side; side = clockwise(side))
      if (event.waiting.has(side))
        throw Breach{"law/turns"_rule, where,
                     fmt::format("the turn went from {} to {}, though {} was waiting",
                                 word(last->second), word(event.side), word(side))};
    last->second = event.side;
  }

  std::map<std::pair<Serial, RuleId>, Side> last_;
};

}  // namespace

CheckPointer check_turns(CheckContext& check_context) {
  return std::make_unique<TurnCheck>(check_context);
}

}  // namespace floorproof::invariants
