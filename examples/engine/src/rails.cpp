// Rail networks (4.8): routes, the advance and load processors, and re-addressing (5.1).
#include <algorithm>
#include <set>
#include <utility>

#include "carriers.h"
#include "demand.h"
#include "lists.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

// ---- Routes

// Searches upstream from an input, breadth first, so each rail learns its shortest way there.
void add_routes_to(Floor& floor, PortLink input, Entity last_rail) {
  std::set<Entity> seen{last_rail};
  std::vector<std::pair<Entity, RailRoute>> found{{last_rail, {input, no_entity, 1}}};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto [rail, route] = found[i];
    RailLinks& links = floor.get<RailLinks>(rail);
    links.routes.push_back(route);
    for (const Entity feeder : links.feeders) {
      if (seen.insert(feeder).second) found.push_back({feeder, {input, rail, route.tiles + 1}});
    }
  }
}

const RailRoute* route_to(Floor& floor, Entity rail, Entity machine, KindId kind) {
  const RailLinks* links = floor.find<RailLinks>(rail);
  if (!links) return nullptr;
  // A rail's routes are sorted, so the first that fits is the shortest.
  return first_of(links->routes, [&](const RailRoute& route) {
    return route.destination.machine == machine && port_carries(floor, route.destination, kind);
  });
}

void sort_routes(Floor& floor, const std::vector<Entity>& rails, RailNetwork& network) {
  for (const Entity rail : rails) {
    auto& routes = floor.get<RailLinks>(rail).routes;
    std::stable_sort(routes.begin(), routes.end(),
                     [](const RailRoute& a, const RailRoute& b) { return a.tiles < b.tiles; });
    if (!routes.empty()) network.downstream_first.push_back(rail);
  }
  const auto nearest = [&](Entity rail) {
    return std::pair(floor.get<RailLinks>(rail).routes.front().tiles, floor.serial(rail));
  };
  std::sort(network.downstream_first.begin(), network.downstream_first.end(),
            [&](Entity a, Entity b) { return nearest(a) < nearest(b); });
}

const RailNetwork* working_rails(Floor& floor, Entity network) {
  const bool started = floor.frame >= floor.get<CarrierNetwork>(network).starts_on_frame;
  return started ? floor.find<RailNetwork>(network) : nullptr;
}

// ---- Advancing

// A stack waits a spacing short of a join, so that it is clear of whatever goes in first.
float stop_line_cm(const Floor& floor) { return tile_cm - floor.rules.spacing_cm; }

// How far along a feeder its front stack is, if that stack is bound for `join`.
std::optional<float> approach_cm(Floor& floor, Entity feeder, Entity join) {
  const auto* carried = floor.find<CarrierStacks>(feeder);
  if (!carried || carried->stacks.empty()) return std::nullopt;
  const Stack& front = carried->stacks.front();
  const RailRoute* route = route_to(floor, feeder, front.to, front.kind);
  if (!route || route->next != join) return std::nullopt;
  return front.distance_cm;
}

// The turn goes round the feeders, and passes over one that has nothing at its line.
bool has_turn(Floor& floor, Entity rail, Entity join) {
  const auto& feeders = floor.get<RailLinks>(join).feeders;
  const auto last =
      std::find(feeders.begin(), feeders.end(), floor.get<RailJoin>(join).last_through);
  const auto first =
      last == feeders.end() ? 0 : static_cast<std::size_t>(last - feeders.begin()) + 1;
  bool goes_before = true;
  for (std::size_t turn = 0; turn < feeders.size(); ++turn) {
    const Entity feeder = feeders[(first + turn) % feeders.size()];
    if (feeder == rail) {
      goes_before = false;
    } else if (const auto distance_cm = approach_cm(floor, feeder, join)) {
      const float past_line_cm = *distance_cm - stop_line_cm(floor);
      if (past_line_cm > (goes_before ? -slack_cm : slack_cm)) return false;
    }
  }
  return true;
}

// How far the front stack of a rail may go, measured from the start of that rail.
float front_limit_cm(Floor& floor, Entity rail, const Stack& stack, Entity next) {
  if (next == no_entity) return tile_cm;
  if (!floor.find<RailLinks>(next)) return stack.distance_cm;  // Removed or flipped just now.
  const bool past_line = stack.distance_cm > stop_line_cm(floor) + slack_cm;
  if (!past_line && !has_turn(floor, rail, next)) return stop_line_cm(floor);
  const auto& ahead = floor.get<CarrierStacks>(next).stacks;
  return ahead.empty() ? tile_cm
                       : std::min(tile_cm, stop_line_cm(floor) + ahead.back().distance_cm);
}

void travel_to(Stack& stack, float limit_cm) {
  const float step_cm = std::clamp(limit_cm - stack.distance_cm, 0.0F, stack.travel_left_cm);
  stack.distance_cm = std::min(stack.distance_cm + step_cm, tile_cm);
  stack.travel_left_cm -= step_cm;
}

// Moves a rail's front stack, and returns whether it left. `next` is the rail that it went on to.
bool advance_front(Floor& floor, Entity rail, Entity& next) {
  Stack& stack = floor.get<CarrierStacks>(rail).stacks.front();
  const RailRoute* route = route_to(floor, rail, stack.to, stack.kind);
  if (!route) return false;  // It waits for the rebuild to re-address it.
  next = route->next;
  travel_to(stack, front_limit_cm(floor, rail, stack, next));
  if (stack.distance_cm < tile_cm - slack_cm) return false;
  if (next == no_entity) {
    receive_reserved(floor, stack.to, stack.kind);
  } else {
    if (!floor.find<RailLinks>(next) || !clear_of_stacks(floor, next, 0)) return false;
    stack.distance_cm = 0;
    floor.get<CarrierStacks>(next).stacks.push_back(stack);
    floor.get<RailJoin>(next).last_through = rail;
  }
  remove_front_stack(floor, rail);
  return true;
}

// Spends the rest of the travel of a stack that has just come on to a rail.
void carry_on(Floor& floor, Entity rail) {
  while (rail != no_entity) {
    auto& stacks = floor.get<CarrierStacks>(rail).stacks;
    if (stacks.size() > 1) {
      travel_to(stacks.back(), stacks[stacks.size() - 2].distance_cm - floor.rules.spacing_cm);
      return;
    }
    Entity next = no_entity;
    if (!advance_front(floor, rail, next)) return;
    rail = next;
  }
}

void advance_rail(Floor& floor, Entity rail, std::vector<Stack>& stacks) {
  Entity next = no_entity;
  while (!stacks.empty() && advance_front(floor, rail, next)) carry_on(floor, next);
  for (std::size_t i = 1; i < stacks.size(); ++i) {
    travel_to(stacks[i], stacks[i - 1].distance_cm - floor.rules.spacing_cm);
  }
}

// ---- Loading

// The route by which a source could meet a demand, if it has the kind and may give it.
const RailRoute* route_from(Floor& floor, const RailSource& source, const Demand& demand) {
  const RailRoute* route = route_to(floor, source.rail, demand.machine, demand.kind);
  const bool can_give = route && port_carries(floor, source.port, demand.kind) &&
                        on_offer(floor, source.port.machine, demand.kind) >= 1 &&
                        may_give(floor, giver_of(floor, source.port.machine), demand.machine);
  return can_give ? route : nullptr;
}

bool start_is_clear(Floor& floor, Entity rail) {
  const auto in_the_way = [&](Entity feeder) { return !clear_of_stacks(floor, feeder, tile_cm); };
  return clear_of_stacks(floor, rail, 0) && !any(floor.get<RailLinks>(rail).feeders, in_the_way);
}

bool load_for(Floor& floor, const RailNetwork& network, const Demand& demand) {
  const RailSource* nearest = nullptr;
  int fewest_tiles = 0;
  for (const RailSource& source : network.sources) {
    const RailRoute* route = route_from(floor, source, demand);
    if (!route || (nearest && route->tiles >= fewest_tiles)) continue;
    if (!start_is_clear(floor, source.rail)) continue;
    nearest = &source;
    fewest_tiles = route->tiles;
  }
  if (!nearest || !still_wants_solid(floor, demand)) return false;
  const Giver giver = giver_of(floor, nearest->port.machine);
  give_up(floor, giver.machine, demand.kind, 1);
  reserve_room(floor, demand.machine, demand.kind);
  insert_stack(floor, nearest->rail, {demand.kind, 0, demand.machine, giver});
  return true;
}

// ---- After a change

std::vector<Entity> rails_oldest_first(Floor& floor) {
  const auto view = floor.registry.view<RailLinks>();
  std::vector<Entity> rails(view.begin(), view.end());
  floor.sort_oldest_first(rails);
  return rails;
}

void readdress_stack(Floor& floor, Entity rail, Stack& stack) {
  const Demand* demand = first_of(floor.demands, [&](const Demand& each) {
    return each.kind == stack.kind && route_to(floor, rail, each.machine, stack.kind) &&
           still_wants_solid(floor, each) && may_give(floor, stack.giver, each.machine);
  });
  if (demand) {
    stack.to = demand->machine;
    reserve_room(floor, stack.to, stack.kind);
  } else {
    drop(floor, stack.kind, 1, floor.get<Section>(rail).at);
  }
}

}  // namespace

void link_rail_network(Floor& floor, Entity network) {
  const auto& rails = floor.get<CarrierNetwork>(network).sections;
  for (const Entity rail : rails) {
    floor.registry.emplace_or_replace<RailLinks>(rail).feeders = feeders_of(floor, rail);
  }
  auto& linked = floor.registry.emplace_or_replace<RailNetwork>(network);
  for (const Entity machine : floor.machines) {
    const auto& ports = floor.get<Machine>(machine).ports;
    for (std::size_t i = 0; i < ports.size(); ++i) {
      const Entity rail = section_at_port(floor, ports[i], Carrier::Rail);
      if (rail == no_entity || floor.get<NetworkMember>(rail).network != network) continue;
      const bool runs_into_port = points_at(floor.get<Section>(rail), ports[i].cell);
      if (ports[i].flow == Flow::In && runs_into_port) add_routes_to(floor, {machine, i}, rail);
      if (ports[i].flow == Flow::Out && !runs_into_port) {
        linked.sources.push_back({{machine, i}, rail});
      }
    }
  }
  sort_routes(floor, rails, linked);
}

void advance_rails(Floor& floor, float seconds) {
  auto& carried = floor.registry.storage<CarrierStacks>();
  for (const Entity network : floor.networks) {
    const RailNetwork* rails = working_rails(floor, network);
    if (!rails) continue;
    // Travel is handed out first, so a stack that is met twice does not go twice as far.
    for (const Entity rail : rails->downstream_first) {
      if (!carried.contains(rail)) continue;
      for (Stack& stack : carried.get(rail).stacks) {
        stack.travel_left_cm = floor.rules.rail_cm_per_second * seconds;
      }
    }
    for (const Entity rail : rails->downstream_first) {
      if (carried.contains(rail)) advance_rail(floor, rail, carried.get(rail).stacks);
    }
  }
}

void load_rails(Floor& floor) {
  for (const Entity network : floor.networks) {
    const RailNetwork* rails = working_rails(floor, network);
    if (!rails) continue;
    for (const Demand& demand : floor.demands) {
      while (load_for(floor, *rails, demand)) continue;
    }
  }
}

bool rail_serves_lower_priority(Floor& floor, Entity source, const Demand& rival) {
  const auto serves_lower = [&](const RailSource& each) {
    return each.port.machine == source && any(floor.demands, [&](const Demand& demand) {
             return demand.kind == rival.kind && demand.priority < rival.priority &&
                    route_from(floor, each, demand) && still_wants_solid(floor, demand);
           });
  };
  return any(floor.networks, [&](Entity network) {
    const RailNetwork* rails = working_rails(floor, network);
    return rails && any(rails->sources, serves_lower);
  });
}

void recount_rail_reservations(Floor& floor) {
  for (const Entity rail : rails_oldest_first(floor)) {
    for (Stack& stack : floor.get<CarrierStacks>(rail).stacks) {
      // A stack that is cut off would block its rail for good, so it is re-addressed as well.
      if (route_to(floor, rail, stack.to, stack.kind)) {
        reserve_room(floor, stack.to, stack.kind);
      } else {
        stack.to = no_entity;
      }
    }
  }
}

void readdress_rail_stacks(Floor& floor) {
  for (const Entity rail : rails_oldest_first(floor)) {
    auto& stacks = floor.get<CarrierStacks>(rail).stacks;
    for (Stack& stack : stacks) {
      if (stack.to == no_entity) readdress_stack(floor, rail, stack);
    }
    std::erase_if(stacks, [](const Stack& stack) { return stack.to == no_entity; });
  }
}

}  // namespace engine
