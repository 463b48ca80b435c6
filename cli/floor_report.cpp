#include "cli/floor_report.hpp"

#include <fmt/format.h>

namespace floorproof::cli {
namespace {

using checking::Verification;

struct RowOfRules {
  std::string_view name;
  Part part;
  /// The first is the one that is counted.
  std::vector<RuleId> rules;
  /// What it is counted in.
  std::string_view unit;
};

const std::vector<RowOfRules>& rows_of_rules() {
  using enum Part;
  static const std::vector<RowOfRules> all{
      {"conservation", invariants, {"law/conservation"_rule}, "step"},
      {"buffers and room",
       invariants,
       {"law/buffers"_rule, "law/room"_rule, "law/shares"_rule, "stock/queue"_rule,
        "law/piles"_rule, "bot/walk"_rule, "edit/refuse"_rule, "law/total"_rule},
       "state"},
      {"spacing", invariants, {"law/spacing"_rule, "section/cut"_rule, "belt/flip"_rule}, "move"},
      {"rates and progress",
       invariants,
       {"law/rates"_rule, "law/progress"_rule, "run/start"_rule, "run/tolerance"_rule},
       "frame"},
      {"giving and demand order", invariants, {"law/giving"_rule, "demand/order"_rule}, "transfer"},
      {"turns", invariants, {"law/turns"_rule}, "turn"},
      {"reservations", invariants, {"law/recount"_rule, "law/address"_rule}, "settled pass"},
      {"rebuild changes nothing", invariants, {"law/settled"_rule}, "sampled rebuild"},
      {"networks", networks, {"law/networks"_rule}, "rebuild"},
      {"orders", orders, {"law/orders"_rule}, "pass"},
      {"independence", independence, {"law/independence"_rule}, "twin comparison"},
  };
  return all;
}

CheckRow expectations_row(const Playback& playback) {
  const auto count = static_cast<std::int64_t>(playback.expectations);
  if (playback.unmet.empty())
    return {"expectations", Verdict::holds, counted(count, "line") + " met"};
  return {"expectations", Verdict::fails,
          fmt::format("{} of {} unmet", playback.unmet.size(), counted(count, "line"))};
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
  if (result.playback.expectations > 0) table.rows.push_back(expectations_row(result.playback));
  if (result.violation) {
    const auto row = std::ranges::find_if(rows_of_rules(), [&](const RowOfRules& each) {
      return std::ranges::count(each.rules, result.violation->rule) > 0;
    });
    table.rows.push_back({std::string{row == rows_of_rules().end() ? "invariants" : row->name},
                          Verdict::fails, result.violation->text()});
    table.rows.push_back({"all else", {}, "the script stopped there", true});
    return table;
  }
  for (const RowOfRules& row : rows_of_rules())
    if (const std::int64_t count = result.counts[number(row.rules.front())]; count > 0)
      table.rows.push_back(
          {std::string{row.name}, Verdict::holds, "tested on " + counted(count, row.unit)});
  if (const auto row = unmodelled_row(floor)) table.rows.push_back(*row);
  for (const Part part : every<Part>())
    if (skipped.has(part) && part != Part::theorems)
      table.rows.push_back({std::string{word(part)}, {}, "left out by --skip", true});
  return table;
}

std::vector<std::string> repairs_in_force(const Choices& choices) {
  std::vector<std::string> repairs;
  each_choice([&](std::string_view key, auto member) {
    if (choices.*member != choices_of(Profile::as_written).*member)
      repairs.push_back(fmt::format("{}={}", key, word(choices.*member)));
  });
  return repairs;
}

std::string designer_notes(const FloorFile& floor, const Verification& result) {
  const std::vector<std::string> repairs = repairs_in_force(floor.rules.choices);
  std::string notes = fmt::format("  repairs in force: {}\n",
                                  repairs.empty() ? "none" : joined(repairs, repairs.size(), ", "));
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
  return notes;
}

void add_designer_notes(Json& json, const Verification& result) {
  Json& peaks = json.add("peaks", Json::object());
  each_peak(result.peaks, [&](std::string_view key, std::string_view, const networks::Peak& peak) {
    peaks.add(key, Json::object({{"most", peak.most}, {"at", peak.at}}));
  });
  if (!result.advice) return;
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
      if (!entry.models) names.push_back(quote(entry.name));
  if (names.empty()) return std::nullopt;
  return CheckRow{"orders of " + joined(names, 3, ", "),
                  {},
                  "not modelled, so no floor runs them; see the schedule command",
                  true};
}

}  // namespace floorproof::cli
