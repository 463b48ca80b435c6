#include "model/explore/floors/findings.hpp"

#include <fmt/format.h>

#include "model/explore/floors/troubles.hpp"
#include "spec/format/expectation.hpp"

namespace floorproof::explore {
namespace {

class GraphAnalyser {
 public:
  GraphAnalyser(FloorSystem& system, const StateGraph& graph)
      : system_{system}, graph_{graph}, cycles_{graph, fairness_of(system.labels())} {}

  Finding examine(Concern concern) {
    Finding finding = clean(std::string{word(concern)});
    finding.skipped = system_.file().explore.skip.has(concern);
    if (finding.skipped) return finding;
    if (concern == Concern::invariants) blame(finding, system_.failures().violation);
    if (concern == Concern::orders) blame(finding, system_.failures().race);
    std::optional<std::pair<Lasso, Diagnosis>> nearest;
    for (const Trouble& trouble : troubles_of(concern, system_.labels(), cycles_)) {
      std::optional<Lasso> lasso = cycles_.find(bearings_on(trouble, system_.labels()));
      if (!lasso) continue;
      const reference::World& world = system_.world_at(graph_, lasso->loop.back().to);
      Diagnosis diagnosis = diagnose(concern, trouble, world, system_.setup());
      const bool nearer = !nearest || lasso->stem.size() < nearest->first.stem.size();
      if (std::ranges::count(finding.faults, diagnosis.text) > 0) continue;
      finding.faults.insert(nearer ? finding.faults.begin() : finding.faults.end(), diagnosis.text);
      if (const auto cause = cause_of(trouble, world, system_.setup())) {
        if (nearer) std::erase(finding.causes, *cause);
        if (std::ranges::count(finding.causes, *cause) == 0)
          finding.causes.insert(nearer ? finding.causes.begin() : finding.causes.end(), *cause);
      }
      if (nearer) nearest = {std::move(*lasso), std::move(diagnosis)};
    }
    if (nearest)
      convict(finding, nearest->first, {nearest->second.text, {}, nearest->second.expect, true});
    return finding;
  }

  Finding examine(std::uint32_t number, const Condition& condition) {
    Finding finding =
        clean(fmt::format("{} {}", word(condition.when), printable(subject_of(condition.expect))));
    if (const auto unmet = system_.failures().unmet.find(number);
        unmet != system_.failures().unmet.end())
      blame(finding, unmet->second, condition.expect);
    const auto lasso = cycles_.find(bearings_on({Effect::Sort::unmet, number}, system_.labels()));
    if (!lasso) return finding;
    const std::string text = condition.when == TemporalOperator::eventually
                                 ? "there is a run on which it is never met"
                                 : "there is a run on which it stops being met for ever";
    finding.faults = {text};
    convict(finding, *lasso, {finding.check + ": " + text, {}, condition.expect});
    return finding;
  }

 private:
  Finding clean(std::string check) const {
    const bool is_whole = graph_.is_complete() && !system_.left_orders_out();
    return {std::move(check),
            {Verdict::holds, is_whole && !system_.is_bare() ? graph_.states() : 0}};
  }

  void convict(Finding& finding, const Lasso& path, const Ending& ending) {
    finding.evidence = Evidence::of_failure();
    finding.counterexample = write_up(system_, path, ending);
  }

  void blame(Finding& finding, const std::optional<SafetyFailure>& failure,
             const std::optional<Expect>& expect = {}) {
    if (!failure) return;
    finding.faults = {failure->text};
    convict(finding, {graph_.path_to(failure->state), {}}, {failure->text, failure->move, expect});
    if (!expect) return;
    // The state's lifetime counters stop short, and the replay has the real ones.
    FloorFile& replay = finding.counterexample->floor;
    const Playback playback = system_.replay(replay);
    if (!playback.unmet.empty()) finding.faults = {replay.about = playback.unmet.back().cause};
  }

  FloorSystem& system_;
  const StateGraph& graph_;
  Cycles cycles_;
};

}  // namespace

std::vector<Finding> findings_in(FloorSystem& system, const StateGraph& graph) {
  const Exploration& exploration = system.file().explore;
  // With the invariants left out, a step can still meet a state that the rules rule out.
  if (system.failures().violation && exploration.skip.has(Concern::invariants))
    throw std::runtime_error{system.failures().violation->text};
  GraphAnalyser analyser{system, graph};
  std::vector<Finding> findings;
  for (const Concern concern : every<Concern>()) findings.push_back(analyser.examine(concern));
  for (std::uint32_t i = 0; i < exploration.conditions.size(); ++i)
    findings.push_back(analyser.examine(i, exploration.conditions[i]));
  return findings;
}

/// Follows the simulator's order until a state comes round again.
SteadyState steady_state_in(FloorSystem& system, const StateGraph& graph) {
  Column<StateId, std::int64_t> met_at(graph.states(), -1);
  StateId state{};
  std::int64_t frames = 0;
  for (; met_at[state] < 0; state = graph.leaving(state).front().to) met_at[state] = frames++;
  SteadyState steady{met_at[state], frames - met_at[state]};
  steady.totals.resize(system.setup().catalogue.kinds.size());
  const auto& bodies = system.world_at(graph, state).read<reference::Bodies>();
  for (std::int64_t frame = 0; frame < steady.period_frames; ++frame) {
    const Transition& step = graph.leaving(state).front();
    for (const Effect& effect :
         system.labels().effects[system.labels().frames[step.label].front()]) {
      for (const auto& [sort, total] : counted_totals)
        if (effect.sort == sort)
          steady.totals[id_at<KindId>(effect.subject)][total] += effect.amount;
      if (effect.sort == Effect::Sort::ran)
        steady.runs[bodies[id_at<reference::MachineId>(effect.subject)].name] +=
            effect.amount / one_unit;
    }
    state = step.to;
  }
  return steady;
}

}  // namespace floorproof::explore
