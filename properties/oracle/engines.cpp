// Holding an engine to equality: what is right passes, what is wrong is caught and shrunk, and no
// engine can break the judge.
#include <floorproof/floorproof.h>
#include <fmt/format.h>

#include <filesystem>
#include <floorproof/gtest.hpp>

#include "fuzz/generators/floors.hpp"
#include "fuzz/mutants/mutants.hpp"
#include "oracle/judge/fixtures.hpp"
#include "oracle/judge/reference_engine.hpp"
#include "oracle/protocol/replies.hpp"
#include "oracle/protocol/server.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"
#include "spec/format/state_json.hpp"

namespace {

const std::string served = FLOORPROOF_PROGRAM " serve";
const std::string small_floor = "examples/findings/late-recount.floor.json";

Call conform_with(const Scratch& folder, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"conform", "--exact", "--json", "--out", folder.path()});
  return call(flags);
}

Json failure_of(const Call& result) { return result.json().find("failures")->items().at(0); }

/// The reference, with its hello and its states tampered with.
class Tampered final : public Candidate {
 public:
  explicit Tampered(std::function<void(State&)> tamper, Abilities abilities = {})
      : tamper_{std::move(tamper)}, abilities_{std::move(abilities)} {}

  Abilities hello() override { return abilities_; }
  void reset(const Catalogue& catalogue, const FloorRules& rules) override {
    catalogues.push_back(catalogue);
    engine_.reset(catalogue, rules);
  }
  Reply apply(const Command& command) override {
    verbs.insert(command.index());
    if (const auto* lay = std::get_if<Lay>(&command)) carriers.insert(lay->carrier);
    return engine_.apply(command);
  }
  State observe() const override {
    State state = engine_.observe();
    tamper_(state);
    return state;
  }

  std::set<std::size_t> verbs;
  std::set<Carrier> carriers;
  std::vector<Catalogue> catalogues;

 private:
  oracle::ReferenceEngine engine_;
  std::function<void(State&)> tamper_;
  Abilities abilities_;
};

Conformance judged(Candidate&& engine, ConformOptions options = {}) {
  const Scratch folder;
  options.cases = options.cases.value_or(10);
  options.exact = true;
  options.out = folder.path();
  return conform(engine, options);
}

}  // namespace

class Served : public testing::TestWithParam<std::size_t> {};

TEST_P(Served, fault_is_caught_and_shrunk_to_a_floor_that_replays) {
  const std::string name{fuzz::mutants()[GetParam()].name};
  const Scratch folder;
  // The pipe is slower, so most are judged in this process.
  const std::vector<std::string> engine =
      GetParam() % 8 == 0 ? std::vector<std::string>{"--engine", served + " --plant " + name}
                          : std::vector<std::string>{"--engine", "reference", "--plant", name};
  std::vector<std::string> flags = engine;
  flags.insert(flags.end(), {"--cases", "3000"});
  const Call result = conform_with(folder, flags);
  ASSERT_EQ(result.status, 1) << result.out;
  EXPECT_LE(failure_of(result).find("commands")->whole(), 12);
  const std::string floor = failure_of(result).find("floor")->text();
  EXPECT_EQ(conform_with(folder, {floor, "--engine", "reference"}).status, 0);
  flags = engine;
  flags.push_back(floor);
  EXPECT_EQ(failure_of(conform_with(folder, flags)).find("text")->text(),
            failure_of(result).find("text")->text());
}

// Under the sanitizers one is enough to exercise the judge and its shrinking.
INSTANTIATE_TEST_SUITE_P(oracle, Served,
                         testing::Range<std::size_t>(FLOORPROOF_SANITIZE
                                                         ? fuzz::mutants().size() - 1
                                                         : 0,
                                                     fuzz::mutants().size()),
                         [](const auto& info) {
                           std::string name{fuzz::mutants()[info.param].name};
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(oracle, passes_serve_at_both_levels) {
  const Scratch folder;
  const Call floors =
      conform_with(folder, {"--engine", "echo starting; " + served, "--cases", "5"});
  EXPECT_EQ(floors.status, 0) << floors.err;
  EXPECT_GT(floors.json().find("fixtures")->whole(), 100);
  EXPECT_EQ(conform_with(folder, {"--engine", served, "--level", "lane", "--cases", "3"}).status,
            0);
}

TEST(oracle, a_divergence_names_its_frame_entity_values_and_rules) {
  const Conformance result = judged(Tampered{[](State& state) {
                                               for (StackState& stack : state.stacks)
                                                 if (stack.offset > centimetres(60))
                                                   stack.offset -= Micrometres{1};
                                             },
                                             {.parts = {"belts"}}});
  const Divergence& failure = result.failure.value();
  EXPECT_EQ(failure.path, "/stacks/0/offset_cm");
  EXPECT_THAT(failure.entity, HasSubstr("the stack at"));
  EXPECT_NE(failure.expected, failure.actual);
  EXPECT_THAT(failure.rules,
              testing::AnyOf(testing::Contains("belt/advance"), testing::Contains("edit/put")));
  EXPECT_THAT(failure.drawing, HasSubstr("[*"));
  EXPECT_LE(failure.commands, 3);
}

TEST(oracle, sends_and_compares_only_what_hello_says) {
  const auto only_stacks = [](State& state) { state = {.stacks = state.stacks}; };
  Tampered belts{only_stacks, {.parts = {"belts"}}};
  const Scratch folder;
  const Conformance result = conform(belts, {.cases = 40, .exact = true, .out = folder.path()});
  EXPECT_EQ(result.verdict(), Verdict::holds) << result.text();
  EXPECT_EQ(belts.verbs,
            (std::set{Command{Lay{}}.index(), Command{PutAt{}}.index(), Command{RemoveAt{}}.index(),
                      Command{Flip{}}.index(), Command{Step{}}.index()}));
  EXPECT_TRUE(belts.carriers == std::set{Carrier::belt});
  EXPECT_THAT(result.left_out, testing::IsSupersetOf({"part rails", "field totals"}));
  EXPECT_TRUE(
      judged(Tampered{only_stacks, {.parts = {"belts"}, .fields = {"stacks", "totals/put"}}})
          .failure);
  EXPECT_THAT(judged(Tampered{only_stacks, {.parts = {"blets"}}}).failure->text,
              HasSubstr(R"(did you mean "belts")"));
}

TEST(oracle, holds_generation_to_a_catalogue) {
  Tampered engine{[](State&) {}};
  EXPECT_TRUE(conforms(engine, {.cases = 5, .catalogue = "examples/circuits.catalogue.json"}));
  ASSERT_FALSE(engine.catalogues.empty());
  for (const Catalogue& catalogue : engine.catalogues)
    EXPECT_TRUE(catalogue == read_floor("examples/battery-plant.floor.json").catalogue);
}

TEST(oracle, a_waived_rule_sets_its_cases_aside) {
  const Scratch folder;
  std::vector<std::string> flags{"--engine", "reference", "--plant", "pipe-rate-per-taker",
                                 "--cases",  "10"};
  EXPECT_EQ(conform_with(folder, flags).status, 1);
  flags.insert(flags.end(), {"--waive", "pipe/flow"});
  const Call waived = conform_with(folder, flags);
  EXPECT_EQ(waived.status, 0);
  EXPECT_GT(waived.json().find("set_aside")->whole(), 0);
  EXPECT_EQ(
      conform_with(folder, {"--engine", "reference", "--waive", "frame/clock", "--cases", "3"})
          .status,
      3);
  EXPECT_THAT(conform_with(folder, {"--engine", "false", "--waive", "belt/mrege"}).err,
              HasSubstr(R"(did you mean "belt/merge")"));
}

TEST(oracle, a_tolerance_reaches_across_cells_and_no_further) {
  // A hair behind, on a floor that runs east: a stack on a boundary is then on the tile before.
  const auto behind = [](State& state) {
    for (StackState& stack : state.stacks) {
      stack.offset -= Micrometres{100};
      if (stack.offset < Micrometres{})
        stack = {{beside(stack.at.cell, Side::west)}, stack.offset + cell_length, stack.kind};
    }
  };
  const Scratch folder;
  const std::string floor =
      folder.write("f.json",
                   "{'catalogue': {'kinds': {'a': 'solid'}}, 'script': [{'do': 'lay', 'carrier': "
                   "'belt', 'path': [[0, 0], [4, 0]]}, {'do': 'put', 'kind': 'a', 'at': [0, 0], "
                   "'offset_cm': 20}, {'do': 'step', 'seconds': 3}]}");
  EXPECT_EQ(
      judged(Tampered{behind}, {.files = {floor}, .tolerances = {Micrometres{100}}}).verdict(),
      Verdict::holds);
  EXPECT_EQ(judged(Tampered{behind}, {.files = {floor}, .tolerances = {Micrometres{99}}}).verdict(),
            Verdict::fails);

  const auto damp = [](State& state) {
    if (!state.totals.empty()) state.totals.front()[Total::held] += Amount{5};
  };
  const std::string pipes = "examples/findings/fluid-crosses-a-cut.floor.json";
  EXPECT_EQ(
      judged(Tampered{damp}, {.files = {pipes}, .tolerances = {.fluid = Amount{5}}}).verdict(),
      Verdict::holds);
  EXPECT_EQ(
      judged(Tampered{damp}, {.files = {pipes}, .tolerances = {.fluid = Amount{4}}}).verdict(),
      Verdict::fails);
  EXPECT_EQ(
      judged(Tampered{damp}, {.files = {floor}, .tolerances = {.fluid = Amount{5}}}).verdict(),
      Verdict::fails);
}

TEST(oracle, catches_and_shrinks_a_fault_at_the_lane_level) {
  const Scratch folder;
  const Call result =
      conform_with(folder, {"--engine", served + " --plant queue-leaves-gaps", "--level", "lane"});
  ASSERT_EQ(result.status, 1);
  EXPECT_LE(failure_of(result).find("commands")->whole(), 8);
  const std::string script = failure_of(result).find("floor")->text();
  EXPECT_EQ(
      conform_with(folder, {script, "--engine", served + " --plant queue-leaves-gaps"}).status, 1);
  EXPECT_EQ(conform_with(folder, {script, "--engine", served}).status, 0);
}

TEST(oracle, an_engine_that_breaks_gets_exit_4_and_leaves_no_child) {
  const Scratch folder;
  const auto breaks = [&](const std::string& misdeed, const std::string& phrase) {
    // It does the misdeed at each flip, and starts a child that must not outlive it.
    const std::string engine = fmt::format(
        "sleep 600 & echo $! >> {}; while read -r line; do case $line in *flip*) echo my last "
        "words >&2; {};; "
        R"(*hello*) echo '{{"ok": true, "parts": ["belts"], "fields": ["bots"]}}';; *) echo '{{"ok": true, "state": {{}}}}';; esac; done)",
        folder.path("children"), misdeed);
    const std::string floor = folder.write("f.json",
                                           "{'script': [{'do': 'lay', 'carrier': 'belt', 'path': "
                                           "[[0, 0]]}, {'do': 'flip', 'at': [0, 0]}]}");
    const Call result = conform_with(
        folder, {floor, "--engine", engine, "--timeout", misdeed == "sleep 600" ? "1" : "60"});
    EXPECT_EQ(result.status, 4) << misdeed;
    EXPECT_THAT(failure_of(result).find("text")->text(), HasSubstr(phrase));
    EXPECT_THAT(failure_of(result).find("stderr")->text(), HasSubstr("my last words"));
    EXPECT_THAT(failure_of(result).find("last_request")->text(), HasSubstr("flip"));
  };
  breaks("kill -SEGV $$", "crashed, with signal 11");
  breaks("exit 7", "crashed, with exit status 7");
  breaks("sleep 600", "hung");
  breaks("yes", "flooded");
  breaks("echo '{nonsense'", "not valid JSON");
  breaks(R"(echo '{"ok": false, "refused": "ocupied"}')", R"(did you mean "occupied")");
  // One that is killed may wait as a zombie, for an init that is slow to collect it.
  EXPECT_EQ(std::system(fmt::format("sleep 0.2; for id in $(cat {}); do grep -qs 'S (sleeping)' "
                                    "/proc/$id/status && exit 1; done; exit 0",
                                    folder.path("children"))
                            .c_str()),
            0);
  EXPECT_EQ(conform_with(folder, {"--engine", "no-such-engine"}).status, 4);
}

TEST(oracle, a_crash_is_shrunk_through_fresh_engines) {
  const Scratch folder;
  const Call result = conform_with(folder, {"--engine", "sed -u '/\"flip\"/Q' | " + served});
  EXPECT_EQ(result.status, 4);
  EXPECT_EQ(failure_of(result).find("commands")->whole(), 1);
}

TEST(oracle, judges_a_recorded_trace) {
  const Scratch folder;
  const std::string trace = folder.path("t.jsonl");
  call({"run", small_floor, "--trace", trace});
  const Call good = conform_with(folder, {"--trace", trace});
  EXPECT_EQ(good.status, 0);
  EXPECT_EQ(good.json().find("frames")->whole(), 154);

  std::string wide = "\xFF\xFE";
  for (const char letter : "LogInit: starting\n" + read_file(trace))
    wide += letter == '\n' ? std::string{"\r\0\n\0", 4} : std::string{letter, '\0'};
  write_file(folder.path("wide"), wide);
  EXPECT_EQ(conform_with(folder, {"--trace", folder.path("wide")}).json().find("frames")->whole(),
            154);

  call({"run", small_floor, "--trace", trace, "--plant", "reservations-leak"});
  const Call bad = conform_with(folder, {"--trace", trace});
  EXPECT_EQ(bad.status, 1);
  EXPECT_THAT(failure_of(bad).find("path")->text(), HasSubstr("/machines/first/inbound"));
  EXPECT_EQ(conform_with(folder, {failure_of(bad).find("floor")->text(), "--engine", "reference",
                                  "--plant", "reservations-leak"})
                .status,
            1);

  write_file(trace, "{\"do\": \"hello\"}\n{\"ok\": true}\n");
  EXPECT_EQ(conform_with(folder, {"--trace", trace}).status, 3);
  write_file(trace, "{\"do\": \"observe\"}\n");
  EXPECT_EQ(conform_with(folder, {"--trace", trace}).status, 3);
  write_file(trace,
             "{\"do\": \"observe\"}\n{\"ok\": true, \"state\": {\"stacks\": [{\"at\": 3}]}}\n");
  EXPECT_THAT(failure_of(conform_with(folder, {"--trace", trace})).find("text")->text(),
              HasSubstr("/state/stacks/0/at: expected a cell"));
}

TEST(oracle, exports_a_fixture_for_every_rule_and_each_replays_through_the_c_api) {
  const Scratch folder;
  ASSERT_EQ(call({"conform", "--export", folder.path()}).status, 0);
  const Json index = Document{"", read_file(folder.path("index.json"))}.root();
  ASSERT_EQ(index.items().size(),
            rule_count - proposals_in(choices_of(Profile::recommended)).size());
  for (const Json& names : index.items()) EXPECT_FALSE(names.items().empty());
  floorproof_floor* const floor = floorproof_open();
  for (const oracle::Fixture& fixture : oracle::fixtures()) {
    const Document file{"", read_file(folder.path(fixture.name + ".json"))};
    for (const Json& exchange : file.root().find("exchanges")->items())
      ASSERT_EQ(floorproof_request(floor, one_line(*exchange.find("request")).c_str()),
                one_line(*exchange.find("reply")))
          << fixture.name;
  }
  floorproof_close(floor);
}

TEST(oracle, the_c_api_answers_every_mistake_with_text) {
  floorproof_floor* const floor = floorproof_open();
  EXPECT_THAT(floorproof_request(floor, "{\"do\": \"plaec\"}"), HasSubstr("did you mean"));
  EXPECT_THAT(floorproof_request(floor, "\xFF"), HasSubstr(R"("ok": false)"));
  EXPECT_THAT(floorproof_request(floor, nullptr), HasSubstr("NULL"));
  EXPECT_THAT(floorproof_request(nullptr, "{}"), HasSubstr("NULL"));
  EXPECT_STREQ(floorproof_request(floor, R"({"do": "step", "frames": 2})"), R"({"ok": true})");
  EXPECT_EQ(floorproof_compare(floor, R"({"Frame": 2.0})"), nullptr);
  EXPECT_STREQ(floorproof_compare(floor, R"({"frame": 3})"), "/frame is 3, and 2 in the reference");
  EXPECT_THAT(floorproof_compare(floor, "{"), HasSubstr("not valid JSON"));
  floorproof_close(floor);
  floorproof_close(nullptr);
}

RC_GTEST_PROP(oracle, a_state_reads_back_from_its_line, ()) {
  const FloorFile file = *fuzz::floors({});
  reference::Floor floor{file.catalogue, file.rules};
  play(file, floor);
  const std::string line = oracle::state_line(floor.observe(), file.catalogue);
  RC_ASSERT(line == one_line(Json::object(
                        {{"ok", true}, {"state", to_json(floor.observe(), file.catalogue)}})));
  oracle::ReplyReader reader;
  reader.use(file.catalogue);
  const bool same = reader.state(line) == floor.observe();
  RC_ASSERT(same);
}
