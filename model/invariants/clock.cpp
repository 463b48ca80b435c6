// law/rates for the clock, pipes and bots: each rate is given exactly, whatever the frames.
#include <fmt/format.h>

#include "model/invariants/check.hpp"
#include "spec/data/wide_count.hpp"

namespace floorproof::invariants {
namespace {

class ClockCheck final : public Check {
 public:
  explicit ClockCheck(CheckContext& check_context)
      : Check{check_context},
        meters_{{{"time", seconds(1).value},
                 {"belt travel", rules().belt_per_second.value},
                 {"rail travel", rules().rail_per_second.value},
                 {"bot travel", rules().bot_per_second.value},
                 {"pipe flow", rules().pipe_per_second.value}}} {}

  void resume(const World& world) override {
    const Count phase = world.read<Clock>().phase;
    for (Meter& meter : meters_) meter.owed = meter.per_second % second() * phase % second();
  }

  void before_frame(const World&, std::optional<Microseconds> length) override {
    const Count elapsed = length ? length->value * rules().ticks_per_second : Count{million};
    for (Meter& meter : meters_) meter.owed += WideCount{meter.per_second} * elapsed;
  }

  void before_pass(const World&, const Context&) override {
    const std::array given{pass_budget().time.value, pass_budget().belt.value,
                           pass_budget().rail.value, pass_budget().bot.value,
                           pass_budget().pipe.value};
    for (std::size_t i = 0; i < meters_.size(); ++i)
      meters_[i].owed -= WideCount{given[i]} * second();
    if (std::max(pass_budget().belt, pass_budget().rail) > rules().spacing())
      throw Breach{"law/rates"_rule, {}, "one pass moves a stack more than a spacing"};
    piped_.first.reset();
  }

  void after_frame(const World&) override { law_rates(); }

  /// Rule law/rates (law, assumed, §3.1). Rates do not depend on the tick rate: travel, run time,
  /// supply and pipe flow each match the clock exactly.
  void law_rates() const {
    // This is for the clock. work.cpp holds runs and the supply to it.
    for (const Meter& meter : meters_)
      if (meter.owed < 0 || meter.owed >= second())
        throw Breach{
            "law/rates"_rule, {}, fmt::format("{} has drifted from the clock", meter.name)};
    check_context().count("law/rates"_rule);
  }

  void before_processor(const World& world, ProcessorId processor) override {
    if (processor != ProcessorId::bot_walk) return;
    walkers_.clear();
    for (const auto& [id, bot] : world.read<Bots>().all)
      walkers_.emplace_back(bot.cell, bot.progress);
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (processor != ProcessorId::bot_walk) return;
    auto was = walkers_.begin();
    for (const auto& [id, bot] : world.read<Bots>().all) {
      const auto [cell, progress] = *was++;
      if (cell_length * distance(cell, bot.cell) + bot.progress - progress > pass_budget().bot)
        throw Breach{"law/rates"_rule, id, "it walked further than a frame's travel"};
    }
  }

  void on_event(const World&, const Event& event) override {
    if (event.rule != "pipe/flow"_rule) return;
    if (piped_.first != event.via) piped_ = {event.via, {}};
    piped_.second += event.lot.amount;
    if (piped_.second > pass_budget().pipe)
      throw Breach{"law/rates"_rule, event.via.value(),
                   fmt::format("its network carried {} in a frame that allows {}",
                               text(piped_.second), text(pass_budget().pipe))};
  }

 private:
  /// What a rate has earned and not been given, in units of a second's worth of clock phase.
  struct Meter {
    std::string_view name;
    Count per_second;
    WideCount owed = 0;
  };

  std::int64_t second() const { return rules().ticks_per_second * million; }

  std::array<Meter, 5> meters_;
  std::vector<std::pair<Cell, Micrometres>> walkers_;
  std::pair<std::optional<TileId>, Amount> piped_;
};

}  // namespace

CheckPointer check_clock(CheckContext& check_context) {
  return std::make_unique<ClockCheck>(check_context);
}

}  // namespace floorproof::invariants
