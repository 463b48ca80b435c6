// The machines that cannot keep up with their own recipes, however well they are served.
#pragma once

#include "reference/floor.hpp"
#include "spec/format/json.hpp"

namespace floorproof::tools {

/// A buffer is filled and emptied once a pass, so a machine cannot run more than it holds.
struct RateCap {
  RecipeId recipe{};
  /// Runs a second: by the recipe's time, and at most.
  double wanted = 0;
  double most = 0;
  /// So many runs' worth on each side would lift it.
  std::int64_t runs_needed = 0;
  /// Sorted.
  std::vector<std::string> machines{};
  bool has_other_recipes = false;
};

/// Runs each recipe that may be capped on the reference, by itself. Stocks are left out.
std::vector<RateCap> find_rate_caps(const reference::World& world, const reference::Setup& setup);

std::string cap_text(const RateCap& cap, const reference::Setup& setup);
Json to_json(const RateCap& cap, const Catalogue& catalogue);

}  // namespace floorproof::tools
