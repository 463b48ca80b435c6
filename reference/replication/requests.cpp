#include "reference/replication/requests.hpp"

#include <set>

#include "reference/replication/sync.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::reference {
namespace {

Refusal bad_request(std::string cause) { return {RefusalCode::bad_setting, std::move(cause)}; }

template <Id I>
Reply check_ids(const std::vector<I>& ids, std::size_t known, const std::string& noun) {
  std::set<I> seen;
  for (const I id : ids) {
    const std::string name = noun + " " + std::to_string(number(id));
    if (number(id) >= known) return bad_request("the catalogue has no " + name);
    if (!seen.insert(id).second) return bad_request(name + " is listed twice");
  }
  return std::nullopt;
}

/// What a file's reader sees to, and the floor takes for granted.
Reply check_ranges(const SettingsChange& change, const Catalogue& catalogue) {
  if (change.recipes) return check_ids(*change.recipes, catalogue.recipes.size(), "recipe");
  if (change.kinds && *change.kinds)
    return check_ids(**change.kinds, catalogue.kinds.size(), "kind");
  if (change.priority && std::abs(static_cast<std::int64_t>(*change.priority)) > limits::priority)
    return bad_request("the priority is out of range");
  if (change.priority_side && *change.priority_side &&
      number(**change.priority_side) >= all_sides.size())
    return bad_request("there is no such side");
  return std::nullopt;
}

SettingsChange change_of(const PlayerRequest& request) {
  using Change = SettingsChange;
  return std::visit(
      Overloaded{[](const SetRecipes& set) { return Change{.recipes = set.on}; },
                 [](const SetKinds& set) { return Change{.kinds = std::make_optional(set.kinds)}; },
                 [](const SetLogistics& set) {
                   return Change{.priority = set.priority, .bots = set.bots, .sweep = set.sweep};
                 },
                 [](const SetSplitterPriority& set) {
                   return Change{.priority_side = std::make_optional(set.side)};
                 },
                 [](const FlipRun&) { return Change{}; }},
      request.change);
}

}  // namespace

/// Rule player/request (step, stated, §6). A player can set a machine's recipes, its kinds, its
/// logistics or a splitter's priority side, and can flip a run. The server checks each request, and
/// one that it refuses changes nothing. Pasting settings makes the same requests.
Reply player_request(Floor& floor, const PlayerRequest& request) {
  const World& world = floor.world();
  if (std::holds_alternative<FlipRun>(request.change)) {
    for (const TileId id : world.read<Tiles>())
      if (const Tile tile = world.read<Tiles>()[id];
          request.target == ProxyId{ProxySort::section, static_cast<std::int64_t>(tile.serial)})
        return floor.apply(Flip{tile.place});
    return Refusal{RefusalCode::nothing_there, "no section is known by that number"};
  }
  const SettingsChange change = change_of(request);
  if (Reply refusal = check_ranges(change, floor.setup().catalogue)) return refusal;
  // By its serial, since its name or its cell may be another machine's by now.
  for (const MachineId id : world.read<Bodies>())
    if (const Body& body = world.read<Bodies>()[id]; proxy_id(body) == request.target)
      return floor.apply(SetMachine{body.name, change});
  return Refusal{RefusalCode::unknown_name, "no machine is known by that number"};
}

std::vector<PlayerRequest> paste(const MachineFacts& from, ProxyId to) {
  const SettingsChange& settings = from.settings;
  return {
      {to, SetRecipes{settings.recipes.value()}},
      {to, SetKinds{settings.kinds.value()}},
      {to, SetLogistics{settings.priority.value(), settings.bots.value(), settings.sweep.value()}},
      {to, SetSplitterPriority{settings.priority_side.value()}}};
}

}  // namespace floorproof::reference
