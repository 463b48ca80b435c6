#include "model/steps/pieces.hpp"

namespace floorproof::steps {

Catalogue catalogue_of_pieces() {
  Catalogue all;
  all.kinds = {{"ore"}, {"coal"}, {"water", Form::fluid}, {"steam", Form::fluid}};
  all.processes = {{"supply"}, {"store"}, {"pass"}, {"digging"}, {"smelting"}, {"boiling"}};
  const auto one = [](KindId kind) { return Lot{kind, one_unit}; };
  all.recipes = {{"r-supply", ProcessId{0}, {}, {one(wildcard)}},
                 {"r-store", ProcessId{1}, {one(wildcard)}},
                 {"r-pass", ProcessId{2}, {one(wildcard)}, {one(wildcard)}},
                 {"dig", ProcessId{3}, {one(steam)}, {one(ore)}},
                 {"dig-deep", ProcessId{3}, {{steam, units(2)}}, {{ore, units(2)}}},
                 {"smelt", ProcessId{4}, {one(ore)}},
                 {"alloy", ProcessId{4}, {{ore, units(2)}, one(coal)}, {one(steam)}},
                 {"boil", ProcessId{5}, {one(ore), one(water)}, {one(coal), one(steam)}}};
  const Column<PortId, Port> ports{{PortType::belt, Flow::in, Side::west},
                                   {PortType::belt, Flow::out, Side::east},
                                   {PortType::pipe, Flow::in, Side::north},
                                   {PortType::pipe, Flow::out, Side::south},
                                   {PortType::bot}};
  all.types = {{"mine", {}, {{ProcessId{3}}}, ports},
               {"smelter", {}, {{ProcessId{4}}}, ports},
               {"boiler", {}, {{ProcessId{5}}}, ports},
               {"dock", {}, {{ProcessId{0}}}, ports, false},
               {"sink", {}, {{ProcessId{1}}}, ports},
               {"storage", {}, {{ProcessId{0}}, {ProcessId{1}}, {ProcessId{2}}}, ports, false},
               {.name = "airlock",
                .processes = {{ProcessId{1}}},
                .ports = ports,
                .sweeps = true,
                .refuses_supply = true},
               {.name = "splitter", .splits = true}};
  return all;
}

}  // namespace floorproof::steps
