// `show`: a floor in the terminal.
#include <fmt/format.h>

#include <ostream>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/reports/script_progress.hpp"
#include "model/checking/verification.hpp"
#include "oracle/judge/drawing.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {
namespace {

/// About what a wide terminal holds.
constexpr Cell whole_reach{30, 100};

std::string machines_drawn(const reference::Floor& floor, const Catalogue& catalogue,
                           oracle::Window window) {
  const reference::Bodies& bodies = floor.world().read<reference::Bodies>();
  std::set<std::string_view> in_view;
  for (const reference::MachineId id : bodies)
    for (const Cell cell : bodies[id].footprint.cells())
      if (window.holds(cell)) in_view.insert(bodies[id].name);
  std::vector<std::vector<std::string>> rows;
  const State state = floor.observe();
  for (const MachineState& machine : state.machines) {
    if (!in_view.contains(machine.name)) continue;
    std::string held;
    for (const auto& [kind, amount] : machine.held)
      held += fmt::format("{}{} {}", held.empty() ? "" : ", ", text(amount),
                          printable(catalogue.kinds[kind].name));
    rows.push_back({text(machine.at), printable(machine.name),
                    printable(catalogue.types[machine.type].name),
                    std::string{word(machine.status)}, held});
  }
  return aligned(rows);
}

}  // namespace

Exit show(const Console& console, const ShowOptions& options) {
  FloorFile file = read_floor(options.floor, profile_named(options.profile));
  reference::Floor floor{file.catalogue, file.rules};
  floor.set_order(precedence_of(file).simulator_order());
  const auto frame = [&] { return floor.world().read<reference::Clock>().frame; };
  ScriptProgress progress{console, options.floor, file};
  PacedEngine paced{floor, progress};
  if (options.frame) {
    // What follows that frame is left out, unless it is before the first.
    const FloorFile cut = checking::up_to(file, file.script.size(), *options.frame - 1);
    for (const Line& line : cut.script) {
      const Command& command = std::get<Command>(line.action);
      if (frame() == *options.frame && (frame() > 0 || std::holds_alternative<Step>(command)))
        break;
      play({.rules = {}, .catalogue = {}, .script = {line}}, paced);
    }
    if (frame() < *options.frame)
      throw BadInput{fmt::format("--frame: the script ends at frame {}", frame())};
  } else {
    play(file, paced);
  }
  progress.finish();

  std::optional<Cell> around;
  if (!options.around.empty()) around = Cell{options.around[0], options.around[1]};
  const oracle::Picture picture = oracle::draw(floor, around, whole_reach);
  if (console.json) {
    console.out << pretty(Json::object({{"frame", frame()}, {"drawing", picture.text}}));
    return Exit::holds;
  }
  console.out << fmt::format("{}, after {}\n\n", printable(options.floor),
                             counted(frame(), "frame"));
  if (picture.text.empty()) return console.out << "  nothing is built\n", Exit::holds;
  console.out << picture.text << '\n' << oracle::drawing_key << '\n';
  if (picture.is_cropped) console.out << "  There is more; --around X,Y draws another part.\n";
  console.out << '\n' << machines_drawn(floor, file.catalogue, picture.window);
  return Exit::holds;
}

}  // namespace floorproof::cli
