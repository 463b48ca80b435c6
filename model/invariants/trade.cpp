// law/giving: transfers keep the giving rules, and takers are served in demand order.
#include "model/invariants/check.hpp"

namespace floorproof::invariants {
namespace {

class TradeCheck final : public Check {
 public:
  using Check::Check;

  void before_pass(const World& world, const Context&) override { settled_ = is_settled(world); }

  void before_processor(const World& world, ProcessorId) override {
    last_.reset();
    served_.clear();
    if (rules().choices.waiting == Waiting::until_served) before_ = world;
  }

  void on_event(const World& world, const Event& event) override { law_giving(world, event); }

  /// Rule law/giving (law, stated, §4.4). Every transfer keeps the giving rules that apply to its
  /// carrier, and competing takers are served in demand order.
  void law_giving(const World& world, const Event& event) {
    if (event.rule == "claim/readdress"_rule) check_new_address(world, event);
    if (!goes_by_demand_order(event.rule)) return;
    const MachineId taker = std::get<MachineId>(event.object);
    if (event.subject == event.object) throw Breach{"law/giving"_rule, taker, "it gave to itself"};
    const auto* const giver = std::get_if<MachineId>(&event.subject);
    if (giver != nullptr && event.rule != "pipe/flow"_rule &&
        !kernel::may_give(trader(world, *giver), trader(world, taker)))
      throw Breach{
          "law/giving"_rule, taker,
          "the giving rules forbid it to take from " + quote(world.read<Bodies>()[*giver].name)};
    check_order(world, event, taker);
    check_context().count("law/giving"_rule);
  }

 private:
  /// On a settled floor the flags are worked out afresh, so that a wrong copy shows.
  Trader trader(const World& world, MachineId id) const {
    const Machine machine = check_context().machine(world, id);
    const auto priority = static_cast<std::int64_t>(machine.settings.priority);
    const TradeFlags flags =
        settled_ ? TradeFlags{machine.takes() && machine.gives(), machine.layout.supplied(),
                              machine.type.refuses_supply}
                 : world.read<MachineLinks>().of[id].flags;
    return {priority, flags.takes_and_gives, flags.supplied, flags.refuses_supply};
  }

  /// The event names a stack only by its tile, so any stack there for the taker will do.
  void check_new_address(const World& world, const Event& event) const {
    const MachineId taker = std::get<MachineId>(event.object);
    const auto allows = [&](const Delivery& delivery) {
      return delivery.to.meant == world.read<Bodies>()[taker].serial &&
             kernel::may_give(delivery.giver, trader(world, taker));
    };
    const auto* const tile = std::get_if<TileId>(&event.subject);
    const bool allowed =
        tile == nullptr
            ? allows(world.read<Bots>().all.at(std::get<BotId>(event.subject)).job.value().delivery)
            : std::ranges::any_of(
                  world.read<RailCargo>()
                      .on_section[world.read<Sections>().tile_positions[*tile].section],
                  [&](const Stack& stack) {
                    return stack.tile == *tile && allows(stack.delivery);
                  });
    if (!allowed)
      throw Breach{"law/giving"_rule, taker,
                   "the giving rules forbid cargo that was sent on to it"};
  }

  /// Being served may clear a stamp, which the next network to put its takers in order then sees.
  std::int64_t stamp_when_ordered(const World& world, const Event& event) {
    const auto taker = std::get<MachineId>(event.object);
    if (!before_) return check_context().machine(world, taker).waiting_since(event.lot.kind);
    const bool is_one_order =
        event.rule == "rail/load"_rule && rules().choices.rail_order == RailOrder::whole_floor;
    const auto first_served = served_.try_emplace({taker, event.lot.kind}, event.via).first;
    return is_one_order || first_served->second == event.via
               ? check_context().machine(*before_, taker).waiting_since(event.lot.kind)
               : kernel::not_waiting;
  }

  void check_order(const World& world, const Event& event, MachineId taker) {
    const Machine machine = check_context().machine(world, taker);
    const Rank rank{static_cast<std::int64_t>(machine.settings.priority),
                    stamp_when_ordered(world, event),
                    static_cast<std::int64_t>(world.read<Bodies>()[taker].serial), 0};
    const bool follows_another = last_ && last_->second == event.via;
    if (follows_another) check_context().count("demand/order"_rule);
    if (follows_another && kernel::outranks(rank, last_->first))
      throw Breach{"demand/order"_rule, taker, "it was served after a machine that it outranks"};
    last_.emplace(rank, event.via);
  }

  bool settled_ = false;
  /// As the processor began, if serving clears stamps.
  std::optional<World> before_;
  /// The network on which this processor first served each taker a kind.
  std::map<std::pair<MachineId, KindId>, std::optional<TileId>> served_;
  /// The last taker that this processor served, and on which network.
  std::optional<std::pair<Rank, std::optional<TileId>>> last_;
};

}  // namespace

CheckPointer check_trade(CheckContext& check_context) {
  return std::make_unique<TradeCheck>(check_context);
}

}  // namespace floorproof::invariants
