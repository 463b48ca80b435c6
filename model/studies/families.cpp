#include "model/studies/families.hpp"

#include <fmt/format.h>

#include "fuzz/in_order.hpp"
#include "model/explore/floors/exploration.hpp"
#include "spec/format/rules_file.hpp"

namespace floorproof::studies {
namespace {

struct Searched {
  Verdict verdict = Verdict::holds;
  std::size_t states = 0;
  /// In the cycle that it ends in, if it has just one.
  std::optional<double> runs_a_frame{};
  std::optional<FloorFile> counterexample{};
};

Searched search_whole(const FloorFile& floor) {
  const explore::Explored explored =
      explore::explore(floor, {}, reference::true_mechanics(), {.keeps_going = true});
  Searched searched{.states = explored.states};
  for (const explore::Finding& finding : explored.findings) {
    if (!finding.skipped) searched.verdict = worse(searched.verdict, finding.evidence.verdict());
    if (finding.counterexample) searched.counterexample = finding.counterexample->floor;
  }
  if (!explored.steady) return searched;
  std::int64_t runs = 0;
  for (const auto& [machine, count] : explored.steady->runs) runs += count;
  searched.runs_a_frame =
      static_cast<double>(runs) / static_cast<double>(explored.steady->period_frames);
  return searched;
}

struct FamilyTally {
  std::size_t states = 0;
  std::array<std::int64_t, 2> failed{};
  std::array<double, 2> runs{};
  std::optional<double> worst_ratio{};

  void add(const std::array<Searched, 2>& both) {
    for (const std::size_t side : {0U, 1U}) {
      states += both[side].states;
      if (both[side].verdict == Verdict::fails) ++failed[side];
      runs[side] += both[side].runs_a_frame.value_or(0);
    }
    if (both[0].runs_a_frame.value_or(0) == 0 || !both[1].runs_a_frame) return;
    const double ratio = *both[1].runs_a_frame / *both[0].runs_a_frame;
    worst_ratio = std::min(worst_ratio.value_or(ratio), ratio);
  }

  TableRow row(const Family& family) const {
    const auto percent = [&](double ratio) {
      return worst_ratio ? fmt::format("{:.0f}%", 100 * ratio) : "-";
    };
    return {family.name,
            fmt::to_string(family.floors.size()),
            fmt::to_string(states),
            fmt::to_string(failed[0]),
            fmt::to_string(failed[1]),
            percent(worst_ratio ? runs[1] / runs[0] : 0),
            percent(worst_ratio.value_or(0))};
  }
};

}  // namespace

Sketch& Sketch::line(std::string_view json) {
  lines_.emplace_back(json);
  return *this;
}

Sketch& Sketch::supply(std::string_view kind, std::int64_t per_minute) {
  return line(
      fmt::format(R"({{"do": "supply", "kind": "{}", "per_minute": {}}})", kind, per_minute));
}

Sketch& Sketch::place(std::string_view type, std::string_view name, Cell at, Side facing,
                      std::string_view kind) {
  return line(fmt::format(
      R"({{"do": "place", "type": "{}", "name": "{}", "at": {}, "facing": "{}"{}}})", type, name,
      text(at), word(facing), kind.empty() ? "" : fmt::format(R"(, "kinds": ["{}"])", kind)));
}

Sketch& Sketch::lay(Carrier carrier, const std::vector<Cell>& path, std::optional<Side> facing) {
  std::vector<std::string> corners;
  corners.reserve(path.size());
  for (const Cell cell : path) corners.push_back(text(cell));
  return line(fmt::format(R"({{"do": "lay", "carrier": "{}", "path": [{}]{}}})", word(carrier),
                          fmt::join(corners, ", "),
                          facing ? fmt::format(R"(, "facing": "{}")", word(*facing)) : ""));
}

FloorFile Sketch::floor() const {
  constexpr std::string_view kinds =
      R"("kinds": {"ore": "solid", "coal": "solid", "sand": "solid", "water": "fluid"})";
  return parse_floor(
      "a study's floor",
      fmt::format(R"({{"format": 2, "rules": {{{}}}, "catalogue": {{{}{}{}}}, "script": [{}]}})",
                  rules_, kinds, catalogue_.empty() ? "" : ", ", catalogue_,
                  fmt::join(lines_, ", ")));
}

Answer try_proposal(std::string_view choice, const std::vector<Family>& families,
                    std::string_view bounds) {
  Answer answer{fmt::format("Every state of each floor was searched as explore does, with every "
                            "law on. {} Throughput is the runs of all machines, "
                            "in the cycle that a floor ends in, as a share of those as designed.",
                            bounds),
                {{"family", "floors", "states", "fail as designed", "fail with it", "throughput",
                  "on its worst floor"}}};
  Verdict verdict = Verdict::holds;
  std::size_t floors = 0;
  for (const Family& family : families) {
    FamilyTally tally;
    fuzz::work_in_order(
        family.floors.size(), std::max(1U, std::thread::hardware_concurrency()),
        [&](std::uint64_t nth) {
          FloorFile repaired = family.floors[nth];
          make_choice(repaired.rules.choices, choice);
          return std::array{search_whole(family.floors[nth]), search_whole(repaired)};
        },
        [&](std::array<Searched, 2>&& both) {
          tally.add(both);
          verdict = worse(verdict, both[1].verdict);
          if (!answer.counterexample) answer.counterexample = std::move(both[1].counterexample);
          return true;
        });
    floors += family.floors.size();
    answer.table.push_back(tally.row(family));
  }
  answer.evidence = {verdict, floors};
  return answer;
}

}  // namespace floorproof::studies
