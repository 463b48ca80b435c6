#include "oracle/judge/lockstep.hpp"

#include <utility>

namespace floorproof::oracle {
namespace {

class Lockstep {
 public:
  Lockstep(const FloorFile& floor, Candidate& engine, const Criteria& criteria, Pace pace)
      : engine_{engine}, criteria_{criteria}, pace_{pace}, comparator_{floor, criteria} {}

  Round play(FloorFile& floor) {
    const std::vector<Line> script = std::exchange(floor.script, {});

    guard([&] { engine_.reset(floor.catalogue, floor.rules); });
    for (const Line& line : script) {
      const auto* const command = std::get_if<Command>(&line.action);
      if (is_over()) break;
      if (command == nullptr) continue;
      if (!criteria_.scope.allows(*command, comparator_.floor())) {
        continue;
      }
      if (std::holds_alternative<Step>(*command) && is_look_owed_) look(false);
      if (is_over()) break;
      if (const auto* const step = std::get_if<Step>(command); step && pace_ != Pace::by_step) {
        floor.script.push_back({send_frames(*step)});
      } else {
        const std::int64_t before = comparator_.frame();
        const Reply reply = comparator_.apply(*command);
        if (reply && !criteria_.scope.knows(*command, *reply)) continue;
        floor.script.push_back({*command, reply ? std::optional{reply->code} : std::nullopt});
        send(*command, reply, comparator_.frame() > before);
      }
    }

    if (is_look_owed_) look(false);
    round_.set_aside = comparator_.has_given_up();
    return std::move(round_);
  }

 private:
  bool is_over() const { return round_.failure || comparator_.has_given_up(); }

  /// Only what the engine does is guarded, so that a fault of ours is never blamed on it.
  template <std::invocable Call>
  bool guard(Call call) {
    try {
      call();
      return true;
    } catch (const std::exception&) {
      round_.failure = breakage();
      round_.failure->frame = comparator_.frame();
      return false;
    }
  }

  /// The reference has taken the command already.
  void send(const Command& command, const Reply& expected, bool is_frame) {
    Reply reply;
    if (is_over() || !guard([&] { reply = engine_.apply(command); })) return;
    round_.failure = comparator_.judge_reply(command, expected, reply);
    is_look_owed_ = true;
    if (is_frame || !is_large(comparator_.floor().world())) look(is_frame);
  }

  void look(bool is_frame) {
    is_look_owed_ = false;
    if (is_over() || !guard([&] { engine_.observe_into(seen_); })) return;
    round_.failure = comparator_.judge_state(seen_);
    round_.frames += is_frame ? 1 : 0;
    round_.has_seen_contents = round_.has_seen_contents || has_something_to_compare(seen_);
    ++round_.states;
  }

  /// Returns as much of the step as was run.
  Step send_frames(const Step& step) {
    Step done;
    bool runs_ahead = false;
    guard([&] { runs_ahead = engine_.foresee(step); });
    const auto send_one = [&](const Command& frame) {
      send(frame, comparator_.apply(frame), true);
    };
    for (const Microseconds length : step.frame_lengths)
      if (!is_over()) send_one(Step{.frame_lengths = {done.frame_lengths.emplace_back(length)}});
    for (const Command tick = Step{.frames = 1};
         step.frame_lengths.empty() && done.frames < step.frames && !is_over(); ++done.frames)
      send_one(tick);
    // It may have broken at any frame that it was asked for.
    return runs_ahead && round_.failure && round_.failure->broke ? step : done;
  }

  Candidate& engine_;
  const Criteria& criteria_;
  Pace pace_;
  Comparator comparator_;
  State seen_;
  bool is_look_owed_ = false;
  Round round_;
};

}  // namespace

Divergence breakage() {
  try {
    throw;
  } catch (const EngineBroke& broke) {
    return {.text = std::string{"the engine "} + broke.what(),
            .broke = true,
            .last_request = broke.last_request,
            .errors = broke.errors,
            .breakage = broke.how};
  } catch (const std::exception& error) {
    return {.text = "the engine threw: " + printable(error.what()),
            .broke = true,
            .breakage = Breakage::threw};
  }
}

Round play_both(FloorFile& floor, Candidate& engine, const Criteria& criteria, Pace pace) {
  return Lockstep{floor, engine, criteria, pace}.play(floor);
}

const Line* first_misfit(const FloorFile& floor, const Scope& scope) {
  reference::Floor built{floor.catalogue, floor.rules};
  for (const Line& line : floor.script) {
    const auto* const command = std::get_if<Command>(&line.action);
    if (command == nullptr) continue;
    if (!scope.allows(*command, built)) return &line;
    // What a command is aimed at does not depend on time.
    if (!std::holds_alternative<Step>(*command)) std::ignore = built.apply(*command);
  }
  return nullptr;
}

}  // namespace floorproof::oracle
