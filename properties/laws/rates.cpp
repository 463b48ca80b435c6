// Rates hold at any tick rate, and after any blockage.
#include <fmt/format.h>

#include "properties/support/testing.hpp"

namespace {

int any(int lowest, int highest) {
  return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1));
}

/// Measures long enough that one component is under 1% of what is expected.
void expect_rate(TestFloor& floor, const std::string& path, double per_second) {
  const double seconds = std::ceil(150 / per_second);
  const double measured = floor.gain(path, seconds) / seconds;
  RC_ASSERT(std::abs(measured - per_second) <= per_second / 100);
}

void check(const std::function<void()>& property) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = FLOORPROOF_SANITIZE ? 5 : 40;
  params.disableShrinking = true;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

int in_cm(Micrometres length) { return static_cast<int>(length / centimetres(1)); }

struct Belt {
  int ticks = any(20, 240);
  bool has_defaults = any(0, 3) == 0;
  int radius = has_defaults ? in_cm(FloorRules{}.stack_radius) : any(10, 50);
  int speed = has_defaults ? in_cm(FloorRules{}.belt_per_second) : any(120, 1900);
  int tiles = any(1, 3);

  std::string rules() const {
    return fmt::format("'ticks_per_second': {}, 'stack_radius_cm': {}, 'belt_cm_per_second': {}",
                       ticks, radius, speed);
  }
  double rate() const { return speed / (2.0 * radius); }
};

}  // namespace

TEST(law_rates, a_saturated_belt_delivers_speed_over_spacing) {
  check([] {
    const Belt line;
    TestFloor floor{line.rules()};
    floor.supply("a", 60000)
        .place("dock", "d", {0, 0})
        .belt({{1, 0}, {line.tiles, 0}})
        .place("void", "v", {line.tiles + 1, 0});
    expect_rate(floor.wait(4), "/totals/a/consumed", line.rate());
  });
}

TEST(law_rates, a_splitter_and_a_merge_cost_no_rate) {
  check([] {
    const Belt line;
    TestFloor floor{line.rules()};
    floor.supply("a", 60000).place("dock", "d", {0, 0}).belt({{1, 0}, {line.tiles, 0}});
    const int x = line.tiles + 1;
    const int end = any(0, 2);
    floor.place("splitter", "s", {x, 0}).belt({{x + 1, 0}}).belt({{x + 2, -1}, {x + 2, end}});
    floor.place("void", "v", {x + 2, end + 1}, "'facing': 'south'");
    expect_rate(floor.wait(8), "/totals/a/consumed", line.rate());
  });
}

TEST(law_rates, runs_supply_and_pipes_give_their_rates) {
  check([] {
    const int per_minute = any(200, 3000);
    const int pipe = any(5, 60);
    TestFloor floor{fmt::format(
        "'ticks_per_second': {}, 'pipe_units_per_second': {}, 'headroom': 4", any(20, 240), pipe)};
    floor.supply("a")
        .place("dock", "da", {0, 0}, "'kinds': ['a']")
        .place("flash", "m", {1, 0})
        .place("void", "va", {2, 0});
    floor.supply("b", per_minute)
        .place("dock", "db", {0, 2}, "'kinds': ['b']")
        .place("void", "vb", {1, 2});
    floor.supply("water")
        .place("well", "w", {0, 4})
        .pipe({{1, 4}})
        .place("gulp", "g", {2, 4})
        .wait(1);
    expect_rate(floor, "/totals/z/made", 25);
    expect_rate(floor, "/totals/b/consumed", per_minute / 60.0);
    expect_rate(floor, "/totals/water/consumed", pipe);
  });
}

TEST(law_progress, a_blockage_leaves_no_trace) {
  check([] {
    const Belt line;
    TestFloor floor{line.rules()};
    floor.supply("a", 60000)
        .place("dock", "d", {0, 0})
        .belt({{1, 0}})
        .place("splitter", "s", {2, 0});
    floor.belt({{3, 0}, {2 + line.tiles, 0}})
        .place("void", "v", {3 + line.tiles, 0}, "'recipes': []")
        .frames(any(1, 300));
    expect_rate(floor.set("v", "'recipes': ['r-store']").wait(6), "/totals/a/consumed",
                line.rate());
  });
}

TEST(law_rates, a_rail_keeps_its_rate_on_one_tile_and_into_a_join) {
  check([] {
    const int speed = any(0, 3) == 0 ? in_cm(FloorRules{}.rail_per_second) : any(300, 1900);
    const int radius = any(25, 50);
    TestFloor floor{fmt::format(
        "'ticks_per_second': {}, 'stack_radius_cm': {}, 'rail_cm_per_second': {}, 'space': 60",
        any(20, 240), radius, speed)};
    const int tiles = any(1, 3);
    floor.supply("a", 60000)
        .place("dock", "d", {0, 0})
        .rail({{1, 0}, {tiles, 0}})
        .rail({{2, 1}}, "'facing': 'north'");
    floor.place("void", "v", {tiles + 1, 0}, "'kinds': ['a']");
    expect_rate(floor.wait(2), "/totals/a/consumed", speed / (2.0 * radius));
  });
}
