#include "model/schedule/analysis.hpp"

#include <algorithm>

namespace floorproof::schedule {
namespace {

bool is_open(const PairReport& report) {
  return report.verdict == PairVerdict::race || report.verdict == PairVerdict::unknown;
}

class Analyser {
 public:
  Analyser(const Schedule& schedule, const Conflicts& conflicts, const AnalysisOptions& options)
      : schedule_{schedule}, options_{options} {
    for (const EntryId first : schedule.entries.ids())
      for (const EntryId second : schedule.entries.ids())
        if (first < second)
          judged_.emplace(Dependency{first, second}, conflicts.judge(first, second));
    result_.workload = workload_of(schedule, conflicts);
  }

  Analysis run() {
    judge_pairs();
    find_races();
    plan_repair();
    judge_edges();
    return std::move(result_);
  }

 private:
  void judge_pairs() {
    const PartialOrder order{schedule_};
    const std::vector<Dependency> lasting = lasting_pairs(schedule_);
    for (const auto& [pair, judgement] : judged_) {
      const bool safe = judgement.verdict != PairVerdict::unknown;
      if (order.before(pair.second, pair.first) && !safe) {
        result_.pairs.push_back(
            {pair, judgement.verdict,
             "the table orders them against the simulator, and " + judgement.reason});
      } else if (!order.ordered(pair.first, pair.second)) {
        result_.pairs.push_back({pair, judgement.verdict, judgement.reason});
      } else {
        result_.pairs.push_back({pair});
        if (!safe && !std::ranges::binary_search(lasting, pair))
          result_.lost.push_back(
              {pair, judgement.verdict, judgement.reason, pruning_that_frees(schedule_, pair)});
      }
    }
  }

  /// Adds nothing unless the pair is of two that we model.
  void suspect(Suspects& suspects, const Schedule& table, Dependency pair) const {
    if (!judged_.at(pair).may_have_witness) return;
    const std::vector<EntryId> pruned = pruning_that_frees(table, pair);
    const ScheduleEntry& second = table.entries[pair.second];
    Suspect& added = suspects.emplace_back(
        Suspect{without_entries(table, pruned),
                {table.entries[pair.first].models.value(),
                 second.models ? Contender{*second.models} : Contender{second.outside.value()}}});
    for (const EntryId entry : pruned)
      if (const auto processor = table.entries[entry].models) added.pruned.add(*processor);
  }

  void find_races() {
    std::vector<PairReport*> open;
    std::vector<Suspects> requests;
    for (std::vector<PairReport>* reports : {&result_.pairs, &result_.lost})
      for (PairReport& report : *reports) {
        if (!is_open(report) || !judged_.at(report.pair).may_have_witness) continue;
        open.push_back(&report);
        suspect(requests.emplace_back(), schedule_, report.pair);
      }
    std::vector<std::optional<Witness>> found = options_.find_witnesses(requests, Sought::any);
    for (std::size_t i = 0; i < open.size(); ++i) {
      PairReport& report = *open[i];
      report.witness = std::move(found[i]);
      report.verdict = report.witness ? PairVerdict::race : PairVerdict::unknown;
      report.reason =
          report.witness ? report.witness->text : report.reason + "; no witness was found";
    }
  }

  void plan_repair() {
    if (std::ranges::none_of(result_.pairs, is_open)) return;
    Schedule forward = schedule_;
    const auto is_backward = [](Dependency edge) { return edge.second < edge.first; };
    std::erase_if(forward.dependencies, is_backward);
    std::ranges::copy_if(schedule_.dependencies, std::back_inserter(result_.to_delete),
                         is_backward);
    std::vector<Dependency> unsafe;
    for (const auto& [pair, judgement] : judged_)
      if (judgement.verdict == PairVerdict::unknown) unsafe.push_back(pair);
    result_.repair = order_pairs(forward, unsafe);
  }

  /// The unsafe pairs that the first table keeps in order and the second does not.
  std::vector<Dependency> freed(const Schedule& with, const Schedule& without) const {
    const PartialOrder was{with};
    const PartialOrder is{without};
    std::vector<Dependency> lapsed;
    std::ranges::set_difference(lasting_pairs(with), lasting_pairs(without),
                                std::back_inserter(lapsed));
    std::vector<Dependency> pairs;
    for (const auto& [pair, judgement] : judged_)
      if (judgement.verdict == PairVerdict::unknown &&
          (std::ranges::binary_search(lapsed, pair) ||
           (was.before(pair.first, pair.second) && !is.before(pair.first, pair.second))))
        pairs.push_back(pair);
    return pairs;
  }

  static Schedule without_edge(Schedule table, Dependency edge) {
    std::erase(table.dependencies, edge);
    return table;
  }

  void judge_edges() {
    Schedule lean = schedule_;
    for (const Dependency edge : schedule_.dependencies) {
      Schedule leaner = without_edge(lean, edge);
      const bool implied = !path_between(leaner.dependencies, edge.first, edge.second).empty();
      // One against the simulator's order is for the repair to judge.
      const bool spare =
          std::ranges::count(result_.to_delete, edge) == 0 && freed(lean, leaner).empty();
      result_.edges.push_back({edge, !spare    ? Need::unknown
                                     : implied ? Need::implied
                                               : Need::spare});
      if (spare) lean = std::move(leaner);
    }
    if (!options_.witness_edges || result_.verdict() == Verdict::fails) return;
    result_.sought_edge_witnesses = true;
    std::vector<Suspects> requests;
    for (const EdgeReport& report : result_.edges) {
      Suspects& suspects = requests.emplace_back();
      if (report.need != Need::unknown) continue;
      const Schedule cut = without_edge(lean, report.edge);
      std::vector<Dependency> pairs = freed(lean, cut);
      std::ranges::stable_partition(pairs, [&](Dependency pair) { return pair == report.edge; });
      for (const Dependency pair : pairs) suspect(suspects, cut, pair);
    }
    std::vector<std::optional<Witness>> found = options_.find_witnesses(requests, Sought::each);
    for (std::size_t i = 0; i < found.size(); ++i)
      if (found[i]) result_.edges[i] = {result_.edges[i].edge, Need::needed, std::move(found[i])};
  }

  const Schedule& schedule_;
  const AnalysisOptions& options_;
  std::map<Dependency, Judgement> judged_;
  Analysis result_;
};

}  // namespace

Verdict Analysis::verdict() const {
  Verdict all = Verdict::holds;
  for (const std::vector<PairReport>* reports : {&pairs, &lost})
    for (const PairReport& report : *reports)
      if (is_open(report)) all = worse(all, report.witness ? Verdict::fails : Verdict::unknown);
  return all;
}

Analysis analyse(const Schedule& schedule, const Conflicts& conflicts,
                 const AnalysisOptions& options) {
  return Analyser{schedule, conflicts, options}.run();
}

}  // namespace floorproof::schedule
