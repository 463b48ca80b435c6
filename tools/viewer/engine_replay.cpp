// The pages of an engine that is judged: as it is asked again, or as its trace has it.
#include <deque>

#include "oracle/judge/trace_lines.hpp"
#include "tools/viewer/failures.hpp"
#include "tools/viewer/playing.hpp"
#include "tools/viewer/state_recorder.hpp"

namespace floorproof::tools {
namespace {

/// A broken rule is the engine's alone: it need not be anywhere near the reference.
Page page_of(const Replay& replay, FrameRange range, const Conformance& result,
             const ConformOptions& options, std::optional<PageSide> engine) {
  Page page{.title = replay.title,
            .left_out = result.left_out,
            .has_tolerance = options.tolerances != Tolerances{}};
  page.left_out.emplace_back("field inner");
  if (result.failure) page.failure = failure_of(*result.failure);
  if (!engine || (result.failure && result.failure->rule.empty()))
    page.sides.push_back(record_side(floor_for(replay.floor, replay.mechanics), replay.floor, range,
                                     "the reference"));
  if (engine) page.sides.push_back(std::move(*engine));
  return page;
}

/// The last floor of a trace: all its commands, and the states that a page may need.
class TracedFloor final : public oracle::Transcript::Listener {
 public:
  explicit TracedFloor(std::optional<FrameRange> frames) : frames_{frames} {}

  void on_reset(const FloorFile& setting) override {
    file = setting;
    states_.clear();
    steps_ = 0;
    first_frame.reset();
  }
  void on_command(const Command& command, const std::optional<Reply>& reply) override {
    if (reply && *reply) return;
    file.script.push_back({command});
    if (const auto* const step = std::get_if<Step>(&command))
      steps_ += step->frames + std::ssize(step->frame_lengths);
  }
  void on_state(const State& state) override {
    // It may start in mid-game.
    if (!first_frame) first_frame = std::max<std::int64_t>(state.frame - steps_, 0);
    const std::int64_t frame = *first_frame + steps_;
    if (!frames_ || (frames_->from <= frame && frame <= frames_->to))
      states_.push_back({file.script.size(), frame, state});
    while (!frames_ && states_.front().frame < frame - 120 * file.rules.ticks_per_second)
      states_.pop_front();
  }

  /// Moves the range's start to the first state in it.
  PageSide record(FrameRange& range) const {
    StateRecorder recorder{file.catalogue, file.rules, range, first_frame.value_or(0)};
    auto next = states_.begin();
    for (std::size_t done = 0;; ++done) {
      for (; next != states_.end() && next->commands == done; ++next) recorder.show(next->state);
      if (done == file.script.size()) break;
      each_move(std::get<Command>(file.script[done].action),
                [&](const Command& move) { return recorder.apply(move), true; });
    }
    range.from = recorder.first_frame();
    return {"the engine", recorder.finish()};
  }

  FloorFile file;
  std::optional<std::int64_t> first_frame;

 private:
  struct Reported {
    std::size_t commands = 0;
    std::int64_t frame = 0;
    State state;
  };

  std::optional<FrameRange> frames_;
  std::int64_t steps_ = 0;
  std::deque<Reported> states_;
};

}  // namespace

std::string write_divergence_page(const std::string& path, const Replay& replay, Candidate* engine,
                                  const Conformance& result, const ConformOptions& options) {
  const FrameRange range = range_of(of_failure(replay), 0);
  std::optional<PageSide> side;
  std::string note;
  try {
    if (!result.failure.value().broke) {
      engine->reset(replay.floor.catalogue, replay.floor.rules);
      side = record_engine(*engine, replay.floor, range);
    }
  } catch (const std::exception& error) {
    note = std::string{"The engine could not be recorded: it "} + error.what();
  }
  Page page = page_of(replay, range, result, options, std::move(side));
  page.note = note;
  return publish(path, std::move(page), replay, 0, range);
}

std::string write_trace_page(const std::string& path, const std::string& trace,
                             std::optional<FrameRange> frames, const Conformance& result,
                             const ConformOptions& options) {
  TracedFloor traced{frames};
  oracle::watch_trace(trace, options, traced);
  const Replay replay{traced.file, reference::true_mechanics(), trace, frames};
  const std::int64_t first = traced.first_frame.value_or(0);
  FrameRange range = range_of(replay, first);
  PageSide side = traced.record(range);
  return publish(path, page_of(replay, range, result, options, std::move(side)), replay, first,
                 range);
}

}  // namespace floorproof::tools
