#include "tools/bench/benchmarks.hpp"

namespace floorproof::tools {

FloorFile small_floor(std::int64_t budget) {
  FloorFile floor = parse_floor("the benchmark's floor", R"({
  "catalogue": {
    "kinds": {"ore": "solid", "plate": "solid"},
    "recipes": {"smelt": {"process": "smelting",
      "takes": {"ore": 1}, "makes": {"plate": 1}, "seconds": 1.4}},
    "types": {
      "smelter": {
        "processes": {"smelting": 1},
        "ports": [{"type": "belt", "flow": "in", "side": "west"},
                  {"type": "belt", "flow": "out", "side": "east"}]
      }
    }
  },
  "script": [
    {"do": "supply", "kind": "ore", "per_minute": 60},
    {"do": "place", "type": "dock", "name": "dock", "at": [0, 0]},
    {"do": "lay", "carrier": "belt", "path": [[1, 0], [2, 0]]},
    {"do": "place", "type": "splitter", "name": "splitter", "at": [3, 0]},
    {"do": "place", "type": "smelter", "name": "east", "at": [4, 0]},
    {"do": "lay", "carrier": "belt", "path": [[5, 0], [7, 0]]},
    {"do": "place", "type": "sink", "name": "out", "at": [8, 0]},
    {"do": "lay", "carrier": "belt", "path": [[3, 1], [3, 2]], "facing": "east"},
    {"do": "place", "type": "smelter", "name": "south", "at": [4, 2]},
    {"do": "lay", "carrier": "belt", "path": [[5, 2], [6, 2]], "facing": "north"},
    {"do": "lay", "carrier": "belt", "path": [[6, 1]], "facing": "north"}
  ],
  "explore": {
    "edits": [
      {"do": "put", "kind": "ore", "at": [2, 0]},
      {"do": "put", "kind": "plate", "at": [5, 0]},
      {"do": "set", "name": "splitter", "priority_side": "south"},
      {"do": "supply", "kind": "ore", "per_minute": 45},
      {"do": "remove", "at": [6, 1]}
    ]
  }
})");
  floor.explore.budget = budget;
  return floor;
}

}  // namespace floorproof::tools
