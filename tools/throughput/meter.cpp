#include "tools/throughput/meter.hpp"

#include <utility>

namespace floorproof::tools {
namespace {

/// How many frames the script runs before its last `window`, in millionths of a tick.
std::int64_t frames_before(const FloorFile& floor, std::int64_t window) {
  std::int64_t before = 0;
  // However short the window is, it has the last frame.
  std::int64_t least = window > 0 ? 1 : 0;
  const auto count = [&](std::int64_t frames, std::int64_t length) {
    const std::int64_t within =
        before > 0 ? 0 : std::min(frames, length == 0 ? frames : std::max(least, window / length));
    if (within * length > 0) least = 0;
    window = std::max<std::int64_t>(0, window - within * length);
    before += frames - within;
  };
  for (auto line = floor.script.rbegin(); line != floor.script.rend(); ++line)
    if (const auto* const step = std::get_if<Step>(std::get_if<Command>(&line->action))) {
      for (auto length = step->frame_lengths.rbegin(); length != step->frame_lengths.rend();
           ++length)
        count(1, length->value * floor.rules.ticks_per_second);
      if (step->frame_lengths.empty()) count(step->frames, million);
    }
  return before;
}

bool is_waiting(Status status) { return status == Status::starved || status == Status::blocked; }

}  // namespace

Meter::Meter(Engine& engine, ReadGauges read, const FloorFile& floor, Microseconds window)
    : engine_{engine},
      read_{std::move(read)},
      ticks_per_second_{floor.rules.ticks_per_second},
      frames_to_skip_{frames_before(floor, window.value * ticks_per_second_)} {}

Reply Meter::apply(const Command& command) {
  const auto* const step = std::get_if<Step>(&command);
  if (step == nullptr) {
    edited_ = true;
    return engine_.apply(command);
  }
  for (const Microseconds length : step->frame_lengths) {
    const Step frame{.frame_lengths = {length}, .order = step->order};
    if (frames_to_skip_ == 0) {
      measure(frame);
    } else {
      --frames_to_skip_;
      std::ignore = engine_.apply(frame);
    }
  }
  if (!step->frame_lengths.empty()) return std::nullopt;
  const std::int64_t skipped = std::min(frames_to_skip_, step->frames);
  frames_to_skip_ -= skipped;
  if (skipped > 0) std::ignore = engine_.apply(Step{.frames = skipped, .order = step->order});
  const Step tick{.frames = 1, .order = step->order};
  for (std::int64_t done = skipped; done < step->frames; ++done) measure(tick);
  return std::nullopt;
}

/// An edit can add a machine, or load one afresh with its gauge at zero.
void Meter::open_accounts() {
  read_(gauges_);
  for (const Gauge& gauge : gauges_) {
    Account& account = accounts_[gauge.serial];
    account.use.name = gauge.name;
    account.use.type = gauge.type;
    account.runs = gauge.runs;
    account.busy = gauge.busy;
    account.status = gauge.status;
  }
}

void Meter::measure(const Step& frame) {
  if (std::exchange(edited_, false)) open_accounts();
  std::ignore = engine_.apply(frame);
  const std::int64_t before = measured_;
  measured_ += frame.frames == 1 ? million : frame.frame_lengths.front().value * ticks_per_second_;
  const Microseconds length{measured_ / ticks_per_second_ - before / ticks_per_second_};
  read_(gauges_);
  for (const Gauge& gauge : gauges_) {
    auto& [use, runs, busy, status] = accounts_.at(gauge.serial);
    use.runs += gauge.runs - std::exchange(runs, gauge.runs);
    const Microseconds ran = gauge.busy - std::exchange(busy, gauge.busy);
    use.times[number(Status::running)] += ran;
    Status waited = std::exchange(status, gauge.status);
    const bool came_to_wait = ran > Microseconds{} && is_waiting(gauge.status);
    if (came_to_wait || !is_waiting(waited)) waited = gauge.status;
    if (gauge.running) use.recipes.insert(*gauge.running);
    // The clock rounds a tick up or down by a microsecond, which is no waiting.
    if (length - ran > Microseconds{1})
      use.times[number(waited == Status::running ? Status::starved : waited)] += length - ran;
  }
}

Throughput Meter::result() {
  Throughput result{Microseconds{measured_ / ticks_per_second_}};
  read_(gauges_);
  for (const Gauge& gauge : gauges_)
    if (const auto account = accounts_.find(gauge.serial);
        account != accounts_.end() && account->second.use.total() > Microseconds{})
      result.machines.push_back(account->second.use);
  std::ranges::sort(result.machines, {}, &MachineUse::name);
  if (result.machines.empty()) return result;
  const State state = engine_.observe();
  for (MachineUse& use : result.machines)
    use.held = std::ranges::lower_bound(state.machines, use.name, {}, &MachineState::name)->held;
  return result;
}

void ReferenceGauges::on_event(const reference::World& world, const reference::Event& event) {
  using namespace reference;
  const bool starts = event.rule == "run/start"_rule;
  if (!starts && event.rule != "run/end"_rule && event.rule != "run/consume"_rule) return;
  const auto id = std::get<MachineId>(event.subject);
  Count& count = counts_[world.read<Bodies>()[id].serial];
  if (starts)
    count.started += world.read<Runs>()[id].value().left;
  else
    ++count.runs;
}

void ReferenceGauges::operator()(std::vector<Gauge>& gauges) {
  using namespace reference;
  floor_.watch(this);
  const World& world = floor_.world();
  const Context context{floor_.setup(), true_mechanics().kernels};
  gauges.clear();
  for (const MachineId id : world.read<Bodies>()) {
    const Body& body = world.read<Bodies>()[id];
    if (std::ranges::none_of(context.setup.layouts[body.type].recipes, &RecipeLayout::can_run))
      continue;
    const std::optional<Run>& run = world.read<Runs>()[id];
    const Count count = counts_[body.serial];
    gauges.push_back(
        {body.serial, body.name, body.type, machine_status(world, context, id), count.runs,
         count.started - (run ? run->left : Microseconds{}),
         run ? std::optional{context.setup.layouts[body.type].recipes[run->slot].recipe}
             : std::nullopt});
  }
}

}  // namespace floorproof::tools
