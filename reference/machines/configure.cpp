#include <fmt/format.h>

#include "reference/machines/configure.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::reference {

Settings starting_settings(const Setup& setup, TypeId type) {
  Settings settings{.priority = setup.catalogue.types[type].priority};
  for (const RecipeSlot slot : setup.layouts[type].recipes.ids()) {
    settings.order.push_back(slot);
    settings.on.add(slot);
  }
  return settings;
}

Reply check_change(const Setup& setup, TypeId type, const SettingsChange& change) {
  const MachineType& declared = setup.catalogue.types[type];
  const TypeLayout& layout = setup.layouts[type];
  const auto refuse = [&](const std::string& cause) {
    return Refusal{RefusalCode::bad_setting, "type " + quote(declared.name) + " " + cause};
  };
  for (const RecipeId recipe : change.recipes.value_or(std::vector<RecipeId>{}))
    if (!layout.slot_of(recipe))
      return refuse("cannot run " + quote(setup.catalogue.recipes[recipe].name));
  if (const KindSetting kinds = change.kinds.value_or(std::nullopt)) {
    if (!layout.has_stock()) return refuse("has no stock to limit to kinds");
    if (kinds->size() > limits::kinds_in_setting)
      return refuse(
          fmt::format("is given {} kinds; the cap is {}", kinds->size(), limits::kinds_in_setting));
  }
  if (change.sweep.value_or(false) && !declared.sweeps) return refuse("cannot sweep");
  if (change.priority_side.value_or(std::nullopt) && !declared.splits)
    return refuse("does not split, so it has no priority side");
  return std::nullopt;
}

/// Rule settings/apply (step, stated, §4.4). The settings processor applies the requests. A named
/// kind is dropped if the stock has no port for its form.
void settings_apply(const Setup& setup, TypeId type, const SettingsChange& change,
                    Settings& settings, Buffer& buffer) {
  const TypeLayout& layout = setup.layouts[type];
  if (change.recipes) {
    settings.order.clear();
    settings.on = {};
    for (const RecipeId recipe : *change.recipes) {
      settings.order.push_back(layout.slot_of(recipe).value());
      settings.on.add(settings.order.back());
    }
  }
  if (change.kinds) {
    settings.kinds = *change.kinds;
    if (settings.kinds)
      std::erase_if(*settings.kinds,
                    [&](KindId kind) { return !layout.forms.has(setup.form_of(kind)); });
    for (Row& row : buffer.rows)
      row.named = settings.kinds && std::ranges::count(*settings.kinds, row.kind) > 0;
  }
  settings.priority = change.priority.value_or(settings.priority);
  settings.bots = change.bots.value_or(settings.bots);
  settings.sweep = change.sweep.value_or(settings.sweep);
  settings.priority_side = change.priority_side.value_or(settings.priority_side);
}

}  // namespace floorproof::reference
