// The kernels' loops on integers, against plain restatements.
#include <deque>
#include <numeric>

#include "properties/support/testing.hpp"
#include "reference/bots/navigation.hpp"
#include "spec/rules/kernels/share.hpp"
#include "spec/rules/kernels/time.hpp"

using Counts = std::vector<std::int64_t>;

RC_GTEST_PROP(machine_shares, equal_ranking_the_remainders, ()) {
  const auto weights =
      *rc::gen::resize(32, rc::gen::container<Counts>(rc::gen::inRange<std::int64_t>(0, 40)));
  const auto room = *rc::gen::inRange<std::int64_t>(0, 500);
  const std::int64_t all = std::reduce(weights.begin(), weights.end());
  RC_PRE(all > 0);
  Counts shares;
  std::vector<std::size_t> ranking(weights.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater{},
                           [&](std::size_t i) { return room * weights[i] % all; });
  for (const std::int64_t weight : weights) shares.push_back(room * weight / all);
  for (std::size_t i = 0; std::reduce(shares.begin(), shares.end()) < room; ++i)
    ++shares[ranking[i]];
  RC_ASSERT(kernel::share(room, weights) == shares);
}

TEST(machine_shares, turning_one_recipe_off_can_shrink_anothers) {
  EXPECT_EQ(kernel::share<std::int64_t>(26, {0, 3, 6, 1, 1}), (Counts{0, 7, 14, 3, 2}));
  EXPECT_EQ(kernel::share<std::int64_t>(26, {0, 3, 6, 1, 0}), (Counts{0, 8, 16, 2, 0}));
}

RC_GTEST_PROP(frame_clock, frame_n_travels_the_difference_of_two_floors, ()) {
  const auto speed = *rc::gen::inRange<std::int64_t>(1, 1'000'000'000);
  const auto ticks = *rc::gen::inRange<std::int64_t>(1, 1001);
  const auto n = *rc::gen::inRange<std::int64_t>(0, 1'000'000);
  const std::int64_t phase = n % ticks * million;
  RC_ASSERT(kernel::yield_between(speed, phase, phase + million, ticks * million) ==
            speed * (n + 1) / ticks - speed * n / ticks);
}

RC_GTEST_PROP(bot_walk, is_the_first_shortest_path_of_a_breadth_first_search, ()) {
  const auto coordinate = rc::gen::resize(100, rc::gen::inRange(0, 9));
  const auto any_cell = [&] { return Cell{*coordinate, *coordinate}; };
  std::set<Cell> blocked;
  for (int wall = *rc::gen::inRange(0, 70); wall > 0; --wall) blocked.insert(any_cell());
  const Cell from = any_cell();
  const Cell to = any_cell();
  blocked.erase(from);
  blocked.erase(to);

  std::map<Cell, int> steps{{to, 0}};
  for (std::deque<Cell> open{to}; !open.empty(); open.pop_front())
    for (const Side side : all_sides) {
      const Cell next = beside(open.front(), side);
      const bool near = next.x >= -1 && next.x <= 9 && next.y >= -1 && next.y <= 9;
      if (near && !blocked.contains(next) && steps.emplace(next, steps[open.front()] + 1).second)
        open.push_back(next);
    }
  std::vector<Cell> expected;
  for (Cell here = from; steps.contains(from) && here != to;
       expected.insert(expected.begin(), here))
    here = beside(here, *std::ranges::find_if(all_sides, [&](Side side) {
                    const auto next = steps.find(beside(here, side));
                    return next != steps.end() && next->second < steps[here];
                  }));
  RC_ASSERT(reference::find_path(reference::map_ground({blocked.begin(), blocked.end()}), from,
                                 to) == expected);
}
