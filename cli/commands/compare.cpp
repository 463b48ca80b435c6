// `compare`: a floor, or generated floors, under two sets of choices.
#include <fmt/format.h>

#include <cmath>
#include <ostream>

#include "cli/commands/commands.hpp"
#include "cli/reports/progress.hpp"
#include "fuzz/generators/cases.hpp"
#include "fuzz/in_order.hpp"
#include "reference/floor.hpp"
#include "spec/format/play.hpp"
#include "spec/format/rules_file.hpp"
#include "tools/compare/comparison.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {
namespace {

using tools::Performance;

Choices design_of(std::string_view flag, const std::vector<std::string>& words, Choices choices) {
  for (const std::string& each : words)
    if (each.find('=') != std::string::npos)
      make_choice(choices, each);
    else
      choices = choices_of(id_at<Profile>(choose(flag, each, all_words<Profile>())));
  return choices;
}

/// As `--base` and `--with` take it.
std::string design_text(const Choices& choices) {
  for (const Profile profile : every<Profile>())
    if (choices == choices_of(profile)) return std::string{word(profile)};
  return fmt::format("{},{}", word(Profile::repaired), fmt::join(choices_unlike(choices, {}), ","));
}

struct Compared {
  tools::Designs designs{};
  std::array<Performance, 2> sides{};
  std::int64_t floors = 0;
  std::int64_t differing = 0;
  std::optional<fuzz::Shrunk> smallest{};
};

void keep_smaller(Compared& compared, const FloorFile& floor, Microseconds time) {
  std::optional<fuzz::Shrunk> shrunk = tools::smallest_difference(floor, compared.designs, time);
  if (shrunk && (!compared.smallest ||
                 fuzz::size_of(shrunk->floor) < fuzz::size_of(compared.smallest->floor)))
    compared.smallest = std::move(shrunk);
}

void compare_generated(const Console& console, const CompareOptions& options, Microseconds time,
                       Compared& compared) {
  // One shrinking can end in a poor local minimum.
  constexpr std::size_t most_shrinkings = 4;
  std::vector<FloorFile> differing;
  Progress progress{console};
  fuzz::work_in_order(
      options.cases, std::max(1U, std::thread::hardware_concurrency()),
      [&](std::uint64_t nth) {
        FloorFile floor = fuzz::generate_case(
            options.seed, nth,
            {.required = {fuzz::Feature::contention}, .profile = Profile::repaired});
        tools::Comparison comparison = tools::compare(floor, compared.designs, time);
        return std::pair{std::move(floor), std::move(comparison)};
      },
      [&](std::pair<FloorFile, tools::Comparison>&& result) {
        for (const std::size_t side : {0U, 1U}) compared.sides[side].add(result.second.sides[side]);
        ++compared.floors;
        if (result.second.differs) differing.push_back(std::move(result.first));
        progress.show([&] { return counted(compared.floors, "floor"); });
        return true;
      });
  compared.differing = std::ssize(differing);
  std::ranges::stable_sort(differing, {},
                           [](const FloorFile& floor) { return floor.script.size(); });
  for (std::size_t nth = 0; nth < std::min(differing.size(), most_shrinkings); ++nth)
    keep_smaller(compared, differing[nth], time);
  progress.finish();
}

std::string change_text(double base, double with) {
  return base == 0 || base == with ? "" : fmt::format("{:+.1f}%", 100 * (with - base) / base);
}

std::string comparison_table(const std::array<Performance, 2>& sides) {
  constexpr std::size_t most_machines = 12;
  auto [base, with] = sides;
  std::vector<std::vector<std::string>> rows{{"", "base", "with", "change"}};
  const auto add = [&](const std::string& name, Amount before, Amount after) {
    rows.push_back(
        {printable(name), text(before), text(after),
         change_text(static_cast<double>(before.value), static_cast<double>(after.value))});
  };
  add("runs", units(base.runs), units(with.runs));
  for (const auto& [kind, amount] : with.output) base.output[kind];
  for (const auto& [kind, amount] : base.output) add(kind, amount, with.output[kind]);
  for (const auto& [name, sort] : {std::pair{"equal machines", &Performance::machines},
                                   {"one machine's recipes", &Performance::recipes}}) {
    if ((base.*sort).groups == 0) continue;
    rows.push_back({fmt::format("fairness among {}", name),
                    fmt::format("{:.3f}", (base.*sort).mean()),
                    fmt::format("{:.3f}", (with.*sort).mean()),
                    change_text((base.*sort).mean(), (with.*sort).mean())});
    rows.push_back({"  those that never ran", fmt::to_string((base.*sort).left_out),
                    fmt::to_string((with.*sort).left_out)});
  }
  std::vector<std::pair<std::int64_t, std::string>> changed;
  for (const auto& [name, runs] : with.runs_by_machine) base.runs_by_machine[name];
  for (const auto& [name, runs] : base.runs_by_machine)
    if (runs != with.runs_by_machine[name])
      changed.emplace_back(-std::abs(runs - with.runs_by_machine[name]), name);
  std::ranges::sort(changed);
  changed.resize(std::min(changed.size(), most_machines));
  for (const auto& [change, name] : changed)
    add("runs of " + name, units(base.runs_by_machine[name]), units(with.runs_by_machine[name]));
  return aligned(rows);
}

Json side_json(const Choices& choices, const Performance& side) {
  const auto fairness = [](const tools::Fairness& each) {
    return Json::object({{"groups", each.groups},
                         {"index", each.groups > 0 ? Json::rounded(each.mean()) : Json{}},
                         {"never_ran", each.left_out}});
  };
  Json output = Json::object();
  for (const auto& [kind, amount] : side.output) output.add(kind, Json::decimal(amount.value));
  Json machines = Json::object();
  for (const auto& [name, runs] : side.runs_by_machine) machines.add(name, runs);
  return Json::object({{"design", design_text(choices)},
                       {"runs", side.runs},
                       {"output", output},
                       {"machines", machines},
                       {"fairness", Json::object({{"machines", fairness(side.machines)},
                                                  {"recipes", fairness(side.recipes)}})}});
}

void report_comparison(const Console& console, const CompareOptions& options, Microseconds time,
                       const Compared& compared) {
  const auto& [designs, sides, floors, differing, smallest] = compared;
  const std::string saved =
      smallest
          ? options.outputs.save("compare-" + (options.floor.empty() ? fmt::to_string(options.seed)
                                                                     : stem_of(options.floor)),
                                 smallest->floor)
          : "";
  const std::string replay =
      command_text({"compare", saved, "--with", design_text(designs[1]), "--seconds", "0"});
  if (console.json) {
    console.out << pretty(Json::object(
        {{"seconds", to_json(time)},
         {"floors", floors},
         {"differing", differing},
         {"changes", texts_json(choices_unlike(designs[1], designs[0]))},
         {"base", side_json(designs[0], sides[0])},
         {"with", side_json(designs[1], sides[1])},
         {"smallest", smallest ? Json::object({{"floor", saved},
                                               {"commands", smallest->floor.script.size()},
                                               {"text", smallest->failure.text},
                                               {"replay", replay}})
                               : Json{}}}));
    return;
  }
  console.out << fmt::format(
      "{}, for {} after the script\n  base: {}\n  with: {}\n\n{}\n",
      options.floor.empty() ? counted(floors, "generated floor") : printable(options.floor),
      text(time), design_text(designs[0]), fmt::join(choices_unlike(designs[1], designs[0]), ", "),
      comparison_table(sides));
  if (options.floor.empty())
    console.out << fmt::format("They end differently on {} of the {}.\n", differing, floors);
  if (!smallest) {
    console.out << "No difference was found.\n";
    return;
  }
  console.out << fmt::format(
      "The smallest floor found on which they differ has {}:\n  {}\n  {}\n\n{}",
      counted(std::ssize(smallest->floor.script), "command"), smallest->failure.text,
      printable(replay), tools::draw_failure(smallest->floor, reference::true_mechanics()));
}

}  // namespace

Exit run_compare(const Console& console, const CompareOptions& options) {
  const std::optional<FloorFile> floor =
      options.floor.empty() ? std::nullopt : std::optional{read_floor(options.floor)};
  const Choices base = design_of("--base", options.base, floor ? floor->rules.choices : Choices{});
  Compared compared{{base, design_of("--with", options.with, base)}};
  if (compared.designs[1] == base)
    throw BadInput{"the two designs are the same: " + design_text(base)};
  const Microseconds time{std::llround(options.seconds * million)};
  if (floor) {
    // What is wrong with the floor itself is bad input.
    reference::Floor alone{floor->catalogue, floor->rules};
    play(*floor, alone);
    const tools::Comparison comparison = tools::compare(*floor, compared.designs, time);
    compared = {compared.designs, comparison.sides, 1, comparison.differs ? 1 : 0};
    keep_smaller(compared, *floor, time);
  } else {
    compare_generated(console, options, time, compared);
  }
  report_comparison(console, options, time, compared);
  return Exit::holds;
}

}  // namespace floorproof::cli
