// `verify`: every check on each floor.
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/commands.hpp"
#include "cli/reports/floor_report.hpp"
#include "cli/reports/report.hpp"
#include "cli/reports/script_progress.hpp"
#include "spec/format/mistakes.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {
namespace {

class Verifier {
 public:
  Verifier(const Console& console, const VerifyOptions& options)
      : console_{console}, options_{options} {
    for (const std::string& name : options.skip)
      skipped_.add(id_at<Part>(choose("--skip", name, all_words<Part>())));
  }

  Exit run() {
    // All are read first, so that a slip in the last is not found after minutes of work.
    std::vector<FloorFile> floors;
    read_each(options_.floors, [&](const std::string& path) {
      floors.push_back(read_floor(path, profile_named(options_.profile)));
    });
    for (std::size_t i = 0; i < floors.size(); ++i) check_floor(options_.floors[i], floors[i]);

    const Verdict verdict = verdict_of(tables_);
    write_junit(options_.outputs.junit, tables_);
    if (console_.json) {
      console_.out << pretty(Json::object(
          {{"verdict", word(verdict)}, {"floors", floors_}, {"theorems", Json::array()}}));
    } else {
      if (!skipped_.has(Part::theorems))
        console_.out
            << "The theorems are the same for every floor: `floorproof prove` proves them.\n";
      print(console_.out, verdict);
    }
    return exit_for(verdict);
  }

 private:
  checking::CheckOptions check_options() const {
    checking::CheckOptions checks{.mechanics = &mechanics_,
                                  .invariants = !skipped_.has(Part::invariants),
                                  .networks = !skipped_.has(Part::networks),
                                  .orders = !skipped_.has(Part::orders),
                                  .looks_ahead = true};
    if (skipped_.has(Part::independence)) checks.variations = {};
    return checks;
  }

  /// Numbered, since two floors may share a name.
  std::string counterexample_name(const std::string& path) const {
    return fmt::format("{}-violation-{}", stem_of(path), tables_.size());
  }

  void write_page(const std::string& path, const FloorFile& floor,
                  const checking::Verification& result) const {
    const std::string page = page_path(options_.outputs, tables_.size() - 1,
                                       fmt::format("{}-{}", stem_of(path), tables_.size()));
    const tools::Replay replay{floor, mechanics_, path,
                               tools::read_frame_range(options_.outputs.frames)};
    console_.err << (result.violation ? tools::write_failure_page(page, replay)
                                      : tools::write_run_page(
                                            page, replay, {precedence_of(floor).simulator_order()},
                                            result.playback.unmet))
                 << '\n';
  }

  void check_floor(const std::string& path, const FloorFile& floor) {
    ScriptProgress progress{console_, path, floor};
    checking::CheckOptions checks = check_options();
    checks.on_frames = [&](std::int64_t frames) { progress.show(frames); };
    const checking::Verification result = checking::verify(floor, checks);
    progress.finish();
    const CheckTable& table = tables_.emplace_back(floor_table(path, floor, result, skipped_));
    std::vector<std::string> unmet;
    for (const auto& [where, cause] : result.playback.unmet)
      unmet.push_back(fmt::format("{}: {}", where, cause));
    Json& json = floors_.push(Json::object({{"floor", path},
                                            {"verdict", word(table.verdict())},
                                            {"frames", result.frames},
                                            {"checks", to_json(table)},
                                            {"unmet", texts_json(unmet)},
                                            {"repairs", texts_json(table.repairs.value())}}));
    add_designer_notes(json, result);
    if (!console_.json) print(console_.out, table);
    for (const std::string& line : unmet) console_.messages() << "  " << line << '\n';
    if (result.violation) {
      const std::string saved =
          options_.outputs.save(counterexample_name(path), result.counterexample);
      const std::string replay = floor_replay_line(console_, "verify", saved, options_.plant,
                                                   name_of(result.violation->rule));
      Json& violation = json.add("violation", to_json(*result.violation));
      violation.add("floor", saved);
      violation.add("replay", replay);
      console_.messages() << "  replay it: " << replay << '\n';
      if (!console_.json)
        console_.out << '\n' << tools::draw_failure(result.counterexample, mechanics_);
    }
    if (!options_.outputs.html.empty()) write_page(path, floor, result);
    if (!console_.json) console_.out << '\n' << designer_notes(floor, result) << '\n' << std::flush;
  }

  const Console& console_;
  const VerifyOptions& options_;
  reference::Mechanics mechanics_ = mechanics_with(options_.plant);
  EnumSet<Part> skipped_;
  std::vector<CheckTable> tables_;
  Json floors_ = Json::array();
};

}  // namespace

Exit verify(const Console& console, const VerifyOptions& options) {
  return Verifier{console, options}.run();
}

}  // namespace floorproof::cli
