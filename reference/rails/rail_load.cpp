// Loads demanded stacks on to rails, and reserves their room.
#include <span>

#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"
#include "reference/rails/customers.hpp"
#include "reference/rails/rail_lanes.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::reference::processor {
namespace {

constexpr Access loading_rails = declaration_of(ProcessorId::rail_load).access;

class Loading {
 public:
  explicit Loading(View<loading_rails> view) : view_{view}, rails_{view} {}

  /// Notes what the network's ports could load now, and who wants it.
  void add(const RailNetwork& network) {
    bool any = false;
    for (const RailLoader& loader : network.loaders) {
      const auto source = view_.find(loader.port.machine);
      if (!source || !view_.read<TileLinks>()[loader.tile].linked || !landing(loader.tile, {}))
        continue;
      for (const Solid kind : offered_solids(*source, loader.port.port)) {
        docks_[{network.oldest, kind}].push_back({*source, loader.tile});
        any = true;
      }
    }
    if (any) add_customers(view_, network, customers_);
  }

  /// Serves the customers added so far in demand order, each until its demand or supply ends.
  void serve() {
    sort_by_demand(view_.context(), customers_);
    for (auto first = customers_.begin(); first != customers_.end();) {
      // One machine and kind, on each of the networks that reach it.
      const auto last = std::find_if(first, customers_.end(), [&](const Customer& other) {
        return other.machine != first->machine || other.kind != first->kind;
      });
      while (load_one({first, last})) forget_spent_docks({first, last});
      first = last;
    }
    customers_.clear();
    docks_.clear();
  }

 private:
  struct Dock {
    Store<loading_rails> source;
    TileId tile;
  };
  struct Choice {
    /// The shorter route, then the older source.
    std::pair<std::int32_t, Serial> merit;
    const Dock* dock;
    Motion motion;
  };

  LaneId lane_of(TileId tile) const {
    return view_.read<Sections>().tile_positions[tile].lane.value();
  }

  /// With no delivery, no stop line applies: if that does not land, nothing does.
  std::optional<Motion> landing(TileId tile, const Delivery& delivery) const {
    const LaneId lane = lane_of(tile);
    const Micrometres start = view_.read<Sections>().tile_positions[tile].start;
    const Micrometres horizon = rails_.horizon(lane);
    const Neighbours beyond{std::min(horizon, rails_.moving_on(lane).departed.value_or(horizon)),
                            rails_.nearest_behind(lane)};
    Micrometres budget = view_.pass_budget().rail;
    const std::optional<LaneId> join = rails_.join_beyond(lane, rails_.way_out(lane, delivery));
    if (join && !rails_.waiting_at(*join).empty())
      budget = std::min(budget, rails_.stop_line(lane) - start);
    const auto landed =
        view_.kernels().land(start, budget, neighbours_of(rails_.queue_on(lane), start, beyond),
                             view_.rules().spacing());
    return landed.accepted ? std::optional{landed.motion} : std::nullopt;
  }

  /// So that later customers do not go through docks that can load nothing more.
  void forget_spent_docks(std::span<const Customer> ways) {
    for (const Customer& customer : ways)
      if (const auto docks = docks_.find({customer.network->oldest, customer.kind});
          docks != docks_.end())
        std::erase_if(docks->second, [&](const Dock& dock) {
          return dock.source.offer(customer.kind) < one_unit || !landing(dock.tile, {});
        });
  }

  /// rail/source
  std::optional<Choice> best_dock(std::span<const Customer> ways, const Delivery& delivery) const {
    std::optional<Choice> best;
    for (const Customer& customer : ways) {
      const auto docks = docks_.find({customer.network->oldest, customer.kind});
      if (docks == docks_.end()) continue;
      for (const Dock& dock : docks->second) {
        const auto length = route_length(*customer.route, view_.read<TileLinks>()[dock.tile]);
        if (!length || dock.source.id() == customer.machine) continue;
        const std::pair merit{*length, dock.source.serial()};
        if ((best && merit >= best->merit) || dock.source.offer(customer.kind) < one_unit ||
            !may_give(view_.context(), dock.source.trader(), customer.trader))
          continue;
        if (const auto motion = landing(dock.tile, delivery)) best = Choice{merit, &dock, *motion};
      }
    }
    return best;
  }

  bool load_one(std::span<const Customer> ways) {
    const Solid kind = ways.front().kind;
    const Store<loading_rails> taker = view_.machine(ways.front().machine);
    if (taker.demand(kind) < one_unit) return false;
    const ClaimStep step = view_.kernels().address_cargo();
    Delivery delivery{step.claim, taker.address_for(kind)};
    const std::optional<Choice> choice = best_dock(ways, delivery);
    if (!choice) return false;

    const Dock& dock = *choice->dock;
    delivery.giver = dock.source.trader();
    dock.source.take(kind, one_unit);
    book(view_, kind, delivery, step);
    const LaneId lane = lane_of(dock.tile);
    join_queue(rails_.queue_on(lane), {{.kind = kind, .delivery = delivery}, choice->motion});
    view_.fire({.rule = "rail/load"_rule,
                .subject = dock.source.id(),
                .object = taker.id(),
                .lot = one(kind),
                .via = ways.front().network->tiles.front()});
    // It came past a stop line because nobody was waiting, so the turn is its own.
    if (const auto join = rails_.join_beyond(lane, rails_.way_out(lane, delivery));
        join && choice->motion.position > rails_.stop_line(lane))
      rails_.give_turn(*join);
    return true;
  }

  View<loading_rails> view_;
  RailLanes rails_;
  std::vector<Customer> customers_;
  /// By the network's age and the kind offered.
  std::map<std::pair<Serial, Solid>, std::vector<Dock>> docks_;
};

}  // namespace

void rail_load(ViewOf<ProcessorId::rail_load> view) {
  const Sections& sections = view.read<Sections>();
  const RailNetworks& networks = view.read<RailNetworks>();
  gather(sections, sections.rails, view.write<RailCargo>(), {});
  Loading loading{view};
  for (const NetworkId id : networks.oldest_first) {
    if (networks.all[id].life == Life::working) loading.add(networks.all[id]);
    if (view.rules().choices.rail_order == RailOrder::by_network) loading.serve();
  }
  loading.serve();
  scatter(sections, sections.rails, view.write<RailCargo>());
  forget_departures(view.write<RailCargo>());
}

}  // namespace floorproof::reference::processor
