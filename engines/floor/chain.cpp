#include "engines/floor/chain.hpp"

#include <utility>

#include "engines/floor/edits/edits.hpp"
#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

using P = ProcessorId;

constexpr EnumSet<P> before_bots{P::recipes, P::direct, P::pipes, P::rail_advance};
constexpr EnumSet<P> after_bots{P::rail_load, P::belts};

Costs::Time time_of(std::invocable auto body) {
  const auto start = std::chrono::steady_clock::now();
  body();
  return std::chrono::steady_clock::now() - start;
}

/// Without a branch, since which islands are awake cannot be guessed.
void list_awake(const World& world, std::vector<IslandId>& awake) {
  const Pass pass = world.pass;
  awake.resize(world.wake_times_of.size());
  std::size_t count = 0;
  for (const IslandId id : world.wake_times_of.ids()) {
    const WakeTimes& wake_times = world.wake_times_of[id];
    const Micrometres to_go = std::min(wake_times.belts - pass.belt, wake_times.rails - pass.rail);
    const std::size_t flags =
        number(wake_times.direct) | number(wake_times.pipes) | number(wake_times.docks);
    awake[count] = id;
    count += flags | (std::min(to_go.value, (wake_times.runs - pass.time).value) <= 0 ? 1 : 0);
  }
  awake.resize(count);
}

}  // namespace

Chain::Chain(Threading threading)
    : threading_{threading}, desks_(std::max<std::size_t>(threading.threads, 1)) {
  if (desks_.size() > 1) thread_pool_.emplace(desks_.size());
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
  if (costs_ == nullptr)
    find_ways(world.ground);
  else
    costs_->path_finding += time_of([&] { find_ways(world.ground); });
  timed(P::bot_walk, [&] { walk_bots(world.ground, span.bot); });
  edit_and_rebuild(world);
  world.pass.begin_next(span);
  timed(P::supply, [&] { fill_supply(world); });

  // Only its own stages wake an island: the bots' reservations give it nothing to do.
  timed(P::recipes, [&] { list_awake(world, awake_); });
  // If no bot competes with a rail, an island runs to the end while it is in the cache.
  const bool in_one_go = world.contested.empty() && costs_ == nullptr;
  run_islands(world, awake_, in_one_go ? before_bots | after_bots : before_bots);
  timed(P::bot_rail_priority, [&] { serve_before_rails(world); });
  if (!in_one_go) run_islands(world, awake_, after_bots);

  timed(P::bot_hand_off, [&] { hand_off(world); });
  timed(P::bot_dispatch, [&] { dispatch_bots(world); });
  timed(P::piles, [&] { place_piles(world); });
}

void Chain::Desk::run(World& world, IslandId id, EnumSet<ProcessorId> stages) {
  const IslandPass island_pass = world.island_pass(id, reports);
  if (stages.has(P::recipes)) run_recipes(island_pass);
  if (stages.has(P::direct)) move_direct(island_pass);
  if (stages.has(P::pipes)) flow_pipes(island_pass);
  if (stages.has(P::rail_advance)) advance_rails(island_pass);
  if (stages.has(P::rail_load)) load_rails(island_pass);
  if (stages.has(P::belts)) move_belts(island_pass);
}

void Chain::run_islands(World& world, std::span<const IslandId> islands,
                        EnumSet<ProcessorId> stages) {
  const bool shares_out =
      thread_pool_ && costs_ == nullptr && islands.size() >= threading_.fewest_islands;
  const std::size_t parts = shares_out ? desks_.size() : 1;
  const auto run_part = [&](std::size_t part) {
    const std::size_t end = islands.size() * (part + 1) / parts;
    for (std::size_t i = islands.size() * part / parts; i < end; ++i)
      desks_[part].run(world, islands[i], stages);
  };
  if (costs_ != nullptr)
    time_islands(world, islands, stages);
  else if (shares_out)
    thread_pool_->run(parts, std::ref(run_part));
  else
    run_part(0);
  for (Desk& desk : desks_) {
    world.reports.insert(world.reports.end(), desk.reports.begin(), desk.reports.end());
    desk.reports.clear();
  }
}

/// Stage by stage, since reading the clock for every island would cost more than most of them do.
void Chain::time_islands(World& world, std::span<const IslandId> islands,
                         EnumSet<ProcessorId> stages) {
  const auto by_size = [](const Island& island) { return island.machines.size(); };
  const auto largest =
      id_at<IslandId>(std::ranges::max_element(world.islands, {}, by_size) - world.islands.begin());
  for (const ProcessorId stage : IdRange<ProcessorId>{processor_count}) {
    if (!stages.has(stage)) continue;
    timed(stage, [&] {
      for (const IslandId id : islands) {
        const auto run = [&] { desks_.front().run(world, id, {stage}); };
        if (id == largest)
          costs_->largest_island[number(stage)] += time_of(run);
        else
          run();
      }
    });
  }
}

}  // namespace floorproof::fast
