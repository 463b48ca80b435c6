// The kernels' loops on integers, against plain restatements.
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

RC_GTEST_PROP(bot_walk, a_star_finds_the_path_that_the_plain_search_does, ()) {
  const auto coordinate = rc::gen::resize(100, rc::gen::inRange(0, 9));
  const auto any_cell = [&] { return Cell{*coordinate, *coordinate}; };
  std::set<Cell> blocked;
  for (int wall = *rc::gen::inRange(0, 70); wall > 0; --wall) blocked.insert(any_cell());
  const Cell from = any_cell();
  const Cell to = any_cell();
  blocked.erase(from);
  blocked.erase(to);

  const reference::Navigation ground = reference::map_ground({blocked.begin(), blocked.end()});
  RC_PRE(region_of(ground, from) == region_of(ground, to));
  const std::vector<Cell> path = shortest_path(ground, from, to);
  RC_CLASSIFY(std::ssize(path) > distance(from, to) + 1, "with a detour");
  RC_ASSERT(shortest_path_by_a_star(ground, from, to) == path);
}
