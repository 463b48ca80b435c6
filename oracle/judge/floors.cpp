// Judging an engine of whole floors: the fixtures, and then generated cases.
#include <floorproof/conform.hpp>

#include "fuzz/shrinking/floors.hpp"
#include "fuzz/steering.hpp"
#include "oracle/judge/fixtures.hpp"
#include "oracle/judge/lockstep.hpp"
#include "oracle/judge/reference_engine.hpp"
#include "oracle/judge/session.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"

namespace floorproof {
namespace oracle {
namespace {

/// An engine may take a short cut through a long step, so one floor in so many is also sent whole.
constexpr std::int64_t whole_step_period = 4;

class FloorJudge {
 public:
  FloorJudge(Candidate& engine, const ConformOptions& options, const Abilities& abilities,
             Session& session)
      : engine_{engine},
        options_{options},
        terms_{options, abilities},
        session_{session},
        varies_choices_{abilities.choices && !options.profile} {
    session.tally.left_out = terms_.scope.left_out();
  }

  void judge_files(const std::vector<FloorFile>& floors) {
    for (const FloorFile& floor : floors) {
      if (!session_.goes_on()) return;
      ++session_.tally.cases;
      if (const Line* const line = first_misfit(floor, terms_.scope))
        throw BadInput{line->where + ": the engine's hello does not let it be sent this command"};
      judge(floor, Pace::by_frame, true, false);
    }
  }

  void judge_fixtures(const FloorFile& setting) {
    const auto run = [&](const FloorFile& floor, bool suits, Pace pace) {
      const bool usable = suits && first_misfit(floor, terms_.scope) == nullptr;
      if (!session_.goes_on()) return;
      ++(usable ? session_.tally.fixtures : session_.tally.fixtures_left_out);
      if (usable) judge(floor, pace, false, true);
    };
    if (terms_.laws)
      for (const FloorFile& floor : steady_lines(setting)) run(floor, true, Pace::steady);
    for (const Fixture& fixture : fixtures())
      run(fixture.floor,
          options_.catalogue.empty() &&
              (varies_choices_ || fixture.floor.rules.choices == setting.rules.choices),
          Pace::by_frame);
  }

  void judge_generated(const FloorFile& setting, bool with_rules) {
    fuzz::CaseOptions generation{
        .profile = varies_choices_ ? std::nullopt
                                   : std::optional{options_.profile.value_or(Profile::repaired)},
        .catalogue = options_.catalogue.empty() ? nullptr : &setting.catalogue,
        .rules = with_rules ? &setting.rules : nullptr,
        .excluded = terms_.scope.useless_features()};
    if (!terms_.scope.has(EnginePart::machines)) generation.required = {fuzz::Feature::no_machines};
    fuzz::Steering steering{options_.seed, generation};
    while (session_.wants_another_case()) {
      const std::int64_t index = session_.tally.cases++;
      FloorFile floor = steering.case_at(static_cast<std::uint64_t>(index));
      floor.schedule = setting.schedule;
      judge(floor, Pace::by_frame, index % whole_step_period == 0, true);
    }
  }

 private:
  void judge(const FloorFile& whole, Pace pace, bool also_whole_steps, bool shrinks) {
    FloorFile floor = whole;
    Round round = play_both(floor, engine_, terms_, pace);
    session_.tally.frames += round.frames;
    session_.tally.states += round.states;
    session_.tally.set_aside += round.set_aside ? 1 : 0;
    if (!round.failure && also_whole_steps)
      round = play_both(floor, engine_, terms_, pace = Pace::by_step);
    // An interruption ends the wait for a reply too, which is no fault of the engine's.
    if (!round.failure || (round.failure->broke && !session_.goes_on())) return;
    Divergence failure = std::move(*round.failure);
    if (shrinks && pace != Pace::steady) {
      // Whole steps are far quicker, and remove most of a floor; a passing difference needs frames.
      if (pace == Pace::by_frame && !failure.broke) shrink_quickly(floor, failure);
      shrink(floor, failure, pace);
    }
    floor.about = failure.text;
    session_.fail(std::move(failure), ".floor.json", to_json(floor), floor.script.size());
  }

  void shrink_quickly(FloorFile& floor, Divergence& failure) {
    FloorFile smaller = floor;
    Divergence ignored = failure;
    shrink(smaller, ignored, Pace::by_step);
    if (std::optional<Divergence> first =
            play_both(smaller, engine_, terms_, Pace::by_frame).failure;
        first && !first->broke) {
      floor = std::move(smaller);
      failure = std::move(*first);
    }
  }

  void shrink(FloorFile& floor, Divergence& failure, Pace pace) {
    bool first = true;
    std::map<std::string, Divergence> seen;
    const std::optional<fuzz::Shrunk> shrunk =
        fuzz::shrink(floor, [&](FloorFile& candidate) -> std::optional<fuzz::Failure> {
          std::optional<Divergence> found =
              std::exchange(first, false) ? std::optional{failure}
              : session_.may_shrink()     ? play_both(candidate, engine_, terms_, pace).failure
                                          : std::nullopt;
          if (!found) return std::nullopt;
          return as_failure(
              seen.insert_or_assign(one_line(to_json(candidate)), std::move(*found)).first->second);
        });
    floor = shrunk.value().floor;
    floor.about.clear();
    failure = seen.at(one_line(to_json(floor)));
  }

  Candidate& engine_;
  const ConformOptions& options_;
  Terms terms_;
  Session& session_;
  bool varies_choices_;
};

}  // namespace
}  // namespace oracle

Conformance conform(Candidate& engine, const ConformOptions& options) {
  using namespace oracle;
  // Bad options are found before an engine takes minutes to start.
  const Terms checked{options, {}};
  const auto [setting, with_rules] = setting_for(options);
  std::vector<FloorFile> floors;
  for (const std::string& path : options.files) {
    reference::Floor alone{floors.emplace_back(read_floor(path, options.profile)).catalogue,
                           floors.back().rules};
    play(floors.back(), alone);
  }

  Session session{options};
  std::optional<FloorJudge> judge;
  try {
    const Abilities abilities = engine.hello();
    session.tally.version = abilities.version;
    judge.emplace(engine, options, abilities, session);
  } catch (const std::exception&) {
    if (session.goes_on()) session.tally.failure = breakage();
    return session.tally;
  }
  if (floors.empty()) {
    judge->judge_fixtures(setting);
    judge->judge_generated(setting, with_rules);
  }
  judge->judge_files(floors);
  return session.tally;
}

std::unique_ptr<Candidate> reference_engine() {
  return std::make_unique<oracle::ReferenceEngine>();
}

}  // namespace floorproof
