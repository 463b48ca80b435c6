// Which tiles form a network, and which entity each network is.
#include <set>

#include "reference/carriers/survey.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {
namespace {

using Part = std::vector<TileId>;

/// The sets of connected tiles, oldest first, each with its tiles oldest first.
std::vector<Part> connected_parts(const Tiles& tiles, const Survey& survey, Carrier carrier) {
  const auto serial = [&](TileId tile) { return tiles[tile].serial; };
  std::vector<Part> parts;
  Column<TileId, std::uint8_t> reached(tiles.capacity());
  for (const TileId start : tiles) {
    if (tiles[start].carrier != carrier || std::exchange(reached[start], 1) != 0) continue;
    Part& part = parts.emplace_back(1, start);
    for (std::size_t next = 0; next < part.size(); ++next)
      for (const Side side : all_sides)
        if (const std::optional<TileId> tile = survey.connected(part[next], side))
          if (std::exchange(reached[*tile], 1) == 0) part.push_back(*tile);
    std::ranges::sort(part, {}, serial);
  }
  std::ranges::sort(parts, {}, [&](const Part& part) { return serial(part.front()); });
  return parts;
}

template <class Fragment>
void assign_entities(TopologyView view, Carrier carrier) {
  const Tiles& tiles = view.read<Tiles>();
  TileLinks& links = view.write<TileLinks>();
  Fragment& networks = view.write<Fragment>();
  const std::vector<Part> parts = connected_parts(tiles, Survey{view}, carrier);

  // network/heir: an old network is offered to the part with its oldest surviving piece.
  std::map<NetworkId, Serial> oldest_survivor;
  for (const Part& part : parts)
    for (const TileId tile : part)
      if (const std::optional<NetworkId> old = links[tile].network) {
        Serial& oldest = oldest_survivor.try_emplace(*old, tiles[tile].serial).first->second;
        oldest = std::min(oldest, tiles[tile].serial);
      }
  const auto is_offered = [&](TileId tile) {
    const std::optional<NetworkId> old = links[tile].network;
    return old && oldest_survivor.at(*old) == tiles[tile].serial;
  };

  std::set<NetworkId> unclaimed{networks.oldest_first.begin(), networks.oldest_first.end()};
  networks.oldest_first.clear();
  for (const Part& part : parts) {
    const auto heir = std::ranges::find_if(part, is_offered);
    const bool kept = heir != part.end();
    const NetworkId id = kept ? links[*heir].network.value() : networks.all.add({});
    networks.all[id] = {{kept ? Life::working : Life::spawning, tiles[part.front()].serial, part}};
    networks.oldest_first.push_back(id);
    unclaimed.erase(id);
    for (const TileId tile : part) links[tile].network = id;
    if (!kept) view.defer<Fragment>(DeferredCommand::Type::create, id);
    view.fire({kept ? "network/keep"_rule : "network/spawn"_rule, part.front()});
  }
  for (const NetworkId id : unclaimed) {
    networks.all[id].life = Life::retired;
    view.defer<Fragment>(DeferredCommand::Type::destroy, id);
    view.fire({"network/destroy"_rule});
  }
}

}  // namespace

void find_networks(TopologyView view) {
  assign_entities<PipeNetworks>(view, Carrier::pipe);
  assign_entities<RailNetworks>(view, Carrier::rail);
}

}  // namespace floorproof::reference::rebuild
