#include "reference/replication/requests.hpp"

#include "reference/replication/sync.hpp"
#include "spec/rules/requests.hpp"

namespace floorproof::reference {
namespace {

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
  if (Reply refusal = check_request(change, floor.setup().catalogue)) return refusal;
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
