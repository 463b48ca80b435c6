#include "cli/reports/fuzz_report.hpp"

#include <fmt/format.h>

#include <ostream>

#include "spec/format/node.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::cli {
namespace {

std::vector<RuleId> rules_that_fire() {
  std::vector<RuleId> rules;
  for (const RuleId rule : all_rules())
    if (rule_of(rule).sort != RuleSort::definition) rules.push_back(rule);
  return rules;
}

Json failure_json(const SavedFailure& failure) {
  return Json::object({{"floor", failure.floor},
                       {"commands", failure.commands},
                       {"signature", failure.signature},
                       {"text", failure.text},
                       {"case", failure.index},
                       {"replay", failure.replay}});
}

std::int64_t count_at(const Node& node, std::string_view key) {
  return node.required(key).whole(0, std::numeric_limits<std::int64_t>::max() >> 12);
}

/// Of two failures with one signature, the shorter stays, and then the earlier.
void add_failure(std::vector<SavedFailure>& failures, const Node& node) {
  const SavedFailure failure{node.required("signature").text(), node.required("text").text(),
                             node.required("floor").text(),     node.required("replay").text(),
                             count_at(node, "commands"),        count_at(node, "case")};
  const auto known = std::ranges::find(failures, failure.signature, &SavedFailure::signature);
  if (known == failures.end())
    failures.push_back(failure);
  else if (std::pair{failure.commands, failure.index} < std::pair{known->commands, known->index})
    *known = failure;
}

void add_shard(FuzzReport& sum, const Node& report) {
  const Node campaign = report.required("campaign");
  const std::int64_t shard_count = report.required("shard_count").whole(1, million);
  if (!sum.shards.empty() && (campaign.text() != sum.campaign || shard_count != sum.shard_count))
    campaign.fail(fmt::format("this is another campaign than the first report's: {}, in {}",
                              quote(sum.campaign), counted(sum.shard_count, "shard")));
  sum.campaign = campaign.text();
  sum.shard_count = shard_count;
  sum.seed = report.required("seed").whole(0, std::numeric_limits<std::int64_t>::max());
  for (const Node& node : report.required("shards").items()) {
    const std::int64_t shard = node.whole(0, shard_count - 1);
    if (std::ranges::count(sum.shards, shard) > 0) node.fail("this shard was already counted");
    sum.shards.push_back(shard);
  }
  sum.tally.cases += count_at(report, "cases");
  sum.tally.cases_with_twin += count_at(report, "cases_with_twin");
  sum.tally.cases_with_orders += count_at(report, "cases_with_orders");
  sum.tally.cases_with_known_race += count_at(report, "cases_with_known_race");
  sum.tally.failed_cases += count_at(report, "failed_cases");
  sum.tally.frames += count_at(report, "frames");
  sum.time = std::max(sum.time, report.required("seconds").time({}, seconds(million * million)));
  sum.interrupted = report.required("interrupted").boolean() || sum.interrupted;
  for (const RuleId rule : rules_that_fire())
    sum.tally.counts[number(rule)] += count_at(report.required("coverage"), name_of(rule));
  sum.repairs.clear();
  for (const Node& repair : report.items_under("repairs")) sum.repairs.push_back(repair.text());
  constexpr std::int64_t widest = million * million;
  for (const auto& [name, range] : report.entries_under("ranges"))
    for (const Node& end : range.items())
      fuzz::widen(sum.tally.ranges, name, end.whole(-widest, widest));
  for (const Node& failure : report.required("failures").items())
    add_failure(sum.failures, failure);
  for (const Node& race : report.required("known_findings").items()) add_failure(sum.known, race);
}

void print_coverage(std::ostream& out, const fuzz::Tally& tally) {
  constexpr std::size_t columns = 3;
  const std::vector<RuleId> rules = rules_that_fire();
  std::vector<std::vector<std::string>> rows((rules.size() + columns - 1) / columns);
  for (std::size_t i = 0; i < rules.size(); ++i) {
    rows[i % rows.size()].emplace_back(name_of(rules[i]));
    rows[i % rows.size()].push_back(fmt::format("{:>11}", tally.counts[number(rules[i])]));
  }
  std::string idle;
  for (const RuleId rule : tally.never_fired())
    idle += fmt::format("{}{}", idle.empty() ? "" : ", ", name_of(rule));
  out << "how often each rule fired\n"
      << aligned(rows) << "  never fired: " << (idle.empty() ? "none" : idle)
      << "\n  ranges tried: " << printable(fuzz::ranges_text(tally.ranges)) << "\n\n";
}

}  // namespace

Evidence FuzzReport::evidence() const {
  const auto kinds = tally.ranges.find("kinds");
  const bool had_no_kinds = kinds != tally.ranges.end() && kinds->second.most == 0;
  return Evidence::of(!failures.empty(), interrupted || had_no_kinds ? 0 : tally.cases);
}

Json to_json(const FuzzReport& report) {
  const fuzz::Tally& tally = report.tally;
  Json coverage = Json::object();
  for (const RuleId rule : rules_that_fire())
    coverage.add(name_of(rule), tally.counts[number(rule)]);
  return Json::object({{"verdict", word(report.verdict())},
                       {"campaign", report.campaign},
                       {"seed", report.seed},
                       {"shards", Json::array({report.shards.begin(), report.shards.end()})},
                       {"shard_count", report.shard_count},
                       {"cases", tally.cases},
                       {"cases_with_twin", tally.cases_with_twin},
                       {"cases_with_orders", tally.cases_with_orders},
                       {"cases_with_known_race", tally.cases_with_known_race},
                       {"failed_cases", tally.failed_cases},
                       {"frames", tally.frames},
                       {"seconds", to_json(report.time)},
                       {"interrupted", report.interrupted},
                       {"repairs", texts_json(report.repairs)},
                       {"ranges", fuzz::ranges_json(tally.ranges)},
                       {"failures", array_of(report.failures, failure_json)},
                       {"known_findings", array_of(report.known, failure_json)},
                       {"stoppages", outlook_json(report.outlook)},
                       {"never_fired", array_of(tally.never_fired(), name_of)},
                       {"coverage", std::move(coverage)}});
}

CheckTable table_of(const FuzzReport& report) {
  const fuzz::Tally& tally = report.tally;
  CheckTable table{
      fmt::format("{}: {}, {}, {:.1f} s{}", report.campaign, counted(tally.cases, "case"),
                  counted(tally.frames, "frame"), static_cast<double>(report.time.value) / million,
                  report.interrupted ? ", interrupted" : ""),
      {},
      "fuzz"};
  table.repairs = report.repairs;
  for (const SavedFailure& failure : report.failures)
    table.rows.push_back({failure.signature, Evidence::of_failure(), failure.text});
  if (report.failures.empty())
    table.rows.push_back(
        {"every check", report.evidence(),
         report.interrupted ? "interrupted before the end"
         : report.verdict() == Verdict::unknown
             ? "no case had anything to carry"
             : fmt::format(
                   "tested on these cases, {} of them with a twin and {} in every legal order",
                   tally.cases_with_twin, tally.cases_with_orders)});
  return table;
}

void print(std::ostream& out, const FuzzReport& report) {
  print_coverage(out, report.tally);
  print(out, table_of(report));
  out << outlook_text(report.outlook);
  for (const SavedFailure& failure : report.failures)
    out << printable(fmt::format("  {}, in {}: {}", failure.signature,
                                 counted(failure.commands, "command"), failure.replay))
        << '\n'
        << (failure.drawing.empty() ? "" : '\n' + failure.drawing + '\n');
  for (const SavedFailure& race : report.known)
    out << printable(fmt::format("  known finding: pipes raced a solid mover in {}, on catalogues "
                                 "outside the conditions: {}",
                                 counted(report.tally.cases_with_known_race, "case"), race.replay))
        << '\n';
  print(out, report.verdict());
}

FuzzReport merge_reports(const std::vector<std::string>& paths) {
  FuzzReport sum;
  for (const std::string& path : paths) add_shard(sum, Node{Document{path, read_file(path)}});
  std::ranges::sort(sum.shards);
  if (std::ssize(sum.shards) != sum.shard_count)
    throw BadInput{fmt::format("--merge: these reports hold {} of the campaign's {}",
                               sum.shards.size(), counted(sum.shard_count, "shard"))};
  std::ranges::sort(sum.failures, {}, &SavedFailure::index);
  return sum;
}

}  // namespace floorproof::cli
