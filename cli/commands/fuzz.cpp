// `fuzz`: a campaign of random floors.
#include <fmt/format.h>

#include <ostream>
#include <random>
#include <sstream>
#include <thread>

#include "cli/commands/commands.hpp"
#include "cli/reports/fuzz_report.hpp"
#include "cli/reports/progress.hpp"
#include "cli/reports/repairs.hpp"
#include "fuzz/mutants/mutants.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {
namespace {

constexpr double default_seconds = 10;

Exit list_plants(const Console& console) {
  std::vector<std::vector<std::string>> rows;
  for (const fuzz::Mutant& plant : fuzz::mutants())
    rows.push_back({std::string{plant.name}, std::string{plant.fault}});
  console.out << (console.json
                      ? pretty(Json::object(
                            {{"plants",
                              array_of(rows, [](const auto& row) { return row.front(); })}}))
                      : aligned(rows));
  return Exit::holds;
}

std::string campaign_name(const FuzzOptions& options, std::int64_t seed) {
  std::string name = fmt::format("fuzz --seed {}", seed);
  if (const auto profile = profile_named(options.profile))
    name += fmt::format(" --profile {}", word(*profile));
  if (!options.plant.empty()) name += " --plant " + shell_word(options.plant);
  if (!options.from.empty()) name += " --from " + shell_word(options.from);
  return name;
}

SavedFailure save(const Console& console, const fuzz::Finding& finding, const FuzzOptions& options,
                  std::int64_t seed) {
  const auto& [floor, failure] = finding.shrunk;
  const std::string path =
      options.outputs.save(fmt::format("fuzz-{}{}{}-{}", options.plant,
                                       options.plant.empty() ? "" : "-", seed, finding.index),
                           floor);
  const std::string rule{failure.rule ? name_of(*failure.rule) : ""};
  return {failure.signature,
          failure.text,
          path,
          floor_replay_line(console, "verify", path, options.plant, rule),
          std::ssize(floor.script),
          static_cast<std::int64_t>(finding.index),
          tools::draw_failure(floor, mechanics_with(options.plant))};
}

Arguments replay_of_own(const FuzzOptions& options) {
  Arguments line{"run", options.from};
  if (!options.profile.empty()) line.insert(line.end(), {"--profile", options.profile});
  return line;
}

FuzzReport run_campaign(const Console& console, const FuzzOptions& options) {
  const std::int64_t seed = options.seed.value_or(std::random_device{}() % million);
  const std::optional<Profile> profile = profile_named(options.profile);
  const std::optional<FloorFile> from =
      options.from.empty() ? std::nullopt : std::optional{read_floor(options.from, profile)};
  // The generators would pass over a command that is refused, and drop every expectation.
  std::vector<Unmet> unmet;
  waits::Outlook outlook;
  if (from) {
    reference::Floor whole{from->catalogue, from->rules};
    whole.set_order(precedence_of(*from).simulator_order());
    unmet = play(*from, whole).unmet;
    outlook = waits::look_ahead(whole);
  }
  const reference::Mechanics mechanics = mechanics_with(options.plant);
  const double limit = options.seconds.value_or(options.cases ? INFINITY : default_seconds);
  Progress progress{console};
  Interruption::allow_time_to_report();

  fuzz::CampaignOptions campaign{
      .seed = static_cast<std::uint64_t>(seed),
      .cases = static_cast<std::uint64_t>(
          options.cases.value_or(std::numeric_limits<std::int64_t>::max())),
      .jobs = options.jobs.value_or(std::max(1U, std::thread::hardware_concurrency())),
      .generation = {.profile = profile, .from = from ? &*from : nullptr},
      .mechanics = &mechanics,
      .stop_at_first = !options.plant.empty(),
      .samples_orders = options.plant.empty(),
      .go_on =
          [&](const fuzz::Tally& tally) {
            progress.show([&] {
              return fmt::format("{}, {}, {} failed, {} not yet fired",
                                 counted(tally.cases, "case"), counted(tally.frames, "frame"),
                                 tally.failed_cases,
                                 counted(std::ssize(tally.never_fired()), "rule"));
            });
            return progress.seconds() < limit && !Interruption::is_requested();
          },
      .interrupted = Interruption::is_requested};
  const Shard shard = shard_named(options.shard);
  if (!options.shard.empty() && !options.seed)
    throw BadInput{"--shard needs --seed, so that the shards split the same cases"};
  campaign.shard = shard.index;
  campaign.shards = shard.count;

  FuzzReport report{.campaign = campaign_name(options, seed),
                    .seed = seed,
                    .shards = {static_cast<std::int64_t>(campaign.shard)},
                    .shard_count = static_cast<std::int64_t>(campaign.shards),
                    .tally = fuzz::run_campaign(campaign)};
  progress.finish();
  report.repairs = repairs_in_force(from ? from->rules.choices
                                         : choices_of(profile.value_or(Profile::repaired)));
  report.outlook = std::move(outlook);
  report.time = progress.elapsed();
  report.interrupted = Interruption::is_requested();
  for (const fuzz::Finding& finding : std::exchange(report.tally.findings, {}))
    report.failures.push_back(save(console, finding, options, seed));
  if (!unmet.empty())
    report.failures.push_back({"expectations", unmet.front().where + ": " + unmet.front().cause,
                               options.from, replay_line(console, replay_of_own(options), ""),
                               std::ssize(from->script)});
  if (report.tally.known) report.known.push_back(save(console, *report.tally.known, options, seed));
  return report;
}

}  // namespace

Exit run_fuzz(const Console& console, const FuzzOptions& options) {
  if (options.list_plants) return list_plants(console);
  const FuzzReport report =
      options.merge.empty() ? run_campaign(console, options) : merge_reports(options.merge);
  if (console.json)
    console.out << pretty(to_json(report));
  else
    print(console.out, report);
  write_junit(options.outputs.junit, {table_of(report)});
  return exit_for(report.verdict());
}

}  // namespace floorproof::cli
