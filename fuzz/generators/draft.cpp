#include "fuzz/generators/draft.hpp"

#include "fuzz/generators/random.hpp"
#include "spec/rules/requests.hpp"

namespace floorproof::fuzz {

using namespace reference;

Reply Draft::apply(const Command& command) {
  try {
    return broken_ ? std::nullopt : floor_.apply(command);
  } catch (const std::exception&) {
    broken_ = true;
    floor_ = Floor{setup().catalogue, setup().rules};
    return std::nullopt;
  }
}

void Draft::add_line(Line line) {
  const auto* const invalid = std::get_if<InvalidRequest>(&line.action);
  const Reply refusal = invalid != nullptr
                            ? check_request(invalid->asked.settings, setup().catalogue)
                            : apply(std::get<Command>(line.action));
  if (refusal) line.refused = refusal->code;
  lines_.push_back(std::move(line));
}

bool Draft::attempt(const Command& command) {
  if (apply(command)) return false;
  lines_.push_back({command});
  return true;
}

std::vector<KindId> Draft::kinds(std::optional<Form> form) const {
  std::vector<KindId> all;
  for (const KindId kind : setup().catalogue.kinds.ids())
    if (!form || setup().form_of(kind) == *form) all.push_back(kind);
  return all;
}

std::vector<Body> Draft::machines() const {
  std::vector<Body> all;
  for (const MachineId id : world().read<Bodies>()) all.push_back(world().read<Bodies>()[id]);
  return all;
}

std::vector<Tile> Draft::tiles(std::optional<Carrier> carrier) const {
  std::vector<Tile> all;
  for (const TileId id : world().read<Tiles>())
    if (const Tile& tile = world().read<Tiles>()[id]; !carrier || tile.carrier == *carrier)
      all.push_back(tile);
  return all;
}

Cell Draft::any_cell(int reach) const {
  const std::vector<Body> built = machines();
  const std::vector<Tile> laid = tiles();
  if (!built.empty() && (laid.empty() || one_in(2)))
    return any_cell_near(any_of(built).footprint.at, reach);
  return any_cell_near(laid.empty() ? Cell{} : any_of(laid).place.cell, reach);
}

std::string Draft::fresh_name(std::string_view stem) const {
  for (std::size_t count = world().read<Names>().size();; ++count)
    if (std::string name = std::string{stem} + std::to_string(count);
        !world().read<Names>().contains(name))
      return name;
}

SettingsChange any_settings(const Draft& draft, TypeId type) {
  const MachineType& declared = draft.setup().catalogue.types[type];
  const TypeLayout& layout = draft.setup().layouts[type];
  SettingsChange change;
  if (declared.splits) {
    change.priority_side.emplace(one_in(4) ? std::nullopt : std::optional{any_of(all_sides)});
    return change;
  }
  if (one_in(2))
    change.recipes = some_of(recipes_of(draft.setup().catalogue, declared), one_in(3) ? 0 : 1, 3);
  if (layout.has_stock() && one_in(2))
    change.kinds.emplace(one_in(4) ? KindSetting{} : some_of(draft.kinds(), 0, 4));
  if (one_in(2)) change.priority = id_at<Priority>(any_of({4, 5, 6, 10, 18, 19}));
  if (one_in(6)) change.bots = !one_in(2);
  if (declared.sweeps && one_in(2)) change.sweep = !one_in(4);
  return change;
}

void pass_time(Draft& draft, int most_frames) {
  const int frames = roll(1, most_frames);
  if (!draft.has(Feature::uneven_frames) || one_in(2)) return draft.add(Step{.frames = frames});
  Step step;
  const int tick = static_cast<int>(million / draft.setup().rules.ticks_per_second);
  for (int left = std::min(frames, 40); left > 0; --left)
    step.frame_lengths.emplace_back(one_in(40) ? any_of({0, 1, 400'001, 1'100'000})
                                               : roll(tick / 4, tick * 2));
  draft.add(step);
}

}  // namespace floorproof::fuzz
