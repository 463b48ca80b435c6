// What a verdict by the design says, and how a user steers it.
#include <floorproof/conform.hpp>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "properties/variants/variant.hpp"
#include "spec/format/files.hpp"
#include "spec/laws/findings.hpp"
#include "spec/laws/probes/probes.hpp"
#include "spec/rules/rulebook.hpp"

namespace {

const std::string our_server = FLOORPROOF_PROGRAM " serve";

Call by_design(std::vector<std::string> flags) {
  static const Scratch folder;
  flags.insert(flags.begin(), {"conform", "--out", folder.path()});
  return call(flags);
}

/// The reference, which goes by other floor rules than it is sent.
class Misconfigured final : public variants::Relay {
 public:
  explicit Misconfigured(void (*change)(FloorRules&)) : change_{change} {}
  Abilities hello() override { return {}; }

 private:
  void begin(Catalogue&, FloorRules& rules) override { change_(rules); }
  void (*change_)(FloorRules&);
};

Conformance verdict_with(void (*change)(FloorRules&), ConformOptions options) {
  const Scratch folder;
  options.out = folder.path();
  Misconfigured engine{change};
  return conform(engine, options);
}

ConformOptions probes_of(const std::set<RuleId>& rules, const Scratch& folder) {
  ConformOptions options{.cases = 0, .out = folder.path(), .go_on = [](const Conformance& so_far) {
                           return so_far.fixtures == 0;
                         }};
  for (const RuleId rule : IdRange<RuleId>{rule_count})
    if (!rules.contains(rule)) options.waive.emplace_back(name_of(rule));
  return options;
}

template <Profile Own>
void keep_profile(FloorRules& rules) {
  rules.choices = choices_of(Own);
}

TEST(verdicts, an_outside_engine_is_judged_by_the_design_and_ours_by_equality) {
  const auto judged_by = [](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--json", "examples/findings/late-recount.floor.json"});
    return by_design(flags).json().find("judged_by")->text();
  };
  EXPECT_EQ(judged_by({"--engine", our_server}), "design");
  EXPECT_EQ(judged_by({"--engine", our_server, "--exact"}), "equality");
  EXPECT_EQ(judged_by({"--engine", our_server, "--position-tolerance", "0"}), "equality");
  EXPECT_EQ(judged_by({"--engine", "fast"}), "equality");
  EXPECT_EQ(judged_by({"--engine", "fast", "--laws"}), "design");
}

TEST(verdicts, a_pass_exercises_every_rule_that_has_a_law_and_lists_the_rest) {
  if (FLOORPROOF_SANITIZE) GTEST_SKIP() << "a variant makes a whole run under the sanitizers";
  const Conformance result = verdict_with([](FloorRules&) {}, {.cases = 30});
  ASSERT_EQ(result.verdict(), Verdict::holds) << result.text();
  for (const RuleId rule : IdRange<RuleId>{rule_count}) {
    const bool is_exercised =
        std::ranges::count(result.exercised, name_of(rule), &RuleUse::rule) > 0;
    EXPECT_EQ(is_exercised, !laws::laws_of(rule).empty()) << name_of(rule);
    EXPECT_EQ(std::ranges::count(result.not_exercised, name_of(rule)) > 0,
              !is_exercised && rule_of(rule).basis == Basis::stated);
    EXPECT_TRUE(!is_exercised || rule_of(rule).basis == Basis::stated) << name_of(rule);
  }
}

TEST(verdicts, a_probe_has_at_most_twelve_lines) {
  for (const laws::Probe& probe : laws::probes())
    for (int pick = 0; pick < 12; ++pick) {
      int next = pick;
      const auto floor = laws::floor_of(probe, [&](int lowest, int highest) {
        return lowest + (next += pick) / 3 % (highest - lowest + 1);
      });
      EXPECT_LE(floor.value().script.size(), 12U) << probe.claim;
    }
}

TEST(verdicts, one_run_reports_every_broken_rule_with_what_was_done_and_allowed) {
  const Conformance result = verdict_with(
      [](FloorRules& rules) {
        rules.belt_per_second += centimetres(3);
        ++rules.headroom;
      },
      {.files = {"examples/starter.floor.json"}});
  std::vector<std::string> rules;
  for (const Divergence& failure : result.failures()) rules.push_back(failure.rule);
  EXPECT_THAT(rules, testing::IsSupersetOf({"belt/advance", "machine/shares"}));
  EXPECT_THAT(result.text(),
              testing::AllOf(HasSubstr("machine/shares (§4.2) is broken"),
                             HasSubstr(R"(the engine: "smelter" gives "ore" a share of 3)"),
                             HasSubstr("allowed: 2\n")));
}

TEST(verdicts, a_save_is_not_blamed_for_what_is_wrong_without_it) {
  const Scratch folder;
  const ConformOptions options = probes_of({"stock/shares"_rule, "edit/reload"_rule}, folder);
  const std::vector<Divergence> failures =
      verdict_with([](FloorRules& rules) { rules.space += units(4); }, options).failures();
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_EQ(failures[0].rule, "stock/shares");
}

/// The repairs and the simulator's habits, each with the stated rule that it departs from. None
/// can be told from a frame's delay or a tie, so none fails an engine.
TEST(verdicts, each_profile_departs_from_just_these_sentences) {
  using Names = std::vector<std::string>;
  const std::map<std::string_view, std::string> rule_of_choice{
      {"reservations", "claim/recount"}, {"rail_order", "rail/load"},
      {"dirty_tag", "topology/dirty"},   {"tag_flush", "topology/dirty"},
      {"readdress", "claim/dead-end"},   {"queue_counts", "stock/queue"}};
  const std::string spacing = "A flip can put two stacks in one place";
  for (const auto& [profile, departures, faults] :
       {std::tuple{Profile::as_written, Names{}, Names{"Reservations overflow the queue", spacing}},
        {Profile::repaired,
         {"tag_flush: topology/dirty", "readdress: claim/dead-end", "queue_counts: stock/queue"},
         {spacing}},
        {Profile::simulator,
         {"reservations: claim/recount", "rail_order: rail/load", "dirty_tag: topology/dirty",
          "tag_flush: topology/dirty", "readdress: claim/dead-end", "queue_counts: stock/queue"},
         {spacing}}}) {
    Names found;
    each_choice([&, own = choices_of(profile)](std::string_view key, auto member) {
      if (own.*member != choices_of(Profile::as_written).*member)
        found.push_back(std::string{key} + ": " + rule_of_choice.at(key));
    });
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(departures));

    ConformOptions options{.profile = profile};
    for (const char* const name :
         {"queue-overflows", "flip-closes-gap", "late-recount", "stale-trade-flags",
          "fluid-crosses-a-cut", "stranded-reservation", "rail-order-inverts-priority"})
      options.files.push_back("examples/findings/" + std::string{name} + ".floor.json");
    const Conformance result = verdict_with([](FloorRules&) {}, options);
    EXPECT_EQ(result.verdict(), Verdict::holds) << result.text();
    found.clear();
    for (const DesignFault& fault : result.design_faults) found.push_back(fault.finding);
    EXPECT_EQ(found, faults);
  }
}

TEST(verdicts, a_field_that_is_never_shown_is_left_out_unless_it_was_promised) {
  class Uncounted final : public variants::Relay {
   public:
    Abilities hello() override { return abilities; }
    Abilities abilities;

   private:
    void report(State& state) const override {
      for (MachineState& machine : state.machines) machine.consumed.clear();
    }
  };
  const Scratch folder;
  const ConformOptions options = probes_of({"run/consume"_rule}, folder);
  Uncounted engine;
  const Conformance silent = conform(engine, options);
  EXPECT_FALSE(silent.failure) << silent.text();
  EXPECT_THAT(silent.left_out, testing::Contains(HasSubstr("machines/consumed")));
  engine.abilities.fields = {"machines/held", "machines/consumed"};
  EXPECT_EQ(conform(engine, options).failure.value().rule, "run/consume");
}

TEST(verdicts, a_waived_rule_has_no_law) {
  const auto more_headroom = [](FloorRules& rules) { ++rules.headroom; };
  EXPECT_EQ(verdict_with(more_headroom,
                         {.files = {"examples/starter.floor.json"}, .waive = {"machine/shares"}})
                .verdict(),
            Verdict::holds);
}

TEST(verdicts, a_difference_is_told_from_a_broken_rule) {
  if (FLOORPROOF_SANITIZE) GTEST_SKIP() << "it runs every probe twice";
  const auto same_frame = [](FloorRules& rules) {
    rules.choices.dirty_tag = DirtyTiming::same_frame;
  };
  ConformOptions options{
      .shrink_seconds = 0, .files = {"examples/starter.floor.json"}, .exact = true};
  EXPECT_THAT(verdict_with(same_frame, options).text(),
              testing::AllOf(HasSubstr("the engine chose differently"),
                             HasSubstr("under --choice dirty_tag=same_frame")));
  EXPECT_THAT(verdict_with([](FloorRules& rules) { ++rules.headroom; }, options).text(),
              HasSubstr("the design is broken too: machine/shares"));
  options.choices = {"Dirty_Tag=same_frame"};
  EXPECT_EQ(verdict_with(same_frame, options).verdict(), Verdict::holds);
}

TEST(verdicts, a_choice_that_is_misspelt_is_bad_input) {
  for (const auto& [choice, message] : {std::pair{"dirty_tag", "KEY=VALUE"},
                                        {"dirty_tog=same_frame", R"("dirty_tag"?)"},
                                        {"dirty_tag=some_frame", R"("same_frame"?)"}}) {
    const Call result = by_design({"--engine", "false", "--choice", choice});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST(verdicts, where_the_design_contradicts_itself_the_design_is_blamed) {
  const auto faults_on = [](const std::string& floor, void (*profile)(FloorRules&)) {
    const Conformance result = verdict_with(profile, {.files = {"examples/findings/" + floor}});
    EXPECT_EQ(result.verdict(), Verdict::holds) << result.text();
    std::string findings;
    for (const DesignFault& fault : result.design_faults) {
      EXPECT_THAT(read_file("docs/findings.md"), HasSubstr("## " + fault.finding + '\n'));
      EXPECT_THAT(result.text(), HasSubstr("the design is at fault here"));
      findings += fault.finding;
    }
    return findings;
  };
  EXPECT_EQ(faults_on("queue-overflows.floor.json", keep_profile<Profile::as_written>),
            "Reservations overflow the queue");
  EXPECT_EQ(faults_on("queue-overflows.floor.json", keep_profile<Profile::repaired>), "");
  EXPECT_EQ(faults_on("flip-closes-gap.floor.json", keep_profile<Profile::repaired>),
            "A flip can put two stacks in one place");
}

TEST(verdicts, the_users_own_expectations_run_on_their_engine) {
  const Scratch folder;
  const std::string floor = "examples/findings/late-recount.floor.json";
  EXPECT_EQ(call({"run", floor, "--engine", our_server}).status, 1);
  const Call met = call({"run", floor, "--engine", our_server, "--profile", "simulator", "--trace",
                         folder.path("trace")});
  EXPECT_EQ(met.status, 0) << met.err;
  EXPECT_THAT(met.out + met.err, HasSubstr("1 of 1 expectation met"));
  EXPECT_EQ(by_design({"--trace", folder.path("trace")}).status, 0);
  EXPECT_EQ(call({"run", floor, "--engine", "./fast"}).status, 4);
  EXPECT_THAT(call({"run", floor, "--engine", "fsat"}).err, HasSubstr(R"(did you mean "fast")"));
}

}  // namespace
