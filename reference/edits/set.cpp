// Changing a machine's settings, and the floor's supply.
#include "reference/edits/edits.hpp"
#include "reference/machines/configure.hpp"

namespace floorproof::reference::edit {

Reply apply(EditView view, const SetMachine& set) {
  const auto found = machine_named(view, set.name);
  if (const auto* const refusal = std::get_if<Refusal>(&found)) return *refusal;
  const MachineId id = std::get<MachineId>(found);
  if (Reply refusal = check_change(view.setup(), view.read<Bodies>()[id].type, set.settings))
    return refusal;
  view.write<Requests>().settings.emplace_back(id, set.settings);
  view.write<Requests>().changed = true;
  view.fire({"settings/request"_rule, id});
  return std::nullopt;
}

Reply apply(EditView view, const SetSupply& supply) {
  Supply& lines = view.write<Supply>();
  auto line = std::ranges::find(lines, supply.kind, &SupplyLine::kind);
  if (line == lines.end()) line = lines.insert(line, {supply.kind, {}});
  line->per_minute = supply.per_minute;
  if (supply.per_minute == Amount{}) lines.erase(line);
  view.write<Requests>().changed = true;
  view.fire({"edit/supply"_rule, {}, {}, {supply.kind, supply.per_minute}});
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
