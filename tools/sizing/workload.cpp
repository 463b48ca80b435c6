#include "tools/sizing/workload.hpp"

#include <map>

#include "model/invariants/queues.hpp"
#include "oracle/judge/lane_scripts.hpp"
#include "reference/floor.hpp"
#include "reference/single_lane.hpp"
#include "spec/format/play.hpp"
#include "tools/throughput/rule_counter.hpp"

namespace floorproof::tools {
namespace {

double reads_a_frame(const FloorRules& rules) {
  return std::min(1.0, static_cast<double>(rules.samples_per_second) /
                           static_cast<double>(rules.ticks_per_second));
}

}  // namespace

std::int64_t Workload::belts() const {
  std::int64_t count = 0;
  for (const Group& group : groups) count += std::ssize(group.belts);
  return count;
}

std::int64_t Workload::stacks() const {
  std::int64_t count = 0;
  for (const Group& group : groups)
    for (const BeltUse& belt : group.belts) count += std::ssize(belt.stacks);
  return count;
}

Workload workload_of(const FloorFile& floor, std::int64_t frames) {
  using namespace reference;
  Floor played{floor.catalogue, floor.rules};
  play(floor, played);
  std::ignore = played.apply(Step{.frame_lengths = std::vector<Microseconds>(3)});
  RuleCounter merges{"belt/merge"_rule};
  played.watch(&merges);
  const World& world = played.world();
  const auto& lanes = world.read<Sections>().belts.lanes;
  Column<LaneId, BeltUse> uses(lanes.size());
  for (std::int64_t frame = 0; frame <= frames; ++frame) {
    if (frame > 0) std::ignore = played.apply(Step{.frames = 1});
    for (const LaneId id : lanes.ids())
      invariants::each_on_lane(
          world, world.read<BeltCargo>(), lanes[id], [&](invariants::ObservedStack seen) {
            // A stack is marked with the lane that it was last seen on.
            const auto mark = static_cast<std::uint32_t>(number(id) + 1);
            if (std::exchange(seen.stack->trace_mark.mark, mark) != mark && frame > 0)
              ++uses[id].arrivals;
            if (frame == frames) uses[id].stacks.push_back(seen.position);
          });
  }

  const FloorRules& rules = floor.rules;
  const Micrometres a_frame{rules.belt_per_second.value / rules.ticks_per_second};
  const std::int64_t passes =
      std::max<std::int64_t>(1, (a_frame + rules.spacing() - Micrometres{1}) / rules.spacing());
  Workload workload{.steps = std::max<std::int64_t>(frames, 1) * passes,
                    .steps_a_frame = passes,
                    .ticks_per_second = rules.ticks_per_second,
                    .merges_a_frame = static_cast<double>(merges.count()) /
                                      static_cast<double>(std::max<std::int64_t>(frames, 1)),
                    .reads_a_frame = reads_a_frame(rules)};
  std::map<Micrometres, std::vector<BeltUse>> by_length;
  for (const LaneId id : lanes.ids()) {
    if (!lanes[id].splitter) by_length[lanes[id].length()].push_back(std::move(uses[id]));
    workload.rings += lanes[id].ring ? 1U : 0U;
  }
  for (auto& [length, belts] : by_length)
    workload.groups.push_back(
        {{length, rules.spacing(), Micrometres{a_frame.value / passes}}, std::move(belts)});
  return workload;
}

Workload workload_of_lane(const std::string& path) {
  const oracle::LaneScript script = oracle::read_lane_script(path, {});
  reference::SingleLane lane;
  lane.reset(script.shape);
  Workload workload{.steps = 0, .reads_a_frame = reads_a_frame({})};
  BeltUse use;
  for (const oracle::LaneRequest& request : script.requests) {
    const bool is_accepted = !perform(lane, request);
    if (request.verb == oracle::LaneVerb::advance) workload.steps += request.number;
    if (is_accepted && request.verb == oracle::LaneVerb::load) ++use.arrivals;
  }
  for (const LaneStack& stack : lane.observe().stacks) use.stacks.push_back(stack.at);
  workload.steps = std::max({workload.steps, use.arrivals, std::int64_t{1}});
  workload.groups.push_back({script.shape, {std::move(use)}});
  return workload;
}

}  // namespace floorproof::tools
