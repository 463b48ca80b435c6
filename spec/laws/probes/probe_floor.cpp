#include "spec/laws/probes/probe_floor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "spec/data/cells.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::laws {
namespace {

/// No way that `connect` builds is longer.
constexpr int longest_way = 4;
/// Slow rules could make a probe take hours.
constexpr std::int64_t most_probe_frames = 20'000;

template <class Entries>
auto named_in(const Entries& entries, std::string_view name) {
  return std::ranges::find_if(entries, [&](const auto& entry) { return entry.name == name; });
}

std::optional<MachineType> extra_type(const Catalogue& catalogue, std::string_view name) {
  const auto like = [&](std::string_view model, bool has_three_outputs) {
    MachineType type = *named_in(catalogue.types, model);
    type.name = name;
    type.runs = false;
    type.priority = has_three_outputs ? Priority{0} : default_priority;
    for (const Side side : {Side::north, Side::south})
      if (has_three_outputs)
        type.ports.add(model == "well" ? pipe_port(Flow::out, side) : belt_port(Flow::out, side));
    return type;
  };
  if (name == "depot") return like("dock", true);
  if (name == "hub") return like("storage", true);
  if (name == "spring") return like("well", true);
  if (name == "bin") return like("sink", false);
  if (name == "tank") return like("drain", false);
  if (name == "valve") {
    MachineType valve = like("drain", false);
    valve.runs = valve.refuses_supply = true;
    return valve;
  }
  if (name == "vat") {
    MachineType vat = like("storage", false);
    vat.capacity = units(8);
    vat.ports.add(pipe_port(Flow::in, Side::north));
    vat.ports.add(pipe_port(Flow::out, Side::south));
    return vat;
  }
  if (name != "cellar") return std::nullopt;
  MachineType cellar = like("sink", false);
  cellar.ports.add(pipe_port(Flow::in, Side::north));
  return cellar;
}

void turn_clockwise(Command& command, const Catalogue& catalogue) {
  each_cell(command, [](Cell& cell) { cell = {-cell.y, cell.x}; });
  std::visit(
      [&](auto& each) {
        if constexpr (requires { each.settings; })
          if (auto& side = each.settings.priority_side; side && *side) side = clockwise(**side);
      },
      command);
  if (auto* const lay = std::get_if<Lay>(&command); lay && (lay->facing || lay->path.size() == 1))
    lay->facing = clockwise(lay->facing.value_or(Side::east));
  // A priority side is one of the compass, so a splitter is left facing east.
  if (auto* const place = std::get_if<PlaceMachine>(&command))
    if (!catalogue.types[place->type].splits) place->facing = clockwise(place->facing);
}

}  // namespace

SettingsChange naming(std::vector<KindId> kinds, std::optional<int> priority) {
  SettingsChange settings{.kinds = KindSetting{std::move(kinds)}};
  if (priority) settings.priority = Priority{*priority};
  return settings;
}

Port belt_port(Flow flow, Side side, std::vector<KindId> kinds) {
  return {PortType::belt, flow, side, {}, std::move(kinds)};
}

Port pipe_port(Flow flow, Side side) { return {PortType::pipe, flow, side}; }

Recipe turning(std::string name, Lot takes, Lot makes, Microseconds time) {
  return {.name = std::move(name), .takes = {takes}, .makes = {makes}, .time = time};
}

ProbeFloor::ProbeFloor(const Probe& probe, const Draw& draw, Fixed fixed)
    : draw_{draw},
      fixed_{fixed},
      rule_{probe.rule},
      floor_{.about = std::string{probe.claim},
             .catalogue = fixed.catalogue != nullptr ? *fixed.catalogue : built_in_catalogue()} {
  if (fixed.rules != nullptr) {
    floor_.rules = *fixed.rules;
    return;
  }
  floor_.rules.ticks_per_second = one_of({30, 60, 24});
  floor_.rules.belt_per_second = centimetres(one_of({120, 175, 210}));
  floor_.rules.rail_per_second = centimetres(one_of({300, 245}));
  floor_.rules.headroom = draw(2, 3);
  floor_.rules.space = units(one_of({12, 7, 17}));
}

KindId ProbeFloor::kind(Form form, std::size_t position) {
  constexpr auto solids = word_list("ore", "coal", "plate", "gear");
  constexpr auto fluids = word_list("water", "oil");
  auto& kinds = floor_.catalogue.kinds;
  std::size_t count = 0;
  for (const KindId kind : kinds.ids())
    if (kinds[kind].form == form && count++ == position) return kind;
  if (fixed_.catalogue != nullptr) throw Unfit{};
  kinds.add({form == Form::fluid     ? std::string{fluids.at(count)}
             : count < solids.size() ? std::string{solids[count]}
                                     : "part-" + std::to_string(count + 1),
             form});
  return kind(form, position);
}

RecipeId ProbeFloor::recipe(std::string_view name) const {
  const auto found = named_in(floor_.catalogue.recipes, name);
  if (found == floor_.catalogue.recipes.end()) throw Unfit{};
  return id_at<RecipeId>(found - floor_.catalogue.recipes.begin());
}

TypeId ProbeFloor::type(std::string_view name) {
  auto& types = floor_.catalogue.types;
  const auto found = named_in(types, name);
  if (fixed_.catalogue != nullptr) {
    // The bounds were worked out for the built-in types.
    const auto original = named_in(built_in_catalogue().types, name);
    if (found == types.end() || original == built_in_catalogue().types.end() || *found != *original)
      throw Unfit{};
  }
  if (found != types.end()) return id_at<TypeId>(found - types.begin());
  return types.add(extra_type(floor_.catalogue, name).value());
}

FloorRules& ProbeFloor::change_rules() {
  if (fixed_.rules != nullptr) throw Unfit{};
  return floor_.rules;
}

void ProbeFloor::add_type(MachineType type, std::vector<Recipe> recipes, Speed base_speed,
                          Speed own_speed) {
  if (fixed_.catalogue != nullptr) throw Unfit{};
  const ProcessId process = floor_.catalogue.processes.add({type.name + "-work", base_speed});
  for (Recipe& recipe : recipes) {
    recipe.process = process;
    floor_.catalogue.recipes.add(std::move(recipe));
  }
  type.processes = {{process, own_speed}};
  floor_.catalogue.types.add(std::move(type));
}

void ProbeFloor::place(std::string_view type_name, std::string name, Cell at,
                       SettingsChange settings, Side facing) {
  add(PlaceMachine{type(type_name), at, std::move(name), facing, std::move(settings)});
}

void ProbeFloor::lay(Carrier carrier, std::vector<Cell> path, std::optional<Side> facing) {
  add(Lay{carrier, std::move(path), facing});
}

void ProbeFloor::connect(Way way, Side side, std::string_view type_name, std::string name,
                         SettingsChange settings) {
  const Cell first = beside({}, side);
  const int tiles = way == Way::direct ? 0 : draw(2, longest_way);
  const Cell last{first.x * tiles, first.y * tiles};
  if (way == Way::bot) {
    settings.bots = true;
    std::get<PlaceMachine>(std::get<Command>(floor_.script.front().action)).settings.bots = true;
    if (!std::exchange(has_bot_, true)) add(AddBot{"bot", {-1, -1}});
  } else if (way != Way::direct) {
    lay(way == Way::rail   ? Carrier::rail
        : way == Way::belt ? Carrier::belt
                           : Carrier::pipe,
        {first, last});
  }
  place(type_name, std::move(name), beside(last, side), std::move(settings), side);
  if (way != Way::direct && way != Way::bot) swap_last_two_at_random();
}

void ProbeFloor::supply(KindId kind, std::int64_t per_minute) {
  add(SetSupply{kind, units(per_minute)});
}

void ProbeFloor::swap_last_two_at_random() {
  if (either()) std::iter_swap(floor_.script.end() - 1, floor_.script.end() - 2);
}

Seconds ProbeFloor::lag() const { return 10.0 / static_cast<double>(rules().ticks_per_second); }

Seconds ProbeFloor::time_along(Carrier carrier, int tiles) const {
  const Micrometres speed =
      carrier == Carrier::rail ? rules().rail_per_second : rules().belt_per_second;
  return static_cast<double>((cell_length * (tiles + 1)).value) / static_cast<double>(speed.value) +
         lag();
}

Seconds ProbeFloor::time_by(Way way) const {
  if (way == Way::rail || way == Way::belt)
    return time_along(way == Way::rail ? Carrier::rail : Carrier::belt, longest_way);
  if (way != Way::bot) return lag();
  // There and back, with a way round each machine. §8 leaves open whether it walks at 375 or 400.
  constexpr double slowest = 375.0 / 400;
  const double walk = static_cast<double>((cell_length * 2 * (longest_way + 4)).value) /
                      (static_cast<double>(rules().bot_per_second.value) * slowest);
  return walk + 2 * static_cast<double>(rules().pick_up_time.value) / million + 2 * lag();
}

Seconds ProbeFloor::time_to_pass(std::int64_t count) const {
  return static_cast<double>(count) * std::max(lag() / 5, 120.0 / ample) + 2 * lag();
}

void ProbeFloor::step(Seconds time) {
  const double frames = std::ceil(time * static_cast<double>(rules().ticks_per_second) - 1e-6);
  if (frames > most_probe_frames) throw Unfit{};
  add(Step{.frames = std::max<std::int64_t>(1, std::llround(frames))});
}

void ProbeFloor::settle_or_reload() {
  settle();
  // The design does not say whether a save has bots.
  if (has_bot_ || draw(0, 3) < 3) return;
  add(Reload{});
  settle();
  rule_ = "edit/reload"_rule;
  floor_.about = "after a save and a load, " + floor_.about;
}

void ProbeFloor::expect(std::string path, std::optional<double> least, std::optional<double> most) {
  Expect expect{.path = std::move(path), .rule = rule_};
  if (least && least == most) expect.equals = Json::rounded(*least);
  if (least && least != most) expect.at_least = Json::rounded(*least);
  if (most && least != most) expect.at_most = Json::rounded(*most);
  floor_.script.push_back({std::move(expect)});
}

void ProbeFloor::expect_equal(std::string path, Json value) {
  floor_.script.push_back({Expect{.path = std::move(path), .equals = value, .rule = rule_}});
}

void ProbeFloor::expect_held(const std::string& machine, KindId kind, std::optional<double> least,
                             std::optional<double> most) {
  // Floats leave crumbs of fluid.
  const double crumb = floor_.catalogue.kinds[kind].form == Form::fluid ? 0.01 : 0;
  expect("/machines/" + machine + "/held/" + pointer_key(name_of(kind)),
         least ? std::optional{*least - crumb} : least, most ? std::optional{*most + crumb} : most);
}

void ProbeFloor::expect_consumed(const std::string& machine, KindId kind, double least,
                                 double most) {
  expect("/machines/" + machine + "/consumed/" + pointer_key(name_of(kind)), least, most);
}

FloorFile ProbeFloor::finish() && {
  for (int turns = is_upright_ ? 0 : draw(0, 3); turns > 0; --turns)
    for (Line& line : floor_.script)
      if (auto* const command = std::get_if<Command>(&line.action))
        turn_clockwise(*command, floor_.catalogue);
  return std::move(floor_);
}

const std::vector<Probe>& probes() {
  static const std::vector<Probe> all = [] {
    std::vector<Probe> joined;
    for (const auto group : {belt_probes, building_probes, machine_probes, stock_probes,
                             pipe_probes, rail_probes, bot_probes, order_probes})
      std::ranges::copy(group(), std::back_inserter(joined));
    return joined;
  }();
  return all;
}

std::optional<FloorFile> floor_of(const Probe& probe, const Draw& draw, Fixed fixed) {
  try {
    ProbeFloor floor{probe, draw, fixed};
    probe.build(floor);
    return std::move(floor).finish();
  } catch (const Unfit&) {
    return std::nullopt;
  }
}

}  // namespace floorproof::laws
