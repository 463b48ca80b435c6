// Judging one lane.
#include <fmt/format.h>

#include <floorproof/conform.hpp>

#include "fuzz/generators/dice.hpp"
#include "oracle/judge/lockstep.hpp"
#include "oracle/judge/session.hpp"
#include "oracle/protocol/requests.hpp"
#include "reference/single_lane.hpp"
#include "spec/format/files.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof {
namespace oracle {
namespace {

using LaneVerb = LaneRequest::Verb;

struct LaneScript {
  LaneShape shape;
  std::vector<LaneRequest> requests{};
  /// Each `advance` is sent whole, rather than a frame at a time.
  bool whole = false;
};

Json script_json(const LaneScript& script) {
  Json json = Json::array({to_json(script.shape)});
  for (const LaneRequest& request : script.requests) json.push(to_json(request));
  return json;
}

LaneScript read_lane_script(const std::string& path, const LaneConditions& conditions) {
  const Document document{path, read_file(path)};
  const std::vector<Node> nodes = Node{document}.items();
  if (nodes.empty()) Node{document}.fail(R"(a lane's script starts with {"do": "lane"})");
  LaneScript script{read_lane_shape(nodes.front(), conditions)};
  for (std::size_t i = 1; i < nodes.size(); ++i)
    script.requests.push_back(read_lane_request(nodes[i], script.shape, conditions));
  return script;
}

/// With lengths about the ends of a machine word, and now and then a lane that stands still or is
/// shorter than a spacing.
LaneShape any_lane_shape(const LaneConditions& conditions) {
  using namespace fuzz;
  const int spacing = any_of({600'000, 250'000, 1'000'000, roll(20'000, 1'000'000)});
  int travel = any_of({spacing, spacing / 2, spacing / 15, roll(spacing / 20, spacing)});
  if (one_in(40)) travel = 0;
  int length = spacing * any_of({1, 2, 5, roll(3, 12), 62, 63, 64, 70, roll(124, 127)});
  if (!conditions.whole_spacings && one_in(2)) length = roll(spacing / 2, spacing * 12);
  return {Micrometres{length}, Micrometres{spacing},
          Micrometres{conditions.travel_is_spacing ? spacing : travel}};
}

/// Phases of feeding, blocking and meddling, since a lane's faults show as it backs up and clears.
LaneScript any_lane_script(const LaneConditions& conditions) {
  using namespace fuzz;
  LaneScript script{any_lane_shape(conditions)};
  const int length = static_cast<int>(script.shape.length.value);
  const int spacing = static_cast<int>(script.shape.spacing.value);
  const int travel = static_cast<int>(script.shape.travel.value);
  const auto insert = [&](int at) {
    script.requests.push_back({LaneVerb::insert, roll(0, 3),
                               Micrometres{conditions.whole_spacings ? at - at % spacing : at}});
  };
  // Feeding alone would hardly ever fill a long lane.
  if (one_in(8))
    for (int at = length; at >= 0; at -= spacing) insert(at);
  for (int phases = roll(2, 8); phases > 0; --phases) {
    script.requests.push_back({LaneVerb::block, roll(0, 1)});
    const int feeding = roll(1, 4);
    for (int rounds = any_of({3, 20, 80}); rounds > 0; --rounds) {
      if (one_in(feeding)) script.requests.push_back({LaneVerb::load, roll(0, 3)});
      if (one_in(8)) script.requests.push_back({LaneVerb::unload});
      if (one_in(12)) insert(any_of({length, std::max(0, length - spacing), roll(0, length)}));
      if (one_in(20))
        script.requests.push_back({LaneVerb::remove, roll(0, one_in(4) ? length / spacing : 5)});
      script.requests.push_back(
          {LaneVerb::advance, any_of({1, 1, 2, travel > 0 ? spacing / travel : 0, roll(1, 30)})});
    }
  }
  return script;
}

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

std::string lane_drawing(const LaneShape& shape, const LaneState& expected,
                         const LaneState& actual) {
  constexpr std::int64_t columns = 64;
  const auto row = [&](const LaneState& state) {
    std::string cells(columns + 1, '.');
    for (const LaneStack& stack : state.stacks)
      cells[static_cast<std::size_t>(std::clamp(stack.at, {}, shape.length) * columns /
                                     shape.length)] =
          static_cast<char>('0' + number(stack.kind) % 10);
    return cells;
  };
  return fmt::format("  reference  {}|\n  engine     {}|\n", row(expected), row(actual));
}

class LaneJudge {
 public:
  LaneJudge(LaneEngine& engine, const ConformOptions& options, Session& session)
      : engine_{engine}, options_{options}, session_{session} {}

  void judge(LaneScript script, bool shrinks) {
    std::optional<Divergence> failure = play(script);
    session_.tally.frames += frames_;
    script.whole = !failure;
    if (!failure) failure = play(script);
    if (!failure || (failure->broke && !session_.goes_on())) return;
    if (shrinks) shrink(script, *failure);
    session_.fail(std::move(*failure), ".lane.json", script_json(script),
                  script.requests.size() + 1);
  }

 private:
  std::optional<Divergence> compare(const LaneShape& shape, const LaneRequest& request) {
    const bool accepted = !perform(lane_, request);
    const LaneState expected = lane_.observe();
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
                      lane_drawing(shape, expected, actual)};
  }

  /// Cuts the script short at a failure.
  std::optional<Divergence> play(LaneScript& script) {
    frames_ = 0;
    lane_.reset(script.shape);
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
        std::optional<Divergence> failure =
            compare(script.shape, split ? LaneRequest{LaneVerb::advance, 1} : request);
        if (!failure) continue;
        if (split) request.number = done;
        script.requests.resize(i + 1);
        failure->frame = frames_;
        return failure;
      }
    }
    return std::nullopt;
  }

  using Size = std::pair<std::size_t, std::int64_t>;
  using LaneShrinker = fuzz::Shrinker<LaneScript, Size>;

  static Size size_of(const LaneScript& script) {
    std::int64_t magnitude = script.shape.length.value;
    for (const LaneRequest& request : script.requests)
      magnitude += request.number + request.at.value;
    return {script.requests.size(), magnitude};
  }

  /// Deleting one `advance` and giving its frames to the next keeps the time the same.
  static void merge_advances(LaneShrinker& shrinker) {
    for (std::size_t i = shrinker.best().requests.size(); i-- > 0;) {
      LaneScript candidate = shrinker.best();
      if (i >= candidate.requests.size() || candidate.requests[i].verb != LaneVerb::advance)
        continue;
      const auto here = candidate.requests.begin() + static_cast<std::ptrdiff_t>(i);
      const auto next = std::ranges::find(here + 1, candidate.requests.end(), LaneVerb::advance,
                                          &LaneRequest::verb);
      if (next == candidate.requests.end()) continue;
      next->number += here->number;
      candidate.requests.erase(here);
      shrinker.attempt(std::move(candidate));
    }
  }

  /// It keeps whole spacings whole, and so a script within its engine's conditions.
  static void lower_numbers(LaneShrinker& shrinker) {
    LaneScript shorter = shrinker.best();
    shorter.shape.length =
        shorter.shape.spacing *
        std::max<std::int64_t>(1, shorter.shape.length / shorter.shape.spacing / 2);
    for (LaneRequest& request : shorter.requests)
      request.at =
          std::max(Micrometres{}, request.at + shorter.shape.length - shrinker.best().shape.length);
    shrinker.attempt(std::move(shorter));
    for (std::size_t i = 0; i < shrinker.best().requests.size(); ++i) {
      LaneScript candidate = shrinker.best();
      candidate.requests[i].number /= 2;
      shrinker.attempt(std::move(candidate));
    }
  }

  void shrink(LaneScript& script, Divergence& failure) {
    std::map<std::string, Divergence> seen{{one_line(script_json(script)), failure}};
    const auto check = [&](LaneScript& candidate) -> std::optional<fuzz::Failure> {
      std::optional<Divergence> found = session_.may_shrink() ? play(candidate) : std::nullopt;
      if (!found) return std::nullopt;
      return as_failure(
          seen.insert_or_assign(one_line(script_json(candidate)), std::move(*found)).first->second);
    };
    LaneShrinker shrinker{script, as_failure(failure), check, size_of};
    shrinker.run(std::array<LaneShrinker::Pass, 3>{
        [](LaneShrinker& each) { each.delete_from(&LaneScript::requests); }, merge_advances,
        lower_numbers});
    script = shrinker.best();
    failure = seen.at(one_line(script_json(script)));
  }

  LaneEngine& engine_;
  const ConformOptions& options_;
  Session& session_;
  reference::SingleLane lane_;
  std::int64_t frames_ = 0;
};

}  // namespace
}  // namespace oracle

Conformance conform(LaneEngine& engine, const ConformOptions& options) {
  using namespace oracle;
  if (options.laws || !options.waive.empty() || !options.catalogue.empty())
    throw BadInput{"one lane has no catalogue, no rules to waive and no check of laws alone"};
  Session session{options};
  LaneConditions conditions;
  try {
    conditions = engine.lane_conditions();
  } catch (const std::exception&) {
    return {.failure = breakage()};
  }
  session.tally.left_out = lanes_left_out(conditions);
  LaneJudge judge{engine, options, session};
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
  return session.tally;
}

}  // namespace floorproof
