// `explore`: every state that a small floor can reach.
#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <ostream>

#include "cli/commands/commands.hpp"
#include "cli/reports/floor_report.hpp"
#include "cli/reports/progress.hpp"
#include "cli/reports/repairs.hpp"
#include "model/checking/verification.hpp"
#include "model/explore/floors/exploration.hpp"
#include "spec/format/files.hpp"
#include "spec/format/node.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {
namespace {

using explore::Stop;

/// So much in a period, as a whole number or a fraction of units a minute.
std::string exact_rate(Amount amount, std::int64_t frames, std::int64_t ticks_per_second) {
  std::int64_t above = 1;
  std::int64_t below = frames * million;
  for (const std::int64_t factor : {amount.value, 60 * ticks_per_second}) {
    const std::int64_t common = std::gcd(factor, below);
    above *= factor / common;
    below /= common;
  }
  return below == 1 ? std::to_string(above) : fmt::format("{}/{}", above, below);
}

std::string_view stop_text(Stop stop) {
  constexpr auto texts =
      word_list("the search is complete", "stopped at the state limit",
                "stopped at the memory limit", "interrupted", "stopped at a violation",
                "a frame of several passes had too many orders to try each",
                "stopped at a failure; --keep-going searches on", "random runs prove nothing");
  return texts[number(stop)];
}

class ExploreReport {
 public:
  ExploreReport(const Console& console, const ExploreOptions& options, const FloorFile& floor)
      : console_{console}, options_{options}, floor_{floor} {}

  /// Returns whether the search can start from where the script ends.
  bool add_script(const checking::Verification& script) {
    if (script.violation) {
      table_.rows.push_back({"script", Evidence::of_failure(), script.violation->text()});
      add_failure("script", {script.violation->text()},
                  options_.outputs.save(file_name("script"), script.counterexample), "verify");
    } else if (!script.playback.unmet.empty()) {
      const Unmet& unmet = script.playback.unmet.front();
      table_.rows.push_back({"script", Evidence::of_failure(), unmet.where + ": " + unmet.cause});
    }
    return !script.violation;
  }

  void add_search(const explore::Explored& explored) {
    explored_ = &explored;
    for (const explore::Finding& finding : explored.findings) add(finding);
    if (const auto row = unmodelled_row(floor_)) table_.rows.push_back(*row);
    if (explored.stop != Stop::complete && explored.stop != Stop::halted)
      table_.rows.push_back({"search", {}, std::string{stop_text(explored.stop)}});
    if (explored.stop == Stop::state_limit || explored.stop == Stop::memory_limit)
      notes_ += fmt::format(
          "  covered: every run of up to {}, and {} in all\n"
          "  to look further in little memory, add --random 1000 --seed 1, and --shard I/N on "
          "several machines\n",
          counted(static_cast<std::int64_t>(explored.depth), "move"),
          counted(explored.frames, "frame"));
    if (floor_.explore.budget == 0 && !floor_.explore.edits.empty())
      table_.rows.push_back({"edits", {}, "left out by a budget of 0", true});
    for (const std::size_t edit : explored.edits_never_taken)
      table_.rows.push_back(
          {fmt::format("edit {}", edit + 1),
           {},
           floor_.explore.edits[edit].where + ": the floor refused this edit in every state"});
    if (!floor_.explore.pause.empty())
      notes_ +=
          "  assumed: a machine that pauses again and again also takes or gives again and again\n";
    if (explored.steady) add_steady(*explored.steady);
  }

  Exit finish(Microseconds time) {
    const explore::Explored none{.stop = Stop::halted};
    const explore::Explored& explored = explored_ != nullptr ? *explored_ : none;
    const auto count = [](std::size_t so_many, std::string_view noun) {
      return counted(static_cast<std::int64_t>(so_many), noun);
    };
    table_.title = fmt::format(
        "{}: {}; {}", options_.floor,
        options_.random_runs
            ? fmt::format("{} of seed {}, with {}", count(explored.random_runs, "random run"),
                          options_.seed, counted(explored.frames, "frame"))
            : count(explored.states, "state") + " and " + count(explored.transitions, "transition"),
        stop_text(explored.stop));
    write_junit(options_.outputs.junit, {table_});
    if (!console_.json) print(console_.out, table_);
    console_.messages() << notes_ << (console_.json ? "" : drawing_);
    if (console_.json)
      console_.out << pretty(Json::object({{"verdict", word(table_.verdict())},
                                           {"states", explored.states},
                                           {"transitions", explored.transitions},
                                           {"frames", explored.frames},
                                           {"depth", explored.depth},
                                           {"random_runs", explored.random_runs},
                                           {"complete", explored.stop == Stop::complete},
                                           {"stop", word(explored.stop)},
                                           {"seconds", to_json(time)},
                                           {"checks", to_json(table_)},
                                           {"repairs", texts_json(table_.repairs.value())},
                                           {"failures", failures_},
                                           {"steady_state", steady_}}));
    else
      print(console_.out << steady_text_, table_.verdict());
    return exit_for(table_.verdict());
  }

 private:
  /// Conditions are numbered, since a path is no file name.
  std::string file_name(const std::string& check) const {
    const std::size_t space = check.find(' ');
    return fmt::format("{}-{}{}", stem_of(options_.floor), check.substr(0, space),
                       space == std::string::npos ? "" : fmt::format("-{}", table_.rows.size()));
  }

  Json& add_failure(const std::string& check, const std::vector<std::string>& faults,
                    const std::string& path, const std::string& command) {
    const std::string replay = floor_replay_line(console_, command, path, options_.plant, "");
    notes_ += fmt::format("  replay {}: {}\n", check, replay);
    if (failures_.items().empty())
      drawing_ = '\n' + tools::draw_failure(read_floor(path), mechanics_with(options_.plant));
    return failures_.push(Json::object(
        {{"check", check}, {"faults", texts_json(faults)}, {"floor", path}, {"replay", replay}}));
  }

  void add(const explore::Finding& finding) {
    if (!finding.counterexample) {
      const bool complete = explored_->stop == Stop::complete;
      table_.rows.push_back({finding.check, finding.evidence,
                             finding.skipped ? "left out"
                             : !complete     ? "not found in the states visited"
                             : finding.evidence.verdict() == Verdict::holds ? "exhaustive"
                                                                            : "nothing is built",
                             finding.skipped});
      return;
    }
    const auto& [floor, itf, stem_moves, loop_frames] = *finding.counterexample;
    const std::string path = options_.outputs.save(file_name(finding.check), floor,
                                                   static_cast<std::int64_t>(loop_frames));
    const std::string trace = options_.outputs.write(file_name(finding.check), ".itf.json", itf);
    const bool by_expect =
        finding.check != word(Concern::invariants) && finding.check != word(Concern::orders);
    Json& json = add_failure(finding.check, finding.faults, path, by_expect ? "run" : "verify");
    json.add("causes", texts_json(finding.causes));
    json.add("itf", trace);
    json.add("commands", floor.script.size());
    json.add("moves", stem_moves);
    json.add("loop_frames", loop_frames);
    table_.rows.push_back(
        {finding.check, Evidence::of_failure(),
         fmt::format(
             "{}{} (after {}{}){}", finding.causes.empty() ? "" : finding.causes.front() + "; so ",
             finding.faults.front(), counted(static_cast<std::int64_t>(stem_moves), "move"),
             loop_frames == 0
                 ? ""
                 : ", in a cycle of " + counted(static_cast<std::int64_t>(loop_frames), "frame"),
             finding.faults.size() == 1
                 ? ""
                 : fmt::format("; and {} more", finding.faults.size() - 1))});
  }

  void add_steady(const explore::SteadyState& steady) {
    const std::int64_t ticks = floor_.rules.ticks_per_second;
    std::vector<std::vector<std::string>> rows;
    const auto rate = [&](const std::string& what, Amount amount) {
      rows.push_back({printable(what), exact_rate(amount, steady.period_frames, ticks)});
      const double value = static_cast<double>(amount.value) / million * 60 *
                           static_cast<double>(ticks) / static_cast<double>(steady.period_frames);
      return Json::object({{"per_minute", Json::rounded(value)}, {"exact", rows.back().back()}});
    };
    steady_ = Json::object(
        {{"lead_in_frames", steady.lead_in_frames}, {"period_frames", steady.period_frames}});
    Json& kinds = steady_.add("kinds", Json::object());
    for (const KindId kind : steady.totals.ids()) {
      const std::string& name = floor_.catalogue.kinds[kind].name;
      Json& totals = kinds.add(name, Json::object());
      for (const Total total : every<Total>())
        if (const Amount amount = steady.totals[kind][total]; amount > Amount{})
          totals.add(word(total), rate(fmt::format("{} {}", name, word(total)), amount));
    }
    Json& runs = steady_.add("runs", Json::object());
    for (const auto& [name, count] : steady.runs)
      runs.add(name, rate("runs of " + name, units(count)));
    steady_text_ = fmt::format(
        "\nsteady after {}, in a cycle of {}; {}\n{}", counted(steady.lead_in_frames, "frame"),
        counted(steady.period_frames, "frame"),
        rows.empty() ? "nothing is supplied or used" : "exact rates a minute:", aligned(rows));
  }

  const Console& console_;
  const ExploreOptions& options_;
  const FloorFile& floor_;
  const explore::Explored* explored_ = nullptr;
  CheckTable table_{.subject = options_.floor, .repairs = repairs_in_force(floor_.rules.choices)};
  std::string notes_;
  /// Of the first counterexample.
  std::string drawing_;
  Json failures_ = Json::array();
  Json steady_;
  std::string steady_text_;
};

}  // namespace

Exit run_explore(const Console& console, const ExploreOptions& options) {
  FloorFile floor = read_floor(options.floor, profile_named(options.profile));
  Exploration& exploration = floor.explore;
  exploration.budget = options.budget.value_or(exploration.budget);
  if (!options.pause.empty()) exploration.pause = options.pause;
  if (!options.frame_seconds.empty()) exploration.frame_lengths.clear();
  for (const double length : options.frame_seconds)
    exploration.frame_lengths.emplace_back(std::llround(length * million));
  for (const std::string& name : options.skip)
    exploration.skip.add(id_at<Concern>(choose("--skip", name, all_words<Concern>())));
  const reference::Mechanics mechanics = mechanics_with(options.plant);
  const Shard shard = shard_named(options.shard);

  Progress progress{console};
  ExploreReport report{console, options, floor};
  const bool invariants = !exploration.skip.has(Concern::invariants);
  if (!report.add_script(checking::verify(
          floor, {&mechanics, invariants, invariants, !exploration.skip.has(Concern::orders), {}})))
    return report.finish(progress.elapsed());

  Interruption::allow_time_to_report();
  explore::SearchLimits limits{.go_on = [&](const explore::StateGraph& graph) {
    if (options.random_runs) return !Interruption::is_requested();
    progress.show([&] {
      return fmt::format("{}, {} still to visit",
                         counted(static_cast<std::int64_t>(graph.states()), "state"),
                         graph.states() - number(graph.frontier()));
    });
    return !Interruption::is_requested();
  }};
  limits.states = options.max_states.value_or(limits.states);
  limits.megabytes = options.max_megabytes.value_or(limits.megabytes);
  const explore::Explored explored =
      options.random_runs
          ? explore::explore_randomly(
                floor, {options.seed, *options.random_runs, shard.index, shard.count}, limits,
                mechanics)
          : explore::explore(floor, limits, mechanics, {.keeps_going = options.keeps_going});
  progress.finish();
  report.add_search(explored);
  return report.finish(progress.elapsed());
}

}  // namespace floorproof::cli
