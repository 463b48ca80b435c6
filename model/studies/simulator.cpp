// Where the design differs from its simulator (§8). The simulator is not available, so each side
// that stands for it is our model of what the design says of it.
#include <fmt/format.h>

#include "model/studies/families.hpp"
#include "reference/floor.hpp"
#include "reference/single_lane.hpp"
#include "spec/format/play.hpp"

namespace floorproof::studies {
namespace {

/// A stack spends a tile's time on each tile, and goes on when the next is free, front first.
class TileRail {
 public:
  void reset(const LaneShape& shape) {
    tiles_.assign(static_cast<std::size_t>(shape.length / cell_length), std::nullopt);
    travel_ = shape.travel;
  }
  void block(bool blocked) { blocked_ = blocked; }
  bool load(KindId) {
    if (tiles_.front()) return false;
    tiles_.front() = Micrometres{};
    return true;
  }
  void advance(std::int64_t frames) {
    for (; frames > 0; --frames)
      for (std::size_t tile = tiles_.size(); tile-- > 0;) move_on(tile);
  }
  LaneState observe() const {
    LaneState state{.left = left_};
    for (const std::optional<Micrometres>& covered : tiles_)
      if (covered) state.stacks.push_back({{}, *covered});
    return state;
  }

 private:
  void move_on(std::size_t tile) {
    std::optional<Micrometres>& covered = tiles_[tile];
    if (!covered) return;
    covered = std::min(*covered + travel_, cell_length);
    const bool is_last = tile + 1 == tiles_.size();
    if (*covered < cell_length || (is_last ? blocked_ : tiles_[tile + 1].has_value())) return;
    covered.reset();
    if (is_last)
      ++left_;
    else
      tiles_[tile + 1] = Micrometres{};
  }

  std::vector<std::optional<Micrometres>> tiles_;
  Micrometres travel_;
  bool blocked_ = true;
  std::int64_t left_ = 0;
};

struct RailFigures {
  std::int64_t frames_to_cross = 0;
  std::int64_t per_minute = 0;
  std::size_t holds = 0;
};

template <class Rail>
  requires requires(Rail rail) { rail.observe().left; }
RailFigures measure_rail(std::int64_t tiles, Micrometres spacing) {
  constexpr FloorRules rules;
  constexpr std::int64_t minute = 60 * rules.ticks_per_second;
  Rail rail;
  rail.reset({cell_length * tiles, spacing, rail_travel});
  const auto feed = [&](std::int64_t frames) {
    for (; frames > 0; --frames) {
      rail.load({});
      rail.advance(1);
    }
    return rail.observe();
  };
  RailFigures figures;
  rail.block(false);
  do {
    ++figures.frames_to_cross;
  } while (feed(1).left == 0);
  figures.per_minute = feed(minute).left - 1;
  rail.block(true);
  figures.holds = feed(minute).stacks.size();
  return figures;
}

/// The simulator makes a recipe for each kind that a machine is set to.
constexpr std::string_view simulator_types = R"(
    "recipes": {"a": {"process": "lining", "takes": {"ore": 1}, "seconds": 0.25},
                "b": {"process": "lining", "takes": {"coal": 1}, "seconds": 0.25},
                "c": {"process": "draining", "takes": {"water": 1}, "seconds": 0.25},
                "boil": {"process": "boiling", "takes": {"water": 1}, "seconds": 1}},
    "types": {"line": {"processes": {"lining": 1}, "priority": 18, "ports": [{"type": "belt", "flow": "in", "side": "west"}]},
              "pipe line": {"processes": {"draining": 1}, "priority": 18, "ports": [{"type": "pipe", "flow": "in", "side": "west"}]},
              "boiler": {"processes": {"boiling": 1}, "ports": [{"type": "pipe", "flow": "in", "side": "west"}]}})";

/// What the machine "it" consumes of the kind in a minute.
std::string consumed_in(Sketch sketch, std::string_view kind) {
  const FloorFile file = sketch.line(R"({"do": "step", "seconds": 60})").floor();
  reference::Floor floor{file.catalogue, file.rules};
  play(file, floor);
  const State state = floor.observe();
  for (const Lot& lot : std::ranges::find(state.machines, "it", &MachineState::name)->consumed)
    if (file.catalogue.kinds[lot.kind].name == kind) return text(lot.amount);
  return "0";
}

TableRow both_ways(std::string difference, const std::invocable<Sketch&, bool> auto& build,
                   std::string_view kind) {
  TableRow row{std::move(difference)};
  for (const bool is_simulator : {false, true}) {
    Sketch sketch{R"("ticks_per_second": 20)", std::string{simulator_types}};
    build(sketch, is_simulator);
    row.push_back(consumed_in(sketch, kind));
  }
  return row;
}

void feed_a_sink(Sketch& sketch, bool is_simulator) {
  sketch.supply("ore", 600)
      .place("dock", "dock", {0, 0})
      .place(is_simulator ? "line" : "sink", "it", {1, 0});
}

/// Of 30 kinds, one of each, how many a storage takes.
std::string kinds_stored(std::int64_t rows) {
  FloorFile file =
      Sketch{fmt::format(R"("stock_rows": {})", rows)}.place("storage", "it", {0, 0}).floor();
  std::vector<KindId> kinds;
  while (kinds.size() < 30)
    kinds.push_back(file.catalogue.kinds.add({fmt::format("kind {}", kinds.size()), Form::solid}));
  reference::Floor floor{file.catalogue, file.rules};
  play(file, floor);
  return fmt::to_string(std::ranges::count_if(kinds, [&](KindId kind) {
    return !floor.apply(PutIn{{kind, one_unit}, "it"});
  }));
}

}  // namespace

Answer study_simulator_rails() {
  Answer answer{
      "One rail at 300 cm a second and 30 ticks, with ample supply. The design's is the "
      "reference's single lane. The simulator's is our model: a stack takes a tile's time on each "
      "tile, and goes on when the next is free.",
      {{"tiles", "rail", "frames to cross", "stacks a minute", "holds when blocked"}}};
  bool differs = false;
  for (const std::int64_t tiles : {1, 4, 16}) {
    const auto add = [&](std::string name, const RailFigures& figures) {
      answer.table.push_back({fmt::to_string(tiles), std::move(name),
                              fmt::to_string(figures.frames_to_cross),
                              fmt::to_string(figures.per_minute), fmt::to_string(figures.holds)});
      return figures.per_minute;
    };
    const std::int64_t theirs = add("the simulator's", measure_rail<TileRail>(tiles, {}));
    add("the design's, radius 30 cm", measure_rail<reference::SingleLane>(tiles, centimetres(60)));
    differs = add("the design's, radius 50 cm",
                  measure_rail<reference::SingleLane>(tiles, centimetres(100))) != theirs ||
              differs;
  }
  answer.evidence = Evidence::of(differs, answer.table.size() - 1);
  return answer;
}

Answer study_simulator_stocks() {
  Answer answer{
      "Each floor runs for a minute on the reference, once with a stock, and once with what stands "
      "for the simulator's machine: an ordinary one, with a recipe of 0.25 s for each kind that it "
      "is set to.",
      {{"what is counted", "the design", "the simulator"}}};
  const auto unset = [](Sketch& sketch, bool is_simulator) {
    if (is_simulator) sketch.line(R"({"do": "set", "name": "it", "recipes": []})");
  };
  answer.table.push_back(
      both_ways("ore that a sink consumes, with ample supply", feed_a_sink, "ore"));
  answer.table.push_back(both_ways(
      "the same, if it has no setting",
      [&](Sketch& sketch, bool is_simulator) {
        feed_a_sink(sketch, is_simulator);
        unset(sketch, is_simulator);
      },
      "ore"));
  answer.table.push_back(both_ways(
      "coal that it consumes, with ample ore and coal",
      [](Sketch& sketch, bool is_simulator) {
        feed_a_sink(sketch.supply("coal", 600), is_simulator);
      },
      "coal"));
  answer.table.push_back(both_ways(
      "water that a boiler gets beside a drain with no setting",
      [](Sketch& sketch, bool is_simulator) {
        sketch.supply("water", 50)
            .place("well", "well", {0, 0})
            .lay(Carrier::pipe, {{1, 0}, {1, 1}})
            .place("boiler", "it", {2, 0})
            .place(is_simulator ? "pipe line" : "drain", "drain", {2, 1});
        if (is_simulator) sketch.line(R"({"do": "set", "name": "drain", "recipes": []})");
      },
      "water"));
  answer.table.push_back({"of 30 kinds, those that a storage takes",
                          kinds_stored(FloorRules{}.stock_rows), kinds_stored(30)});
  answer.evidence = Evidence::of(
      std::ranges::any_of(answer.table, [](const TableRow& row) { return row[1] == row[2]; }),
      answer.table.size() - 1);
  return answer;
}

}  // namespace floorproof::studies
