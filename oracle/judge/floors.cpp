// The floors that an engine is judged on: the fixtures and generated cases, or the user's own.
#include <floorproof/conform.hpp>

#include "fuzz/generators/cases.hpp"
#include "fuzz/ranges.hpp"
#include "fuzz/steering.hpp"
#include "oracle/judge/fixtures.hpp"
#include "oracle/judge/floor_judge.hpp"
#include "oracle/judge/lockstep.hpp"
#include "oracle/judge/reference_engine.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"

namespace floorproof {
namespace oracle {
namespace {

/// An engine may take a short cut through a long step, so one floor in so many is also sent whole.
constexpr std::int64_t whole_step_period = 4;

void judge_files(const Trial& trial, FloorJudge& judge, const std::vector<FloorFile>& floors) {
  for (const FloorFile& floor : floors) {
    if (!trial.session.goes_on()) return;
    ++trial.session.tally.cases;
    if (const Line* const line = first_misfit(floor, trial.criteria.scope))
      throw BadInput{line->where + ": the engine's hello does not let it be sent this command"};
    judge.judge(floor, Origin::users_file);
  }
}

void judge_fixtures(const Trial& trial, FloorJudge& judge, const Choices& of_profile) {
  Conformance& tally = trial.session.tally;
  for (const Fixture& fixture : fixtures()) {
    if (!trial.session.goes_on()) return;
    FloorFile floor = fixture.floor;
    const bool suits = trial.options.catalogue.empty() &&
                       (trial.varies_choices() ? proposals_in(floor.rules.choices).empty()
                                               : floor.rules.choices == of_profile) &&
                       first_misfit(floor, trial.criteria.scope) == nullptr;
    floor.rules.choices = trial.criteria.with_stated(floor.rules.choices);
    ++(suits ? tally.fixtures : tally.fixtures_left_out);
    if (suits) judge.judge(floor, Origin::fixture);
  }
}

/// They come last, so that a fault which any floor shows is shrunk from a small one.
void judge_limits(const Trial& trial, FloorJudge& judge, const Choices& choices) {
  if (!trial.options.catalogue.empty()) return;
  for (FloorFile floor : fuzz::limit_floors()) {
    if (!trial.session.goes_on()) return;
    floor.rules.choices = choices;
    if (first_misfit(floor, trial.criteria.scope) != nullptr) continue;
    fuzz::widen(trial.session.tally.ranges, fuzz::ranges_of(floor));
    judge.judge(floor, Origin::generated);
  }
}

void judge_generated(const Trial& trial, FloorJudge& judge, const FloorFile& setting) {
  const Profile profile = trial.options.profile.value_or(Profile::repaired);
  fuzz::CaseOptions generation{
      .profile = trial.varies_choices() ? std::nullopt : std::optional{profile},
      .catalogue = trial.fixed.catalogue,
      .rules = trial.fixed.rules,
      .excluded = trial.criteria.scope.useless_features()};
  if (!trial.criteria.scope.has(EnginePart::machines))
    generation.required = {fuzz::Feature::no_machines};
  fuzz::Steering steering{trial.options.seed, generation};
  while (trial.session.wants_another_case()) {
    const std::int64_t index = trial.session.tally.cases++;
    FloorFile floor = steering.case_at(static_cast<std::uint64_t>(index));
    floor.schedule = setting.schedule;
    floor.rules.choices = trial.criteria.with_stated(floor.rules.choices);
    if (first_misfit(floor, trial.criteria.scope) == nullptr)
      fuzz::widen(trial.session.tally.ranges, fuzz::ranges_of(floor));
    judge.judge(floor, index % whole_step_period == 0 ? Origin::generated_and_sent_whole
                                                      : Origin::generated);
  }
}

std::vector<FloorFile> read_floors(const ConformOptions& options, const Criteria& criteria) {
  std::vector<FloorFile> floors;
  for (const std::string& path : options.files) {
    FloorFile& floor = floors.emplace_back(read_floor(path, options.profile));
    floor.rules.choices = criteria.with_stated(floor.rules.choices);
    reference::Floor alone{floor.catalogue, floor.rules};
    play(floor, alone);
  }
  return floors;
}

}  // namespace
}  // namespace oracle

Conformance conform(Candidate& engine, const ConformOptions& options) {
  using namespace oracle;
  // Bad options are found before an engine takes minutes to start.
  Criteria criteria{options, {}};
  auto [setting, with_rules] = setting_for(options);
  const Choices of_profile = setting.rules.choices;
  setting.rules.choices = criteria.with_stated(of_profile);
  const std::vector<FloorFile> floors = read_floors(options, criteria);

  Session session{options};
  try {
    const Abilities abilities = engine.hello();
    session.tally.version = abilities.version;
    criteria = {options, abilities};
  } catch (const std::exception&) {
    if (session.goes_on()) session.tally.failure = breakage();
    return session.tally;
  }
  session.tally.left_out = criteria.scope.left_out();
  const Trial trial{engine,
                    options,
                    criteria,
                    session,
                    {options.catalogue.empty() ? nullptr : &setting.catalogue,
                     with_rules ? &setting.rules : nullptr}};
  const std::unique_ptr<FloorJudge> judge =
      options.asks_for_equality() ? judge_by_equality(trial) : judge_by_design(trial);
  if (floors.empty()) {
    judge->begin();
    judge_fixtures(trial, *judge, of_profile);
    judge_generated(trial, *judge, setting);
    judge_limits(trial, *judge, setting.rules.choices);
  }
  judge_files(trial, *judge, floors);
  judge->finish();
  return session.tally;
}

std::unique_ptr<Candidate> reference_engine() {
  return std::make_unique<oracle::ReferenceEngine>();
}

}  // namespace floorproof
