// Holding a floor engine to equality with the reference.
#include <fmt/format.h>

#include "fuzz/shrinking/floors.hpp"
#include "oracle/judge/floor_judge.hpp"
#include "oracle/judge/lockstep.hpp"

namespace floorproof::oracle {
namespace {

/// Long enough for a difference that breaks the design to show that it does.
constexpr std::int64_t frames_after_a_difference = 120;

class EqualityJudge final : public FloorJudge {
 public:
  explicit EqualityJudge(const Trial& trial)
      : trial_{trial}, engine_{trial.engine}, criteria_{trial.criteria}, session_{trial.session} {}

  void judge(const FloorFile& whole, Origin origin) override {
    FloorFile floor = whole;
    Pace pace = Pace::by_frame;
    Round round = play_both(floor, engine_, criteria_, pace);
    session_.tally.frames += round.frames;
    session_.tally.states += round.states;
    session_.tally.has_seen_contents |= round.has_seen_contents;
    session_.tally.set_aside += round.set_aside ? 1 : 0;
    if (!round.failure && origin != Origin::fixture && origin != Origin::generated)
      round = play_both(floor, engine_, criteria_, pace = Pace::by_step);
    // An interruption ends the wait for a reply too, which is no fault of the engine's.
    if (!round.failure || (round.failure->broke && !session_.goes_on())) return;
    Divergence failure = std::move(*round.failure);
    if (origin != Origin::users_file) {
      // Whole steps are far quicker, and remove most of a floor; a passing difference needs frames.
      if (pace == Pace::by_frame && !failure.broke) shrink_quickly(floor, failure);
      shrink(floor, failure, pace);
    }
    std::vector<Divergence> broken;
    if (!failure.broke) broken = find_broken_rules(floor, origin);
    if (!failure.broke && broken.empty()) failure.choices = find_choices(floor, failure, pace);
    floor.about = failure.text;
    session_.fail(std::move(failure), ".floor.json", to_json(floor), floor.script.size());
    session_.tally.more_failures = std::move(broken);
  }

 private:
  /// On the floor where the two differ. If that breaks none and is not the user's, on the probes.
  std::vector<Divergence> find_broken_rules(FloorFile floor, Origin origin) {
    floor.script.push_back({Step{.frames = frames_after_a_difference}});
    const bool is_users = origin == Origin::users_file;
    const std::vector<Divergence> broken = rules_broken_by(
        [&](FloorJudge& judge) { judge.judge(floor, is_users ? origin : Origin::fixture); });
    return is_users || !broken.empty() ? broken : rules_broken_by(&FloorJudge::begin);
  }

  std::vector<Divergence> rules_broken_by(const std::function<void(FloorJudge&)>& run) {
    ConformOptions options = trial_.options;
    options.shrink_seconds /= 4;
    Session session{options};
    const auto judge = judge_by_design({engine_, options, criteria_, session, trial_.fixed});
    run(*judge);
    judge->finish();
    std::vector<Divergence> broken = session.tally.failures();
    std::erase_if(broken, [](const Divergence& each) { return each.broke; });
    return broken;
  }

  std::vector<std::string> find_choices(const FloorFile& floor, const Divergence& failure,
                                        Pace pace) {
    std::vector<std::string> found;
    // An engine that follows a reset's choices would only change along with the reference.
    each_detail([&]<Worded E>(std::string_view key, E Choices::*member) {
      for (const E value : every<E>()) {
        FloorFile other = floor;
        other.rules.choices.*member = value;
        if (value != floor.rules.choices.*member && !criteria_.scope.follows_choices() &&
            !play_both(other, engine_, criteria_, pace).failure)
          found.push_back(fmt::format("{}={}", key, word(value)));
      }
    });
    return found.empty() ? choices_behind(failure) : found;
  }

  void shrink_quickly(FloorFile& floor, Divergence& failure) {
    FloorFile smaller = floor;
    Divergence ignored = failure;
    shrink(smaller, ignored, Pace::by_step);
    if (std::optional<Divergence> first =
            play_both(smaller, engine_, criteria_, Pace::by_frame).failure;
        first && !first->broke) {
      floor = std::move(smaller);
      failure = std::move(*first);
    }
  }

  void shrink(FloorFile& floor, Divergence& failure, Pace pace) {
    Witness smallest = trial_.shrink({failure, floor}, [&](FloorFile candidate) {
      const std::optional<Divergence> found =
          play_both(candidate, engine_, criteria_, pace).failure;
      return found ? std::optional{Witness{*found, std::move(candidate)}} : std::nullopt;
    });
    floor = std::move(smallest.floor);
    floor.about.clear();
    failure = std::move(smallest.failure);
  }

  Trial trial_;
  Candidate& engine_;
  const Criteria& criteria_;
  Session& session_;
};

}  // namespace

std::unique_ptr<FloorJudge> judge_by_equality(const Trial& trial) {
  return std::make_unique<EqualityJudge>(trial);
}

}  // namespace floorproof::oracle
