#include "fuzz/generators/cases.hpp"

#include <fmt/format.h>

#include "spec/data/limits.hpp"
#include "spec/format/catalogue_file.hpp"

namespace floorproof::fuzz {
namespace {

/// More than a byte counts. Every state lists every kind and stack, so more would take minutes.
constexpr int past_a_byte = 300;
constexpr auto far_out = static_cast<std::int32_t>(limits::coordinate);

class LimitFloor {
 public:
  explicit LimitFloor(std::string about, int solids = 1)
      : floor_{.about = std::move(about), .catalogue = built_in_catalogue()} {
    for (int kind = 0; kind < solids; ++kind)
      ore = floor_.catalogue.kinds.add({fmt::format("k{}", kind), Form::solid});
  }

  FloorRules& rules() { return floor_.rules; }
  Catalogue& catalogue() { return floor_.catalogue; }

  TypeId type(std::string_view name) const {
    const auto& types = floor_.catalogue.types;
    return id_at<TypeId>(std::ranges::find(types, name, &MachineType::name) - types.begin());
  }

  void add(Command command) { floor_.script.push_back({std::move(command)}); }

  void place(std::string_view type_name, std::string name, Cell at, SettingsChange settings = {}) {
    add(PlaceMachine{type(type_name), at, std::move(name), Side::east, std::move(settings)});
  }

  /// A dock that feeds a sink over three tiles, eastward from there.
  void add_line(Carrier carrier, Cell start, std::int64_t per_minute) {
    add(SetSupply{ore, units(per_minute)});
    place("dock", "dock", start, {.bots = false});
    add(Lay{carrier, {start + Cell{1, 0}, start + Cell{3, 0}}});
    place("sink", "sink", start + Cell{4, 0}, {.kinds = KindSetting{std::vector{ore}}});
  }

  FloorFile after(Step step) {
    add(std::move(step));
    return std::move(floor_);
  }

  /// The last solid.
  KindId ore{};

 private:
  FloorFile floor_;
};

FloorFile far_belts() {
  LimitFloor floor{"Belts in the furthest corners, with the last of many kinds.", past_a_byte};
  for (const std::int32_t sign : {1, -1}) {
    const Cell corner{sign * far_out, sign * far_out};
    const Cell start = corner + Cell{-2 * sign, 0};
    floor.add(Lay{Carrier::belt, {start, corner}});
    floor.add(PutAt{{floor.ore, one_unit}, {start}});
  }
  return floor.after({.frames = 16});
}

FloorFile crowded_belt() {
  LimitFloor floor{"One belt with hundreds of tiles and stacks."};
  floor.add(Lay{Carrier::belt, {{0, 0}, {past_a_byte, 0}}});
  for (std::int32_t x = 0; x < past_a_byte; ++x) floor.add(PutAt{{floor.ore, one_unit}, {{x, 0}}});
  return floor.after({.frames = 8});
}

FloorFile belt_with(std::string about, std::int64_t ticks, std::int64_t cm_per_second,
                    std::int64_t radius_cm, Step step) {
  LimitFloor floor{std::move(about)};
  floor.rules().ticks_per_second = ticks;
  floor.rules().belt_per_second = centimetres(cm_per_second);
  floor.rules().stack_radius = centimetres(radius_cm);
  floor.add(Lay{Carrier::belt, {{0, 0}, {19, 0}}});
  for (const std::int32_t x : {0, 2}) floor.add(PutAt{{floor.ore, one_unit}, {{x, 0}}});
  return floor.after(std::move(step));
}

FloorFile far_line(Carrier carrier) {
  LimitFloor floor{"The greatest supply, in the furthest corner."};
  floor.add_line(carrier, {far_out - 4, -far_out}, limits::supply_per_minute);
  return floor.after({.frames = 90});
}

FloorFile far_bot() {
  LimitFloor floor{"A bot in the furthest corner, and the highest and lowest priorities."};
  const Cell corner{-far_out, far_out};
  floor.place("storage", "from", corner, {.priority = id_at<Priority>(-limits::priority)});
  floor.add(PutIn{{floor.ore, units(3)}, "from"});
  floor.place("storage", "to", corner + Cell{0, -3},
              {.kinds = KindSetting{std::vector{floor.ore}},
               .priority = id_at<Priority>(limits::priority)});
  floor.add(AddBot{"bot", corner + Cell{1, -1}});
  return floor.after({.frames = 90});
}

FloorFile great_stock() {
  LimitFloor floor{"The largest stock, nearly full."};
  floor.rules().stock_queue = units(limits::stock_units);
  floor.catalogue().types[floor.type("storage")].capacity = units(limits::stock_units);
  floor.place("storage", "store", {0, 0});
  floor.add(PutIn{{floor.ore, units(limits::stock_units - 1)}, "store"});
  floor.add(SetSupply{floor.ore, units(6'000)});
  floor.place("dock", "dock", {-1, 0});
  return floor.after({.frames = 6});
}

FloorFile great_pile() {
  LimitFloor floor{"The largest pile."};
  floor.add(PutAt{{floor.ore, units(limits::stock_units)}, {{0, 0}}});
  return floor.after({.frames = 3});
}

/// Recipe i turns kind i into the last kind, and only the last recipe is fed.
FloorFile great_machine() {
  constexpr auto recipes = static_cast<int>(limits::recipes_per_type);
  constexpr auto side = static_cast<std::int32_t>(limits::machine_side_cells);
  LimitFloor floor{"The largest machine, with the most recipes, rows and ports.", recipes + 1};
  floor.rules().headroom = limits::headroom;
  Catalogue& catalogue = floor.catalogue();
  const ProcessId process = catalogue.processes.add({"work"});
  const Lot most{id_at<KindId>(recipes - 1), units(limits::recipe_quantity)};
  for (int recipe = 0; recipe < recipes; ++recipe)
    catalogue.recipes.push_back(
        {fmt::format("r{}", recipe),
         process,
         {recipe + 1 < recipes ? Lot{id_at<KindId>(recipe), one_unit} : most},
         {{floor.ore, one_unit}},
         seconds(limits::recipe_seconds)});
  MachineType type{"plant", {side, side}, {{process, Speed{limits::speed_factor * million}}}};
  for (std::int32_t y = 0; type.ports.size() < limits::ports_per_type; ++y) {
    type.ports.push_back({PortType::belt, Flow::in, Side::west, {0, y}});
    type.ports.push_back({PortType::belt, Flow::out, Side::east, {side - 1, y}});
  }
  catalogue.types.push_back(std::move(type));
  floor.place("plant", "plant", {0, 0});
  floor.add(Step{.frames = 4});
  floor.add(PutIn{{most.kind, most.amount * 2}, "plant"});
  return floor.after({.frames = 40});
}

}  // namespace

const std::vector<FloorFile>& limit_floors() {
  static const std::vector<FloorFile> all{
      far_belts(),
      crowded_belt(),
      belt_with("The fastest belt, at the most ticks.", limits::ticks_per_second,
                limits::cm_per_second, 50, {.frames = 30}),
      belt_with("The smallest stacks, at the fewest ticks.", 1, 1, 1, {.frames = 8}),
      belt_with("The longest frame.", 30, 1, 30,
                {.frame_lengths = {seconds(1), seconds(1), seconds(limits::frame_seconds)}}),
      far_line(Carrier::belt),
      far_line(Carrier::rail),
      far_bot(),
      great_stock(),
      great_pile(),
      great_machine()};
  return all;
}

}  // namespace floorproof::fuzz
