// Timing each representation on a workload.
#include "tools/sizing/belts.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "engines/lanes/bitmap.hpp"
#include "engines/lanes/chain.hpp"
#include "engines/lanes/gaps.hpp"
#include "engines/lanes/plain.hpp"
#include "engines/lanes/timestamps.hpp"
#include "tools/bench/benchmarks.hpp"

namespace floorproof::tools {
namespace {

/// The least of three tries, each long enough to be timed.
double nanoseconds_each(std::invocable auto work) {
  using Nanos = std::chrono::duration<double, std::nano>;
  constexpr std::chrono::milliseconds enough{20};
  double least = std::numeric_limits<double>::max();
  for (std::int64_t times = 1, tries = 0; tries < 3;) {
    const auto start = std::chrono::steady_clock::now();
    for (std::int64_t done = 0; done < times; ++done) work();
    const Nanos taken = std::chrono::steady_clock::now() - start;
    if (taken < enough) {
      times *= 2;
      continue;
    }
    least = std::min(least, taken.count() / static_cast<double>(times));
    ++tries;
  }
  return least;
}

/// Each belt starts as it was last seen. As often as a stack came on to it, its front is unloaded
/// and another is loaded, so that it stays about as full.
template <lanes::Belts B>
class LoadedBelts {
 public:
  explicit LoadedBelts(const Workload& workload) : workload_{workload} {
    groups_.reserve(workload.groups.size());
    for (const auto& [shape, uses] : workload.groups) {
      B& belts = groups_.emplace_back(shape, uses.size());
      for (std::size_t belt = 0; belt < uses.size(); ++belt)
        for (const Micrometres at : uses[belt].stacks)
          belts.insert(id_at<lanes::BeltId>(belt), KindId{},
                       is_slotted ? at - at % shape.spacing : at);
    }
  }

  double step_time() {
    std::vector<std::vector<Belt>> turns(
        static_cast<std::size_t>(std::min<std::int64_t>(workload_.steps, most_turns)));
    const double scale = static_cast<double>(turns.size()) / static_cast<double>(workload_.steps);
    std::size_t offset = 0;
    each_belt([&](Belt belt, const BeltUse& use) {
      const auto arrivals =
          static_cast<std::size_t>(std::ceil(static_cast<double>(use.arrivals) * scale));
      for (std::size_t nth = 0; nth < arrivals; ++nth)
        turns[(offset + nth * turns.size() / arrivals) % turns.size()].push_back(belt);
      offset += 7;
    });
    std::size_t turn = 0;
    return nanoseconds_each([&] {
      for (const auto [belts, id] : turns[turn++ % turns.size()]) {
        belts->unload(id);
        belts->load(id, KindId{});
      }
      for (B& belts : groups_) belts.advance(1);
    });
  }

  double insert_and_remove_time() {
    std::vector<std::tuple<Belt, std::size_t, Micrometres>> middles;
    each_belt([&](Belt belt, const BeltUse&) {
      const std::vector<LaneStack> stacks = belt.belts->observe(belt.id).stacks;
      if (!stacks.empty())
        middles.emplace_back(belt, stacks.size() / 2, stacks[stacks.size() / 2].at);
    });
    if (middles.empty()) return 0;
    return nanoseconds_each([&] {
             for (const auto& [belt, place, at] : middles)
               if (belt.belts->remove(belt.id, place)) belt.belts->insert(belt.id, KindId{}, at);
           }) /
           static_cast<double>(middles.size());
  }

  double read_time() {
    return nanoseconds_each([&] {
      each_belt([](Belt belt, const BeltUse&) {
        benchmark::DoNotOptimize(belt.belts->observe(belt.id));
      });
    });
  }

 private:
  struct Belt {
    B* belts = nullptr;
    lanes::BeltId id{};
  };
  static constexpr bool is_slotted = std::same_as<B, lanes::BitmapBelts>;
  static constexpr std::int64_t most_turns = 4'096;

  void each_belt(std::invocable<Belt, const BeltUse&> auto visit) {
    for (std::size_t group = 0; group < groups_.size(); ++group)
      for (std::size_t belt = 0; belt < workload_.groups[group].belts.size(); ++belt)
        visit(Belt{&groups_[group], id_at<lanes::BeltId>(belt)},
              workload_.groups[group].belts[belt]);
  }

  const Workload& workload_;
  std::vector<B> groups_;
};

template <lanes::Belts B>
BeltCost cost_of_storing(std::string name, const Workload& workload) {
  BeltCost cost{std::move(name)};
  // A few small blocks would come out of the allocator's own stock, unseen.
  const std::int64_t copies = 1 + 2'000 / (workload.belts() + workload.stacks() / 100);
  std::vector<LoadedBelts<B>> all;
  all.reserve(static_cast<std::size_t>(copies));
  const double before = heap_megabytes();
  while (std::ssize(all) < copies) all.emplace_back(workload);
  cost.bytes = (heap_megabytes() - before) * 1024 * 1024 / static_cast<double>(copies);
  cost.read = all.front().read_time();
  cost.insert_and_remove = all.front().insert_and_remove_time();
  cost.step = all.front().step_time() * static_cast<double>(workload.steps_a_frame);
  return cost;
}

std::string bitmap_refusal(const Workload& workload) {
  for (const auto& [shape, belts] : workload.groups) {
    if (shape.travel != shape.spacing)
      return fmt::format("a stack must move exactly one spacing a step, and here it moves {} of {}",
                         text(shape.travel), text(shape.spacing));
    if (shape.length % shape.spacing != Micrometres{})
      return fmt::format(
          "a belt must be a whole number of spacings, and here one is {} with a spacing of {}",
          text(shape.length), text(shape.spacing));
    if (shape.length / shape.spacing >= lanes::BitmapBelts::most_slots)
      return "a belt has too many slots";
  }
  return "";
}

}  // namespace

std::vector<BeltCost> time_belts(const Workload& workload) {
  if (workload.groups.empty()) return {};
  const std::string refusal = bitmap_refusal(workload);
  return {cost_of_storing<lanes::PlainBelts>("plain", workload),
          cost_of_storing<lanes::GapBelts>("gaps", workload),
          cost_of_storing<lanes::StampBelts>("timestamps", workload),
          refusal.empty() ? cost_of_storing<lanes::BitmapBelts>("bitmap", workload)
                          : BeltCost{"bitmap", refusal},
          cost_of_storing<lanes::ChainedBelts>("chained", workload)};
}

}  // namespace floorproof::tools
