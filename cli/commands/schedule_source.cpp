// `schedule --from-source`: the table that a Mass project's C++ declares.
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/schedule.hpp"
#include "cli/reports/schedule_report.hpp"
#include "model/mass/models.hpp"
#include "spec/format/files.hpp"
#include "spec/format/schedule_file.hpp"

namespace floorproof::cli {
namespace {

using schedule::PairVerdict;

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
    judge_against_models(project_, modelled_, setup, survey_);
    std::optional<ScheduleReport> report;
    if (modelled_.size() > 1) {
      analysis_ = analyse_table(console, options_, table, setup);
      report.emplace(console, table, analysis_, setup, options_.outputs, Coverage::one_project);
      drop_what_models_decide(modelled_, analysis_, survey_);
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
  mass::Chosen modelled_;
  schedule::Analysis analysis_;
};

}  // namespace

Exit schedule_from_source(const Console& console, const ScheduleOptions& options) {
  return SourceCheck{options}.run(console);
}

}  // namespace floorproof::cli
