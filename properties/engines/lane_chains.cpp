// Chains: hooks, delay lanes, levels of detail, and a machine's status.
#include "engines/lanes/chain.hpp"
#include "properties/engines/lane_trial.hpp"

namespace floorproof::lane_trial {
namespace {

using namespace lanes;

/// A chain a frame at a time, with one of the reference's lanes for each run of belt lanes.
class FineChain {
 public:
  FineChain(const LaneShape& shape, const std::vector<Link>& links) {
    for (const Link& link : links)
      if (!parts_.empty() && parts_.back().delay_frames == 0 && link.delay_frames == 0)
        parts_.back().length += link.length;
      else
        parts_.push_back({link});
    for (Part& part : parts_) part.run.reset({part.length, shape.spacing, shape.travel});
  }

  bool load(KindId kind) { return offer(0, kind); }

  void frame(bool blocked) {
    for (std::size_t i = parts_.size(); i-- > 0;) {
      Part& part = parts_[i];
      const bool last = i + 1 == parts_.size();
      if (part.delay_frames == 0) {
        part.run.block(blocked || !last);
        part.run.advance(1);
        const std::vector<LaneStack> stacks = part.run.observe().stacks;
        if (!last && !stacks.empty() && stacks[0].at == part.length && offer(i + 1, stacks[0].kind))
          part.run.unload();
      } else if (part.held && ++part.waited >= part.delay_frames &&
                 (last ? !blocked : offer(i + 1, *part.held))) {
        part.held.reset();
        left_ += last ? 1 : 0;
      }
    }
  }

  LaneState observe() const {
    LaneState state{.left = left_ + parts_.back().run.observe().left};
    Micrometres start;
    for (const Part& part : parts_) {
      std::vector<LaneStack> stacks = part.run.observe().stacks;
      if (part.held) stacks.push_back({*part.held, {}});
      for (LaneStack& stack : stacks) stack.at += start;
      state.stacks.insert(state.stacks.begin(), stacks.begin(), stacks.end());
      start += part.length;
    }
    return state;
  }

  static KindId worked(KindId kind) { return id_at<KindId>(number(kind) + 100); }

 private:
  struct Part : Link {
    reference::SingleLane run{reference::Kernels{}};
    std::optional<KindId> held{};
    std::int64_t waited = 0;
  };

  bool offer(std::size_t place, KindId kind) {
    Part& part = parts_[place];
    if (part.delay_frames == 0) return part.run.load(kind);
    if (part.held) return false;
    part.held = worked(kind);
    part.waited = 0;
    return true;
  }

  std::vector<Part> parts_;
  std::int64_t left_ = 0;
};

constexpr LinkId cutter{1};

/// A stack takes ten frames on each of its three lanes.
Chain machine_chain() {
  return {centimetres(50),
          centimetres(10),
          {{.length = cell_length}, {.delay_frames = 10}, {.length = cell_length}}};
}

}  // namespace

RC_GTEST_PROP(lane_chains, coarse_updates_match_fine_ones_with_delays_and_contention, ()) {
  const LaneShape shape = any_shape();
  std::vector<Link> links{{.length = Micrometres{pick(1, 12)}}};
  for (std::int64_t more = pick(0, 5); more > 0; --more)
    links.insert(links.begin() + pick(0, std::ssize(links)),
                 pick(0, 1) == 0 ? Link{.length = Micrometres{pick(1, 12)}}
                                 : Link{.delay_frames = pick(1, 15)});
  Chain chain{shape.spacing, shape.travel, links};
  for (std::size_t i = 0; i < links.size(); ++i)
    if (links[i].delay_frames > 0)
      chain.add_hook(id_at<LinkId>(i), [](KindId& kind) { kind = FineChain::worked(kind); });
  chain.set_detail(static_cast<int>(pick(0, Chain::full_detail)));
  FineChain fine{shape, links};
  bool blocked = true;
  for (std::uint16_t round = 0; round < 60; ++round) {
    if (pick(0, 9) == 0) {
      blocked = !blocked;
      chain.block(blocked);
    }
    if (pick(0, 3) > 0) RC_ASSERT(chain.load(KindId{round}) == fine.load(KindId{round}));
    const std::int64_t frames = pick(0, pick(0, 4) == 0 ? 50 : 5);
    chain.advance(frames);
    for (std::int64_t done = 0; done < frames; ++done) fine.frame(blocked);
    assert_same(Chain{chain}.observe(), fine.observe());
  }
}

TEST(lane_chains, a_waiting_delay_lane_gives_as_soon_as_a_short_open_lane_is_clear) {
  Chain chain{cell_length, centimetres(10), {{.delay_frames = 1}, {.length = centimetres(30)}}};
  chain.block(false);
  ASSERT_TRUE(chain.load(KindId{1}));
  chain.advance(1);
  ASSERT_TRUE(chain.load(KindId{2}));
  chain.advance(5);
  EXPECT_EQ(chain.observe(), (LaneState{{{KindId{2}, centimetres(20)}}, 1}));
}

TEST(lane_chains, each_hook_sees_each_stack_once_in_the_order_they_were_added) {
  Chain chain = machine_chain();
  std::vector<std::size_t> seen;
  chain.add_hook(cutter, [](KindId& kind) { kind = FineChain::worked(kind); });
  chain.add_hook(cutter, [&](KindId& kind) { seen.push_back(number(kind)); });
  chain.block(false);
  ASSERT_TRUE(chain.insert(KindId{1}, centimetres(50)));
  ASSERT_TRUE(chain.load(KindId{2}));
  chain.advance(1'000);
  EXPECT_THAT(seen, testing::ElementsAre(101, 102));
  EXPECT_EQ(chain.observe(), (LaneState{.left = 2}));
}

TEST(lane_chains, a_distant_chain_owes_its_frames_until_an_update_is_due) {
  Chain chain = machine_chain();
  int accepted = 0;
  chain.add_hook(cutter, [&](KindId&) { ++accepted; });
  chain.set_detail(0);
  ASSERT_TRUE(chain.load({}));
  for (int frame = 0; frame < 63; ++frame) chain.advance(1);
  EXPECT_EQ(chain.frames_owed(), 63);
  EXPECT_EQ(accepted, 0);
  chain.advance(1);
  EXPECT_EQ(chain.frames_owed(), 0);
  EXPECT_EQ(accepted, 1);
}

TEST(lane_chains, the_status_as_written_calls_a_working_machine_starved) {
  Chain chain = machine_chain();
  EXPECT_TRUE(chained::stall_of(chain.glance(cutter)).starved);
  ASSERT_TRUE(chain.load({}));
  chain.advance(15);
  const chained::LaneOccupancy<bool> seen = chain.glance(cutter);
  EXPECT_TRUE(seen.working);
  EXPECT_TRUE(chained::stall_as_written(seen).starved);
  EXPECT_FALSE(chained::stall_of(seen).starved || chained::stall_of(seen).blocked);
}

TEST(lane_chains, a_machine_is_blocked_once_its_output_has_backed_up) {
  Chain chain = machine_chain();
  for (int stack = 0; stack < 4; ++stack) {
    EXPECT_FALSE(chained::stall_of(chain.glance(cutter)).blocked);
    ASSERT_TRUE(chain.load({}));
    chain.advance(limits::step_frames);
  }
  EXPECT_TRUE(chained::stall_of(chain.glance(cutter)).blocked);
  ASSERT_TRUE(chain.unload());
  chain.advance(5);
  EXPECT_TRUE(chained::stall_of(chain.glance(cutter)).starved);
}

TEST(lane_chains, what_is_out_of_range_is_refused) {
  const Micrometres one{1};
  EXPECT_THROW(Chain(one, one, {}), std::invalid_argument);
  EXPECT_THROW(Chain(one, one, {{one, 1}}), std::invalid_argument);
  EXPECT_THROW(Chain(one, one, {{one}, {.delay_frames = -1}}), std::invalid_argument);
  EXPECT_THROW(machine_chain().set_detail(7), std::invalid_argument);
  EXPECT_THROW(machine_chain().glance(LinkId{0}), std::invalid_argument);
  EXPECT_THROW(machine_chain().add_hook(LinkId{3}, [](KindId&) {}), std::out_of_range);
}

}  // namespace floorproof::lane_trial
