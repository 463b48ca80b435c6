// An engine programmer's own tests: a belt that stores the gaps between its stacks, held to the
// oracle.
#include <algorithm>
#include <deque>
#include <floorproof/gtest.hpp>

namespace {

using floorproof::KindId;
using floorproof::Micrometres;

class GapBelt final : public floorproof::LaneEngine {
 public:
  /// With `carries_travel` off, it has a fault that such belts often have.
  explicit GapBelt(bool carries_travel = true) : carries_travel_{carries_travel} {}

  void reset(const floorproof::LaneShape& shape) override {
    shape_ = shape;
    items_.clear();
    left_ = 0;
    blocked_ = true;
  }

  bool load(KindId kind) override { return insert(kind, {}); }

  bool insert(KindId kind, Micrometres at) override {
    // The furthest that the next item could stand.
    Micrometres limit = shape_.length;
    auto behind = items_.begin();
    for (; behind != items_.end() && limit - behind->slack >= at; ++behind)
      limit -= behind->slack + shape_.spacing;
    const Micrometres slack = limit - at;
    if (slack < Micrometres{} || (behind != items_.end() && behind->slack < slack + shape_.spacing))
      return false;
    if (behind != items_.end()) behind->slack -= slack + shape_.spacing;
    items_.insert(behind, {kind, slack});
    return true;
  }

  void advance(std::int64_t frames) override {
    for (; frames > 0; --frames) {
      while (!blocked_ && !items_.empty() && items_.front().slack <= shape_.travel && remove(0))
        ++left_;
      // Closing one gap moves all that is behind it.
      Micrometres travel = shape_.travel;
      for (auto item = items_.begin(); item != items_.end() && travel > Micrometres{}; ++item) {
        const Micrometres closed = std::min(travel, item->slack);
        item->slack -= closed;
        travel = carries_travel_ || closed == Micrometres{} ? travel - closed : Micrometres{};
      }
    }
  }

  void block(bool blocked) override { blocked_ = blocked; }

  bool unload() override {
    return !items_.empty() && items_.front().slack == Micrometres{} && remove(0);
  }

  bool remove(std::size_t place) override {
    if (place >= items_.size()) return false;
    if (place + 1 < items_.size()) items_[place + 1].slack += items_[place].slack + shape_.spacing;
    items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(place));
    return true;
  }

  [[nodiscard]] floorproof::LaneState observe() const override {
    floorproof::LaneState state{.left = left_};
    Micrometres limit = shape_.length;
    for (const Item& item : items_) {
      state.stacks.push_back({item.kind, limit - item.slack});
      limit -= item.slack + shape_.spacing;
    }
    return state;
  }

 private:
  struct Item {
    KindId kind;
    /// How far it could move if the item ahead stood still.
    Micrometres slack;
  };

  bool carries_travel_;
  floorproof::LaneShape shape_;
  std::deque<Item> items_;
  std::int64_t left_ = 0;
  bool blocked_ = true;
};

}  // namespace

TEST(GapBelt, Conforms) {
  GapBelt belt;
  EXPECT_TRUE(floorproof::conforms(belt));
}

TEST(GapBelt, MustCarryLeftoverTravelIntoTheNextGap) {
  GapBelt belt{false};
  const floorproof::Conformance result =
      floorproof::conform(belt, {.cases = 200, .out = testing::TempDir()});
  ASSERT_TRUE(result.failure.has_value());
  EXPECT_LE(result.failure->commands, 8U) << result.text();
}

TEST(WholeFloor, TheReferenceCanStandInForAnEngine) {
  EXPECT_TRUE(floorproof::conforms(*floorproof::reference_engine(), {.cases = 20}));
}
