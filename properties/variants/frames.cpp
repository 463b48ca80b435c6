// Other ways to run a frame.
#include "properties/variants/variant.hpp"

namespace floorproof::variants {
namespace {

/// The chain, with one processor moved to just after another.
class ReorderedEngine final : public Relay {
 public:
  ReorderedEngine(ProcessorId moved, ProcessorId after)
      : order_{chain_order.begin(), chain_order.end()} {
    std::erase(order_, moved);
    order_.insert(std::ranges::find(order_, after) + 1, moved);
  }

  Reply apply(const Command& command) override {
    Command own = command;
    if (auto* const step = std::get_if<Step>(&own)) step->order = order_;
    return Relay::apply(own);
  }

 private:
  std::vector<ProcessorId> order_;
};

/// Time is saved up, and spent in whole ticks.
class FixedStepEngine final : public Relay {
 public:
  Reply apply(const Command& command) override {
    const auto* const step = std::get_if<Step>(&command);
    if (step == nullptr) return Relay::apply(command);
    frames_ += step->frames + std::ssize(step->frame_lengths);
    for (const Microseconds length : step->frame_lengths) saved_ += length.value * ticks_;
    const std::int64_t due = saved_ / million;
    saved_ %= million;
    return Relay::apply(Step{.frames = step->frames + due});
  }

 private:
  void begin(Catalogue&, FloorRules& rules) override {
    ticks_ = rules.ticks_per_second;
    frames_ = saved_ = 0;
  }
  void report(State& state) const override { state.frame = frames_; }

  std::int64_t ticks_ = 0;
  std::int64_t frames_ = 0;
  /// In millionths of a tick.
  std::int64_t saved_ = 0;
};

}  // namespace

Variants frame_variants() {
  using enum ProcessorId;
  return {
      {"frame/chain", "recipes-last", "Machines run after everything has moved.",
       made_as<ReorderedEngine>(recipes, bot_dispatch)},
      {"frame/chain", "supply-last", "Stocks are supplied after everything has moved.",
       made_as<ReorderedEngine>(supply, bot_dispatch)},
      {"frame/chain", "pipes-first", "Pipes flow before machines run or connect directly.",
       made_as<ReorderedEngine>(pipes, topology)},
      {"frame/chain", "piles-first", "Piles are placed before bots are sent for them.",
       made_as<ReorderedEngine>(piles, topology)},
      {"bot/pick-up", "from-the-next-frame",
       "Bots walk last, so a pick-up starts in the frame after the arrival.",
       made_as<ReorderedEngine>(bot_walk, piles)},
      {"frame/clock", "whole-ticks", "An uneven frame runs the whole ticks that have come due.",
       made_as<FixedStepEngine>()},
  };
}

}  // namespace floorproof::variants
