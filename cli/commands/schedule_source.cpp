// `schedule --from-source`: the table that a Mass project's C++ declares.
#include <ostream>

#include "cli/commands/schedule.hpp"
#include "cli/reports/schedule_report.hpp"
#include "cli/reports/source_report.hpp"
#include "model/mass/acceptance.hpp"
#include "model/mass/models.hpp"
#include "spec/format/files.hpp"
#include "spec/format/schedule_file.hpp"

namespace floorproof::cli {
namespace {

Json source_json(Verdict verdict, const SourceReport& report, const mass::Survey& survey,
                 const Json& models) {
  Json pairs = models.is(Json::Type::null) ? Json::array() : *models.find("pairs");
  for (const auto& [pair, judged] : survey.pairs)
    pairs.push(Json::object({{"first", survey.table.entries[pair.first].name},
                             {"second", survey.table.entries[pair.second].name},
                             {"verdict", word(judged)},
                             {"witness", Json{}}}));
  Json json = Json::object({{"verdict", word(verdict)}});
  report.add_to(json);
  json.add("pairs", std::move(pairs));
  json.add("modelled", models);
  return json;
}

}  // namespace

Exit schedule_from_source(const Console& console, const ScheduleOptions& options) {
  mass::Project project = mass::read_project(options.from_source);
  if (!options.mass_log.empty()) mass::read_engine_log(options.mass_log, project);
  mass::Survey survey = mass::survey(
      project, options.listen_server ? mass::Hosting::listen_server : mass::Hosting::dedicated);
  const mass::Chosen modelled = modelled_in(project, survey, options.file);
  if (options.print) {
    console.out << pretty(to_json(whole_table(project, survey, modelled)));
    return Exit::holds;
  }
  const reference::Setup setup = setup_for(options);
  const Schedule table = table_of(project, survey, modelled);
  judge_against_models(project, modelled, setup, survey);
  schedule::Analysis analysis;
  std::optional<ScheduleReport> models;
  if (modelled.size() > 1) {
    analysis = analyse_table(console, options, table, setup);
    models.emplace(console, table, analysis, setup, options.outputs, Coverage::one_project);
    drop_what_models_decide(modelled, analysis, survey);
  }
  if (!options.accept_reason.empty())
    mass::accept_the_rest(options.accept, options.accept_reason, survey);
  const SourceReport report{options.from_source, project, survey,
                            options.accept.empty() ? std::vector<mass::Remark>{}
                                                   : mass::apply_accepted(options.accept, survey)};

  std::vector<CheckTable> tables{report.checks()};
  if (models) tables.push_back(models->checks("the processors that we model"));
  const Verdict verdict = verdict_of(tables);
  write_drawings(options, survey.table, {});
  write_junit(options.outputs.junit, tables);
  if (!options.sarif.empty()) write_file(options.sarif, pretty(report.sarif()));
  if (console.json) {
    console.out << pretty(source_json(verdict, report, survey, models ? models->json() : Json{}));
  } else {
    console.out << report.text(options.lists_all);
    if (models) print(console.out << '\n', tables.back());
    print(console.out << (models ? models->remarks() : ""), verdict);
  }
  return exit_for(verdict);
}

}  // namespace floorproof::cli
