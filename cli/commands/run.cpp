// `run`: plays a script and its expectations, with no other checks.
#include <fmt/core.h>

#include <ostream>

#include "cli/commands/commands.hpp"
#include "reference/floor.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::cli {
namespace {

std::vector<ProcessorId> processors_named(const std::vector<std::string>& names) {
  std::vector<ProcessorId> wanted;
  for (const std::string& name : names) {
    const auto processor = id_at<ProcessorId>(choose("--order", name, all_words<ProcessorId>()));
    if (std::ranges::count(wanted, processor) > 0)
      throw BadInput{"--order: " + quote(name) + " is listed twice"};
    wanted.push_back(processor);
  }
  return wanted;
}

/// The kinds that the floor has ever had.
std::string totals_table(const State& state, const Catalogue& catalogue) {
  std::vector<std::vector<std::string>> rows{{"kind"}};
  for (const Total total : every<Total>()) rows.back().emplace_back(word(total));
  for (const KindId kind : state.totals.ids()) {
    if (state.totals[kind] == KindTotals{}) continue;
    rows.push_back({printable(catalogue.kinds[kind].name)});
    for (const Amount amount : state.totals[kind].amounts) rows.back().push_back(text(amount));
  }
  return rows.size() > 1 ? aligned(rows) : "";
}

}  // namespace

Exit run(const Console& console, const RunOptions& options) {
  choose("--engine", options.engine, {"reference"});
  const std::vector<ProcessorId> wanted = processors_named(options.order);
  const reference::Mechanics mechanics = mechanics_with(options.plant);
  const FloorFile file = read_floor(options.floor, profile_named(options.profile));
  reference::Floor floor{file.catalogue, file.rules};
  floor.use(mechanics);
  floor.set_order(reordered(wanted, precedence_of(file).simulator_order()));
  const Playback playback = play(file, floor);

  const State state = floor.observe();
  console.out << (console.json ? pretty(to_json(state, file.catalogue))
                               : totals_table(state, file.catalogue));
  console.messages() << fmt::format(
      "{}: {}; {} of {} met\n", printable(options.floor), counted(state.frame, "frame"),
      playback.expectations - playback.unmet.size(),
      counted(static_cast<std::int64_t>(playback.expectations), "expectation"));
  for (const Unmet& unmet : playback.unmet)
    console.err << unmet.where << ": " << unmet.cause << '\n';
  return playback.unmet.empty() ? Exit::holds : Exit::fails;
}

}  // namespace floorproof::cli
