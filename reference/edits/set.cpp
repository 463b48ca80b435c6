// Changing a machine's settings, a run's direction, and the floor's supply.
#include "reference/edits/edits.hpp"
#include "reference/machines/configure.hpp"

namespace floorproof::reference::edit {

/// Rule settings/request (step, stated, §6). A change of settings is checked, and then raised as a
/// request.
Reply settings_request(EditView view, const SetMachine& set) {
  const auto found = machine_named(view, set.name);
  if (const auto* const refusal = std::get_if<Refusal>(&found)) return *refusal;
  const MachineId id = std::get<MachineId>(found);
  if (Reply refusal = check_change(view.setup(), view.read<Bodies>()[id].type, set.settings))
    return refusal;
  view.write<Requests>().settings.emplace_back(id, set.settings);
  topology_timing(view);
  view.fire({"settings/request"_rule, id});
  return std::nullopt;
}

/// Rule edit/supply (step, assumed, §4.4). Kinds are supplied in the order that their rates were
/// first set. A rate of zero takes the kind off the list, and drops what was saved up.
Reply edit_supply(EditView view, const SetSupply& supply) {
  Supply& lines = view.write<Supply>();
  auto line = std::ranges::find(lines, supply.kind, &SupplyLine::kind);
  if (line == lines.end()) line = lines.insert(line, {supply.kind, {}});
  line->per_minute = supply.per_minute;
  if (supply.per_minute == Amount{}) lines.erase(line);
  topology_timing(view);
  view.fire({"edit/supply"_rule, {}, {}, {supply.kind, supply.per_minute}});
  return std::nullopt;
}

/// Rule belt/flip (step, stated, §6). A flip turns a run round. It is a request, which is checked
/// first and carried out later in the chain.
Reply belt_flip(EditView view, const Flip& flip) {
  const Tiles& tiles = view.read<Tiles>();
  const std::optional<TileId> picked = view.read<Grid>().find<TileId>(flip.at);
  if (!view.read<Grid>().cells.contains(flip.at))
    return Refusal{RefusalCode::nothing_there, "nothing is built at " + text(flip.at)};
  if (!picked || tiles[*picked].carrier == Carrier::pipe || !tiles[*picked].branches.empty())
    return Refusal{RefusalCode::not_a_run,
                   text(flip.at) + " is not a belt, or a rail with one exit"};

  view.write<Requests>().flips.push_back(*picked);
  topology_timing(view);
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
