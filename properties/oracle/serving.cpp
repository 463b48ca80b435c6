// Serving an engine that is given, and naming the rule of a lane's failure.
#include <floorproof/conform.hpp>

#include "engines/lanes/lanes.hpp"
#include "oracle/judge/reference_engine.hpp"
#include "oracle/protocol/replies.hpp"
#include "oracle/protocol/server.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"

namespace {

/// The reference's lane, which also takes its front when it should not.
class LosesItsFront final : public LaneEngine {
 public:
  void reset(const LaneShape& shape) override { lane_.reset(shape); }
  bool load(KindId kind) override { return lane_.load(kind); }
  bool insert(KindId kind, Micrometres at) override { return lane_.insert(kind, at); }
  void advance(std::int64_t frames) override { lane_.advance(frames); }
  void block(bool /*blocked*/) override { lane_.remove(0); }
  bool unload() override { return lane_.remove(0); }
  bool remove(std::size_t /*place*/) override { return lane_.remove(0); }
  [[nodiscard]] LaneState observe() const override { return lane_.observe(); }

 private:
  reference::SingleLane lane_;
};

}  // namespace

TEST(serving, a_given_floor_answers_as_the_reference_does) {
  oracle::ReferenceEngine engine;
  oracle::Server given{engine};
  oracle::Server own;
  for (
      const char* request :
      {R"({"do": "lay", "carrier": "belt", "path": [[0, 0], [4, 0]]})", R"({"do": "observe"})",
       R"({"do": "reset", "rules": {"ticks_per_second": 60}, "catalogue": {"kinds": {"ore": "solid"}}})",
       R"({"do": "lay", "carrier": "belt", "path": [[0, 1], [4, 1]]})",
       R"({"do": "put", "kind": "ore", "at": [0, 1]})",
       R"({"do": "put", "kind": "ore", "at": [0, 1]})", R"({"do": "reset", "rules": 1})",
       R"({"do": "step", "frames": 9})", R"({"do": "observe"})"})
    EXPECT_EQ(given.answer(request), own.answer(request)) << request;
  EXPECT_THAT(given.answer(R"({"do": "observe"})"), HasSubstr("offset_cm"));
  EXPECT_EQ(oracle::ReplyReader{}.abilities(given.answer(R"({"do": "hello"})")).version,
            engine.hello().version);
  EXPECT_THAT(given.answer(R"({"do": "lane"})"), HasSubstr("no single lane"));
}

TEST(serving, a_given_lane_declares_its_conditions_and_refuses_what_is_outside_them) {
  const std::unique_ptr<LaneEngine> engine = lanes::make_engine("bitmap");
  oracle::Server server{*engine, "v"};
  const Abilities abilities = oracle::ReplyReader{}.abilities(server.answer(R"({"do": "hello"})"));
  EXPECT_THAT(abilities.parts, testing::ElementsAre("lane"));
  EXPECT_EQ(abilities.lane, (LaneConditions{true, true}));
  EXPECT_THAT(server.answer(R"({"do": "observe"})"), HasSubstr("one lane"));
  EXPECT_EQ(server.answer(R"({"do": "lane", "length_cm": 4, "spacing_cm": 2, "travel_cm": 2})"),
            R"({"ok": true})");
  EXPECT_EQ(server.answer(R"({"do": "load", "kind": 3})"), R"({"ok": true})");
  EXPECT_THAT(server.answer(R"({"do": "reset"})"), HasSubstr("one lane"));
  EXPECT_THAT(server.answer(R"({"do": "lane", "length_cm": 5, "spacing_cm": 2, "travel_cm": 2})"),
              HasSubstr("whole spacings"));
  EXPECT_THAT(server.answer(R"({"do": "lane", "length_cm": 1e8, "spacing_cm": 1, "travel_cm": 1})"),
              HasSubstr("slots"));
  EXPECT_THAT(server.answer(R"({"do": "observe"})"), HasSubstr(R"("kind": 3)"));
}

TEST(serving, batches_give_the_verdict_and_the_failure_that_single_frames_give) {
  const Scratch folder;
  const auto judge = [&](const std::string& flags) {
    return call({"conform", "examples/starter.floor.json", "examples/starved-merge.floor.json",
                 "examples/circuit-works.floor.json", "--exact", "--engine",
                 FLOORPROOF_PROGRAM " serve " + flags, "--out", folder.path(), "--json"})
        .json();
  };
  if (!FLOORPROOF_SANITIZE) {
    EXPECT_EQ(judge("--batches").find("verdict")->text(), "holds");
  }
  const auto failure_of = [&](const std::string& flags) {
    return judge(flags + " --plant merge-cuts-in")
        .find("failures")
        ->items()
        .at(0)
        .find("text")
        ->text();
  };
  EXPECT_EQ(failure_of("--batches"), failure_of(""));
}

TEST(serving, a_batch_has_one_whole_state_and_then_what_changes) {
  oracle::Server server;
  server.answer(R"({"do": "place", "type": "sink", "name": "out", "at": [0, 0]})");
  server.answer(R"({"do": "step", "frames": 3})");
  const Document reply{"",
                       server.answer(R"({"do": "watch", "step": {"do": "step", "frames": 2}})")};
  const std::vector<Json>& states = reply.root().find("states")->items();
  ASSERT_EQ(states.size(), 2U);
  EXPECT_THAT(one_line(states[0]), HasSubstr("out"));
  EXPECT_EQ(one_line(states[1]), R"({"frame": 5})");
}

TEST(serving, a_lanes_failure_names_the_rule_of_its_request) {
  const Scratch folder;
  const auto rules_after = [&](const std::string& request) {
    LosesItsFront engine;
    const std::string script =
        folder.write("a.lane.json",
                     "[{'do': 'lane', 'length_cm': 9, 'spacing_cm': 2, 'travel_cm': 1},"
                     " {'do': 'insert', 'kind': 1, 'at_cm': 5}, {'do': 'load', 'kind': 2}, " +
                         request + "]");
    return conform(engine, {.files = {script}, .exact = true, .out = folder.path()})
        .failure.value()
        .rules;
  };
  EXPECT_THAT(rules_after("{'do': 'remove', 'place': 1}"), testing::ElementsAre("edit/remove"));
  EXPECT_THAT(rules_after("{'do': 'unload'}"), testing::ElementsAre("belt/deliver"));
  EXPECT_THAT(rules_after("{'do': 'block', 'on': true}"), testing::IsEmpty());
}
