#include "oracle/judge/trace.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "oracle/judge/lockstep.hpp"
#include "oracle/judge/session.hpp"
#include "oracle/judge/trace_lines.hpp"
#include "oracle/protocol/replies.hpp"
#include "oracle/protocol/requests.hpp"
#include "oracle/protocol/server.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/files.hpp"

namespace floorproof::oracle {
namespace {

/// An engine whose every answer has been recorded already.
class RecordedEngine final : public Candidate {
 public:
  Abilities hello() override { return reader_.abilities(reply); }
  void reset(const Catalogue& catalogue, const FloorRules&) override { reader_.use(catalogue); }
  [[nodiscard]] Reply apply(const Command&) override { return reader_.reply(reply); }
  [[nodiscard]] State observe() const override { return reader_.state(reply); }

  /// To the request that is being replayed.
  std::string reply;

 private:
  mutable ReplyReader reader_;
};

void add_to_script(std::vector<Line>& script, const Command& command, const Reply& reply) {
  const auto* const step = std::get_if<Step>(&command);
  auto* const last =
      script.empty() ? nullptr : std::get_if<Step>(&std::get<Command>(script.back().action));
  if (step == nullptr || last == nullptr || step->order != last->order ||
      step->frame_lengths.empty() != last->frame_lengths.empty() ||
      step->frames + last->frames > limits::step_frames)
    return script.push_back({command, reply ? std::optional{reply->code} : std::nullopt});
  last->frames += step->frames;
  last->frame_lengths.insert(last->frame_lengths.end(), step->frame_lengths.begin(),
                             step->frame_lengths.end());
}

class TraceJudge {
 public:
  /// Keeping the script takes memory, so it is done only on a second reading, after a failure.
  TraceJudge(const std::string& path, const ConformOptions& options, bool keeps_script)
      : options_{options},
        lines_{path},
        terms_{options, {}},
        keeps_script_{keeps_script},
        session_{options} {
    start(setting_for(options).first);
  }

  Conformance run() {
    while (session_.goes_on()) {
      const std::optional<TraceLine> request = lines_.next();
      if (!request) break;
      const std::string where = lines_.where();

      std::optional<TraceLine> reply = lines_.next();
      if (!reply) throw BadInput{where + ": the trace ends before this request's reply"};
      engine_.reply = std::move(reply->text);
      try {
        session_.tally.failure = exchange(Node{Document{where, request->text}});
      } catch (const BadInput& error) {
        // The request was read as a text of one line, and `where` has its real line.
        std::string message = error.what();
        throw BadInput{message.starts_with(where + ":1:") ? message.erase(where.size(), 2)
                                                          : message};
      } catch (const EngineBroke&) {
        session_.tally.failure = breakage();
        session_.tally.failure->frame = referee_->frame();
        session_.tally.failure->last_request = request->text;
      }
    }
    std::optional<Divergence> failure = session_.tally.failure;
    if (!failure) return session_.tally;
    floor_.about = failure->text = fmt::format("at {}, {}", lines_.where(), failure->text);
    session_.tally.failure = failure;
    if (keeps_script_)
      session_.fail(*failure, ".floor.json", to_json(floor_), floor_.script.size());
    return session_.tally;
  }

 private:
  void start(FloorFile setting) {
    referee_.reset();
    floor_ = std::move(setting);
    referee_.emplace(floor_, terms_);
    names_.emplace(floor_.catalogue);
    engine_.reset(floor_.catalogue, floor_.rules);
    judged_frame_ = 0;
  }

  std::optional<Divergence> exchange(const Node& request) {
    const std::string& verb = request.required("do").text();
    if (same_word(verb, "hello")) {
      const Abilities abilities = engine_.hello();
      terms_.scope = Scope{abilities};
      session_.tally.version = abilities.version;
      session_.tally.left_out = terms_.scope.left_out();
      return std::nullopt;
    }
    if (same_word(verb, "reset")) {
      start(read_reset(request, Reach::this_text, options_.profile));
      ++session_.tally.cases;
      return std::nullopt;
    }
    if (referee_->has_given_up()) return std::nullopt;
    if (same_word(verb, "observe")) {
      ++session_.tally.states;
      session_.tally.frames +=
          referee_->frame() > std::exchange(judged_frame_, referee_->frame()) ? 1 : 0;
      State seen = engine_.observe();
      return referee_->judge_state(seen);
    }
    const Command command = read_command(request, *names_, floor_.rules);
    const Reply expected = referee_->apply(command);
    if (keeps_script_) add_to_script(floor_.script, command, expected);
    std::optional<Divergence> failure =
        referee_->has_given_up() ? std::nullopt
                                 : referee_->judge_reply(command, expected, engine_.apply(command));
    session_.tally.set_aside += referee_->has_given_up() ? 1 : 0;
    return failure;
  }

  const ConformOptions& options_;
  TraceLines lines_;
  Terms terms_;
  bool keeps_script_;
  Session session_;
  FloorFile floor_;
  std::optional<Referee> referee_;
  std::optional<CatalogueNames> names_;
  RecordedEngine engine_;
  std::int64_t judged_frame_ = 0;
};

}  // namespace

Recorder::Recorder(reference::Floor& floor, bool each_frame, Sink sink, const Json* schedule)
    : Recorder{floor,      floor.setup().catalogue, floor.setup().rules,
               each_frame, std::move(sink),         schedule} {}

Recorder::Recorder(Engine& floor, const Catalogue& catalogue, const FloorRules& rules,
                   bool each_frame, Sink sink, const Json* schedule)
    : floor_{floor}, catalogue_{catalogue}, each_frame_{each_frame}, sink_{std::move(sink)} {
  Json reset = reset_request(catalogue, rules);
  if (schedule != nullptr) reset.add("schedule", *schedule);
  sink_(one_line(reset), reply_line({}));
}

Reply Recorder::exchange(const Command& command) {
  Reply reply = floor_.apply(command);
  sink_(one_line(to_json(Line{command}, catalogue_)), reply_line(reply));
  observed_ = false;
  if (std::holds_alternative<Step>(command)) finish();
  return reply;
}

Reply Recorder::apply(const Command& command) {
  const auto* const step = std::get_if<Step>(&command);
  if (step == nullptr || !each_frame_) return exchange(command);
  for (const Microseconds length : step->frame_lengths)
    exchange(Step{.frame_lengths = {length}, .order = step->order});
  for (std::int64_t done = 0; done < step->frames; ++done)
    exchange(Step{.frames = 1, .order = step->order});
  return std::nullopt;
}

void Recorder::finish() {
  if (!std::exchange(observed_, true))
    sink_(observe_request, state_line(floor_.observe(), catalogue_));
}

Conformance conform_trace(const std::string& path, const ConformOptions& options) {
  Conformance first = TraceJudge{path, options, false}.run();
  return first.failure && std::filesystem::is_regular_file(path)
             ? TraceJudge{path, options, true}.run()
             : first;
}

}  // namespace floorproof::oracle
