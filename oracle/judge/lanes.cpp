// Judging one lane.
#include <fmt/format.h>

#include <chrono>

#include <floorproof/conform.hpp>

#include "fuzz/generators/random.hpp"
#include "fuzz/ranges.hpp"
#include "oracle/judge/lane_scripts.hpp"
#include "oracle/judge/lockstep.hpp"
#include "oracle/judge/report.hpp"
#include "oracle/judge/session.hpp"
#include "reference/single_lane.hpp"
#include "spec/data/limits.hpp"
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

/// A longer `advance` is only sent whole.
constexpr std::int64_t most_frames_split = 1'000;

void add_ranges(Ranges& ranges, const LaneScript& script, const LaneState& last) {
  fuzz::widen(ranges, "length in cm", script.shape.length / centimetres(1));
  fuzz::widen(ranges, "spacing in cm", script.shape.spacing / centimetres(1));
  fuzz::widen(ranges, "travel in cm", script.shape.travel / centimetres(1));
  fuzz::widen(ranges, "stacks that left", last.left);
  for (const LaneRequest& request : script.requests) {
    if (request.verb == LaneVerb::advance) fuzz::widen(ranges, "frames at once", request.number);
    if (request.verb == LaneVerb::load || request.verb == LaneVerb::insert)
      fuzz::widen(ranges, "kind", request.number);
  }
}

class LaneTrial {
 public:
  LaneTrial(LaneEngine& engine, const ConformOptions& options, Session& session)
      : engine_{engine}, options_{options}, session_{session} {}

  void judge(LaneScript script, bool shrinks) {
    std::optional<Divergence> failure = play(script);
    session_.tally.frames += checks_;
    all_findings_.add(findings_);
    if (!failure && !std::exchange(script.whole, true)) failure = play(script);
    if (!failure) add_ranges(session_.tally.ranges, script, last_);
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

  /// An engine that loops over the frames is right but slow, so the longest is as long as it can
  /// answer in good time.
  void judge_limits() {
    constexpr std::int64_t growth = 16;
    constexpr std::chrono::milliseconds quick{200};
    for (LaneScript& script : lane_scripts_at_limits())
      if (session_.goes_on()) judge(std::move(script), true);
    for (std::int64_t frames = 1 << 16; session_.goes_on(); frames *= growth) {
      const auto start = std::chrono::steady_clock::now();
      judge(long_advance(std::min(frames, limits::step_frames)), true);
      if (frames >= limits::step_frames || std::chrono::steady_clock::now() - start > quick) return;
    }
  }

  void finish() {
    for (const auto& [failure, script] : found_) save(failure, script);
    if (!options_.asks_for_equality()) summarise(session_.tally, all_findings_);
  }

 private:
  const LaneState& observe() {
    last_ = engine_.observe();
    ++session_.tally.states;
    fuzz::widen(session_.tally.ranges, "stacks", std::ssize(last_.stacks));
    return last_;
  }

  void save(const Divergence& failure, const LaneScript& script) {
    session_.fail(failure, ".lane.json", script_json(script), script.requests.size() + 1);
  }

  /// The first breach of a rule that has not been found broken before.
  std::optional<Divergence> judge_by_design(const LaneShape& shape, const LaneRequest& request) {
    bool accepted = false;
    LaneState actual;
    try {
      accepted = !perform(engine_, request);
      actual = observe();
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
      actual = observe();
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
    frames_ = checks_ = 0;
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
      const bool split =
          request.verb == LaneVerb::advance && !script.whole && request.number <= most_frames_split;
      for (std::int64_t done = 1; done <= (split ? request.number : 1); ++done) {
        if (request.verb == LaneVerb::advance) frames_ += split ? 1 : request.number;
        checks_ += request.verb == LaneVerb::advance ? 1 : 0;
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
  LaneState last_;
  std::int64_t frames_ = 0;
  /// The frames after which the state was checked.
  std::int64_t checks_ = 0;
};

}  // namespace
}  // namespace oracle

Conformance conform(LaneEngine& engine, const ConformOptions& options) {
  using namespace oracle;
  if (!options.waive.empty() || !options.catalogue.empty() || !options.choices.empty() ||
      options.profile)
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
  const std::vector<LaneShape> shapes = shapes_within(conditions, options.lane_shapes);
  if (!shapes.empty()) session.tally.left_out.emplace_back("all shapes but those given");
  LaneTrial judge{engine, options, session};
  for (const std::string& path : options.files) {
    ++session.tally.cases;
    if (session.goes_on()) judge.judge(read_lane_script(path, conditions), false);
  }
  while (options.files.empty() && session.wants_another_case()) {
    LaneScript script;
    fuzz::with_seed(options.seed, static_cast<std::uint64_t>(session.tally.cases++),
                    [&] { script = any_lane_script(conditions, shapes); });
    judge.judge(std::move(script), true);
  }
  if (options.files.empty() && shapes.empty()) judge.judge_limits();
  judge.finish();
  return session.tally;
}

}  // namespace floorproof
