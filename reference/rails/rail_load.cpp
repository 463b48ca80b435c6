// The rail-load processor: it loads demanded stacks on to rails, and reserves their room.
#include <span>

#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"
#include "reference/rails/admission.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::reference::processor {
namespace {

constexpr Access rail_load_access = declaration_of(ProcessorId::rail_load).access;
using LoadView = View<rail_load_access>;

/// A machine whose output port faces a rail tile.
struct RailSource {
  Store<rail_load_access> machine;
  TileId tile;
};
/// By the network's age and the kind offered.
using RailSources = std::map<std::pair<Serial, Solid>, std::vector<RailSource>>;
/// One machine's demand for one kind, on each of the networks that reach it.
using Demand = std::span<const Customer>;

struct Loading {
  RailSource source;
  Motion motion;
};

LaneId lane_of(LoadView view, TileId tile) {
  return view.read<Sections>().tile_positions[tile].lane.value();
}

/// With no delivery, no stop line applies: if that does not land, nothing does.
std::optional<Motion> landing_on(LoadView view, TileId tile, const Delivery& delivery = {}) {
  const RailLanes rails{view};
  const LaneId lane = lane_of(view, tile);
  Motion start{view.read<Sections>().tile_positions[tile].start, view.pass_budget().rail};
  const std::optional<LaneId> join = rails.join_beyond(lane, rails.way_out(lane, delivery));
  if (join && !rails.waiting_at(*join).empty())
    start.budget = std::min(start.budget, rails.stop_line(lane) - start.position);
  const Micrometres horizon = rails.horizon(lane);
  const Neighbours beyond{std::min(horizon, rails.moving_on(lane).departed.value_or(horizon)),
                          rails.nearest_behind(lane)};
  return landing_among(view.kernels(), start,
                       neighbours_of(rails.queue_on(lane), start.position, beyond),
                       rails[lane].length(), view.rules().spacing());
}

/// Returns whether any of the network's ports could load now.
bool add_sources(LoadView view, const RailNetwork& network, RailSources& sources) {
  bool any = false;
  for (const RailLoader& loader : network.loaders) {
    const auto machine = view.find(loader.port.machine);
    if (!machine || !view.read<TileLinks>()[loader.tile].linked || !landing_on(view, loader.tile))
      continue;
    for (const Solid kind : offered_solids(*machine, loader.port.port)) {
      sources[{network.oldest, kind}].push_back({*machine, loader.tile});
      any = true;
    }
  }
  return any;
}

/// Rule rail/source (definition, assumed, §4.8). Each taker, in demand order, is served from the
/// shortest route and then the oldest source, never from itself. The stack lands from the start of
/// the tile as on a belt, and passes a stop line only if nothing waits at that join, and then it
/// takes the turn. Where it lands it needs a spacing from the stacks ahead and behind, those past
/// the run's ends included, and from one that left the run in this frame, which stands at the run's
/// end plus the budget that it had left. If `rail_order` is `whole_floor`, all networks load as
/// one.
std::optional<Loading> rail_source(LoadView view, RailSources& sources, Demand demand,
                                   const Delivery& delivery) {
  std::optional<Loading> best;
  std::pair<std::int32_t, Serial> shortest_then_oldest;
  for (const Customer& taker : demand) {
    std::vector<RailSource>& offering = sources[{taker.network->oldest, taker.kind}];
    for (const RailSource& source : offering) {
      const auto tiles =
          route_length(*taker.network, view.read<TileLinks>()[source.tile], taker.route);
      if (!tiles || source.machine.id() == taker.machine) continue;
      const std::pair key{*tiles, source.machine.serial()};
      if ((best && key >= shortest_then_oldest) || source.machine.offer(taker.kind) < one_unit ||
          !may_give(view.context(), source.machine.trader(), taker.trader))
        continue;
      if (const std::optional<Motion> motion = landing_on(view, source.tile, delivery);
          motion && rail_admit(RailLanes{view}, lane_of(view, source.tile), delivery)) {
        best = Loading{source, *motion};
        shortest_then_oldest = key;
      }
    }
  }
  return best;
}

/// Rule rail/load (step, stated, §4.8). A rail loads only what a machine that it reaches demands,
/// and reserves the room there. Networks load one at a time, oldest first.
bool rail_load(LoadView view, RailSources& sources, Demand demand) {
  // One stack, if it can. `load_rails` takes the networks oldest first.
  const Solid kind = demand.front().kind;
  const auto taker = view.machine(demand.front().machine);
  if (taker.demand(kind) < one_unit) return false;
  const ClaimStep reservation = view.kernels().address_cargo();
  Delivery delivery{reservation.claim, taker.address_for(kind)};
  const std::optional<Loading> loading = rail_source(view, sources, demand, delivery);
  if (!loading) return false;

  const RailLanes rails{view};
  const LaneId lane = lane_of(view, loading->source.tile);
  delivery.giver = loading->source.machine.trader();
  loading->source.machine.take(kind, one_unit);
  book(view, kind, delivery, reservation);
  taker.served(kind);
  join_queue(rails.queue_on(lane), {{.kind = kind, .delivery = delivery}, loading->motion});
  view.fire({.rule = "rail/load"_rule,
             .subject = loading->source.machine.id(),
             .object = taker.id(),
             .lot = one(kind),
             .via = demand.front().network->tiles.front()});
  // It came past a stop line because nobody was waiting, so the turn is its own.
  if (const auto join = rails.join_beyond(lane, rails.way_out(lane, delivery));
      join && loading->motion.position > rails.stop_line(lane))
    rails.rail_turn(*join);
  // So that later takers do not go through sources that can load nothing more.
  for (const Customer& customer : demand)
    std::erase_if(sources[{customer.network->oldest, kind}], [&](const RailSource& source) {
      return source.machine.offer(kind) < one_unit || !landing_on(view, source.tile);
    });
  return true;
}

/// Serves the machines that these networks reach in demand order, each until it can have no more.
void load_networks(LoadView view, std::span<const NetworkId> networks) {
  RailSources sources;
  std::vector<Customer> customers;
  for (const NetworkId id : networks)
    if (const RailNetwork& network = view.read<RailNetworks>().all[id];
        network.life == Life::working && add_sources(view, network, sources))
      add_customers(view, network, customers);
  demand_order(view.context(), customers);
  for (auto first = customers.begin(); first != customers.end();) {
    const auto last = std::find_if(first, customers.end(), [&](const Customer& other) {
      return other.machine != first->machine || other.kind != first->kind;
    });
    while (rail_load(view, sources, {first, last})) {
    }
    first = last;
  }
}

}  // namespace

void load_rails(LoadView view) {
  const Sections& sections = view.read<Sections>();
  const std::vector<NetworkId>& oldest_first = view.read<RailNetworks>().oldest_first;
  // The stacks that are there have moved already, so they have no budget.
  gather(sections, sections.rails, view.write<RailCargo>(), Micrometres{0});
  if (view.rules().choices.rail_order == RailOrder::whole_floor)
    load_networks(view, oldest_first);
  else
    for (const NetworkId network : oldest_first) load_networks(view, {&network, 1});
  scatter(sections, sections.rails, view.write<RailCargo>());
  forget_departures(view.write<RailCargo>());
}

}  // namespace floorproof::reference::processor
