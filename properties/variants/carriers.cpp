// Other ways to move stacks along belts and rails.
#include "properties/variants/variant.hpp"
#include "reference/belts/belt_lanes.hpp"

namespace floorproof::variants {
namespace {

using namespace reference;
using Landed = kernel::Landing<Micrometres>;
using Nearest = kernel::Neighbours<Micrometres>;

Landed land_at_gate(Micrometres gate, Micrometres, const Nearest& near, Micrometres spacing) {
  return kernel::land(gate, {}, near, spacing);
}

Landed land_at_centre(Micrometres gate, Micrometres, const Nearest& near, Micrometres spacing) {
  return kernel::land(gate + centimetres(50), {}, near, spacing);
}

std::int64_t next_anticlockwise(std::int64_t last, const std::array<bool, 4>& waiting) {
  for (std::int64_t back = 1; back <= 4; ++back)
    if (const std::int64_t side = (last + 4 - back) % 4; waiting[static_cast<std::size_t>(side)])
      return side;
  return -1;
}

enum class LoadsAt : std::uint8_t { its_budget, start, centre };

struct BeltHabits {
  /// All of a lane's work is done before the next lane's.
  bool lane_by_lane = false;
  bool one_transfer = false;
  bool late_followers = false;
  LoadsAt load = LoadsAt::its_budget;
};

class BeltFrame {
 public:
  BeltFrame(World& world, const Context& context, BeltHabits habits)
      : habits_{habits},
        kernels_{context.kernels},
        context_{calling(kernels_, context)},
        belts_{ViewOf<ProcessorId::belts>{world, context_}},
        cargo_{world.owned<BeltCargo>()} {}

  void run() {
    belt_budget(belts_);
    const auto lanes = belts_.set().lanes.ids();
    if (habits_.lane_by_lane) {
      for (const LaneId lane : lanes) {
        advance(lane);
        deliver(lane);
        hand_over(lane);
        load(lane);
      }
    } else {
      for (const LaneId lane : lanes) advance(lane);
      for (const LaneId lane : lanes) deliver(lane);
      for (const LaneId lane : belts_.set().downstream_first) hand_over(lane);
      for (const LaneId lane : lanes) load(lane);
    }
    belts_.put_back();
  }

 private:
  const Lane& shape(LaneId lane) const { return belts_.set().lanes[lane]; }

  void advance(LaneId lane) {
    std::vector<MovingStack>& queue = cargo_.moving[lane].queue;
    if (habits_.late_followers && !shape(lane).ring)
      for (std::size_t place = 1; place < queue.size(); ++place) {
        Motion& motion = queue[place].motion;
        const Micrometres gap = queue[place - 1].motion.position - motion.position;
        motion.budget = std::clamp(gap - context_.setup.rules.spacing(), {}, motion.budget);
      }
    belt_advance(belts_, lane);
  }

  void deliver(LaneId lane) {
    if (shape(lane).splitter) return;
    for (const LaneEnd& exit : shape(lane).exits) {
      const auto* const port = std::get_if<PortLink>(&exit);
      while (port != nullptr && belts_.waiting(lane) != nullptr &&
             belts_.has_room(*port, belts_.waiting(lane)->stack.kind)) {
        belts_.deliver(lane, *port);
        belt_advance(belts_, lane);
        if (habits_.one_transfer) return;
      }
    }
  }

  void hand_over(LaneId lane) {
    if (shape(lane).splitter) {
      splitter_share(belts_, lane);
      splitter_take(belts_, lane, Inputs::lanes);
    }
    belt_merge(belts_, lane);
  }

  void load(LaneId lane) {
    if (shape(lane).splitter) return splitter_take(belts_, lane, Inputs::lanes_and_machines);
    const auto land = kernels_.land;
    if (habits_.load != LoadsAt::its_budget)
      kernels_.land = habits_.load == LoadsAt::start ? land_at_gate : land_at_centre;
    bool done = false;
    for (const LaneEnd& loader : shape(lane).loaders) {
      const auto* const port = std::get_if<PortLink>(&loader);
      while (!done && port != nullptr && belts_.landing(lane, {}) && belts_.offered(*port)) {
        belts_.load(*port, lane);
        done = habits_.one_transfer;
      }
    }
    kernels_.land = land;
  }

  BeltHabits habits_;
  Kernels kernels_;
  Context context_;
  BeltLanes belts_;
  BeltCargo& cargo_;
};

template <BeltHabits Habits>
Maker with_belts() {
  return with_processor(ProcessorId::belts, [](World& world, const Context& context) {
    BeltFrame{world, context, Habits}.run();
  });
}

constexpr std::string_view three_way_join = R"({
  'catalogue': {'kinds': {'ore': 'solid'}},
  'script': [{'do': 'supply', 'kind': 'ore', 'per_minute': 6000},
             {'do': 'place', 'type': 'dock', 'at': [-3, 0]},
             {'do': 'place', 'type': 'dock', 'at': [0, -3], 'facing': 'south'},
             {'do': 'place', 'type': 'dock', 'at': [0, 3], 'facing': 'north'},
             {'do': 'place', 'type': 'storage', 'at': [4, 0], 'kinds': ['ore']},
             {'do': 'lay', 'carrier': 'rail', 'path': [[-2, 0], [3, 0]]},
             {'do': 'lay', 'carrier': 'rail', 'path': [[0, -2], [0, -1]]},
             {'do': 'lay', 'carrier': 'rail', 'path': [[0, 2], [0, 1]]},
             {'do': 'step', 'seconds': 5}]})";

}  // namespace

Variants carrier_variants() {
  using enum ProcessorId;
  return {
      {"belt/order", "lane-by-lane",
       "Each lane, oldest first, moves, delivers, takes its merges and loads before the next.",
       with_belts<BeltHabits{.lane_by_lane = true}>()},
      {"belt/budget", "late-followers",
       "A stack keeps its distance from where the stack ahead was, so it starts a frame late.",
       with_belts<BeltHabits{.late_followers = true}>()},
      {"belt/load", "at-the-start", "A machine's stack lands at the very start of the run.",
       with_belts<BeltHabits{.load = LoadsAt::start}>()},
      {"belt/load", "at-the-centre", "A machine's stack lands at the centre of the first tile.",
       with_belts<BeltHabits{.load = LoadsAt::centre}>()},
      {"belt/deliver", "one-a-frame",
       "A run delivers one stack a frame at most, and loads one, at its start.",
       with_belts<BeltHabits{.one_transfer = true, .load = LoadsAt::start}>()},
      {"belt/gap", "no-leftover-travel", "A stack that is handed over stops there for the frame.",
       with_kernel_in<belts, &Kernels::land, land_at_gate>()},
      {"splitter/give", "anticlockwise", "A splitter's turns go anticlockwise.",
       with_kernel_in<belts, &Kernels::next_in_turn, next_anticlockwise>()},
      {"rail/turn", "anticlockwise", "A join's turns go anticlockwise.",
       with_kernel_in<rail_advance, &Kernels::next_in_turn, next_anticlockwise>(), true,
       three_way_join},
      {"rail/turn", "no-stop-line", "A stack waits for its turn at the edge of the join.",
       with_no_stop_lines(), true, three_way_join},
      {"rail/source", "at-the-start", "A rail stack lands at the very start of its tile.",
       with_kernel_in<rail_load, &Kernels::land, land_at_gate>()},
  };
}

}  // namespace floorproof::variants
