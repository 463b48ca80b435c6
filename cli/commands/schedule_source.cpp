// `schedule --from-source`: the table that a Mass project's C++ declares.
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/schedule.hpp"
#include "cli/reports/schedule_report.hpp"
#include "model/mass/survey.hpp"
#include "spec/format/files.hpp"
#include "spec/format/schedule_file.hpp"
#include "spec/rules/mass_names.hpp"

namespace floorproof::cli {
namespace {

using schedule::PairVerdict;
using Chosen = std::vector<std::pair<EntryId, ScheduleEntry>>;

/// The project's processors that we model, in the simulator's order. A schedule file says which
/// they are; without one, they go by the design's class names.
Chosen modelled_in(const mass::Project& project, const mass::Survey& survey,
                   const std::string& file) {
  const Schedule guide = file.empty() ? built_in_schedule() : read_schedule_file(file);
  Chosen chosen;
  for (const ScheduleEntry& known : guide.entries) {
    if (!known.models) continue;
    const auto found =
        std::ranges::find_if(project.processors, [&](const mass::Processor& processor) {
          if (!known.class_name.empty()) return same_class(processor.class_name, known.class_name);
          return same_class(processor.class_name, known.name) ||
                 processor.class_name == class_of(*known.models);
        });
    if (found == project.processors.end() && !known.class_name.empty())
      throw BadInput{file + ": the source has no processor of class " + quote(known.class_name)};
    // One whose requirements were not all read may touch more than our model does.
    if (found == project.processors.end() || !found->registered || !found->fully_read) continue;
    const auto place = id_at<EntryId>(found - project.processors.begin());
    chosen.emplace_back(place, survey.table.entries[place]).second.models = known.models;
  }
  return chosen;
}

/// Those we model in the simulator's order, and each other straight after the last that it follows.
Schedule whole_table(const mass::Project& project, const mass::Survey& survey, Chosen chosen) {
  const PartialOrder order{survey.table};
  for (const std::vector<EntryId>& stage : schedule::stages_of(survey.table))
    for (const EntryId place : stage) {
      if (number(place) >= project.processors.size() ||
          !project.processors[number(place)].registered ||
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

Json remark_json(const mass::Remark& remark) {
  return Json::object(
      {{"file", remark.where.file}, {"line", remark.where.line}, {"text", remark.text}});
}

Json processor_json(const mass::Processor& processor) {
  Json json = Json::object({{"name", processor.name()},
                            {"file", processor.where.file},
                            {"line", processor.where.line},
                            {"phase", word(processor.phase)},
                            {"group", processor.group},
                            {"registered", processor.registered},
                            {"prunable", processor.prunable},
                            {"game_thread", processor.game_thread}});
  json.add("after",
           array_of(processor.after, [](const mass::Reference& each) { return each.name; }));
  json.add("before",
           array_of(processor.before, [](const mass::Reference& each) { return each.name; }));
  for (const bool writes : {false, true}) {
    Json& names = json.add(writes ? "writes" : "reads", Json::array());
    for (const auto& [name, requirement] : processor.requirements)
      if (requirement.writes == writes) names.push(name);
  }
  return json;
}

class SourceCheck {
 public:
  explicit SourceCheck(const ScheduleOptions& options)
      : options_{options},
        project_{mass::read_project(options.from_source)},
        survey_{mass::survey(project_)},
        modelled_{modelled_in(project_, survey_, options.file)} {}

  Exit run(const Console& console) {
    if (options_.print) {
      console.out << pretty(to_json(whole_table(project_, survey_, modelled_)));
      return Exit::holds;
    }
    const reference::Setup setup = setup_for(options_);
    const Schedule table = table_of(project_, survey_, modelled_);
    judge_against_models(setup);
    std::optional<ScheduleReport> report;
    if (modelled_.size() > 1) {
      analysis_ = analyse_table(console, options_, table, setup);
      report.emplace(console, table, analysis_, setup, options_.outputs, Coverage::one_project);
      drop_what_models_decide();
    }
    std::vector<CheckTable> tables{findings_table()};
    if (report) tables.push_back(report->checks("the processors that we model"));
    const Verdict verdict = verdict_of(tables);
    write_drawings(options_, survey_.table, {});
    write_junit(options_.outputs.junit, tables);
    if (console.json) {
      console.out << pretty(json(verdict, report ? report->json() : Json{}));
    } else {
      print(console.out, tables.front());
      if (report) print(console.out << '\n', tables.back());
      print(console.out << (report ? report->remarks() : ""), verdict);
    }
    return exit_for(verdict);
  }

 private:
  /// Our model of a processor may touch more than its queries declare.
  void judge_against_models(const reference::Setup& setup) {
    Schedule table = survey_.table;
    for (const auto& [place, entry] : modelled_) table.entries[place] = entry;
    const schedule::Conflicts conflicts{table, setup, Verdict::unknown};
    for (auto& [pair, verdict] : survey_.pairs) {
      const mass::Processor& first = project_.processors[number(pair.first)];
      const mass::Processor& second = project_.processors[number(pair.second)];
      const bool mixed = table.entries[pair.first].models.has_value() !=
                         table.entries[pair.second].models.has_value();
      if (!mixed || verdict != PairVerdict::disjoint || !first.modes.meets(second.modes)) continue;
      const schedule::Judgement judgement = conflicts.judge(pair.first, pair.second);
      verdict = judgement.verdict;
      if (verdict == PairVerdict::unknown)
        survey_.findings.push_back(
            {mass::Flaw::unordered,
             {first.where, fmt::format("{} and {} ({}): {}", first.name(), second.name(),
                                       second.where.text(), judgement.reason)},
             pair});
    }
  }

  void drop_what_models_decide() {
    const auto is_modelled = [&](EntryId place) {
      return std::ranges::count(modelled_, place, &Chosen::value_type::first) > 0;
    };
    const auto decided = [&](Dependency pair) {
      return is_modelled(pair.first) && is_modelled(pair.second);
    };
    std::erase_if(survey_.pairs, [&](const auto& entry) { return decided(entry.first); });
    // The models' table has no entry for another processor, so pruning one stays a finding here.
    std::erase_if(survey_.findings, [&](const mass::Finding& finding) {
      if (!finding.pair || !decided(*finding.pair)) return false;
      const auto in_table = [&](const schedule::PairReport& lost) {
        return std::minmax(modelled_[number(lost.pair.first)].first,
                           modelled_[number(lost.pair.second)].first) ==
               std::minmax(finding.pair->first, finding.pair->second);
      };
      if (finding.flaw == mass::Flaw::pruning) return std::ranges::any_of(analysis_.lost, in_table);
      const PairVerdict verdict = std::ranges::find_if(analysis_.pairs, in_table)->verdict;
      return verdict == PairVerdict::disjoint || verdict == PairVerdict::commute;
    });
  }

  CheckTable findings_table() const {
    CheckTable table{fmt::format("{}: {}", options_.from_source,
                                 counted(std::ssize(project_.processors), "processor")),
                     {},
                     options_.from_source};
    for (const mass::Finding& finding : survey_.findings)
      table.rows.push_back({std::string{word(finding.flaw)},
                            {finding.verdict(), 1},
                            finding.remark.where.text() + ": " + finding.remark.text});
    for (const mass::Remark& remark : project_.unread)
      table.rows.push_back({"not read", {}, remark.where.text() + ": " + remark.text});
    for (const PairVerdict verdict : {PairVerdict::ordered, PairVerdict::disjoint})
      table.rows.push_back(
          {std::string{word(verdict)},
           {Verdict::holds, project_.processors.size()},
           counted(std::ranges::count(survey_.pairs, verdict,
                                      [](const auto& entry) { return entry.second; }),
                   "pair") +
               ", by their declarations"});
    return table;
  }

  Json json(Verdict verdict, const Json& models) const {
    Json pairs = models.is(Json::Type::null) ? Json::array() : *models.find("pairs");
    for (const auto& [pair, judged] : survey_.pairs)
      pairs.push(Json::object({{"first", survey_.table.entries[pair.first].name},
                               {"second", survey_.table.entries[pair.second].name},
                               {"verdict", word(judged)},
                               {"witness", Json{}}}));
    const auto finding_json = [](const mass::Finding& finding) {
      Json json = remark_json(finding.remark);
      json.add("sort", word(finding.flaw));
      return json;
    };
    return Json::object({{"verdict", word(verdict)},
                         {"findings", array_of(survey_.findings, finding_json)},
                         {"unread", array_of(project_.unread, remark_json)},
                         {"processors", array_of(project_.processors, processor_json)},
                         {"pairs", std::move(pairs)},
                         {"modelled", models}});
  }

  const ScheduleOptions& options_;
  mass::Project project_;
  mass::Survey survey_;
  Chosen modelled_;
  schedule::Analysis analysis_;
};

}  // namespace

Exit schedule_from_source(const Console& console, const ScheduleOptions& options) {
  return SourceCheck{options}.run(console);
}

}  // namespace floorproof::cli
