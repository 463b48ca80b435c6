#include "tools/sizing/belts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "spec/format/node.hpp"
#include "spec/format/text.hpp"

namespace floorproof::tools {
namespace {

/// They are listed from the simplest, and a later one must be so much faster to be chosen.
constexpr double worthwhile_gain = 1.5;

double microseconds_a_frame(const BeltCost& cost, const Workload& workload) {
  return (cost.step + cost.insert_and_remove * workload.merges_a_frame +
          cost.read * workload.reads_a_frame) /
         1'000;
}

void describe_belts(Sizing& sizing, const Workload& workload) {
  std::int64_t places = 0;
  Json shapes = Json::array();
  for (const auto& [shape, belts] : workload.groups) {
    places += (shape.length / shape.spacing + 1) * std::ssize(belts);
    shapes.push(Json::object({{"length_cm", to_json(shape.length)},
                              {"spacing_cm", to_json(shape.spacing)},
                              {"travel_cm", to_json(shape.travel)},
                              {"belts", belts.size()}}));
  }
  const LaneShape& shortest = workload.groups.front().shape;
  sizing.subject = fmt::format(
      "{} of {}{}, with {}, {}% full; a spacing of {}, and {} a step",
      counted(workload.belts(), "belt"), text(shortest.length),
      workload.groups.size() > 1 ? " to " + text(workload.groups.back().shape.length) : "",
      counted(workload.stacks(), "stack"), 100 * workload.stacks() / places, text(shortest.spacing),
      text(shortest.travel));
  sizing.notes.push_back(
      fmt::format("a frame is a step, {:.2g} merges, and {:.2g} readings of every position; timed "
                  "on this computer",
                  workload.merges_a_frame, workload.reads_a_frame));
  if (workload.rings > 0)
    sizing.notes.push_back(fmt::format(
        "none of them has rings, so {} of these are timed as belts that end", workload.rings));
  sizing.json.add("stacks", workload.stacks());
  sizing.json.add("shapes", std::move(shapes));
}

}  // namespace

Sizing size_belts(const Workload& workload, const std::vector<BeltCost>& costs) {
  if (workload.stacks() == 0)
    return {.subject = counted(workload.belts(), "belt") + ", with no stacks",
            .verdict = Verdict::unknown,
            .recommendation = "none, since no belt carries anything"};
  const auto frame = [&](const BeltCost& cost) { return microseconds_a_frame(cost, workload); };
  const BeltCost& plain = costs.front();
  const BeltCost& fastest = *std::ranges::min_element(costs, {}, [&](const BeltCost& cost) {
    return std::pair{!cost.refusal.empty(), frame(cost)};
  });
  const BeltCost& chosen = *std::ranges::find_if(costs, [&](const BeltCost& cost) {
    return cost.refusal.empty() && frame(cost) <= worthwhile_gain * frame(fastest);
  });
  Sizing sizing{
      .tables = {{{"stored as", "step", "insert and remove", "read all", "a frame", "memory"}}},
      .plots = {{"Microseconds a frame"}, {"Memory, in kB"}}};
  describe_belts(sizing, workload);
  Json rows = Json::object();
  for (const BeltCost& cost : costs) {
    if (!cost.refusal.empty()) {
      sizing.notes.push_back(
          fmt::format("{} cannot hold these belts: {}", cost.name, cost.refusal));
      rows.add(cost.name, Json::object({{"cannot_hold", cost.refusal}}));
      continue;
    }
    sizing.tables[0].push_back(
        {cost.name, fmt::format("{:.3f} us", cost.step / 1'000),
         fmt::format("{:.0f} ns", cost.insert_and_remove),
         fmt::format("{:.3f} us", cost.read / 1'000), fmt::format("{:.3f} us", frame(cost)),
         cost.bytes > 0 ? fmt::format("{:.1f} kB", cost.bytes / 1'000) : "not known"});
    sizing.plots[0].bars.push_back({cost.name, frame(cost), &cost == &chosen});
    sizing.plots[1].bars.push_back({cost.name, cost.bytes / 1'000, &cost == &chosen});
    rows.add(cost.name,
             Json::object({{"step_ns", Json::rounded(cost.step)},
                           {"insert_and_remove_ns", Json::rounded(cost.insert_and_remove)},
                           {"read_ns", Json::rounded(cost.read)},
                           {"frame_ns", Json::rounded(1'000 * frame(cost))},
                           {"bytes", cost.bytes > 0 ? Json(std::llround(cost.bytes)) : Json{}}}));
  }
  const double percent = frame(plain) * static_cast<double>(workload.ticks_per_second) / 10'000;
  sizing.recommendation =
      &chosen == &plain ? fmt::format(
                              "keep each stack's position, as the design does (plain). It takes "
                              "{:.4f}% of a frame, and nothing else is {} times as fast",
                              percent, worthwhile_gain)
                        : fmt::format(
                              "store belts as {}. That is {:.1f} times as fast as plain positions, "
                              "which take {:.4f}% of a frame",
                              chosen.name, frame(plain) / frame(chosen), percent);
  if (&chosen != &plain && percent < 1)
    sizing.recommendation += ", so it matters only on a far larger floor";
  sizing.json.add("representations", std::move(rows));
  sizing.json.add("representation", chosen.name);
  return sizing;
}

}  // namespace floorproof::tools
