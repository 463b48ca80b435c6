// Loading the rail networks at which an offer or a demand has risen (rail/load).
#include <utility>

#include "engines/floor/islands/signals.hpp"

namespace floorproof::fast {
namespace {

PortRef target_for(const Machine& machine, MachineId id, KindId kind) {
  const KindPlan* const entry = machine.plan().find(Flow::in, kind);
  return {id, entry == nullptr ? none<PortId> : entry->port};
}

class Loader {
 public:
  explicit Loader(const IslandPass& island_pass)
      : island_pass_{island_pass}, island_{island_pass.island} {}

  void add(NetId id) {
    const std::size_t before = stocked_.size();
    for (const Dock& dock : island_.rails[id].docks)
      if (dock.track != none<TrackId> &&
          island_pass_.machine(dock.source.machine).next_solid(dock.source.port) != no_kind)
        stocked_.push_back({id, &dock});
    if (stocked_.size() > before) add_customers(island_pass_.stations, island_, id, customers_);
  }

  void serve() {
    for (auto first = customers_.begin(); first != customers_.end();) {
      // One machine and kind, on each of the networks that reach it.
      auto last = first;
      while (last != customers_.end() && last->rank == first->rank) ++last;
      while (load_one({&*first, static_cast<std::size_t>(last - first)})) {
      }
      first = last;
    }
    customers_.clear();
    stocked_.clear();
  }

 private:
  struct Choice {
    /// The shorter route, then the older source.
    std::pair<std::int32_t, Serial> key{std::numeric_limits<std::int32_t>::max(), {}};
    const Dock* dock = nullptr;
    const Customer* customer = nullptr;
    Micrometres at{};
  };

  static auto first_behind(std::vector<RailStack>& rail_stacks, Micrometres gate) {
    return std::ranges::partition_point(rail_stacks,
                                        [&](const RailStack& one) { return one.at >= gate; });
  }

  std::optional<Micrometres> landing(const Dock& dock, NetId net, RouteId route) const {
    const Pass& pass = island_pass_.pass;
    const Signals signals{island_pass_, net};
    Column<TrackId, Track>& tracks = island_.rails[net].tracks;
    Track& track = tracks[dock.track];
    signals.coast(pass.rail);
    const auto behind = first_behind(track.rail_stacks, dock.start);

    Micrometres limit = signals.clear_to(track);
    if (track.departed_in == pass.number) limit = std::min(limit, track.departed - pass.spacing);
    if (behind != track.rail_stacks.begin()) limit = std::prev(behind)->at - pass.spacing;
    Micrometres at = std::min(limit, dock.start + pass.span.rail);
    if (const Track* const join = signals.join_on(track, signals.way(track, route));
        join != nullptr && !signals.waiting_at(*join).empty())
      at = std::min(at, signals.stop_line(track));
    if (at < dock.start) return std::nullopt;

    if (behind != track.rail_stacks.end())
      return at - behind->at >= pass.spacing ? std::optional{at} : std::nullopt;
    for (const TrackId id : track.entries) {
      if (id == none<TrackId>) continue;
      const Track& entry = tracks[id];
      if (!entry.rail_stacks.empty() &&
          at + entry.length - entry.rail_stacks.front().at < pass.spacing)
        return std::nullopt;
    }
    return at;
  }

  void consider(const Customer& customer, const Dock& dock, Choice& best) const {
    const KindId kind = customer.rank.kind;
    const auto beyond = island_.rails[customer.net].tiles_beyond(dock.run, customer.route);
    if (!beyond || dock.source.machine == customer.machine) return;
    const Machine& source = island_pass_.machine(dock.source.machine);
    const std::pair key{dock.tiles_left + *beyond, source.serial()};
    if (key >= best.key || source.offer(kind) < one_unit ||
        !source.uses_port(Flow::out, kind, dock.source.port) ||
        !source.trader().may_give_to(island_pass_.machine(customer.machine).trader()))
      return;
    if (const std::optional<Micrometres> at = landing(dock, customer.net, customer.route))
      best = {key, &dock, &customer, *at};
    else  // Only traffic is in the way, and no machine will say when that has passed.
      island_.dock_wakes[customer.net] = island_pass_.wake_times.docks = WakeFlag::awake;
  }

  bool load_one(std::span<const Customer> ways) const {
    const MachineId taker = ways.front().machine;
    const Lot lot{ways.front().rank.kind, one_unit};
    if (island_pass_.machine(taker).demand(lot.kind) < one_unit) return false;
    Choice best;
    for (const Customer& customer : ways)
      for (const auto& [net, dock] : stocked_)
        if (net == customer.net) consider(customer, *dock, best);
    if (best.dock == nullptr) return false;

    const Trader giver = island_pass_.machine(best.dock->source.machine).trader();
    island_pass_.take(best.dock->source.machine, lot);
    island_pass_.reserve(taker, Flow::in, lot);
    const NetId net = best.customer->net;
    const Signals signals{island_pass_, net};
    Track& track = island_.rails[net].tracks[best.dock->track];
    const RouteId route = best.customer->route;
    track.rail_stacks.insert(first_behind(track.rail_stacks, best.at),
                             {best.at, {}, lot.kind, taker, route, giver});
    if (Track* const join = signals.join_on(track, signals.way(track, route));
        join != nullptr && best.at > signals.stop_line(track))
      signals.give_turn(*join);
    // Working out how long it can coast is left to the next pass, to be done once.
    island_.rail_due[net] = island_pass_.wake_times.rails = {};
    return true;
  }

  const IslandPass& island_pass_;
  Island& island_;
  Customers customers_;
  SmallVector<std::pair<NetId, const Dock*>, 8> stocked_;
};

}  // namespace

RouteId route_to(const Stations& stations, const RailNet& net, MachineId machine, KindId kind) {
  const PortRef target = target_for(stations[machine].machine, machine, kind);
  const auto route = std::ranges::lower_bound(net.routes, target, {}, &Route::target);
  return route != net.routes.end() && route->target == target
             ? id_at<RouteId>(route - net.routes.begin())
             : none<RouteId>;
}

void add_customers(const Stations& stations, const Island& island, NetId net,
                   Customers& customers) {
  const std::vector<Route>& routes = island.rails[net].routes;
  for (const RouteId route : IdRange<RouteId>{routes.size()}) {
    const PortRef target = routes[number(route)].target;
    const Machine& machine = stations[target.machine].machine;
    for (const KindId kind : machine.solids_demanded())
      if (target_for(machine, target.machine, kind) == target)
        customers.push_back(
            {machine.rank(kind), target.machine, net, island.rails.age_of(net), route});
  }
  std::sort(customers.begin(), customers.end(), [](const Customer& a, const Customer& b) {
    return a.rank == b.rank ? a.net_age < b.net_age : a.rank < b.rank;
  });
}

void load_rails(const IslandPass& island_pass) {
  if (std::exchange(island_pass.wake_times.docks, WakeFlag::asleep) == WakeFlag::asleep) return;
  Island& island = island_pass.island;
  Loader loader{island_pass};
  for (const NetId id : island.rails.oldest_first()) {
    if (std::exchange(island.dock_wakes[id], WakeFlag::asleep) == WakeFlag::asleep) continue;
    if (island_pass.pass.number < island.rails[id].works_from)
      island.dock_wakes[id] = island_pass.wake_times.docks = WakeFlag::awake;
    else
      loader.add(id);
    if (island_pass.choices.rail_order == RailOrder::by_network) loader.serve();
  }
  loader.serve();
}

}  // namespace floorproof::fast
