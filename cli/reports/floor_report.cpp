#include "cli/reports/floor_report.hpp"

#include "cli/reports/repairs.hpp"
#include "cli/reports/stoppage_report.hpp"

#include <fmt/format.h>

namespace floorproof::cli {
namespace {

using checking::Verification;

struct RuleRow {
  std::string_view name;
  RuleId rule;
  /// What it is counted in.
  std::string_view unit;
  Part part = Part::invariants;
};

constexpr std::array rule_rows{
    RuleRow{"conservation", "law/conservation"_rule, "step"},
    RuleRow{"buffers", "law/buffers"_rule, "row"},
    RuleRow{"room", "law/room"_rule, "transfer"},
    RuleRow{"shares", "law/shares"_rule, "machine"},
    RuleRow{"queue", "stock/queue"_rule, "state"},
    RuleRow{"piles", "law/piles"_rule, "pile"},
    RuleRow{"bots' paths", "bot/walk"_rule, "path"},
    RuleRow{"refusals", "edit/refuse"_rule, "refusal"},
    RuleRow{"every command ends", "law/total"_rule, "command"},
    RuleRow{"spacing", "law/spacing"_rule, "move"},
    RuleRow{"cuts", "section/cut"_rule, "stack"},
    RuleRow{"flips", "belt/flip"_rule, "stack"},
    RuleRow{"rates", "law/rates"_rule, "frame"},
    RuleRow{"progress", "law/progress"_rule, "settled pass"},
    RuleRow{"starts of runs", "run/start"_rule, "run"},
    RuleRow{"fluid tolerance", "run/tolerance"_rule, "input"},
    RuleRow{"giving", "law/giving"_rule, "transfer"},
    RuleRow{"demand order", "demand/order"_rule, "pair"},
    RuleRow{"turns", "law/turns"_rule, "turn"},
    RuleRow{"rails keep moving", "rail/admit"_rule, "loaded pass"},
    RuleRow{"the served go last", "demand/served"_rule, "transfer"},
    RuleRow{"recipes take turns", "run/turns"_rule, "run"},
    RuleRow{"merges take turns", "belt/merge-turns"_rule, "wait"},
    RuleRow{"reservations", "law/recount"_rule, "settled pass"},
    RuleRow{"addresses", "law/address"_rule, "claim"},
    RuleRow{"rebuild changes nothing", "law/settled"_rule, "sampled rebuild"},
    RuleRow{"what each step must do", "frame/chain"_rule, "requirement"},
    RuleRow{"networks", "law/networks"_rule, "rebuild", Part::networks},
    RuleRow{"orders", "law/orders"_rule, "pass", Part::orders},
    RuleRow{"independence", "law/independence"_rule, "twin comparison", Part::independence}};

/// Time passes on a floor with nothing on it, but that tests no rule.
bool builds_nothing(const FloorFile& floor) {
  return std::ranges::none_of(floor.script, [](const Line& line) {
    const auto* const command = std::get_if<Command>(&line.action);
    return command != nullptr && !line.refused &&
           (std::holds_alternative<PlaceMachine>(*command) ||
            std::holds_alternative<Lay>(*command) || std::holds_alternative<AddBot>(*command) ||
            std::holds_alternative<PutAt>(*command));
  });
}

CheckRow expectations_row(const Playback& playback) {
  const auto count = static_cast<std::int64_t>(playback.expectations);
  return {"expectations", Evidence::of(!playback.unmet.empty(), count),
          playback.unmet.empty()
              ? counted(count, "line") + " met"
              : fmt::format("{} of {} unmet", playback.unmet.size(), counted(count, "line"))};
}

template <class Visit>
void each_note(const networks::Advice& advice, Visit visit) {
  visit("mixed_networks", "mixed networks", advice.mixed_networks);
  visit("dry_networks", "networks that no fluid fits", advice.dry_networks);
  visit("unreachable_demand", "demand that nothing can reach", advice.unreachable_demand);
  visit("dead_ends", "runs that lead nowhere", advice.dead_ends);
  visit("unlinked_splitters", "touching splitters that pass nothing, being as far from an input",
        advice.unlinked_splitters);
  visit("loose_ports", "ports that lead nowhere", advice.loose_ports);
  visit("cut_tiles", "tiles whose removal cuts a network", advice.cut_tiles);
}

template <class Visit>
void each_peak(const networks::Peaks& peaks, Visit visit) {
  visit("stacks_on_section", "stacks on a section", peaks.stacks_on_section);
  visit("links_on_machine", "links on a machine", peaks.links_on_machine);
  visit("rows", "rows", peaks.rows);
  visit("queue", "queue", peaks.queue);
}

std::string joined(const std::vector<std::string>& items, std::size_t most,
                   std::string_view between) {
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i)
    text += (i == 0 ? "" : std::string{between}) + items[i];
  return items.size() > most ? fmt::format("{}{}and {} more", text, between, items.size() - most)
                             : text;
}

/// A base speed under a misspelt name makes one, and has no effect.
std::vector<std::string> unused_processes(const Catalogue& catalogue) {
  const RecipesByProcess recipes = recipes_by_process(catalogue);
  std::vector<std::string> names;
  for (const ProcessId id : recipes.ids())
    if (recipes[id].empty()) names.push_back(quote(catalogue.processes[id].name));
  return names;
}

}  // namespace

CheckTable floor_table(const std::string& path, const FloorFile& floor, const Verification& result,
                       EnumSet<Part> skipped) {
  CheckTable table{fmt::format("{}: {} at {} a second", path, counted(result.frames, "frame"),
                               floor.rules.ticks_per_second),
                   {},
                   path};
  table.repairs = repairs_in_force(floor.rules.choices);
  if (result.playback.expectations > 0) table.rows.push_back(expectations_row(result.playback));
  if (result.violation) {
    const auto row = std::ranges::find(rule_rows, result.violation->rule, &RuleRow::rule);
    table.rows.push_back({std::string{row == rule_rows.end() ? "invariants" : row->name},
                          Evidence::of_failure(), result.violation->text()});
    table.rows.push_back({"all else", {}, "the script stopped there", true});
    return table;
  }
  const bool is_bare = builds_nothing(floor);
  for (const RuleRow& row : rule_rows)
    if (const std::int64_t count = result.checked[number(row.rule)];
        count > 0 && !skipped.has(row.part) && !is_bare)
      table.rows.push_back({std::string{row.name},
                            {Verdict::holds, count},
                            "tested on " + counted(count, row.unit)});
  if (const auto row = unmodelled_row(floor)) table.rows.push_back(*row);
  for (const Part part : every<Part>())
    if (skipped.has(part) && part != Part::theorems)
      table.rows.push_back({std::string{word(part)}, {}, "left out by --skip", true});
  return table;
}

std::string designer_notes(const FloorFile& floor, const Verification& result) {
  std::string notes;
  if (const std::vector<std::string> unused = unused_processes(floor.catalogue); !unused.empty())
    notes += fmt::format("  processes with no recipe: {}\n", joined(unused, 2, ", "));
  if (!result.advice) return notes;
  std::vector<std::string> peaks;
  each_peak(result.peaks,
            [&](std::string_view, std::string_view label, const networks::Peak& peak) {
              peaks.push_back(fmt::format("{} {}", label, peak.most));
            });
  notes += fmt::format("  peak use: {}\n", joined(peaks, peaks.size(), ", "));
  each_note(*result.advice, [&](std::string_view, std::string_view label, const auto& items) {
    if (!items.empty()) notes += fmt::format("  {}: {}\n", label, joined(items, 2, "; "));
  });
  return notes + outlook_text(result.outlook);
}

void add_designer_notes(Json& json, const Verification& result) {
  Json& peaks = json.add("peaks", Json::object());
  each_peak(result.peaks, [&](std::string_view key, std::string_view, const networks::Peak& peak) {
    peaks.add(key, Json::object({{"most", peak.most}, {"at", peak.at}}));
  });
  if (!result.advice) return;
  json.add("stoppages", outlook_json(result.outlook));
  Json& notes = json.add("notes", Json::object());
  each_note(*result.advice, [&](std::string_view key, std::string_view, const auto& items) {
    notes.add(key, Json::array({items.begin(), items.end()}));
  });
}

Json to_json(const checking::Violation& violation) {
  return Json::object({{"frame", violation.frame},
                       {"processor", violation.processor},
                       {"step", violation.step ? Json(name_of(*violation.step)) : Json{}},
                       {"rule", name_of(violation.rule)},
                       {"entity", violation.entity},
                       {"detail", violation.detail}});
}

std::optional<CheckRow> unmodelled_row(const FloorFile& floor) {
  std::vector<std::string> names;
  if (floor.schedule)
    for (const ScheduleEntry& entry : floor.schedule->entries)
      if (!entry.models && !(entry.outside && modelled_syncs.has(*entry.outside)))
        names.push_back(quote(entry.name));
  if (names.empty()) return std::nullopt;
  return CheckRow{"orders of " + joined(names, 3, ", "),
                  {},
                  "not modelled, so no floor runs them; see the schedule command",
                  true};
}

}  // namespace floorproof::cli
