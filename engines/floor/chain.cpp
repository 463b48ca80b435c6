#include "engines/floor/chain.hpp"

#include <utility>

#include "engines/floor/edits/edits.hpp"
#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

using P = ProcessorId;

Costs::Time time_of(std::invocable auto body) {
  const auto start = std::chrono::steady_clock::now();
  body();
  return std::chrono::steady_clock::now() - start;
}

bool is_due(const Alarm& alarm, const Pass& pass) {
  return alarm.runs <= pass.time || alarm.belts <= pass.belt || alarm.rails <= pass.rail ||
         alarm.direct == Bell::ringing || alarm.pipes == Bell::ringing ||
         alarm.docks == Bell::ringing;
}

}  // namespace

Chain::Chain(Threading threading)
    : threading_{threading}, desks_(std::max<std::size_t>(threading.threads, 1)) {
  if (desks_.size() > 1) crew_.emplace(desks_.size());
}

void Chain::timed(ProcessorId processor, std::invocable auto body) {
  if (costs_ == nullptr) return body();
  costs_->stages[number(processor)] += time_of(body);
}

void Chain::run_frame(World& world, std::optional<Microseconds> length) {
  const Frame frame = world.clock.next_frame(world.rules(), length);
  for (std::int64_t part = 0; part < frame.passes; ++part) run_pass(world, frame.part(part));
}

/// topology/dirty and frame/flush
void Chain::edit_and_rebuild(World& world) {
  const Choices& choices = world.rules().choices;
  const bool changed = std::exchange(world.pending.changed, false);
  const bool at_once = choices.dirty_tag == DirtyTiming::same_frame;
  const bool rebuilds = world.pending.dirty_tag || (changed && at_once);
  timed(P::settings, [&] { apply_requests(world); });
  timed(P::topology, [&] {
    if (rebuilds) rebuild(world);
    repack(world);
  });
  world.pending.dirty_tag =
      changed && !at_once && (!rebuilds || choices.tag_flush == TagFlush::add_wins);
}

void Chain::run_pass(World& world, const Reading& span) {
  constexpr auto plainly = []<void (*Body)(const Shift&)>(ProcessorId processor) {
    return Stage{processor, [](World& floor, IslandId id, Desk& desk) {
                   Body(floor.shift(id, desk.reports));
                 }};
  };
  static constexpr std::array before_bots{
      plainly.operator()<run_recipes>(P::recipes), plainly.operator()<move_direct>(P::direct),
      plainly.operator()<flow_pipes>(P::pipes),
      Stage{P::rail_advance, [](World& floor, IslandId id, Desk& desk) {
              if (floor.alarms[id].rails > floor.pass.rail) return;
              if (advance_rails(floor.shift(id, desk.reports)).restless)
                desk.restless.push_back(id);
              desk.rounds = std::max(desk.rounds, floor.islands[id].rounds);
            }}};
  static constexpr std::array after_bots{plainly.operator()<load_rails>(P::rail_load),
                                         plainly.operator()<move_belts>(P::belts)};

  if (costs_ == nullptr)
    find_ways(world.ground);
  else
    costs_->path_finding += time_of([&] { find_ways(world.ground); });
  timed(P::bot_walk, [&] { walk_bots(world.ground, span.bot); });
  edit_and_rebuild(world);
  world.pass.begin_next(span);
  timed(P::supply, [&] { fill_supply(world); });

  // Only its own stages wake an island, and the bots' reservations give it nothing to do.
  timed(P::recipes, [&] {
    awake_.clear();
    for (const IslandId id : world.alarms.ids())
      if (is_due(world.alarms[id], world.pass)) awake_.push_back(id);
  });
  run_islands(world, before_bots);
  timed(P::rail_advance, [&] { finish_rail_rounds(world); });
  timed(P::bot_rail_priority, [&] { serve_before_rails(world); });
  run_islands(world, after_bots);
  timed(P::bot_hand_off, [&] { hand_off(world); });
  timed(P::bot_dispatch, [&] { dispatch_bots(world); });
  timed(P::piles, [&] { place_piles(world); });
}

void Chain::run_islands(World& world, std::span<const Stage> stages) {
  const bool shares_out = crew_ && costs_ == nullptr && awake_.size() >= threading_.fewest_islands;
  const std::size_t parts = shares_out ? desks_.size() : 1;
  const auto run_part = [&](std::size_t part) {
    for (std::size_t i = awake_.size() * part / parts; i < awake_.size() * (part + 1) / parts; ++i)
      for (const Stage& stage : stages) stage.run(world, awake_[i], desks_[part]);
  };
  if (costs_ != nullptr)
    time_islands(world, stages);
  else if (shares_out)
    crew_->run(parts, std::ref(run_part));
  else
    run_part(0);
  for (Desk& desk : desks_) {
    world.reports.insert(world.reports.end(), desk.reports.begin(), desk.reports.end());
    desk.reports.clear();
  }
}

/// Stage by stage, since reading the clock for every island would cost more than most of them do.
void Chain::time_islands(World& world, std::span<const Stage> stages) {
  const auto by_size = [](const Island& island) { return island.machines.size(); };
  const auto largest =
      id_at<IslandId>(std::ranges::max_element(world.islands, {}, by_size) - world.islands.begin());
  for (const Stage& stage : stages)
    timed(stage.processor, [&] {
      for (const IslandId id : awake_) {
        const auto run = [&] { stage.run(world, id, desks_.front()); };
        if (id == largest)
          costs_->largest_island[number(stage.processor)] += time_of(run);
        else
          run();
      }
    });
}

/// rail/advance repeats over the whole floor while anything is freed anywhere. That moves a crowded
/// loop further, so its island takes as many rounds as the slowest.
void Chain::finish_rail_rounds(World& world) {
  std::int64_t rounds = 0;
  std::vector<IslandId> restless;
  for (Desk& desk : desks_) {
    rounds = std::max(rounds, std::exchange(desk.rounds, 0));
    restless.insert(restless.end(), desk.restless.begin(), desk.restless.end());
    desk.restless.clear();
  }
  for (std::int64_t round = 2; round <= rounds; ++round)
    for (const IslandId id : restless)
      if (world.islands[id].rounds < round &&
          advance_rails_again(world.shift(id, world.reports)).freed)
        rounds = std::max(rounds, round + 1);
}

}  // namespace floorproof::fast
