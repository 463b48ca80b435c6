#include "model/mass/models.hpp"

#include <fmt/format.h>

#include "spec/format/files.hpp"
#include "spec/format/schedule_file.hpp"
#include "spec/rules/mass_names.hpp"

namespace floorproof::mass {

using schedule::PairVerdict;

static bool is_ours(const ScheduleEntry& entry) { return entry.models || entry.outside; }

Chosen modelled_in(const Project& project, const Survey& survey, const std::string& file) {
  const Schedule guide = file.empty() ? whole_schedule() : read_schedule_file(file);
  Chosen chosen;
  for (const ScheduleEntry& known : guide.entries) {
    if (!is_ours(known)) continue;
    const auto found = std::ranges::find_if(project.processors, [&](const Processor& processor) {
      if (!known.class_name.empty()) return same_class(processor.class_name, known.class_name);
      return same_class(processor.class_name, known.name) ||
             processor.class_name == (known.models ? class_of(*known.models)
                                                   : declaration_of(*known.outside).mass_class);
    });
    if (found == project.processors.end() && !known.class_name.empty())
      throw BadInput{file + ": the source has no processor of class " + quote(known.class_name)};
    // One that was not all read may differ from our model in any way.
    if (found == project.processors.end() || !found->may_run() || !found->doubts.empty()) continue;
    const auto place = id_at<EntryId>(found - project.processors.begin());
    ScheduleEntry& entry = chosen.emplace_back(place, survey.table.entries[place]).second;
    entry.models = known.models;
    entry.outside = known.outside;
    entry.cost = known.cost;
  }
  return chosen;
}

Schedule whole_table(const Project& project, const Survey& survey, Chosen chosen) {
  const PartialOrder order{survey.table};
  for (const std::vector<EntryId>& stage : schedule::stages_of(survey.table))
    for (const EntryId place : stage) {
      if (number(place) >= project.processors.size() ||
          !project.processors[number(place)].may_run() ||
          std::ranges::count(chosen, place, &Chosen::value_type::first) > 0)
        continue;
      const auto last = std::find_if(chosen.rbegin(), chosen.rend(), [&](const auto& other) {
        return order.before(other.first, place) || project.processors[number(other.first)].phase <
                                                       project.processors[number(place)].phase;
      });
      chosen.emplace(last.base(), place, survey.table.entries[place]);
    }
  return table_of(project, survey, chosen);
}

void judge_against_models(const Project& project, const Chosen& modelled,
                          const reference::Setup& setup, Survey& survey) {
  Schedule table = survey.table;
  for (const auto& [place, entry] : modelled) table.entries[place] = entry;
  const schedule::Conflicts conflicts{table, setup, Verdict::unknown};
  for (auto& [pair, verdict] : survey.pairs) {
    const Processor& first = project.processors[number(pair.first)];
    const Processor& second = project.processors[number(pair.second)];
    const bool mixed = is_ours(table.entries[pair.first]) != is_ours(table.entries[pair.second]);
    if (!mixed || verdict != PairVerdict::disjoint || !first.modes.meets(second.modes) ||
        survey.apart.contains(pair))
      continue;
    const schedule::Judgement judgement = conflicts.judge(pair.first, pair.second);
    verdict = judgement.verdict;
    if (verdict == PairVerdict::unknown)
      survey.findings.push_back(
          {Flaw::unordered,
           {first.where,
            fmt::format("{} and {}: {}", first.name(), second.name(), judgement.reason)},
           is_ours(table.entries[pair.first]) ? pair : Dependency{pair.second, pair.first},
           {"what our model of it touches"}});
  }
}

void drop_what_models_decide(const Chosen& modelled, const schedule::Analysis& analysis,
                             Survey& survey) {
  const auto is_modelled = [&](EntryId place) {
    return std::ranges::count(modelled, place, &Chosen::value_type::first) > 0;
  };
  const auto decided = [&](Dependency pair) {
    return is_modelled(pair.first) && is_modelled(pair.second);
  };
  std::erase_if(survey.pairs, [&](const auto& entry) { return decided(entry.first); });
  std::erase_if(survey.apart, [&](const auto& entry) { return decided(entry.first); });
  // The models' table has no entry for another processor, so pruning one stays a finding here.
  std::erase_if(survey.findings, [&](const Finding& finding) {
    if (!finding.pair || !decided(*finding.pair)) return false;
    const auto in_table = [&](const schedule::PairReport& lost) {
      return std::minmax(modelled[number(lost.pair.first)].first,
                         modelled[number(lost.pair.second)].first) ==
             std::minmax(finding.pair->first, finding.pair->second);
    };
    if (finding.flaw == Flaw::pruning) return std::ranges::any_of(analysis.lost, in_table);
    const PairVerdict verdict = std::ranges::find_if(analysis.pairs, in_table)->verdict;
    return verdict == PairVerdict::disjoint || verdict == PairVerdict::commute;
  });
}

}  // namespace floorproof::mass
