// The laws of one lane pass an engine in floats with habits of its own, and catch each slip.
#include <cmath>
#include <floorproof/conform.hpp>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"

namespace {

enum class LaneHabit : std::uint8_t {
  plain,
  late_followers,
  slow,
  close_queue,
  wide_queue,
  loads_anywhere,
  forgets_to_count,
  removes_the_front
};

class FloatLane final : public LaneEngine {
 public:
  explicit FloatLane(LaneHabit habit) : habit_{habit} {}

  void reset(const LaneShape& shape) override {
    *this = FloatLane{habit_};
    length_ = in_cm(shape.length);
    spacing_ = in_cm(shape.spacing);
    travel_ = in_cm(shape.travel) * (habit_ == LaneHabit::slow ? 0.99F : 1.0F);
  }
  bool load(KindId kind) override { return insert(kind, {}); }
  bool insert(KindId kind, Micrometres at) override {
    const auto is_near = [&](const auto& other) {
      return std::abs(other.first - in_cm(at)) < spacing_;
    };
    if (habit_ != LaneHabit::loads_anywhere && std::ranges::any_of(stacks_, is_near)) return false;
    stacks_.emplace_back(in_cm(at), kind);
    std::ranges::sort(stacks_, std::greater{});
    return true;
  }
  void advance(std::int64_t frames) override {
    for (; frames > 0; --frames) {
      const auto before = stacks_;
      advance_once();
      if (stacks_ == before) return;
    }
  }
  void block(bool is_blocked) override { is_blocked_ = is_blocked; }
  bool unload() override { return !stacks_.empty() && stacks_[0].first >= length_ && remove(0); }
  bool remove(std::size_t place) override {
    if (place >= stacks_.size()) return false;
    stacks_.erase(stacks_.begin() +
                  static_cast<std::ptrdiff_t>(habit_ == LaneHabit::removes_the_front ? 0 : place));
    return true;
  }
  [[nodiscard]] LaneState observe() const override {
    LaneState state{.left = left_};
    for (const auto& [at, kind] : stacks_)
      state.stacks.push_back({kind, Micrometres{std::llround(static_cast<double>(at) * 1e4)}});
    return state;
  }

 private:
  static float in_cm(Micrometres length) {
    return static_cast<float>(static_cast<double>(length.value) / 1e4);
  }

  void advance_once() {
    const float gap = spacing_ * (habit_ == LaneHabit::close_queue  ? 0.98F
                                  : habit_ == LaneHabit::wide_queue ? 1.02F
                                                                    : 1.0F);
    float limit = is_blocked_ ? length_ : INFINITY;
    for (auto& [at, kind] : stacks_) {
      const float was = std::exchange(at, std::max(at, std::min(at + travel_, limit)));
      limit = (habit_ == LaneHabit::late_followers ? was : at) - gap;
    }
    while (!is_blocked_ && !stacks_.empty() && stacks_[0].first >= length_) {
      stacks_.erase(stacks_.begin());
      left_ += habit_ == LaneHabit::forgets_to_count ? 0 : 1;
    }
  }

  LaneHabit habit_;
  float length_ = 0;
  float spacing_ = 0;
  float travel_ = 0;
  bool is_blocked_ = true;
  std::int64_t left_ = 0;
  std::vector<std::pair<float, KindId>> stacks_;
};

Conformance lane_verdict(LaneHabit habit, bool exact = false) {
  const Scratch folder;
  FloatLane engine{habit};
  return conform(engine,
                 {.cases = FLOORPROOF_SANITIZE ? 8 : 30, .exact = exact, .out = folder.path()});
}

TEST(lane_laws, pass_an_engine_in_floats_that_equality_rejects) {
  for (const LaneHabit habit : {LaneHabit::plain, LaneHabit::late_followers}) {
    const Conformance result = lane_verdict(habit);
    EXPECT_EQ(result.verdict(), Verdict::holds) << result.text();
    EXPECT_THAT(lane_verdict(habit, true).text(), HasSubstr("the engine chose differently"));
  }
}

TEST(lane_laws, blame_each_slip_on_its_rule_with_a_short_script) {
  for (const auto& [habit, rule] : {std::pair{LaneHabit::slow, "belt/advance"},
                                    {LaneHabit::close_queue, "law/spacing"},
                                    {LaneHabit::wide_queue, "belt/advance"},
                                    {LaneHabit::loads_anywhere, "law/spacing"},
                                    {LaneHabit::forgets_to_count, "law/conservation"},
                                    {LaneHabit::removes_the_front, "section/cut"}}) {
    const Conformance result = lane_verdict(habit);
    const std::vector<Divergence> failures = result.failures();
    const auto failure = std::ranges::find(failures, rule, &Divergence::rule);
    ASSERT_NE(failure, failures.end()) << rule << '\n' << result.text();
    EXPECT_LE(failure->commands, 12U);
  }
}

}  // namespace
