// Holding a lane to the reference on shapes of a few micrometres, where every edge is met often.
#pragma once

#include "engines/lanes/belts.hpp"
#include "oracle/protocol/requests.hpp"
#include "properties/support/testing.hpp"
#include "reference/single_lane.hpp"

namespace floorproof::lane_trial {

using oracle::LaneRequest;
using Verb = LaneRequest::Verb;

/// Both ends included.
inline std::int64_t pick(std::int64_t lowest, std::int64_t highest) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(lowest, highest + 1));
}

inline LaneShape any_shape(const LaneConditions& conditions = {}) {
  const Micrometres spacing{pick(1, 6)};
  if (conditions != LaneConditions{})
    return {spacing * (pick(0, 1) == 0 ? pick(1, 8) : 63 * pick(1, 3) + pick(-2, 1)), spacing,
            spacing};
  return {Micrometres{pick(1, 40)}, spacing, Micrometres{pick(0, spacing.value)}};
}

inline LaneRequest any_request(const LaneShape& shape, const LaneConditions& conditions = {}) {
  const std::int64_t choice = pick(0, 11);
  if (choice < 3) return {Verb::load, pick(0, 65'534)};
  if (choice < 5) {
    const Micrometres at{pick(0, shape.length.value)};
    return {Verb::insert, pick(0, 9), conditions.whole_spacings ? at - at % shape.spacing : at};
  }
  if (choice == 5) return {Verb::block, pick(0, 1)};
  if (choice == 6) return {Verb::unload};
  if (choice == 7) return {Verb::remove, pick(0, 4)};
  return {Verb::advance, pick(0, choice == 8 ? 80 : 3)};
}

inline std::string text_of(const LaneState& state) { return one_line(oracle::to_json(state)); }

/// One of many belts, as an engine. Advancing it advances them all.
template <lanes::Belts B>
class BeltOf final : public LaneEngine {
 public:
  BeltOf(B& belts, std::size_t place) : belts_{belts}, id_{id_at<lanes::BeltId>(place)} {}

  void reset(const LaneShape&) override { FAIL() << "belts are made with their shape"; }
  bool load(KindId kind) override { return belts_.load(id_, kind); }
  bool insert(KindId kind, Micrometres at) override { return belts_.insert(id_, kind, at); }
  void advance(std::int64_t frames) override { belts_.advance(frames); }
  void block(bool blocked) override { belts_.block(id_, blocked); }
  bool unload() override { return belts_.unload(id_); }
  bool remove(std::size_t place) override { return belts_.remove(id_, place); }
  [[nodiscard]] LaneState observe() const override { return belts_.observe(id_); }

 private:
  B& belts_;
  lanes::BeltId id_;
};

inline void ask_both(LaneEngine& engine, LaneEngine& model, const LaneRequest& request) {
  RC_ASSERT(perform(engine, request).has_value() == perform(model, request).has_value());
}

inline void assert_same(const LaneState& actual, const LaneState& expected) {
  if (actual != expected) RC_FAIL(text_of(actual) + ", and the reference has " + text_of(expected));
}

/// Gives each belt requests of its own. About a third start full.
template <lanes::Belts B>
void hold_to_reference(B& belts, std::size_t count, const LaneShape& shape,
                       const LaneConditions& conditions = {}) {
  std::vector<reference::SingleLane> models(count);
  for (std::size_t i = 0; i < count; ++i) {
    models[i].reset(shape);
    BeltOf belt{belts, i};
    if (pick(0, 2) == 0)
      for (Micrometres at = shape.length; Micrometres{} <= at; at -= shape.spacing)
        ask_both(belt, models[i], {Verb::insert, at.value, at});
  }
  for (int round = 0; round < 120; ++round) {
    const auto chosen = static_cast<std::size_t>(pick(0, std::ssize(models) - 1));
    const LaneRequest request = any_request(shape, conditions);
    BeltOf belt{belts, chosen};
    ask_both(belt, models[chosen], request);
    for (std::size_t i = 0; i < count; ++i) {
      if (request.verb == Verb::advance && i != chosen) models[i].advance(request.number);
      assert_same(belts.observe(id_at<lanes::BeltId>(i)), models[i].observe());
    }
  }
}

}  // namespace floorproof::lane_trial
