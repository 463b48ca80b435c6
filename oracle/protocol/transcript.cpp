#include "oracle/protocol/transcript.hpp"

#include "oracle/protocol/lines.hpp"
#include "oracle/protocol/server.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::oracle {
namespace {

/// An empty list in a reply shows that the engine reports it, which its state alone cannot.
laws::Fields fields_mentioned(std::string_view reply) {
  using enum laws::Field;
  laws::Fields fields;
  for (const auto& [key, field] : {std::pair{"stacks", stacks}, {"piles", piles}, {"bots", bots}})
    if (mentions_key(reply, key)) fields.add(field);
  if (mentions_key(reply, "held") && mentions_key(reply, "machines")) fields.add(held);
  return fields;
}

bool has_components(const State& state) {
  return laws::fields_in(state).meets({laws::Field::stacks, laws::Field::piles, laws::Field::held,
                                       laws::Field::consumed, laws::Field::run});
}

}  // namespace

Transcript::Transcript(const FloorFile& setting, std::optional<Profile> profile, Listener* listener)
    : listener_{listener != nullptr ? *listener : idle_}, profile_{profile} {
  start(setting);
}

void Transcript::start(const FloorFile& setting) {
  if (judge_) reported_.add(judge_->findings());
  judge_.emplace(setting.catalogue, setting.rules, promised_);
  names_.emplace(setting.catalogue);
  reader_.use(judge_->config().catalogue);
  floor_ = {};
  listener_.on_reset(setting);
}

void Transcript::take(const Node& request, const std::string* reply) {
  const std::string& verb = request.required("do").text();
  if (same_word(verb, "reset")) return start(read_reset(request, Reach::this_text, profile_));
  if (same_word(verb, "hello") || same_word(verb, "observe")) {
    if (reply == nullptr) return;
    if (same_word(verb, "observe")) return take_state(*reply);
    const Abilities abilities = reader_.abilities(*reply);
    promised_ = laws::promised_fields(abilities);
    judge_->rely_on(promised_);
    return listener_.on_hello(abilities);
  }
  const Command command =
      read_command(request, *names_, judge_->config().catalogue, judge_->config().rules);
  // The reply to a lost `observe` may come just after a command whose own reply was lost.
  const bool is_state = reply != nullptr && mentions_key(*reply, "state");
  take_command(command, reply == nullptr || is_state ? std::nullopt
                                                     : std::optional<Reply>{reader_.reply(*reply)});
  if (is_state) take_state(*reply);
}

void Transcript::take_reply_alone(const std::string& reply) {
  if (mentions_key(reply, "state")) return take_state(reply);
  if (!mentions_key(reply, "version") && !reader_.reply(reply)) lose_request();
}

void Transcript::lose_request() { ++floor_.lost_requests; }

void Transcript::take_command(const Command& command, const std::optional<Reply>& reply) {
  listener_.on_command(command, reply);
  if (reply && *reply) return;
  // With its reply lost, a command that does not fit was refused.
  if (!judge_->take(command) && reply) floor_.is_in_doubt = true;
  if (const auto* const step = std::get_if<Step>(&command)) {
    floor_.frames += step->frames + std::ssize(step->frame_lengths);
    floor_.has_uneven_frames = floor_.has_uneven_frames || !step->frame_lengths.empty();
    return;
  }
  floor_.has_edit = true;
  if (!std::holds_alternative<PutAt>(command) && !std::holds_alternative<PutIn>(command)) return;
  floor_.has_put = true;
  if (!reply) judge_->forget_last_state();
}

/// A state's `frame` shows how many frames the steps since the last one do not account for.
void Transcript::account_for_time(const State& state) {
  const bool counts_frames = state.frame > 0;
  if (!floor_.last_frame) {
    floor_.is_mid_game =
        state.frame > floor_.frames + floor_.lost_requests ||
        (floor_.frames + floor_.lost_requests == 0 && !floor_.has_put && has_components(state));
    if (floor_.is_mid_game) judge_->join_running_floor();
    floor_.is_in_doubt = floor_.is_in_doubt || (floor_.is_mid_game && floor_.lost_requests > 0);
    if (floor_.is_mid_game) return;
  }
  const std::int64_t missing =
      counts_frames
          ? state.frame - std::max<std::int64_t>(floor_.last_frame.value_or(0), 0) - floor_.frames
          : 0;
  if (missing == 0 && floor_.lost_requests == 0) return;
  const std::int64_t lost_steps = counts_frames ? missing : floor_.frames == 0 ? 1 : 0;
  floor_.is_in_doubt =
      floor_.is_in_doubt || floor_.lost_requests > std::max<std::int64_t>(lost_steps, 0);
  const bool can_be_replayed = missing > 0 && missing <= limits::step_frames && !floor_.has_edit;
  if (can_be_replayed) take_command(Step{.frames = missing}, Reply{});
  if (can_be_replayed && !floor_.has_uneven_frames && floor_.lost_requests <= missing) return;
  judge_->forget_last_state();
  floor_.has_gap = true;
}

void Transcript::take_state(const std::string& reply) {
  State state = reader_.state(reply);
  judge_->rely_on(fields_mentioned(reply));
  account_for_time(state);
  ++states_judged_;
  frames_judged_ += floor_.frames > 0 ? 1 : 0;
  floor_.last_frame = state.frame;
  floor_.frames = floor_.lost_requests = 0;
  floor_.has_edit = false;
  listener_.on_state(state);
  judge_->observe(state);
  report_breaches();
}

void Transcript::report_breaches() {
  const std::vector<laws::Breach>& breaches = judge_->findings().breaches;
  for (; floor_.breaches_seen < breaches.size(); ++floor_.breaches_seen) {
    const laws::Breach& breach = breaches[floor_.breaches_seen];
    if (floor_.is_in_doubt && doubt_.empty())
      doubt_ =
          "a command was lost or did not fit, so the floor may not be the engine's; after it, " +
          sentence_of(breach);
    if (floor_.is_in_doubt || reported_.is_broken(breach.rule)) continue;
    reported_.breaches.push_back(breach);
    listener_.on_breach(breach);
  }
}

laws::Findings Transcript::findings() const {
  laws::Findings all = reported_;
  all.add(judge_->findings());
  return all;
}

std::int64_t Transcript::frame() const {
  return std::max(floor_.last_frame.value_or(0), judge_->history().now().frame);
}

}  // namespace floorproof::oracle
