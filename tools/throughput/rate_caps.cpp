#include "tools/throughput/rate_caps.hpp"

#include <fmt/format.h>

#include <map>

#include "spec/data/limits.hpp"
#include "spec/format/text.hpp"
#include "spec/laws/checks/slack.hpp"
#include "tools/throughput/rule_counter.hpp"

namespace floorproof::tools {
namespace {

using laws::in_seconds;
using reference::World;

/// Less than this is lost to rounding alone.
constexpr double noticed_loss = 0.02;

/// By frame/split.
Microseconds pass_length(const FloorRules& rules) {
  const Micrometres room = rules.spacing() * rules.ticks_per_second;
  const std::int64_t passes =
      (std::max(rules.belt_per_second, rules.rail_per_second) + room - Micrometres{1}) / room;
  return Microseconds{std::max<std::int64_t>(
      1, million / rules.ticks_per_second / std::max<std::int64_t>(passes, 1))};
}

/// The fewest runs' worth that any of its rows holds.
std::int64_t runs_held(const RecipeLayout& recipe, const reference::Buffer& buffer) {
  std::int64_t runs = std::numeric_limits<std::int32_t>::max();
  for (const Flow flow : {Flow::in, Flow::out})
    for (const RowSpec& spec : recipe.side(flow))
      if (spec.lot.amount > Amount{})
        runs = std::min(runs, buffer.rows[spec.row].share / spec.lot.amount);
  return runs;
}

/// Runs a second, if its inputs are filled and its outputs emptied before every pass.
double best_rate(const World& world, const reference::Setup& setup, reference::MachineId id,
                 RecipeSlot slot) {
  using namespace reference;
  constexpr std::int64_t runs = 400;
  const TypeId type = world.read<Bodies>()[id].type;
  const RecipeLayout& recipe = setup.layouts[type].recipes[slot];
  Floor alone{setup.catalogue, setup.rules};
  std::ignore = alone.apply(PlaceMachine{type, {}});
  std::ignore = alone.apply(Step{.frame_lengths = std::vector<Microseconds>(3)});
  const MachineId only = *alone.world().read<Bodies>().begin();
  alone.world().write<AllSettings>()[only].order = {slot};
  RuleCounter starts{"run/start"_rule};
  alone.watch(&starts);
  const Microseconds pass = pass_length(setup.rules);
  const bool is_a_tick = pass.value == million / setup.rules.ticks_per_second;
  std::int64_t passes = 0;
  for (; starts.count() < runs || passes < runs; ++passes) {
    std::vector<Row>& rows = alone.world().write<Buffers>()[only].rows;
    for (const Flow flow : {Flow::in, Flow::out})
      for (const RowSpec& spec : recipe.side(flow)) {
        rows[spec.row].share = world.read<Buffers>()[id].rows[spec.row].share;
        rows[spec.row].held = flow == Flow::in ? rows[spec.row].share : Amount{};
      }
    // A tick is no whole number of microseconds, and a run may end exactly as one does.
    std::ignore = alone.apply(is_a_tick ? Step{.frames = 1} : Step{.frame_lengths = {pass}});
  }
  return static_cast<double>(starts.count()) / in_seconds(pass * passes);
}

}  // namespace

std::vector<RateCap> find_rate_caps(const World& world, const reference::Setup& setup) {
  using namespace reference;
  const Microseconds pass = pass_length(setup.rules);
  std::map<std::tuple<TypeId, RecipeSlot, std::vector<Amount>>, RateCap> found;
  for (const MachineId id : world.read<Bodies>()) {
    const Body& body = world.read<Bodies>()[id];
    const TypeLayout& layout = setup.layouts[body.type];
    const Buffer& buffer = world.read<Buffers>()[id];
    for (const RecipeSlot slot : world.read<AllSettings>()[id].order) {
      const RecipeLayout& recipe = layout.recipes[slot];
      if (layout.has_stock() || !recipe.can_run) continue;
      // A run's worth to spare outlasts the pass, and a long run loses little by waiting for one.
      const std::int64_t held = runs_held(recipe, buffer);
      if (held == 0 || held - 1 > pass / recipe.run_length ||
          in_seconds(pass) < noticed_loss * in_seconds(recipe.run_length))
        continue;
      std::vector<Amount> shares;
      std::ranges::transform(buffer.rows, std::back_inserter(shares), &Row::share);
      const auto [entry, is_new] = found.try_emplace({body.type, slot, std::move(shares)});
      if (is_new)
        entry->second = {recipe.recipe, 1 / in_seconds(recipe.run_length),
                         best_rate(world, setup, id, slot), pass / recipe.run_length + 2};
      entry->second.machines.push_back(body.name);
      entry->second.has_other_recipes = world.read<AllSettings>()[id].order.size() > 1;
    }
  }
  std::vector<RateCap> caps;
  for (auto& [key, cap] : found)
    if (cap.most < (1 - noticed_loss) * cap.wanted)
      std::ranges::sort(caps.emplace_back(std::move(cap)).machines);
  return caps;
}

std::string cap_text(const RateCap& cap, const reference::Setup& setup) {
  std::vector<std::string> names;
  std::ranges::transform(cap.machines, std::back_inserter(names),
                         [](const std::string& name) { return quote(name); });
  return fmt::format(
      "{} can run {} only {:.4g} times a second, and not {:.4g}: a buffer is filled and emptied "
      "once a frame. {}{}",
      fmt::join(names, ", "), quote(setup.catalogue.recipes[cap.recipe].name), cap.most, cap.wanted,
      cap.runs_needed > limits::headroom
          ? "Only a longer recipe lifts that"
          : fmt::format("A headroom of {} lifts that", cap.runs_needed),
      cap.has_other_recipes ? ". It matters only while its other recipes have no work" : "");
}

Json to_json(const RateCap& cap, const Catalogue& catalogue) {
  return Json::object({{"machines", Json::array({cap.machines.begin(), cap.machines.end()})},
                       {"recipe", catalogue.recipes[cap.recipe].name},
                       {"runs_per_second", Json::rounded(cap.most)},
                       {"recipe_runs_per_second", Json::rounded(cap.wanted)},
                       {"headroom_needed", cap.runs_needed}});
}

}  // namespace floorproof::tools
