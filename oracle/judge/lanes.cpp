// Judging one lane.
#include <fmt/format.h>

#include <floorproof/conform.hpp>

#include "fuzz/generators/dice.hpp"
#include "oracle/judge/lane_scripts.hpp"
#include "oracle/judge/lockstep.hpp"
#include "oracle/judge/report.hpp"
#include "oracle/judge/session.hpp"
#include "reference/single_lane.hpp"
#include "spec/format/files.hpp"
#include "spec/format/state_json.hpp"
#include "spec/laws/lane.hpp"

namespace floorproof {
namespace oracle {
namespace {

std::vector<std::string> rules_of(LaneVerb verb) {
  switch (verb) {
    case LaneVerb::load: return {"belt/load"};
    case LaneVerb::insert: return {"edit/put"};
    case LaneVerb::advance: return {"belt/advance"};
    case LaneVerb::unload: return {"belt/deliver"};
    case LaneVerb::remove: return {"edit/remove"};
    case LaneVerb::block: break;  // It fires no rule.
  }
  return {};
}

std::vector<std::string> lanes_left_out(const LaneConditions& conditions) {
  std::vector<std::string> names{"all but one lane"};
  if (conditions.travel_is_spacing) names.emplace_back("lanes whose travel is not their spacing");
  if (conditions.whole_spacings)
    names.emplace_back("lengths and places that are not whole spacings");
  return names;
}

std::string lane_row(std::string_view whose, const LaneShape& shape, const LaneState& state) {
  constexpr std::int64_t columns = 64;
  std::string cells(columns + 1, '.');
  for (const LaneStack& stack : state.stacks)
    cells[static_cast<std::size_t>(std::clamp(stack.at, {}, shape.length) * columns /
                                   shape.length)] =
        static_cast<char>('0' + number(stack.kind) % 10);
  return fmt::format("  {:<10} {}|\n", whose, cells);
}

void apply_laws(laws::LaneJudge& judge, const LaneRequest& request, bool accepted,
                const LaneState& after) {
  const auto kind = id_at<KindId>(request.number);
  switch (request.verb) {
    case LaneVerb::load: return judge.insert({kind, {}}, accepted, after);
    case LaneVerb::insert: return judge.insert({kind, request.at}, accepted, after);
    case LaneVerb::advance: return judge.advance(request.number, after);
    case LaneVerb::block: return judge.block(request.number != 0, after);
    case LaneVerb::unload: return judge.unload(accepted, after);
    case LaneVerb::remove:
      return judge.remove(static_cast<std::size_t>(request.number), accepted, after);
  }
}

class LaneTrial {
 public:
  LaneTrial(LaneEngine& engine, const ConformOptions& options, Session& session)
      : engine_{engine}, options_{options}, session_{session} {}

  void judge(LaneScript script, bool shrinks) {
    std::optional<Divergence> failure = play(script);
    session_.tally.frames += frames_;
    all_findings_.add(findings_);
    script.whole = !failure;
    if (!failure) failure = play(script);
    if (!failure || (failure->broke && !session_.goes_on())) return;
    if (shrinks) shrink(script, *failure);
    if (failure->broke) return save(*failure, script);
    if (!is_exact_) {
      found_.emplace_back(*failure, script);
      return;
    }
    // The same script, by the design, says whether the difference is a fault or a choice.
    is_exact_ = false;
    LaneScript again = script;
    const std::optional<Divergence> broken = play(again);
    if (!broken) failure->choices = choices_behind(*failure);
    save(*failure, script);
    if (broken && !broken->broke) save(*broken, again);
  }

  void finish() {
    for (const auto& [failure, script] : found_) save(failure, script);
    if (!options_.asks_for_equality()) summarise(session_.tally, all_findings_);
  }

 private:
  void save(const Divergence& failure, const LaneScript& script) {
    session_.fail(failure, ".lane.json", script_json(script), script.requests.size() + 1);
  }

  /// The first breach of a rule that has not been found broken before.
  std::optional<Divergence> judge_by_design(const LaneShape& shape, const LaneRequest& request) {
    bool accepted = false;
    LaneState actual;
    try {
      accepted = !perform(engine_, request);
      actual = engine_.observe();
      ++session_.tally.states;
    } catch (const std::exception&) {
      return breakage();
    }
    std::ranges::stable_sort(actual.stacks, std::greater{}, &LaneStack::at);
    apply_laws(laws_.value(), request, accepted, actual);
    for (const laws::Breach& breach : findings_.breaches) {
      Divergence failure = as_divergence(breach, frames_);
      failure.drawing = lane_row("engine", shape, actual);
      const auto is_same = [&](const auto& known) { return known.first.rule == failure.rule; };
      if (std::ranges::none_of(found_, is_same)) return failure;
    }
    return std::nullopt;
  }

  std::optional<Divergence> compare(const LaneShape& shape, const LaneRequest& request) {
    const bool accepted = !perform(lane_, request);
    const LaneState expected = lane_.observe();
    session_.tally.has_seen_contents |= !expected.stacks.empty();
    LaneState actual;
    try {
      if (accepted == perform(engine_, request).has_value())
        return Divergence{
            .text = fmt::format("{} is {} by the engine, and not by the reference",
                                one_line(to_json(request)), accepted ? "refused" : "accepted"),
            .frame = frames_,
            .entity = "the reply",
            .rules = rules_of(request.verb)};
      actual = engine_.observe();
      ++session_.tally.states;
    } catch (const std::exception&) {
      return breakage();
    }
    std::ranges::stable_sort(actual.stacks, std::greater{}, &LaneStack::at);
    for (std::size_t i = 0; i < std::min(actual.stacks.size(), expected.stacks.size()); ++i)
      if (const Micrometres due = expected.stacks[i].at;
          std::clamp(actual.stacks[i].at, due - options_.tolerances.position,
                     due + options_.tolerances.position) == actual.stacks[i].at)
        actual.stacks[i].at = due;
    if (actual == expected) return std::nullopt;
    const auto [path, ours, theirs] = first_difference(to_json(expected), to_json(actual)).value();
    return Divergence{fmt::format("the lane: {} is {} in the engine, and {} in the reference", path,
                                  one_line(theirs), one_line(ours)),
                      frames_,
                      "the lane",
                      path,
                      one_line(ours),
                      one_line(theirs),
                      rules_of(request.verb),
                      lane_row("reference", shape, expected) + lane_row("engine", shape, actual)};
  }

  /// Cuts the script short at a failure.
  std::optional<Divergence> play(LaneScript& script) {
    frames_ = 0;
    lane_.reset(script.shape);
    findings_ = {};
    laws_.emplace(script.shape, findings_);
    try {
      engine_.reset(script.shape);
    } catch (const std::exception&) {
      script.requests.clear();
      return breakage();
    }
    for (std::size_t i = 0; i < script.requests.size(); ++i) {
      LaneRequest& request = script.requests[i];
      const bool split = request.verb == LaneVerb::advance && !script.whole;
      for (std::int64_t done = 1; done <= (split ? request.number : 1); ++done) {
        if (request.verb == LaneVerb::advance) frames_ += split ? 1 : request.number;
        const LaneRequest sent = split ? LaneRequest{LaneVerb::advance, 1} : request;
        std::optional<Divergence> failure =
            is_exact_ ? compare(script.shape, sent) : judge_by_design(script.shape, sent);
        if (!failure) continue;
        if (split) request.number = done;
        script.requests.resize(i + 1);
        failure->frame = frames_;
        return failure;
      }
    }
    return std::nullopt;
  }

  void shrink(LaneScript& script, Divergence& failure) {
    std::map<std::string, Divergence> seen{{one_line(script_json(script)), failure}};
    const auto check = [&](LaneScript& candidate) -> std::optional<fuzz::Failure> {
      std::optional<Divergence> found = session_.may_shrink() ? play(candidate) : std::nullopt;
      if (!found) return std::nullopt;
      return as_failure(
          seen.insert_or_assign(one_line(script_json(candidate)), std::move(*found)).first->second);
    };
    script = oracle::shrink(script, as_failure(failure), check);
    failure = seen.at(one_line(script_json(script)));
  }

  LaneEngine& engine_;
  const ConformOptions& options_;
  Session& session_;
  bool is_exact_ = options_.asks_for_equality();
  reference::SingleLane lane_;
  laws::Findings findings_;
  laws::Findings all_findings_;
  std::optional<laws::LaneJudge> laws_;
  std::vector<std::pair<Divergence, LaneScript>> found_;
  std::int64_t frames_ = 0;
};

}  // namespace
}  // namespace oracle

Conformance conform(LaneEngine& engine, const ConformOptions& options) {
  using namespace oracle;
  if (!options.waive.empty() || !options.catalogue.empty() || !options.choices.empty())
    throw BadInput{"one lane has no catalogue, no choices and no rules to waive"};
  Session session{options};
  LaneConditions conditions;
  try {
    conditions = engine.lane_conditions();
  } catch (const std::exception&) {
    session.tally.failure = breakage();
    return session.tally;
  }
  session.tally.left_out = lanes_left_out(conditions);
  LaneTrial judge{engine, options, session};
  for (const std::string& path : options.files) {
    ++session.tally.cases;
    if (session.goes_on()) judge.judge(read_lane_script(path, conditions), false);
  }
  while (options.files.empty() && session.wants_another_case()) {
    LaneScript script;
    fuzz::with_seeded_dice(options.seed, static_cast<std::uint64_t>(session.tally.cases++),
                           [&] { script = any_lane_script(conditions); });
    judge.judge(std::move(script), true);
  }
  judge.finish();
  return session.tally;
}

}  // namespace floorproof
