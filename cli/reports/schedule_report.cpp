#include "cli/reports/schedule_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/commands.hpp"
#include "cli/reports/workload_report.hpp"
#include "spec/rules/mass_names.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {
namespace {

using schedule::EdgeReport;
using schedule::PairReport;
using schedule::PairVerdict;

}  // namespace

ScheduleReport::ScheduleReport(const Console& console, const Schedule& table,
                               const schedule::Analysis& analysis, const reference::Setup& setup,
                               const Outputs& outputs, Coverage coverage)
    : table_{table},
      analysis_{analysis},
      provisos_{schedule::provisos_for(setup)},
      orders_{schedule::count_orders(table)} {
  for (const ProcessorId processor : every<ProcessorId>())
    if (std::ranges::count(table.entries, processor, &ScheduleEntry::models) == 0)
      (coverage == Coverage::whole_chain ? missing_ : absent_).push_back(processor);
  // Files are named for our processors, since the user's names may be no file names.
  const auto save = [&](std::string_view sort, const std::optional<schedule::Witness>& witness) {
    if (!witness) return;
    std::string name =
        fmt::format("{}-{}-{}", sort, word(witness->pair.first), word_of(witness->pair.second));
    const auto is_taken = [&](const auto& entry) { return stem_of(entry.second) == name; };
    while (std::ranges::any_of(saved_, is_taken)) name += "-again";
    saved_[&*witness] = outputs.save(name, witness->floor);
    replays_[&*witness] = floor_replay_line(
        console, "verify", saved_[&*witness], "",
        fmt::format("{} and {}", word(witness->pair.first), word_of(witness->pair.second)));
  };
  for (const PairReport& report : analysis.pairs) save("race", report.witness);
  for (const PairReport& report : analysis.lost) save("pruned", report.witness);
  for (const EdgeReport& report : analysis.edges) save("needed", report.witness);
}

Verdict ScheduleReport::verdict() const { return checks("").verdict(); }

std::string ScheduleReport::names_of(const std::vector<EntryId>& entries,
                                     std::string_view between) const {
  std::string names;
  for (const EntryId entry : entries)
    names += (names.empty() ? "" : std::string{between}) + name_of(entry);
  return names;
}

bool ScheduleReport::is_around_chain(Dependency pair) const {
  return table_.entries[pair.first].outside || table_.entries[pair.second].outside;
}

bool ScheduleReport::is_run(EntryId id) const {
  const ScheduleEntry& entry = table_.entries[id];
  return entry.models || (entry.outside && modelled_syncs.has(*entry.outside));
}

std::string ScheduleReport::class_of(EntryId id) const {
  const ScheduleEntry& entry = table_.entries[id];
  if (!entry.class_name.empty()) return printable(entry.class_name);
  if (entry.models && entry.name == word(*entry.models))
    return std::string{floorproof::class_of(*entry.models)};
  if (entry.outside && entry.name == word(*entry.outside))
    return std::string{declaration_of(*entry.outside).mass_class};
  return printable(entry.name);
}

CheckTable ScheduleReport::checks(const std::string& title) const {
  const bool has_outside = std::ranges::any_of(
      table_.entries, [](const ScheduleEntry& entry) { return entry.outside.has_value(); });
  CheckTable table{
      fmt::format("{}: {}, {}", title, counted(std::ssize(table_.entries), "processor"),
                  orders_ ? counted(*orders_, "legal order") + (has_outside ? " of the chain" : "")
                          : "more legal orders than can be counted"),
      {},
      title};
  const auto add = [&](const PairReport& report) {
    const std::string pruned =
        report.pruned.empty() ? "" : ", with " + names_of(report.pruned, " and ") + " pruned";
    table.rows.push_back({names_of({report.pair.first, report.pair.second}, " and ") + pruned,
                          report.evidence(),
                          fmt::format("{}: {}", word(report.verdict), report.reason)});
  };
  std::int64_t apart = 0;
  for (const PairReport& report : analysis_.pairs)
    if (report.verdict == PairVerdict::disjoint && is_around_chain(report.pair))
      ++apart;
    else if (report.verdict != PairVerdict::ordered)
      add(report);
  for (const PairReport& report : analysis_.lost) add(report);
  if (apart > 0)
    table.rows.push_back({"around the chain",
                          {Verdict::holds, apart},
                          "disjoint, as we read the design: " + counted(apart, "pair")});
  const auto ordered =
      std::ranges::count(analysis_.pairs, PairVerdict::ordered, &PairReport::verdict);
  if (ordered > 0)
    table.rows.push_back({table.rows.empty() ? "every pair" : "other pairs",
                          {Verdict::holds, ordered},
                          "ordered: " + counted(ordered, "pair")});
  for (const ProcessorId processor : missing_)
    table.rows.push_back({std::string{word(processor)}, {}, "not in the table, and so not judged"});
  return table;
}

std::vector<std::string> ScheduleReport::lines_to_paste() const {
  std::vector<std::string> lines;
  const auto fname = [&](EntryId entry) {
    const std::string name = class_of(entry);
    return name.starts_with('U') ? name + "::StaticClass()->GetFName()" : "TEXT(\"" + name + "\")";
  };
  for (const auto [first, second] : analysis_.to_delete)
    lines.push_back(fmt::format("// Delete the dependency that has {} follow {}.", class_of(second),
                                class_of(first)));
  for (const auto [first, second] : analysis_.repair.added)
    lines.push_back(fmt::format("ExecutionOrder.ExecuteAfter.Add({});  // in {}", fname(first),
                                class_of(second)));
  // Keeping only the few that each report names could leave others to be pruned in their place.
  const PartialOrder order{table_};
  for (const EntryId entry : table_.entries.ids()) {
    const auto passes_through = [&](const PairReport& lost) {
      return order.before(lost.pair.first, entry) && order.before(entry, lost.pair.second);
    };
    if (table_.entries[entry].prunable && std::ranges::any_of(analysis_.lost, passes_through))
      lines.push_back("QueryBasedPruning = EMassQueryBasedPruning::Never;  // in " +
                      class_of(entry));
  }
  return lines;
}

std::string ScheduleReport::conclusion() const {
  std::string text;
  const bool commutes =
      std::ranges::count(analysis_.pairs, PairVerdict::commute, &PairReport::verdict) > 0;
  if (verdict() == Verdict::holds)
    text = fmt::format(
        "  Every legal order gives the simulator's result. That also holds if processors "
        "interleave{}.\n",
        commutes ? ", as long as each operation on a machine is atomic" : "");
  for (const auto& [proviso, broken_by] : provisos_)
    if (commutes || !broken_by.empty())
      text += fmt::format(
          "  the catalogue {}: {}{}\n", broken_by.empty() ? "meets" : "breaks", proviso,
          broken_by.empty() ? "" : printable(fmt::format(" ({})", fmt::join(broken_by, ", "))));
  std::vector<std::string_view> absent(absent_.size());
  std::ranges::transform(absent_, absent.begin(), word<ProcessorId>);
  if (!absent.empty())
    text += fmt::format("  not in the table, and so not judged: {}\n", fmt::join(absent, ", "));
  return text;
}

std::string ScheduleReport::edge_lines() const {
  std::vector<std::vector<std::string>> rows;
  for (const auto& [edge, need, witness] : analysis_.edges) {
    constexpr auto meanings = word_list("", "other dependencies give it",
                                        "nothing that it orders conflicts", "no witness was found");
    if (need != schedule::Need::unknown || analysis_.sought_edge_witnesses)
      rows.push_back(
          {std::string{word(need)}, name_of(edge.second) + " after " + name_of(edge.first),
           witness ? printable(saved_.at(&*witness))
           : need == schedule::Need::unknown && !(is_run(edge.first) && is_run(edge.second))
               ? "no floor runs one of them"
               : std::string{meanings[number(need)]}});
  }
  return rows.empty() ? "" : "\ndependencies\n" + aligned(rows);
}

std::string ScheduleReport::remarks() const {
  std::string text = conclusion();
  for (const std::vector<PairReport>* reports : {&analysis_.pairs, &analysis_.lost})
    for (const PairReport& report : *reports)
      if (report.witness)
        text += fmt::format("  in {}: {}\n",
                            counted(std::ssize(report.witness->floor.script), "command"),
                            replays_.at(&*report.witness));
  const auto first = std::ranges::find_if(
      analysis_.pairs, [](const PairReport& report) { return report.witness.has_value(); });
  if (first != analysis_.pairs.end())
    text += '\n' + tools::draw_failure(first->witness->floor, reference::true_mechanics());
  if (const std::vector<std::string> lines = lines_to_paste(); !lines.empty())
    text += fmt::format("\nrepair{}\n  {}\n",
                        analysis_.repair.smallest ? "" : " (there may be a smaller one)",
                        fmt::join(lines, "\n  "));
  return text + edge_lines() + '\n' + workload_text(table_, analysis_.workload);
}

void ScheduleReport::add_witness(Json& json,
                                 const std::optional<schedule::Witness>& witness) const {
  json.add("witness", witness ? Json(saved_.at(&*witness)) : Json{});
  if (!witness) return;
  json.add("replay", replays_.at(&*witness));
  json.add("commands", witness->floor.script.size());
  json.add("path", witness->difference.path);
  json.add("results",
           Json::array({Json::object({{"order", array_of(witness->orders[0], word<ProcessorId>)},
                                      {"value", witness->difference.first}}),
                        Json::object({{"order", array_of(witness->orders[1], word<ProcessorId>)},
                                      {"value", witness->difference.second}})}));
}

Json ScheduleReport::json_of(const PairReport& report) const {
  Json json = Json::object({{"first", table_.entries[report.pair.first].name},
                            {"second", table_.entries[report.pair.second].name},
                            {"verdict", word(report.verdict)}});
  if (!report.reason.empty()) json.add("reason", report.reason);
  if (!report.pruned.empty())
    json.add("pruned",
             array_of(report.pruned, [&](EntryId entry) { return table_.entries[entry].name; }));
  add_witness(json, report.witness);
  return json;
}

Json ScheduleReport::json() const {
  const auto names = [&](const std::vector<EntryId>& entries) {
    return array_of(entries, [&](EntryId entry) { return table_.entries[entry].name; });
  };
  const auto ends = [&](Dependency edge) {
    return Json::object(
        {{"first", table_.entries[edge.first].name}, {"second", table_.entries[edge.second].name}});
  };
  const auto pair = [&](const PairReport& report) { return json_of(report); };
  const auto edge = [&](const EdgeReport& report) {
    Json json = ends(report.edge);
    json.add("need", word(report.need));
    add_witness(json, report.witness);
    return json;
  };
  const auto proviso = [](const schedule::Proviso& each) {
    return Json::object(
        {{"text", each.text},
         {"met", each.broken_by.empty()},
         {"broken_by", Json::array({each.broken_by.begin(), each.broken_by.end()})}});
  };
  const std::vector<std::string> lines = lines_to_paste();
  return Json::object(
      {{"verdict", word(verdict())},
       {"orders", orders_ ? Json(*orders_) : Json{}},
       {"holds_if_interleaved", verdict() == Verdict::holds},
       {"not_judged", array_of(missing_.empty() ? absent_ : missing_, word<ProcessorId>)},
       {"conditions", array_of(provisos_, proviso)},
       {"repair", Json::object({{"add", array_of(analysis_.repair.added, ends)},
                                {"delete", array_of(analysis_.to_delete, ends)},
                                {"smallest", analysis_.repair.smallest},
                                {"lines", Json::array({lines.begin(), lines.end()})}})},
       {"edges", array_of(analysis_.edges, edge)},
       {"pruning", array_of(analysis_.lost, pair)},
       {"longest_chain", names(schedule::longest_chain(table_))},
       {"workers", workload_json(table_, analysis_.workload)},
       {"stages", array_of(schedule::stages_of(table_), names)},
       {"pairs", array_of(analysis_.pairs, pair)}});
}

}  // namespace floorproof::cli
