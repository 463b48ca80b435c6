// Trying a repair: the proposals, `compare`, `study`, and the questions that `explore` takes.
#include "fuzz/generators/cases.hpp"
#include "model/checking/verification.hpp"
#include "model/studies/families.hpp"
#include "model/studies/stack_model.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

class Repairs : public testing::Test {
 protected:
  Call saving(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--out", folder.path()});
    return call(std::move(arguments));
  }

  std::string changed(const std::string& example,
                      const std::function<void(FloorFile&)>& change) const {
    FloorFile floor = read_floor("examples/" + example + ".floor.json");
    change(floor);
    write_file(folder.path("changed.floor.json"), pretty(to_json(floor)));
    return folder.path("changed.floor.json");
  }

  Scratch folder;
};

/// The rule that breaks when the checks expect a proposal, and the processors do not follow it.
std::string broken_without(const std::string& example, const std::vector<ProcessorId>& stubborn) {
  using namespace reference;
  Mechanics mechanics = true_mechanics();
  for (const ProcessorId processor : stubborn)
    mechanics[processor] = [](World& world, const Context& context) {
      FloorRules rules = context.setup.rules;
      rules.choices = {.rail_order = RailOrder::whole_floor, .dirty_tag = DirtyTiming::same_frame};
      const reference::Setup plain{context.setup.catalogue, rules};
      true_mechanics().run(context.processor, world,
                           {plain, context.kernels, context.observer, context.pass_budget});
    };
  FloorFile floor = read_floor("examples/" + example + ".floor.json", Profile::recommended);
  floor.script.push_back({Command{Step{.frames = 600}}});
  const auto violation =
      checking::verify(
          floor, {.mechanics = &mechanics, .orders = false, .variations = {}, .step_laws = false})
          .violation;
  return violation ? std::string{name_of(violation->rule)} : "";
}

TEST_F(Repairs, each_proposal_has_a_law_that_can_fail) {
  using P = ProcessorId;
  for (const auto& [example, stubborn, rule] :
       std::vector<std::tuple<std::string, std::vector<P>, std::string>>{
           {"findings/rail-gridlock", {P::topology}, "rail/admit"},
           {"findings/longest-waiting-starves", {P::rail_load}, "demand/served"},
           {"findings/recipe-never-runs", {P::recipes}, "run/turns"},
           {"starved-merge", {P::belts}, "belt/merge-turns"}}) {
    EXPECT_EQ(broken_without(example, {}), "") << example;
    EXPECT_EQ(broken_without(example, stubborn), rule) << example;
  }
}

TEST_F(Repairs, the_recommended_profile_keeps_every_law_on_generated_floors) {
  EXPECT_EQ(saving({"fuzz", "--profile", "recommended", "--seed", "5", "--cases", "60"}).status, 0);
}

TEST_F(Repairs, the_fast_engine_refuses_a_proposal_by_name) {
  const std::string floor =
      changed("starter", [](FloorFile& file) { file.rules.choices.merging = Merging::in_turn; });
  for (const Call& refused :
       {call({"run", floor, "--engine", "fast"}), saving({"conform", floor, "--engine", "fast"}),
        saving({"conform", "--engine", "fast", "--choice", "merging=in_turn"}),
        call({"serve", "--engine", "fast", "--profile", "recommended"})}) {
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("merging=in_turn"));
  }
}

TEST_F(Repairs, an_engine_that_adopts_the_proposals_is_not_failed_for_them) {
  const Call judged = saving(
      {"conform", "--engine", "reference", "--laws", "--profile", "recommended", "--cases", "40"});
  EXPECT_EQ(judged.status, 0) << judged.out;
}

TEST_F(Repairs, compare_gives_throughput_fairness_and_a_small_floor) {
  const Json report = saving({"compare", "examples/findings/longest-waiting-starves.floor.json",
                              "--with", "waiting=until_served", "--seconds", "121", "--json"})
                          .json();
  const auto fairness = [&](const char* side) {
    return *report.find(side)->find("fairness")->find("machines");
  };
  EXPECT_EQ(fairness("base").find("index")->millionths(), 500'000);
  EXPECT_EQ(fairness("base").find("never_ran")->whole(), 1);
  EXPECT_GT(fairness("with").find("index")->millionths(), 999'000);
  EXPECT_EQ(report.find("base")->find("runs")->whole(), 60);
  EXPECT_EQ(report.find("with")->find("runs")->whole(), 59)
      << "the further sink's last is still on its way";
  const Json& smallest = *report.find("smallest");
  EXPECT_LE(smallest.find("commands")->whole(), 7);
  EXPECT_THAT(saving({"compare", smallest.find("floor")->text(), "--with", "waiting=until_served",
                      "--seconds", "0"})
                  .out,
              HasSubstr(smallest.find("text")->text()));
}

TEST_F(Repairs, compare_says_when_nothing_differs_and_refuses_equal_designs) {
  EXPECT_THAT(saving({"compare", "examples/starter.floor.json", "--with", "merging=in_turn"}).out,
              HasSubstr("No difference was found"));
  EXPECT_EQ(saving({"compare", "--with", "repaired"}).status, 2);
  EXPECT_THAT(saving({"compare", "--with", "merging=in_turns"}).err, HasSubstr("did you mean"));
  const Json report = saving({"compare", "--with", "dirty_tag=same_frame", "--cases", "4",
                              "--seconds", "2", "--json"})
                          .json();
  EXPECT_EQ(report.find("floors")->whole(), 4);
  EXPECT_GT(report.find("differing")->whole(), 0);
}

TEST_F(Repairs, a_study_fails_a_choice_that_cures_nothing) {
  const studies::Answer answer = studies::try_proposal(
      "merging=in_turn", {{"one", {read_floor("examples/findings/rail-gridlock.floor.json")}}}, "");
  EXPECT_EQ(word(answer.evidence.verdict()), "fails");
  EXPECT_TRUE(answer.counterexample.has_value());
  EXPECT_EQ(word(studies::try_proposal("merging=in_turn", {}, "").evidence.verdict()), "unknown");
}

TEST_F(Repairs, each_law_of_the_stack_model_can_be_broken) {
  using namespace studies;
  EXPECT_TRUE(search_stacks({}).broken.empty());
  for (const auto& [rules, law] : std::vector<std::pair<StackRules, StackLaw>>{
           {{.part = PartRule::is_lost}, StackLaw::conservation},
           {{.heat = HeatRule::mean_rounded}, StackLaw::heat},
           {{.part = PartRule::overfills}, StackLaw::room},
           {{.join = JoinRule::on_meeting}, StackLaw::spacing},
           {{.join = JoinRule::any_destination}, StackLaw::reservations},
           {{.part = PartRule::waits}, StackLaw::progress},
           {{.cooling = CoolingRule::each_frame}, StackLaw::schedule}})
    EXPECT_TRUE(search_stacks(rules).broken.contains(law)) << word(law);
}

TEST_F(Repairs, a_balancer_is_lopsided_if_an_output_may_block) {
  const Call blocked = saving({"explore", "examples/balancer.floor.json", "--pause", "a"});
  EXPECT_EQ(blocked.status, 1);
  EXPECT_THAT(blocked.out, testing::AllOf(HasSubstr("holds  starvation"), HasSubstr("holds  jams"),
                                          HasSubstr("fails  always")));
  EXPECT_EQ(saving({"explore", "examples/balancer.floor.json", "--pause", "nobody"}).status, 2);
}

TEST_F(Repairs, explore_tries_each_length_of_frame) {
  const auto states = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"explore", "examples/balancer.floor.json", "--json"});
    const Call result = saving(more);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.json().find("states")->whole();
  };
  EXPECT_GT(states({"--frame-seconds", "0.25,0.5"}), states({}));
}

TEST_F(Repairs, four_commands_name_the_root_of_a_dead_base) {
  const std::string floor = "examples/findings/full-storage.floor.json";
  const std::string root = R"(machine "heap" is full of "slag", and nothing takes any away)";
  EXPECT_THAT(call({"run", floor}).out, HasSubstr("bottleneck: " + root));
  EXPECT_THAT(call({"run", floor, "--engine", "fast"}).out, HasSubstr("bottleneck: " + root));
  EXPECT_THAT(saving({"explore", floor}).out, HasSubstr("starvation    " + root));
  const std::string young = changed("findings/full-storage", [](FloorFile& file) {
    file.script.back() = {Command{Step{.frames = 30}}};
  });
  for (const Call& told : {call({"run", young}), saving({"verify", young, "--skip", "theorems"}),
                           saving({"fuzz", "--from", young, "--cases", "2"})})
    EXPECT_THAT(told.out,
                testing::AllOf(HasSubstr("3 machines will stop for good"), HasSubstr(root)));
  EXPECT_THAT(call({"run", "examples/starter.floor.json"}).out,
              testing::Not(HasSubstr("for good")));
}

TEST_F(Repairs, a_machine_that_is_called_stopped_never_runs_again) {
  struct Starts final : reference::Observer {
    std::set<std::string> machines;
    void on_event(const reference::World& world, const reference::Event& event) override {
      if (event.rule == "run/start"_rule)
        machines.insert(
            world.read<reference::Bodies>()[std::get<reference::MachineId>(event.subject)].name);
    }
  };
  std::size_t called_stopped = 0;
  const char* const asked = std::getenv("FLOORPROOF_CASES");
  for (std::uint64_t index = 0; index < (asked != nullptr      ? std::stoull(asked)
                                         : FLOORPROOF_SANITIZE ? 10U
                                                               : 150U);
       ++index) {
    const FloorFile file = fuzz::generate_case(
        2, index,
        {.required = index % 3 == 0 ? fuzz::Features{fuzz::Feature::proposals} : fuzz::Features{}});
    reference::Floor floor{file.catalogue, file.rules};
    for (const Line& line : file.script)
      if (const auto* const command = std::get_if<Command>(&line.action))
        std::ignore = floor.apply(*command);
    std::ignore = floor.apply(Step{.frames = 3});
    const std::vector<waits::Stoppage> stoppages =
        waits::find_stoppages(floor.world(), floor.setup());
    Starts starts;
    floor.watch(&starts);
    std::ignore =
        floor.apply(Step{.frames = std::min<std::int64_t>(1000, 30 * file.rules.ticks_per_second)});
    for (const waits::Stoppage& stoppage : stoppages)
      for (const std::string& name : stoppage.machines) {
        ++called_stopped;
        EXPECT_FALSE(starts.machines.contains(name)) << name << ": " << stoppage.cause << "\n"
                                                     << one_line(to_json(file));
      }
  }
  EXPECT_GT(called_stopped, 0U);
}

TEST_F(Repairs, requests_are_written_back_as_they_were_read_and_are_fuzzed) {
  const FloorFile floor = read_floor("examples/requests.floor.json");
  const std::string written = pretty(to_json(floor));
  EXPECT_THAT(written, testing::AllOf(HasSubstr("SetMachineLogistics"), HasSubstr("FlipRun"),
                                      HasSubstr("4000")));
  EXPECT_TRUE(parse_floor("again", written) == floor);
  std::set<bool> validities;
  for (std::uint64_t index = 0; index < 60; ++index)
    for (const Line& line :
         fuzz::generate_case(1, index, {.required = {fuzz::Feature::requests}}).script)
      if (line.is_request || std::holds_alternative<InvalidRequest>(line.action))
        validities.insert(line.is_request);
  EXPECT_EQ(validities.size(), 2U);
  const Call unmarked = call({"run", changed("requests", [](FloorFile& file) {
                                for (Line& line : file.script) line.refused.reset();
                              })});
  EXPECT_EQ(unmarked.status, 2);
  EXPECT_THAT(unmarked.err, HasSubstr("the catalogue has no kind 4000"));
}

TEST_F(Repairs, a_sync_that_runs_too_early_gets_a_witness) {
  const Json report =
      saving({"schedule", "--cut", "belts:sync-carriers", "--cases", "64", "--json"}).json();
  EXPECT_EQ(report.find("verdict")->text(), "fails");
  const auto& pairs = report.find("pairs")->items();
  const auto race = std::ranges::find_if(pairs, [](const Json& pair) {
    return pair.find("first")->text() == "belts" && pair.find("second")->text() == "sync-carriers";
  });
  ASSERT_EQ(race->find("verdict")->text(), "race");
  const Call shown = saving({"verify", race->find("witness")->text(), "--skip", "theorems",
                             "--html", folder.path("race.html")});
  EXPECT_EQ(shown.status, 1);
  EXPECT_THAT(shown.out,
              testing::AllOf(HasSubstr("belts and sync-carriers"), HasSubstr("/stacks/")));
  EXPECT_THAT(one_line(*report.find("repair")->find("lines")),
              HasSubstr("in UCarrierRepSyncProcessor"));
}

TEST_F(Repairs, the_most_that_workers_gain_follows_from_costs_fragments_and_threads) {
  const auto workers = [&](const std::string& second) {
    return *saving({"schedule",
                    folder.write("table.json",
                                 "{'processors': [{'name': 'heavy', 'writes': ['FOne'], "
                                 "'microseconds': 60, 'game_thread': true},"
                                 "{'name': 'light', 'microseconds': 40, " +
                                     second + "}]}"),
                    "--json"})
                .json()
                .find("workers");
  };
  EXPECT_EQ(workers("'writes': ['FTwo']").find("least_cost")->whole(), 60);
  EXPECT_EQ(workers("'reads': ['FOne']").find("least_cost")->whole(), 100);
  EXPECT_EQ(workers("'writes': ['FTwo'], 'game_thread': true").find("least_cost")->whole(), 100);
  EXPECT_EQ(workers("'writes': ['FTwo'], 'before': ['heavy']").find("critical_cost")->whole(), 100);
  EXPECT_EQ(one_line(*workers("'writes': ['FTwo'], 'before': ['heavy']").find("hand_overs")),
            R"(["heavy"])");
}

}  // namespace
