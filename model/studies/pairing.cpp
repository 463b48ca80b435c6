// Which stack of one sample is which of the next (§6), on one section of rail.
#include <fmt/format.h>

#include "model/studies/study.hpp"
#include "reference/replication/client.hpp"
#include "reference/single_lane.hpp"

namespace floorproof::studies {
namespace {

/// Each stack's kind is its own number, which the client is not told.
struct Look {
  LaneState state;
  reference::Sample sample;
};

struct Mispairs {
  std::int64_t pairs = 0;
  std::int64_t by_reach = 0;
  std::int64_t by_count = 0;

  void add(const Look& earlier, const Look& later, Micrometres length) {
    const reference::ProxyId id{reference::ProxySort::section};
    reference::SectionFacts section{.carrier = Carrier::rail};
    section.tiles.resize(static_cast<std::size_t>(length / cell_length));
    reference::Client client{{}};
    client.client_receive({id, 1, reference::Proxy{.section = section, .sample = earlier.sample}});
    client.client_receive({id, 2, reference::Proxy{.section = section, .sample = later.sample}});
    const auto left = static_cast<std::size_t>(later.state.left - earlier.state.left);
    for (const reference::DrawnStack& drawn :
         client.stacks(id, later.sample.time - Microseconds{1})) {
      if (!drawn.earlier) continue;
      const std::size_t place = *drawn.earlier;
      const std::vector<LaneStack>& now = later.state.stacks;
      const auto same = std::ranges::find(now, earlier.state.stacks[place].kind, &LaneStack::kind);
      const std::optional<std::size_t> truth =
          same == now.end() ? std::nullopt
                            : std::optional{static_cast<std::size_t>(same - now.begin())};
      ++pairs;
      if (drawn.later != truth) ++by_reach;
      if ((place < left ? std::nullopt : std::optional{place - left}) != truth) ++by_count;
    }
  }
};

/// In each interval between samples, a bit of `pattern` says whether the source gives, and another
/// whether the end is blocked.
void follow(std::uint32_t pattern, std::uint32_t intervals, std::int64_t frames,
            Mispairs& mispairs) {
  constexpr FloorRules rules;
  constexpr LaneShape shape{centimetres(200), rules.spacing(), rail_travel};
  reference::SingleLane lane;
  lane.reset(shape);
  Look last;
  std::size_t loaded = 0;
  for (std::uint32_t interval = 0; interval < intervals; ++interval, pattern /= 4) {
    lane.block(pattern % 4 >= 2);
    for (std::int64_t frame = 0; frame < frames; ++frame) {
      lane.advance(1);
      if (pattern % 2 == 1 && lane.load(id_at<KindId>(loaded))) ++loaded;
    }
    Look look{lane.observe(),
              {last.sample.time,
               Microseconds{million * frames * (interval + 1) / rules.ticks_per_second}}};
    for (const LaneStack& stack : look.state.stacks) look.sample.stacks.push_back({{}, stack.at});
    mispairs.add(last, look, shape.length);
    last = std::move(look);
  }
}

}  // namespace

Answer study_pairing() {
  constexpr std::uint32_t intervals = 7;
  Answer answer{
      "Two tiles of rail carry one kind at 300 cm a second. In each of seven intervals between "
      "samples the source gives or does not, and the end is blocked or open; every such pattern "
      "was run. "
      "The reference's client pairs a stack with the furthest that it could have reached. The "
      "other is also sent how many have left. A belt needs more, since stacks join it in the "
      "middle.",
      {{"frames between samples", "travel", "stacks paired", "wrong by reach", "wrong by count"}}};
  Mispairs all;
  for (const std::int64_t frames : {5, 6, 8, 15}) {
    Mispairs mispairs;
    for (std::uint32_t pattern = 0; pattern < 1U << (2 * intervals); ++pattern)
      follow(pattern, intervals, frames, mispairs);
    answer.table.push_back({fmt::to_string(frames), text(rail_travel * frames),
                            fmt::to_string(mispairs.pairs), fmt::to_string(mispairs.by_reach),
                            fmt::to_string(mispairs.by_count)});
    all.pairs += mispairs.pairs;
    all.by_count += mispairs.by_count;
  }
  answer.evidence = Evidence::of(all.by_count > 0, all.pairs);
  return answer;
}

}  // namespace floorproof::studies
