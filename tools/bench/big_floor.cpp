#include "tools/bench/benchmarks.hpp"

#include <fmt/format.h>

#include <map>
#include <random>
#include <utility>

#include "spec/data/cells.hpp"
#include "spec/format/catalogue_file.hpp"

namespace floorproof::tools {
namespace {

/// Belts and a splitter feed two smelters. Their plates join a rail to a press, which is cooled by
/// pipe. A belt takes its gears to a storage, from which bots serve a packer. A dock feeds a sink
/// directly.
constexpr std::string_view block_text = R"({
  "catalogue": {
    "kinds": {"ore": "solid", "plate": "solid", "gear": "solid", "crate": "solid", "water": "fluid"},
    "recipes": {
      "smelt": {"process": "smelting", "takes": {"ore": 1}, "makes": {"plate": 1}, "seconds": 1.6},
      "press": {"process": "pressing", "takes": {"plate": 2, "water": 5}, "makes": {"gear": 1}, "seconds": 2},
      "pack": {"process": "packing", "takes": {"gear": 2}, "makes": {"crate": 1}, "seconds": 4}
    },
    "types": {
      "smelter": {"size": [2, 2], "processes": {"smelting": 1},
                  "ports": [{"type": "belt", "flow": "in", "side": "west"},
                            {"type": "belt", "flow": "out", "side": "east", "cell": [1, 0]}]},
      "press": {"size": [2, 2], "processes": {"pressing": 1},
                "ports": [{"type": "belt", "flow": "in", "side": "west"},
                          {"type": "pipe", "flow": "in", "side": "south", "cell": [0, 1]},
                          {"type": "belt", "flow": "out", "side": "east", "cell": [1, 0]}]},
      "packer": {"size": [2, 2], "processes": {"packing": 1},
                 "ports": [{"type": "belt", "flow": "out", "side": "east", "cell": [1, 0]},
                           {"type": "bot"}]}
    }
  },
  "script": [
    {"do": "supply", "kind": "ore", "per_minute": 1000000},
    {"do": "supply", "kind": "water", "per_minute": 1000000},
    {"do": "place", "type": "dock", "at": [0, 0], "kinds": ["ore"]},
    {"do": "lay", "carrier": "belt", "path": [[1, 0], [20, 0]]},
    {"do": "place", "type": "splitter", "at": [21, 0]},
    {"do": "lay", "carrier": "belt", "path": [[22, 0], [25, 0]]},
    {"do": "lay", "carrier": "belt", "path": [[21, 1], [21, 4], [25, 4]]},
    {"do": "place", "type": "smelter", "at": [26, 0]},
    {"do": "place", "type": "smelter", "at": [26, 4]},
    {"do": "lay", "carrier": "rail", "path": [[28, 0], [49, 0]]},
    {"do": "lay", "carrier": "rail", "path": [[28, 4], [31, 4], [31, 1]]},
    {"do": "place", "type": "press", "at": [50, 0]},
    {"do": "place", "type": "well", "at": [33, 4]},
    {"do": "lay", "carrier": "pipe", "path": [[34, 4], [50, 4], [50, 2]]},
    {"do": "place", "type": "drain", "at": [40, 5], "facing": "south", "priority": 1},
    {"do": "lay", "carrier": "belt", "path": [[52, 0], [54, 0], [54, 8], [31, 8]]},
    {"do": "place", "type": "storage", "at": [30, 8], "facing": "west"},
    {"do": "place", "type": "packer", "at": [22, 8]},
    {"do": "lay", "carrier": "belt", "path": [[24, 8], [26, 8]]},
    {"do": "place", "type": "sink", "at": [27, 8]},
    {"do": "place", "type": "dock", "at": [0, 4], "kinds": ["ore"], "bots": false},
    {"do": "place", "type": "sink", "at": [1, 4]},
    {"do": "bot", "name": "bot", "at": [28, 10]}
  ]
})";

/// The second dock feeds a storage in place of its sink. Ore from there tops up the main line, and
/// fills the gaps between the crates.
constexpr std::string_view links_text = R"({"script": [
  {"do": "remove", "at": [1, 4]},
  {"do": "place", "type": "storage", "at": [1, 4], "bots": false},
  {"do": "lay", "carrier": "belt", "path": [[2, 4], [10, 4]]},
  {"do": "place", "type": "splitter", "at": [11, 4]},
  {"do": "lay", "carrier": "belt", "path": [[11, 3], [11, 1]]},
  {"do": "lay", "carrier": "belt", "path": [[11, 5], [11, 10], [25, 10], [25, 9]]}
]})";

constexpr int blocks_in_a_row = 12;
constexpr Cell block_size{56, 12};

/// For each of the block's own types, so many others whose recipe takes another time and amount.
std::map<TypeId, std::vector<TypeId>> add_variants(Catalogue& catalogue, std::size_t count,
                                                   std::mt19937& random) {
  std::map<TypeId, std::vector<TypeId>> variants;
  for (const TypeId id : catalogue.types.ids())
    for (std::size_t nth = 0; nth < count && number(id) >= built_in_catalogue().types.size();
         ++nth) {
      MachineType type = catalogue.types[id];
      Recipe recipe =
          *std::ranges::find(catalogue.recipes, type.processes.front().process, &Recipe::process);
      type.name = recipe.name = fmt::format("{}-{}", type.name, nth);
      type.processes.front().process = recipe.process = catalogue.processes.add({type.name});
      recipe.time =
          Microseconds{recipe.time.value / 1'000 * static_cast<std::int64_t>(600 + random() % 900)};
      if (nth % 4 == 0) recipe.takes.front().amount += one_unit;
      catalogue.recipes.push_back(std::move(recipe));
      variants[id].push_back(catalogue.types.add(std::move(type)));
    }
  return variants;
}

}  // namespace

Cell block_corner(int block) {
  return {block % blocks_in_a_row * block_size.x, block / blocks_in_a_row * block_size.y};
}

FloorFile big_floor(int blocks) {
  FloorFile floor = parse_floor("benchmark block", std::string{block_text});
  floor.about = fmt::format("The benchmark floor: {} blocks.", blocks);
  const std::vector<Line> block = std::exchange(floor.script, {});
  for (int number = 0; number < blocks; ++number)
    for (const Line& line : block) {
      Command command = moved(std::get<Command>(line.action), block_corner(number));
      if (number > 0 && std::holds_alternative<SetSupply>(command)) continue;
      if (auto* const bot = std::get_if<AddBot>(&command)) bot->name += std::to_string(number);
      floor.script.push_back({std::move(command)});
    }
  return floor;
}

FloorFile varied_floor(int blocks) {
  constexpr std::size_t variants = 16;
  FloorFile floor = big_floor(blocks);
  floor.about = fmt::format("The varied benchmark floor: {} blocks.", blocks);
  std::mt19937 random{1};
  const std::map<TypeId, std::vector<TypeId>> types =
      add_variants(floor.catalogue, variants, random);
  // Each block's first dock, and then the belt from it.
  std::int32_t inset = 0;
  int block = -1;
  for (Line& line : std::exchange(floor.script, {})) {
    auto& command = std::get<Command>(line.action);
    auto* const place = std::get_if<PlaceMachine>(&command);
    if (place != nullptr && place->at == block_corner(block + 1)) {
      // Fifty groups of blocks start at different times.
      if (++block % std::max(blocks / 50, 1) == 0)
        floor.script.push_back({Step{.frames = static_cast<std::int64_t>(1 + random() % 13)}});
      place->at.x += inset = static_cast<std::int32_t>(random() % 9);
    }
    if (auto* const lay = std::get_if<Lay>(&command); lay != nullptr && inset > 0)
      lay->path.front().x += std::exchange(inset, 0);
    if (place != nullptr && types.contains(place->type))
      place->type = types.at(place->type)[random() % variants];
    floor.script.push_back(std::move(line));
  }
  return floor;
}

FloorFile connected_floor(int blocks) {
  FloorFile floor = big_floor(blocks);
  floor.about = fmt::format("The benchmark floor, as one island: {} blocks.", blocks);
  // The built-in types come first in every catalogue, so their ids are the same in both.
  const FloorFile links = parse_floor("benchmark links", std::string{links_text});
  for (int number = 0; number < blocks; ++number) {
    const auto add = [&](const Command& command) {
      floor.script.push_back({moved(command, block_corner(number))});
    };
    for (const Line& line : links.script) add(std::get<Command>(line.action));
    // The first splitter overflows into the block to the west, or up the floor's west edge.
    add(number % blocks_in_a_row == 0 ? Lay{.path = {{21, -1}, {-2, -1}, {-2, -12}}}
                                      : Lay{.path = {{21, -1}, {-33, -1}}, .facing = Side::south});
  }
  return floor;
}

}  // namespace floorproof::tools
