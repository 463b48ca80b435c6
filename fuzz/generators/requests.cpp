// Requests from a client that may be honest, out of date or lying.
#include "fuzz/generators/draft.hpp"
#include "fuzz/generators/random.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/request_line.hpp"

namespace floorproof::fuzz {
namespace {

/// A lie may go just past the catalogue's end or to a reserved id, repeat one, or be too long.
template <Id I>
std::vector<I> any_sent_ids(std::size_t known) {
  const int last = static_cast<int>(known) - 1;
  std::vector<I> ids;
  for (int left = any_of({0, 1, 2, 3, 17}); left > 0; --left)
    ids.push_back(
        id_at<I>(one_in(4) || last < 0 ? any_of({last + 1, 65'534, 65'535}) : roll(0, last)));
  return ids;
}

SettingsChange any_lie(const Catalogue& catalogue) {
  constexpr int most = static_cast<int>(limits::priority);
  switch (roll(0, 3)) {
    case 0: return {.recipes = any_sent_ids<RecipeId>(catalogue.recipes.size())};
    case 1: return {.kinds = KindSetting{any_sent_ids<KindId>(catalogue.kinds.size())}};
    case 2: return {.priority_side = std::optional{id_at<Side>(any_of({0, 3, 4, 255}))}};
    default:
      return {
          .priority = Priority{any_of({most, -most, most + 1, std::numeric_limits<int>::min()})},
          .bots = one_in(2),
          .sweep = one_in(2)};
  }
}

/// The calls that set one machine up as the other is.
std::vector<SettingsChange> pasted_from(const Draft& draft, const reference::Body& body) {
  const auto id =
      std::get<reference::MachineId>(draft.world().read<reference::Names>().at(body.name));
  const reference::Settings& settings = draft.world().read<reference::AllSettings>()[id];
  std::vector<RecipeId> recipes;
  for (const RecipeSlot slot : settings.order)
    recipes.push_back(draft.setup().layouts[body.type].recipes[slot].recipe);
  return {{.recipes = recipes},
          {.kinds = std::make_optional(settings.kinds)},
          {.priority = settings.priority, .bots = settings.bots, .sweep = settings.sweep},
          {.priority_side = std::make_optional(settings.priority_side)}};
}

}  // namespace

void send_requests(Draft& draft) {
  const std::vector<reference::Body> bodies = draft.machines();
  if (bodies.empty() || one_in(5)) {
    const std::vector<reference::Tile> tiles = draft.tiles();
    return draft.add_line(
        {.action = Command{Flip{tiles.empty() || one_in(3) ? Place{draft.any_cell(1)}
                                                           : any_of(tiles).place}},
         .is_request = true});
  }
  const std::string target = any_of(bodies).name;
  const std::vector<SettingsChange> calls = one_in(2)
                                                ? pasted_from(draft, any_of(bodies))
                                                : std::vector{any_lie(draft.setup().catalogue)};
  // The machine may be gone by the time that they arrive, or go while they wait.
  if (one_in(8)) draft.add(RemoveNamed{target});
  for (const SettingsChange& call : calls)
    draft.add_line(request_line({target, call}, draft.setup().catalogue));
  if (one_in(8)) draft.attempt(RemoveNamed{target});
}

}  // namespace floorproof::fuzz
