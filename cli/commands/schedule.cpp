// `schedule`: whether every order that a dependency table allows gives the simulator's result.
#include "cli/commands/schedule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>
#include <thread>

#include "cli/reports/progress.hpp"
#include "cli/reports/schedule_report.hpp"
#include "cli/reports/theorem_report.hpp"
#include "fuzz/races/witnesses.hpp"

#include "oracle/judge/session.hpp"
#include "spec/format/files.hpp"
#include "spec/format/schedule_file.hpp"

namespace floorproof::cli {
namespace {

void cut_dependency(Schedule& table, const std::string& cut) {
  const std::size_t colon = cut.find(':');
  if (colon == std::string::npos)
    throw BadInput{"--cut: expected FIRST:SECOND, found " + quote(cut)};
  std::vector<std::string_view> names;
  for (const ScheduleEntry& entry : table.entries) names.emplace_back(entry.name);
  const Dependency edge{id_at<EntryId>(choose("--cut", cut.substr(0, colon), names)),
                        id_at<EntryId>(choose("--cut", cut.substr(colon + 1), names))};
  if (std::erase(table.dependencies, edge) == 0)
    throw BadInput{fmt::format("--cut: the table does not have {} straight after {}",
                               quote(names[number(edge.second)]),
                               quote(names[number(edge.first)]))};
}

Verdict commuting_verdict([[maybe_unused]] const Console& console) {
#ifdef FLOORPROOF_Z3
  static const Verdict verdict =
      proofs::prove(*theorems_with(std::string{schedule::commuting_theorem}).front()).verdict;
  return verdict;
#else
  console.err << "this build has no Z3, so no pair can be proved to commute\n";
  return Verdict::unknown;
#endif
}

}  // namespace

reference::Setup setup_for(const ScheduleOptions& options) {
  // A table that comes in a floor is judged with that floor's catalogue.
  const bool in_floor = options.catalogue.empty() && !options.file.empty() &&
                        Node{Document{options.file, read_file(options.file)}}.optional("script");
  FloorFile floor =
      oracle::setting_for({.catalogue = in_floor ? options.file : options.catalogue}).first;
  return {std::move(floor.catalogue), floor.rules};
}

schedule::Analysis analyse_table(const Console& console, const ScheduleOptions& options,
                                 const Schedule& table, const reference::Setup& setup) {
  const schedule::Conflicts conflicts{table, setup, commuting_verdict(console)};
  if (const std::set<std::string> foreign = conflicts.foreign_fragments(); !foreign.empty())
    console.err << printable(fmt::format("taken to be apart from all our fragments: {}",
                                         fmt::join(foreign, ", ")))
                << '\n';
  Progress progress{console};
  fuzz::WitnessOptions search{.catalogue = setup.catalogue,
                              .profile = profile_named(options.profile).value_or(Profile::repaired),
                              .jobs = std::max(1U, std::thread::hardware_concurrency()),
                              .on_progress = [&](std::uint64_t cases, std::size_t open) {
                                progress.show([&] {
                                  return fmt::format(
                                      "{} tried, {} still sought",
                                      counted(static_cast<std::int64_t>(cases), "floor"),
                                      counted(static_cast<std::int64_t>(open), "witness"));
                                });
                              }};
  if (options.cases) search.cases = static_cast<std::uint64_t>(*options.cases);
  schedule::Analysis analysis = schedule::analyse(
      table, conflicts,
      {[&](const std::vector<schedule::Suspects>& requests, schedule::Sought sought) {
         return fuzz::find_witnesses(requests, sought, search);
       },
       !options.no_edges});
  progress.finish();
  return analysis;
}

void write_drawings(const ScheduleOptions& options, const Schedule& table,
                    const schedule::Analysis& analysis) {
  if (!options.dot.empty()) write_file(options.dot, graphviz(table, analysis));
  if (!options.mermaid.empty()) write_file(options.mermaid, mermaid(table, analysis));
}

Exit run_schedule(const Console& console, const ScheduleOptions& options) {
  if (!options.from_source.empty()) return schedule_from_source(console, options);
  Schedule table = options.file.empty() ? whole_schedule() : read_schedule_file(options.file);
  for (const std::string& cut : options.cut) cut_dependency(table, cut);
  if (options.print) {
    console.out << pretty(to_json(table));
    return Exit::holds;
  }
  const reference::Setup setup = setup_for(options);
  const schedule::Analysis analysis = analyse_table(console, options, table, setup);
  const ScheduleReport report{console, table,           analysis,
                              setup,   options.outputs, Coverage::whole_chain};
  const CheckTable checks =
      report.checks(options.file.empty() ? "the built-in table" : options.file);
  write_drawings(options, table, analysis);
  write_junit(options.outputs.junit, {checks});
  if (console.json) {
    console.out << pretty(report.json());
  } else {
    print(console.out, checks);
    print(console.out << report.remarks(), report.verdict());
  }
  return exit_for(report.verdict());
}

}  // namespace floorproof::cli
