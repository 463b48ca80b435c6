// What the theorems' layouts are built from. Each type is one cell, with a bot port. It takes by
// belt from the west and by pipe from the north, and gives by belt to the east and by pipe to the
// south.
#pragma once

#include "spec/data/commands.hpp"

namespace floorproof::steps {

inline constexpr KindId ore{0};
inline constexpr KindId coal{1};
inline constexpr KindId water{2};
inline constexpr KindId steam{3};

enum class Piece : std::uint8_t {
  /// Two recipes that make ore from steam.
  mine,
  /// Two recipes that take ore, one of them with coal.
  smelter,
  /// Takes ore and water, and makes coal and steam.
  boiler,
  /// A stock that the floor supplies.
  dock,
  /// A stock that only takes, and consumes what it has.
  sink,
  /// A stock that takes and gives.
  storage,
  /// A sink that can sweep, and refuses the supply.
  airlock,
  splitter,
};

enum class Making : std::uint8_t { supply, store, pass, dig, dig_deep, smelt, alloy, boil };

constexpr TypeId type_of(Piece piece) { return id_at<TypeId>(number(piece)); }
constexpr RecipeId recipe_of(Making recipe) { return id_at<RecipeId>(number(recipe)); }

Catalogue catalogue_of_pieces();

inline PlaceMachine place(Piece piece, std::string name, Cell at, SettingsChange settings = {},
                          Side facing = Side::east) {
  return {type_of(piece), at, std::move(name), facing, std::move(settings)};
}
inline SettingsChange naming(std::vector<KindId> kinds) {
  return {.kinds = KindSetting{std::move(kinds)}};
}

inline Lay belt(std::vector<Cell> path, std::optional<Side> last = {}) {
  return {Carrier::belt, std::move(path), last};
}
inline Lay rail(std::vector<Cell> path, std::optional<Side> last = {}) {
  return {Carrier::rail, std::move(path), last};
}
inline Lay pipe(std::vector<Cell> path) { return {Carrier::pipe, std::move(path)}; }

}  // namespace floorproof::steps
