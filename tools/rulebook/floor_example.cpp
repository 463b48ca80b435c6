// An example that is a floor: drawn at each mark and at its end, with every check on.
#include <fmt/format.h>

#include <sstream>

#include "fuzz/mutants/mutants.hpp"
#include "model/checking/verification.hpp"
#include "oracle/judge/drawing.hpp"
#include "spec/format/text.hpp"
#include "tools/rulebook/showing.hpp"

namespace floorproof::tools {
namespace {

/// The floor after its script's first lines, under a caption and a ruler.
std::vector<std::string> panel_after(FloorFile file, std::size_t lines, std::string_view moment) {
  file.script.resize(lines);
  reference::Floor floor{file.catalogue, file.rules};
  play(file, floor);
  std::vector<std::string> panel{fmt::format("{}, frame {}", moment, floor.observe().frame)};
  const oracle::Picture picture = oracle::draw(floor, {}, oracle::message_reach);
  if (picture.text.empty()) return panel.emplace_back("nothing is built"), panel;

  std::string ruler = "   ";
  for (std::int32_t x = picture.window.low.x; x <= picture.window.high.x; ++x)
    ruler += fmt::format("{:>3}", x);
  panel.push_back(ruler);
  constexpr std::size_t margin = 4;
  std::istringstream rows{picture.text.substr(picture.text.find('\n') + 1)};
  for (std::string row; std::getline(rows, row);) panel.push_back(row.substr(margin));
  return panel;
}

std::string panels_of(const FloorFile& floor) {
  std::vector<std::vector<std::string>> rows;
  std::size_t columns = 0;
  const auto add = [&](const std::vector<std::string>& panel) {
    rows.resize(std::max(rows.size(), panel.size()));
    for (std::size_t row = 0; row < panel.size(); ++row) {
      rows[row].resize(columns);
      rows[row].push_back(panel[row] + "    ");
    }
    ++columns;
  };
  for (std::size_t line = 0; line < floor.script.size(); ++line)
    if (std::holds_alternative<Mark>(floor.script[line].action))
      add(panel_after(floor, line, "at the mark"));
  add(panel_after(floor, floor.script.size(), "at the end"));
  return aligned(rows);
}

void add_planted_fault(const Example& example, const FloorFile& floor, Showing& showing) {
  const reference::Mechanics mechanics =
      example.plant.empty()
          ? reference::true_mechanics()
          : std::ranges::find(fuzz::mutants(), example.plant, &fuzz::Mutant::name)->mechanics();
  const auto violation = checking::verify(floor, {.mechanics = &mechanics}).violation;
  if (violation && violation->rule == example.rule)
    showing.output += fmt::format("\n  with --plant {}:\n  {}\n", example.plant, violation->text());
  else
    showing.faults.push_back("its planted fault does not break this rule");
}

}  // namespace

Showing show_floor(const Example& example, const FloorFile& floor) {
  const checking::Verification result = checking::verify(floor);
  Showing showing{panels_of(floor),
                  number(example.rule) < rule_count && result.counts[number(example.rule)] > 0};
  if (result.violation) showing.faults.push_back(result.violation->text());
  for (const Unmet& unmet : result.playback.unmet) showing.faults.push_back(unmet.cause);
  if (result.playback.expectations == 0 && example.shows.empty())
    showing.faults.emplace_back("it expects nothing");
  if (!example.plant.empty()) add_planted_fault(example, floor, showing);
  return showing;
}

}  // namespace floorproof::tools
