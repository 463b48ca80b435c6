#include "cli/reports/workload_report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/reports/report.hpp"

namespace floorproof::cli {
namespace {

std::string entry_names(const Schedule& table, const std::vector<EntryId>& entries,
                        std::string_view between) {
  std::string names;
  for (const EntryId entry : entries)
    names += (names.empty() ? "" : std::string{between}) + printable(table.entries[entry].name);
  return names.empty() ? "none" : names;
}

/// Those with a processor around the chain are many, and are only counted.
std::string pairs_at_once(const Schedule& table, const schedule::Workload& workload) {
  std::string text;
  std::int64_t others = 0;
  for (const auto [first, second] : workload.at_once)
    if (table.entries[first].outside || table.entries[second].outside)
      ++others;
    else
      text += (text.empty() ? "" : "; ") + entry_names(table, {first, second}, " | ");
  if (others > 0)
    text += fmt::format("{}{} with a processor around the chain", text.empty() ? "" : "; and ",
                        counted(others, "pair"));
  return text.empty() ? "none" : text;
}

}  // namespace

std::string workload_text(const Schedule& table, const schedule::Workload& workload) {
  const auto share = [&](std::int64_t cost) {
    return fmt::format("{} of {}{}", cost, workload.total, workload.is_measured ? " µs" : "");
  };
  return fmt::format(
             "workers, {}\n",
             workload.is_measured
                 ? R"(by each processor's "microseconds", or 0 if it has none)"
                 : R"(if all processors cost the same; give each its "microseconds" to weigh them)") +
         aligned({{"critical path", share(workload.critical_cost),
                   entry_names(table, workload.critical_path, " > ")},
                  {"game thread", share(workload.game_thread_cost),
                   entry_names(table, workload.game_thread, ", ")},
                  {"workers wait for it at", "", entry_names(table, workload.hand_overs, ", ")},
                  {"can run at once", "", pairs_at_once(table, workload)},
                  {"one at a time", share(workload.least_cost),
                   fmt::format("so workers make the table at most {:.2f} times as fast",
                               workload.most_gain())}});
}

Json workload_json(const Schedule& table, const schedule::Workload& workload) {
  const auto names = [&](const std::vector<EntryId>& entries) {
    return array_of(entries, [&](EntryId entry) { return table.entries[entry].name; });
  };
  return Json::object({{"unit", workload.is_measured ? "microseconds" : "processors"},
                       {"total", workload.total},
                       {"critical_path", names(workload.critical_path)},
                       {"critical_cost", workload.critical_cost},
                       {"game_thread", names(workload.game_thread)},
                       {"game_thread_cost", workload.game_thread_cost},
                       {"hand_overs", names(workload.hand_overs)},
                       {"at_once", array_of(workload.at_once,
                                            [&](Dependency pair) {
                                              return names({pair.first, pair.second});
                                            })},
                       {"one_at_a_time", names(workload.one_at_a_time)},
                       {"least_cost", workload.least_cost},
                       {"most_gain", Json::decimal(std::llround(workload.most_gain() * million))}});
}

}  // namespace floorproof::cli
