#include "tools/sizing/frame.hpp"

#include <fmt/format.h>

#include "reference/replication/replicator.hpp"
#include "spec/format/play.hpp"
#include "spec/format/text.hpp"
#include "tools/bench/stage_timer.hpp"
#include "tools/throughput/rate_caps.hpp"

namespace floorproof::tools {
namespace {

/// With fewer machines, a frame of the fast engine is shorter than handing it to other threads.
constexpr std::size_t fewest_machines_for_threads = 5'000;
constexpr int rebuild_tries = 5;
/// Of a shorter stage, much of the time goes on reading the clock.
constexpr double shortest_share_us = 1;

double in_microseconds(fast::Costs::Time time, std::int64_t frames = 1) {
  return std::chrono::duration<double, std::micro>{time}.count() / static_cast<double>(frames);
}

/// The least that the topology stage takes, in a frame after `mark`.
double rebuild_time(Engine& engine, fast::Costs& costs, std::invocable auto mark) {
  auto least = fast::Costs::Time::max();
  for (int attempt = 0; attempt < rebuild_tries; ++attempt) {
    mark();
    costs = {};
    std::ignore = engine.apply(Step{.frame_lengths = {Microseconds{}}});
    least = std::min(least, costs.stages[number(ProcessorId::topology)]);
  }
  return in_microseconds(least);
}

void add_stages(Sizing& sizing, const fast::Costs& plain, fast::Costs tuned, std::int64_t frames) {
  tuned.stages[number(ProcessorId::bot_walk)] += tuned.path_finding;
  TextTable& table = sizing.tables.emplace_back(
      TextTable{{"stage", "reference", "fast engine", "in the largest island"}});
  sizing.plots = {{"Microseconds a frame, visiting everything as the reference does"},
                  {"Microseconds a frame, in the fast engine"}};
  Json& stages = sizing.json.add("stages", Json::object());
  std::array<double, 2> sums{};
  for (const ProcessorId stage : every<ProcessorId>()) {
    const std::string name{word(stage)};
    const std::array times{in_microseconds(plain.stages[number(stage)], frames),
                           in_microseconds(tuned.stages[number(stage)], frames)};
    const double largest = in_microseconds(tuned.largest_island[number(stage)], frames);
    stages.add(name, Json::object({{"reference_us", Json::rounded(times[0])},
                                   {"fast_us", Json::rounded(times[1])},
                                   {"largest_island_us", Json::rounded(largest)}}));
    sums = {sums[0] + times[0], sums[1] + times[1]};
    if (times[0] == 0) continue;
    table.push_back({name, fmt::format("{:.1f} us", times[0]), fmt::format("{:.1f} us", times[1]),
                     largest > 0 && times[1] >= shortest_share_us
                         ? fmt::format("{:.0f}%", 100 * largest / times[1])
                         : ""});
    for (std::size_t engine = 0; engine < times.size(); ++engine)
      sizing.plots[engine].bars.push_back({name, times[engine]});
  }
  table.push_back(
      {"all", fmt::format("{:.1f} us", sums[0]), fmt::format("{:.1f} us", sums[1]), ""});
}

void add_rebuilds(Sizing& sizing, reference::Floor& plain, StageTimer& timer,
                  fast::FastFloor& tuned, fast::Costs& costs) {
  const double in_reference = rebuild_time(
      plain, timer.costs, [&] { plain.world().write<reference::DirtyTag>().set = true; });
  const double whole = rebuild_time(tuned, costs, [&] { tuned.rebuild_everything(); });
  const double island = rebuild_time(tuned, costs, [&] { tuned.rebuild_largest_island(); });
  sizing.tables.push_back(
      {{"rebuilding", "reference", "fast engine"},
       {"the whole floor", fmt::format("{:.0f} us", in_reference), fmt::format("{:.0f} us", whole)},
       {"the largest island", "", fmt::format("{:.0f} us", island)}});
  sizing.json.add("rebuild", Json::object({{"reference_us", Json::rounded(in_reference)},
                                           {"whole_us", Json::rounded(whole)},
                                           {"largest_island_us", Json::rounded(island)}}));
}

/// By the floor's shape alone, so that it is the same on any computer.
void recommend_threads(Sizing& sizing, const fast::IslandCensus& census) {
  const auto times = [](std::size_t all, std::size_t part) {
    return static_cast<double>(all) / static_cast<double>(std::max<std::size_t>(part, 1));
  };
  const double gain = std::min(times(census.machines, census.machines_in_largest),
                               times(census.pieces, census.pieces_in_largest));
  const bool is_parted = gain >= 2;
  const bool spreads = is_parted && census.machines >= fewest_machines_for_threads;
  sizing.recommendation =
      !is_parted ? fmt::format(
                       "use one thread, and rebuild only what is near an edit. One island has over "
                       "half of the machines or of the pieces, so islands could save a factor of "
                       "{:.1f} at most",
                       gain)
      : spreads ? fmt::format(
                      "spread the islands over threads, which can gain a factor of {:.0f} at most, "
                      "and rebuild only the island that is edited",
                      gain)
                : fmt::format(
                      "use one thread, and rebuild only the island that is edited. Threads do not "
                      "pay below {} machines",
                      fewest_machines_for_threads);
  sizing.json.add("threads", spreads);
  sizing.json.add("rebuild_by", is_parted ? "island" : "neighbourhood");
  if (census.machines > 0) return;
  sizing.verdict = Verdict::unknown;
  sizing.recommendation = "none, since the floor has no machine";
}

}  // namespace

Sizing size_frame(const FloorFile& floor, std::int64_t frames) {
  const Step settle{.frame_lengths = std::vector<Microseconds>(3)};
  Sizing sizing;
  reference::Floor plain{floor.catalogue, floor.rules};
  play(floor, plain);
  std::ignore = plain.apply(settle);

  FloorRules rules = floor.rules;
  if (fast::refusal_of(rules.choices)) {
    rules.choices = {};
    sizing.notes.emplace_back(
        "the fast engine does not follow this floor's proposals, so it ran without them");
  }
  fast::FastFloor tuned;
  tuned.reset(floor.catalogue, rules);
  for (const Line& line : floor.script)
    if (Command command = std::get<Command>(line.action);
        auto* const step = std::get_if<Step>(&command))
      std::ignore = tuned.apply(Step{.frames = step->frames, .frame_lengths = step->frame_lengths});
    else
      std::ignore = tuned.apply(command);
  std::ignore = tuned.apply(settle);
  tuned.rebuild_everything();
  std::ignore = tuned.apply(settle);
  const fast::IslandCensus census = tuned.census();

  StageTimer timer;
  fast::Costs costs;
  plain.watch(&timer);
  tuned.measure(&costs);
  for (Engine* const engine : std::initializer_list<Engine*>{&plain, &tuned})
    std::ignore = engine->apply(Step{.frames = frames});
  reference::Replicator server{plain.setup()};
  server.look_now(plain.world());
  const std::size_t most_proxies = server.proxy_count() -
                                   plain.world().read<reference::Sections>().all.size() +
                                   plain.world().read<reference::Tiles>().size();
  const auto percent = [](std::size_t part, std::size_t all) {
    return 100 * part / std::max<std::size_t>(all, 1);
  };
  sizing.subject = fmt::format(
      "{} and {} in {}; the largest has {}% of the machines, and {}% of all pieces; {} proxies",
      counted(static_cast<std::int64_t>(census.machines), "machine"),
      counted(static_cast<std::int64_t>(census.pieces - census.machines), "tile"),
      counted(static_cast<std::int64_t>(census.islands), "island"),
      percent(census.machines_in_largest, census.machines),
      percent(census.pieces_in_largest, census.pieces), server.proxy_count());
  sizing.notes.push_back(proxies_note(most_proxies));
  sizing.json = Json::object({{"machines", census.machines},
                              {"pieces", census.pieces},
                              {"islands", census.islands},
                              {"machines_in_largest_island", census.machines_in_largest},
                              {"pieces_in_largest_island", census.pieces_in_largest},
                              {"proxies", server.proxy_count()},
                              {"most_proxies", most_proxies}});
  add_stages(sizing, timer.costs, costs, frames);
  add_rebuilds(sizing, plain, timer, tuned, costs);
  const std::vector<RateCap> caps = find_rate_caps(plain.world(), plain.setup());
  for (const RateCap& cap : caps) sizing.notes.push_back("capped: " + cap_text(cap, plain.setup()));
  if (caps.empty())
    sizing.notes.emplace_back("no machine's rate is capped by its buffer and the tick");
  sizing.json.add(
      "capped", array_of(caps, [&](const RateCap& cap) { return to_json(cap, floor.catalogue); }));
  recommend_threads(sizing, census);
  return sizing;
}

}  // namespace floorproof::tools
