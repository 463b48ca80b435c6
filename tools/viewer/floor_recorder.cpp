#include "tools/viewer/floor_recorder.hpp"

#include <utility>

namespace floorproof::tools {
namespace {

using reference::Entity;
using reference::World;

/// On a floor with more things than this, a row of edits is recorded as one change.
constexpr std::size_t most_things_for_each_edit = 1'500;

Stage stage_of(ProcessorId processor) { return id_at<Stage>(number(processor)); }

}  // namespace

void FloorRecorder::everything(const World& world) {
  writer_.layout(world);
  writer_.machines(world);
  writer_.stacks(world);
  writer_.bots(world);
  writer_.piles(world);
  writer_.totals(world.read<reference::Counters>().totals, now_);
  writer_.waiting(&world);
  behind_ = false;
}

void FloorRecorder::follow_range(const World& world) {
  const std::int64_t frame = world.read<reference::Clock>().frame;
  rolling_ = frames_.from <= frame && frame < frames_.to;
  if (!rolling_ || std::exchange(started_, true)) return;
  everything(world);
  writer_.recording().end_step({});
}

Recording& FloorRecorder::finish(const World& world) {
  if (!started_ || behind_) everything(world);
  writer_.recording().end_step({started_ ? Stage::edit : Stage::start});
  return writer_.recording();
}

void FloorRecorder::before_edit(const World& world, const Command& /*command*/) {
  follow_range(world);
  stage_ = Stage::edit;
}

void FloorRecorder::after_edit(const World& world, const Command& /*command*/, const Reply& reply) {
  const reference::Event event = std::exchange(edit_, std::nullopt).value_or(reference::Event{});
  if (!rolling_ || reply) return;
  behind_ = writer_.recording().size() > most_things_for_each_edit;
  if (!behind_) everything(world);
  writer_.recording().end_step({Stage::edit, event.rule, writer_.thing_of(world, event.subject),
                                writer_.thing_of(world, event.object), event.lot});
}

void FloorRecorder::before_frame(const World& world, std::optional<Microseconds> /*length*/) {
  follow_range(world);
  if (rolling_ && behind_) {
    everything(world);
    writer_.recording().end_step({Stage::edit});
  }
  stage_ = Stage::cut;
}

void FloorRecorder::end_with(const Halt::Pass& pass, World world,
                             const reference::Context& context) {
  for (const ProcessorId processor : pass.processors) {
    if (!reference::Mechanics::has_work(processor, world)) continue;
    before_processor(world, processor);
    pass.mechanics->run(processor, world, context);
    after_processor(world, processor);
  }
  if (pass.processors.size() == processor_count) pass.mechanics->flush(world, context);
  after_frame(world);
  rolling_ = false;
}

void FloorRecorder::before_pass(const World& world, const reference::Context& context) {
  now_ += context.pass_budget.time;
  if (halt_ && halt_->pass && halt_->pass->number == world.read<reference::Clock>().pass)
    end_with(*halt_->pass, world, context);
}

void FloorRecorder::before_processor(const World& world, ProcessorId processor) {
  stage_ = stage_of(processor);
  if (!rolling_ || processor != ProcessorId::belts) return;
  const auto& lanes = world.read<reference::Sections>().belts.lanes;
  splitter_lanes_.clear();
  for (const reference::LaneId lane : lanes.ids())
    if (lanes[lane].splitter) splitter_lanes_[*lanes[lane].splitter] = lane;
}

void FloorRecorder::follow_stacks(const World& world, const reference::Event& event) {
  const reference::Sections& sections = world.read<reference::Sections>();
  const bool on_belts = stage_ == stage_of(ProcessorId::belts);
  std::set<reference::LaneId> lanes;
  for (const Entity& entity : {event.subject, event.object}) {
    if (const auto* const tile = std::get_if<reference::TileId>(&entity))
      lanes.insert(sections.tile_positions[*tile].lane.value());
    if (const auto* const id = std::get_if<reference::MachineId>(&entity);
        id != nullptr && on_belts && splitter_lanes_.contains(*id))
      lanes.insert(splitter_lanes_.at(*id));
  }
  // Loading a rail names the two machines and the network, but not the run.
  const auto& links = world.read<reference::TileLinks>();
  for (const reference::LaneId lane :
       event.via ? sections.rails.lanes.ids() : IdRange<reference::LaneId>{0})
    if (links[sections.rails.lanes[lane].tiles.front()].network == links[*event.via].network)
      lanes.insert(lane);
  writer_.queue_on(world, on_belts ? Carrier::belt : Carrier::rail, lanes);
}

void FloorRecorder::on_event(const World& world, const reference::Event& event) {
  if (!rolling_) return;
  if (stage_ == Stage::edit) {
    edit_ = event;
    return;
  }
  const auto is_in = [&](ProcessorId processor) { return stage_ == stage_of(processor); };
  if (is_in(ProcessorId::belts) || is_in(ProcessorId::rail_advance) ||
      is_in(ProcessorId::rail_load))
    follow_stacks(world, event);
  // The subject is named first, since this step may be the end of it.
  const std::optional<ThingId> subject = writer_.thing_of(world, event.subject);
  for (const Entity& entity : {event.subject, event.object})
    std::visit(Overloaded{[&](reference::MachineId id) { writer_.machine(world, id); },
                          [&](reference::BotId id) { writer_.bot(world, id); },
                          [&](reference::PileId) { writer_.piles(world); }, [](const auto&) {}},
               entity);
  // Opening a job names its two ends, but not the bot.
  if (is_in(ProcessorId::bot_dispatch) || is_in(ProcessorId::bot_rail_priority))
    writer_.bots(world);
  writer_.recording().end_step(
      {stage_, event.rule, subject, writer_.thing_of(world, event.object), event.lot});
}

/// Whatever changed without an event of its own is a step with no rule.
void FloorRecorder::after_processor(const World& world, ProcessorId processor) {
  if (!rolling_) return;
  const Fragments written = declarations[number(processor)].access.writes;
  if (written.meets({Fragment::settings, Fragment::tile_links})) writer_.layout(world);
  if (written.meets({Fragment::buffers, Fragment::runs})) writer_.machines(world);
  if (written.meets({Fragment::belt_cargo, Fragment::rail_cargo})) writer_.stacks(world);
  if (written.has(Fragment::bots)) writer_.bots(world);
  if (written.has(Fragment::piles)) writer_.piles(world);
  writer_.recording().end_step({std::exchange(stage_, Stage::flush)});
}

void FloorRecorder::after_frame(const World& world) {
  if (!rolling_) return;
  writer_.machines(world);
  writer_.totals(world.read<reference::Counters>().totals, now_);
  writer_.waiting(&world);
  const bool halts = halt_ && halt_->frame == world.read<reference::Clock>().frame;
  writer_.recording().end_step({halts ? Stage::flush : Stage::end});
}

}  // namespace floorproof::tools
