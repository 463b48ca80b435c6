// `replicate`: what a client sees of a floor, and what it costs to tell it.
#include <fmt/format.h>

#include <cmath>
#include <ostream>

#include "cli/commands/commands.hpp"
#include "cli/reports/repairs.hpp"
#include "cli/reports/script_progress.hpp"
#include "model/replication/trial.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {
namespace {

using replication::DrawingErrors;
using replication::Outcome;

CheckRow row_for(std::string name, const replication::Fault& fault, std::int64_t checked,
                 std::string basis) {
  return {std::move(name), Evidence::of(fault.has_value(), checked),
          fault.value_or(std::move(basis))};
}

CheckTable checks_of(const ReplicateOptions& options, const Outcome& outcome) {
  const std::int64_t positions = outcome.belts.checked + outcome.rails.checked;
  const bool is_mostly_seen = outcome.frames > 0 && outcome.looks > outcome.looks_near_edits;
  CheckTable table{
      options.floor,
      {row_for("complete in itself", outcome.incomplete, is_mostly_seen ? outcome.looks : 0,
               fmt::format("checked at {}; {} near edits left out", counted(outcome.looks, "look"),
                           outcome.looks_near_edits)),
       row_for("drawing error", outcome.misdrawn, positions,
               positions == 0 ? "no stack was between two samples"
                              : "within its bound at " + counted(positions, "position")),
       row_for("converges", outcome.diverged, outcome.messages,
               fmt::format("tested: {} dropped of {} sent; right {} after the floor stopped",
                           outcome.dropped, counted(outcome.messages, "message"),
                           counted(outcome.frames_to_converge, "frame")))}};
  if (!outcome.incomplete && !is_mostly_seen)
    table.rows[0].basis += "; step for longer after each edit";
  if (CheckRow& drawing = table.rows[1]; positions == 0 && !outcome.misdrawn) {
    drawing.skipped = !outcome.stacks_moved || outcome.looks_near_edits == 0;
    if (!drawing.skipped)
      drawing.basis = "stacks moved only at looks near edits; step for longer between them";
  }
  table.rows.push_back(
      {"proxies", Evidence::of(outcome.most_proxies > options.max_proxies, outcome.most_proxies),
       fmt::format("at most {}, against a limit of {}", outcome.most_proxies,
                   options.max_proxies)});
  for (const Unmet& unmet : outcome.playback.unmet)
    table.rows.push_back({"expectation", Evidence::of_failure(), unmet.where + ": " + unmet.cause});
  return table;
}

std::int64_t a_second(std::int64_t count, Microseconds time) {
  if (time == Microseconds{}) return 0;
  return std::llround(static_cast<double>(count) * million / static_cast<double>(time.value));
}

std::string centimetres_text(Micrometres length) {
  return fmt::format("{:.1f} cm", static_cast<double>(length.value) / 10'000);
}

std::string figures_text(const Outcome& outcome) {
  std::vector<std::vector<std::string>> errors{
      {"largest error", "travel between samples", "in both samples", "in one", "never drawn"}};
  for (const auto& [name, each] : {std::pair{"belts", &outcome.belts}, {"rails", &outcome.rails}})
    if (each->checked + each->unseen > 0)
      errors.push_back({name, centimetres_text(each->travel), centimetres_text(each->in_both),
                        centimetres_text(each->in_one), counted(each->unseen, "position")});
  const auto& [time, samples, positions, gaps] = outcome.traffic;
  std::string proxies;
  for (const auto& [sort, count] : outcome.proxies)
    proxies += (proxies.empty() ? "" : ", ") + counted(count, word(sort));
  return (errors.size() > 1 ? '\n' + aligned(errors) : "") +
         fmt::format(
             "\n  over the last {}: {} a second, in {} as positions or {} as gaps\n  proxies: {}\n",
             text(time), counted(a_second(samples, time), "sample"),
             counted(a_second(positions, time), "byte"), a_second(gaps, time), proxies);
}

Json errors_json(const DrawingErrors& errors) {
  return Json::object({{"travel_cm", to_json(errors.travel)},
                       {"in_both_cm", to_json(errors.in_both)},
                       {"in_one_cm", to_json(errors.in_one)},
                       {"checked", errors.checked},
                       {"never_drawn", errors.unseen}});
}

}  // namespace

Exit replicate(const Console& console, const ReplicateOptions& options) {
  const FloorFile floor = read_floor(options.floor, profile_named(options.profile));
  ScriptProgress progress{console, options.floor, floor};
  const Outcome outcome = replication::replicate(
      floor,
      {.link = {options.seed, options.drop_percent, options.delay_frames, !options.no_resend},
       .window = Microseconds{std::llround(options.window_seconds * million)},
       .on_frames = [&](std::int64_t frames) { progress.show(frames); }});
  progress.finish();
  CheckTable table = checks_of(options, outcome);
  table.repairs = repairs_in_force(floor.rules.choices);
  write_junit(options.junit, {table});
  if (!console.json) {
    print(console.out, table);
    print(console.out << figures_text(outcome), table.verdict());
    return exit_for(table.verdict());
  }
  const auto& [time, samples, positions, gaps] = outcome.traffic;
  console.out << pretty(Json::object({{"verdict", word(table.verdict())},
                                      {"checks", to_json(table)},
                                      {"repairs", texts_json(table.repairs.value())},
                                      {"frames", outcome.frames},
                                      {"belts", errors_json(outcome.belts)},
                                      {"rails", errors_json(outcome.rails)},
                                      {"seconds", to_json(time)},
                                      {"samples_per_second", a_second(samples, time)},
                                      {"position_bytes_per_second", a_second(positions, time)},
                                      {"gap_bytes_per_second", a_second(gaps, time)},
                                      {"proxies", outcome.most_proxies}}));
  return exit_for(table.verdict());
}

}  // namespace floorproof::cli
