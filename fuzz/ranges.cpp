#include "fuzz/ranges.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/rules/layout.hpp"

namespace floorproof::fuzz {
namespace {

class RangeMeter {
 public:
  RangeMeter(const FloorFile& floor, Ranges& ranges) : floor_{floor}, ranges_{ranges} {}

  void operator()(const PlaceMachine& place) const {
    const MachineType& type = floor_.catalogue.types[place.type];
    const std::vector<RecipeId> recipes = recipes_of(floor_.catalogue, type);
    add_cell(place.at);
    add("machine side", std::max(type.size.x, type.size.y));
    add("ports", std::ssize(type.ports));
    add("recipes", std::ssize(recipes));
    add("priority", static_cast<std::int64_t>(place.settings.priority.value_or(type.priority)));
    add("headroom", floor_.rules.headroom);
    if (type.capacity) add("capacity", *type.capacity / one_unit);
    for (const RecipeId id : recipes)
      for (const Lot& lot : floor_.catalogue.recipes[id].takes)
        add("recipe quantity", lot.amount / one_unit);
  }

  void operator()(const Lay& lay) const {
    std::int64_t tiles = 1;
    for (std::size_t corner = 0; corner < lay.path.size(); ++corner) {
      add_cell(lay.path[corner]);
      if (corner > 0) tiles += distance(lay.path[corner - 1], lay.path[corner]);
    }
    add("tiles in a path", tiles);
    if (lay.carrier == Carrier::pipe) return;
    const FloorRules& rules = floor_.rules;
    const Micrometres speed =
        lay.carrier == Carrier::belt ? rules.belt_per_second : rules.rail_per_second;
    add("cm a second", speed / centimetres(1));
    add("spacing in cm", rules.spacing() / centimetres(1));
  }

  void operator()(const SetSupply& supply) const {
    add("supply a minute", supply.per_minute / one_unit);
  }
  void operator()(const PutIn& put) const { add("put count", put.lot.amount / one_unit); }
  void operator()(const PutAt& put) const { add("put count", put.lot.amount / one_unit); }

  void operator()(const Step& step) const {
    add("ticks a second", floor_.rules.ticks_per_second);
    add("kinds", std::ssize(floor_.catalogue.kinds));
    add("frames in a step", step.frames + std::ssize(step.frame_lengths));
    for (const Microseconds length : step.frame_lengths)
      add("seconds in an uneven frame", length / seconds(1));
  }

  void operator()(const auto& /*command*/) const {}

 private:
  void add(const std::string& name, std::int64_t value) const { widen(ranges_, name, value); }

  void add_cell(Cell cell) const {
    add("coordinates", cell.x);
    add("coordinates", cell.y);
  }

  const FloorFile& floor_;
  Ranges& ranges_;
};

}  // namespace

void widen(Ranges& ranges, const std::string& name, std::int64_t value) {
  Range& range = ranges.try_emplace(name, Range{value, value}).first->second;
  range = {std::min(range.least, value), std::max(range.most, value)};
}

void widen(Ranges& ranges, const Ranges& more) {
  for (const auto& [name, range] : more) {
    widen(ranges, name, range.least);
    widen(ranges, name, range.most);
  }
}

Ranges ranges_of(const FloorFile& floor) {
  Ranges ranges;
  for (const Line& line : floor.script)
    if (const auto* const command = std::get_if<Command>(&line.action);
        command != nullptr && !line.refused)
      std::visit(RangeMeter{floor, ranges}, *command);
  return ranges;
}

std::string ranges_text(const Ranges& ranges) {
  std::vector<std::string> texts;
  for (const auto& [name, range] : ranges)
    texts.push_back(range.least == range.most
                        ? fmt::format("{} {}", name, range.most)
                        : fmt::format("{} {} to {}", name, range.least, range.most));
  return fmt::format("{}", fmt::join(texts, ", "));
}

Json ranges_json(const Ranges& ranges) {
  Json json = Json::object();
  for (const auto& [name, range] : ranges) json.add(name, Json::array({range.least, range.most}));
  return json;
}

}  // namespace floorproof::fuzz
