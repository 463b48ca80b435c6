// Which tiles form a network, and which entity each network is.
#include <set>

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

/// Rule network/heir (definition, assumed, §5.1). One rebuild may see several cuts and joins, and
/// the loss of an oldest tile. So each old network is offered to the part that holds its oldest
/// surviving tile. A part that is offered several keeps the one whose tile is oldest. A part that
/// is offered none gets a new one, which works from the frame after that rebuild. A network that no
/// part keeps is destroyed at the flush.
std::vector<std::optional<NetworkId>> network_heir(TopologyView view,
                                                   const std::vector<Part>& parts) {
  const Tiles& tiles = view.read<Tiles>();
  const TileLinks& links = view.read<TileLinks>();
  std::map<NetworkId, Serial> oldest_survivor;
  for (const Part& part : parts)
    for (const TileId tile : part)
      if (const std::optional<NetworkId> old = links[tile].network) {
        Serial& oldest = oldest_survivor.try_emplace(*old, tiles[tile].serial).first->second;
        oldest = std::min(oldest, tiles[tile].serial);
      }
  std::vector<std::optional<NetworkId>> inherited;
  for (const Part& part : parts) {
    const auto heir = std::ranges::find_if(part, [&](TileId tile) {
      return links[tile].network && oldest_survivor.at(*links[tile].network) == tiles[tile].serial;
    });
    inherited.push_back(heir == part.end() ? std::nullopt : links[*heir].network);
  }
  return inherited;
}

template <class Fragment>
void assign(TopologyView view, NetworkId id, Life life, const Part& part) {
  Fragment& networks = view.write<Fragment>();
  networks.all[id] = {{life, view.read<Tiles>()[part.front()].serial, part}};
  networks.oldest_first.push_back(id);
  for (const TileId tile : part) view.write<TileLinks>()[tile].network = id;
}

/// Rule network/keep (step, stated, §5.1). When networks are joined, the one with the oldest tile
/// lives on. When one is cut, the part with its oldest tile keeps it, and another part gets a new
/// one.
template <class Fragment>
void network_keep(TopologyView view, NetworkId inherited, const Part& part) {
  assign<Fragment>(view, inherited, Life::working, part);
  view.fire({"network/keep"_rule, part.front()});
}

/// Rule network/spawn (step, stated, §5.1). Each set of connected pipes or rails is one network
/// entity. Only building or removing makes one or destroys one. A new one starts working a frame
/// late. A network holds nothing, so nothing moves when one comes or goes.
template <class Fragment>
void network_spawn(TopologyView view, const Part& part) {
  const NetworkId id = view.write<Fragment>().all.add({});
  assign<Fragment>(view, id, Life::spawning, part);
  view.defer<Fragment>(DeferredCommand::Type::create, id);
  view.fire({"network/spawn"_rule, part.front()});
}

/// Rule network/destroy (step, stated, §5.1). A network that is not kept is destroyed, and does
/// nothing while it waits to go.
template <class Fragment>
void network_destroy(TopologyView view, NetworkId id) {
  view.write<Fragment>().all[id].life = Life::retired;
  view.defer<Fragment>(DeferredCommand::Type::destroy, id);
  view.fire({"network/destroy"_rule});
}

template <class Fragment>
void assign_entities(TopologyView view, Carrier carrier) {
  const std::vector<Part> parts = connected_parts(view.read<Tiles>(), Survey{view}, carrier);
  const std::vector<std::optional<NetworkId>> inherited = network_heir(view, parts);
  const std::vector<NetworkId> old = std::exchange(view.write<Fragment>().oldest_first, {});
  std::set<NetworkId> not_kept{old.begin(), old.end()};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (inherited[i]) {
      not_kept.erase(*inherited[i]);
      network_keep<Fragment>(view, *inherited[i], parts[i]);
    } else {
      network_spawn<Fragment>(view, parts[i]);
    }
  }
  for (const NetworkId id : not_kept) network_destroy<Fragment>(view, id);
}

}  // namespace

void find_networks(TopologyView view) {
  assign_entities<PipeNetworks>(view, Carrier::pipe);
  assign_entities<RailNetworks>(view, Carrier::rail);
}

}  // namespace floorproof::reference::rebuild
