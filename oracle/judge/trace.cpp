
#include <fmt/format.h>

#include "oracle/judge/lockstep.hpp"
#include "oracle/judge/report.hpp"
#include "oracle/judge/session.hpp"
#include "oracle/judge/trace_lines.hpp"
#include "oracle/protocol/transcript.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/files.hpp"
#include "spec/format/paths.hpp"

namespace floorproof::oracle {
namespace {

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

/// As when a state is lost, and so is the request after it.
bool is_reply_to_another(const Node& request, const std::string& reply) {
  return same_word(request.required("do").text(), "observe") && !mentions_key(reply, "state") &&
         !mentions_key(reply, "error");
}

/// The design is always judged, so that a difference can be told from a broken rule.
class TraceJudge final : private Transcript::Listener {
 public:
  /// Keeping the script takes memory, so it is done only on a second reading, after a failure.
  TraceJudge(const std::string& path, const ConformOptions& options, bool keeps_script,
             Listener* watcher = nullptr)
      : options_{options},
        lines_{path},
        criteria_{options, {}},
        keeps_script_{keeps_script},
        watcher_{watcher},
        session_{options},
        transcript_{setting_for(options).first, options.profile, this} {
    session_.tally.cases = 0;
  }

  Conformance run() {
    std::optional<std::pair<std::string, std::string>> request;
    const auto end_request = [&](const std::string* reply) {
      if (request || reply != nullptr) exchange(request, reply);
      request.reset();
    };
    std::size_t damaged_in_a_row = 0;
    while (options_.go_on(tally_) && !broken_) {
      const std::optional<TraceLine> line = lines_.next();
      if (!line) break;
      if (line->sort == TraceLine::Sort::damaged) {
        if (use_.damaged++ == 0) first_damaged_ = lines_.where();
        // One damaged line shows as its partner's loss. Two may be a whole exchange.
        if (++damaged_in_a_row % 2 == 0 && !mentions_key(line->text, "state")) lose_request();
        continue;
      }
      damaged_in_a_row = 0;
      ++use_.used;
      end_request(line->sort == TraceLine::Sort::reply ? &line->text : nullptr);
      if (line->sort == TraceLine::Sort::request) request.emplace(lines_.where(), line->text);
    }
    end_request(nullptr);
    if (use_.used == 0 && use_.damaged > 0)
      throw BadInput{first_damaged_ +
                     ": no request or reply can be read. Each must be whole JSON on "
                     "one line, with nothing before it but Unreal's log prefix"};
    return finish();
  }

 private:
  void exchange(const std::optional<std::pair<std::string, std::string>>& request,
                const std::string* reply) {
    if (!request || reply == nullptr) ++use_.lost;
    try {
      if (!request) return transcript_.take_reply_alone(*reply);
      const Document document{request->first, request->second, Document::Extent::line};
      if (reply == nullptr || !is_reply_to_another(Node{document}, *reply))
        return transcript_.take(Node{document}, reply);
      use_.lost += 2;
      transcript_.take_reply_alone(*reply);
    } catch (const EngineBroke&) {
      broken_ = breakage();
      broken_->frame = transcript_.frame();
      broken_->last_request = request ? request->second : "";
      broken_->text = fmt::format("at {}, {}", lines_.where(), broken_->text);
    }
  }

  void lose_request() {
    ++use_.lost;
    transcript_.lose_request();
  }

  void on_hello(const Abilities& abilities) override {
    criteria_.scope = Scope{abilities};
    tally_.version = abilities.version;
    tally_.left_out = criteria_.scope.left_out();
  }

  void on_reset(const FloorFile& setting) override {
    if (is_watched()) watcher_->on_reset(setting);
    ++tally_.cases;
    comparator_.reset();
    floor_ = setting;
    floor_.rules.choices = criteria_.with_stated(floor_.rules.choices);
    if (options_.asks_for_equality() || keeps_script_) comparator_.emplace(floor_, criteria_);
  }

  bool is_watched() const {
    return watcher_ != nullptr && (options_.asks_for_equality() ? !difference_ : breaches_.empty());
  }

  bool compares() const {
    return options_.asks_for_equality() && !difference_ && !comparator_->has_given_up();
  }

  void on_command(const Command& command, const std::optional<Reply>& reply) override {
    if (is_watched()) watcher_->on_command(command, reply);
    if (!comparator_) return;
    const bool was_comparing = compares();
    const Reply expected = comparator_->apply(command);
    if (keeps_script_) add_to_script(floor_.script, command, expected);
    if (was_comparing && !compares()) ++tally_.set_aside;
    if (compares() && reply) differ(comparator_->judge_reply(command, expected, *reply));
  }

  void on_state(const State& state) override {
    if (is_watched()) watcher_->on_state(state);
    if (!compares()) return;
    State compared = state;
    differ(comparator_->judge_state(compared));
    tally_.has_seen_contents |= has_something_to_compare(compared);
  }

  void on_breach(const laws::Breach& breach) override {
    Divergence failure = as_divergence(breach, transcript_.frame());
    failure.entity = printable(lines_.where());
    failure.text = fmt::format("at {}, {}", failure.entity, failure.text);
    if (!criteria_.is_waived(breach.rule)) breaches_.push_back({std::move(failure), floor_});
  }

  void differ(std::optional<Divergence> difference) {
    if (!difference) return;
    difference->text = fmt::format("at {}, {}", lines_.where(), difference->text);
    // After a lost request the reference has had other commands than the engine.
    if (transcript_.has_lost_track())
      tally_.doubt =
          "a request was lost, or the trace starts in mid-game, and then " + difference->text;
    else
      difference_.emplace(std::move(*difference), floor_);
    if (!difference_) comparator_->give_up();
  }

  void fail(Divergence failure, FloorFile floor) {
    floor.about = failure.text;
    if (keeps_script_ && !transcript_.has_joined_in_mid_game())
      return session_.fail(std::move(failure), ".floor.json", to_json(floor), floor.script.size());
    (tally_.failure ? tally_.more_failures.emplace_back() : tally_.failure.emplace()) =
        std::move(failure);
  }

  Conformance finish() {
    tally_.interrupted = !options_.go_on(tally_);
    tally_.frames = transcript_.frames_judged();
    tally_.states = transcript_.states_judged();
    use_.passed_over = static_cast<std::int64_t>(lines_.lines_read()) - use_.used;
    tally_.lines = use_;
    if (broken_) fail(*broken_, floor_);
    if (difference_ && breaches_.empty())
      difference_->first.choices = choices_behind(difference_->first);
    if (difference_) fail(difference_->first, difference_->second);
    if (options_.asks_for_equality() && !difference_) return tally_;
    for (const auto& [failure, floor] : breaches_) fail(failure, floor);
    if (options_.asks_for_equality()) return tally_;
    tally_.doubt = transcript_.doubt();
    summarise(tally_, transcript_.findings());
    return tally_;
  }

  const ConformOptions& options_;
  TraceLines lines_;
  Criteria criteria_;
  bool keeps_script_;
  Listener* watcher_;
  Session session_;
  Conformance& tally_ = session_.tally;
  TraceUse use_;
  std::string first_damaged_;
  FloorFile floor_;
  std::optional<Comparator> comparator_;
  std::optional<Divergence> broken_;
  std::optional<std::pair<Divergence, FloorFile>> difference_;
  std::vector<std::pair<Divergence, FloorFile>> breaches_;
  /// Last, since it tells its listener of the first floor as it is made.
  Transcript transcript_;
};

}  // namespace

Conformance conform_trace(const std::string& path, const ConformOptions& options) {
  Conformance first = TraceJudge{path, options, false}.run();
  return first.failure && std::filesystem::is_regular_file(native(path))
             ? TraceJudge{path, options, true}.run()
             : first;
}

void watch_trace(const std::string& path, const ConformOptions& options,
                 Transcript::Listener& watcher) {
  TraceJudge{path, options, false, &watcher}.run();
}

}  // namespace floorproof::oracle
