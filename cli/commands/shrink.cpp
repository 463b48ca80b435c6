// `shrink`: the smallest floor that fails as the user's does.
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/commands.hpp"
#include "cli/reports/progress.hpp"
#include "cli/reports/repairs.hpp"
#include "fuzz/trial.hpp"
#include "model/checking/verification.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {

Exit shrink(const Console& console, const ShrinkOptions& options) {
  const FloorFile floor = read_floor(options.floor, profile_named(options.profile));
  const reference::Mechanics mechanics = mechanics_with(options.plant);
  checking::CheckOptions checks{.mechanics = &mechanics};
  // This also reports bad input, which the shrinker itself would pass over.
  const checking::Verification whole = checking::verify(floor, checks);
  if (!whole.violation || whole.violation->rule != "law/independence"_rule) checks.variations = {};

  checks.orders = whole.violation && whole.violation->racing;
  Progress progress{console};
  std::optional<fuzz::Shrunk> shrunk =
      fuzz::shrink(floor, [&, check = fuzz::check_with(checks)](FloorFile& smaller) {
        progress.show([&] { return "trying " + counted(std::ssize(smaller.script), "command"); });
        return check(smaller);
      });
  progress.finish();
  if (!shrunk && !whole.playback.unmet.empty()) {
    // A command was not refused as it says. Shrinking would rewrite that line, so the floor stands.
    const Unmet& unmet = whole.playback.unmet.front();
    shrunk = {floor, {unmet.cause, unmet.cause}};
  }
  const CheckTable table{
      .title = options.floor,
      .rows = {{"every check", Evidence::of(shrunk.has_value(), floor.script.size()),
                shrunk ? shrunk->failure.text : "there is nothing to shrink"}},
      .repairs = repairs_in_force(floor.rules.choices)};
  const Verdict verdict = table.verdict();
  Json failures = Json::array();
  if (!console.json) print(console.out, table);
  if (shrunk) {
    const std::string path =
        options.outputs.save(stem_of(options.floor) + "-shrunk", shrunk->floor);
    const std::string replay =
        floor_replay_line(console, "verify", path, options.plant,
                          whole.violation ? name_of(whole.violation->rule) : "");
    failures.push(Json::object({{"floor", path},
                                {"commands", shrunk->floor.script.size()},
                                {"text", shrunk->failure.text},
                                {"replay", replay}}));
    console.messages() << fmt::format("  from {} to {}: {}\n",
                                      counted(std::ssize(floor.script), "command"),
                                      shrunk->floor.script.size(), replay);
    if (!console.json) console.out << '\n' << tools::draw_failure(shrunk->floor, mechanics);
  }
  if (console.json)
    console.out << pretty(Json::object({{"verdict", word(verdict)},
                                        {"repairs", texts_json(table.repairs.value())},
                                        {"failures", failures}}));
  write_junit(options.outputs.junit, {table});
  return exit_for(verdict);
}

}  // namespace floorproof::cli
