#include "tools/bench/benchmarks.hpp"

#include <fmt/format.h>

#include "spec/data/cells.hpp"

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
