// The schedule checker: its verdicts, its witnesses, its repairs and the walk over all orders.
#include <fmt/format.h>

#include "fuzz/generators/floors.hpp"
#include "model/schedule/analysis.hpp"
#include "model/schedule/orders.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"
#include "spec/format/schedule_file.hpp"

namespace {

using P = ProcessorId;

EntryId entry(P processor) { return id_at<EntryId>(number(processor)); }

Schedule table_without(std::initializer_list<std::pair<P, P>> edges) {
  Schedule table = built_in_schedule();
  for (const auto& [first, second] : edges)
    std::erase(table.dependencies, Dependency{entry(first), entry(second)});
  return table;
}

schedule::Analysis with_no_witnesses(const Schedule& table, Verdict theorem = Verdict::holds) {
  return analyse(table, schedule::Conflicts{table, {built_in_catalogue(), {}}, theorem},
                 {[](const auto& requests, auto) {
                   return std::vector<std::optional<schedule::Witness>>(requests.size());
                 }});
}

Call check_table(const Scratch& folder, const Schedule& table,
                 std::vector<std::string> flags = {"--cases", "0"}) {
  write_file(folder.path("table.json"), pretty(to_json(table)));
  flags.insert(flags.begin(),
               {"schedule", folder.path("table.json"), "--json", "--out", folder.path()});
  return call(flags);
}

const Json& pair_in(const Json& report, const std::string& first, const std::string& second,
                    const char* list = "pairs") {
  for (const Json& pair : report.find(list)->items())
    if (pair.find("first")->text() == first && pair.find("second")->text() == second) return pair;
  throw std::runtime_error{"no pair " + first + ", " + second};
}

std::string verdict_in(const Call& result, const std::string& first, const std::string& second) {
  return pair_in(result.json(), first, second).find("verdict")->text();
}

/// It is short, fails `verify` by itself, and its two orders give the two results.
void expect_good_witness(const Scratch& folder, const Json& report) {
  const std::string path = report.find("witness")->text();
  FloorFile floor = read_floor(path);
  EXPECT_LE(floor.script.size(), 12) << path;
  const Call verified = call({"verify", path, "--skip", "theorems", "--out", folder.path()});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, HasSubstr("law/orders"));
  EXPECT_NE(*report.find("results")->find("0")->find("value"),
            *report.find("results")->find("1")->find("value"));
  floor.schedule.reset();
  write_file(folder.path("plain.json"), pretty(to_json(floor)));
  EXPECT_EQ(call({"verify", folder.path("plain.json"), "--skip", "theorems"}).status, 0);
}

void each_linear_order(const Precedence& precedence, schedule::Listing& order,
                       const std::function<void()>& visit) {
  if (order.size() == precedence.listed.size()) return visit();
  EnumSet<P> done;
  for (const P processor : order) done.add(processor);
  for (const P processor : precedence.listed) {
    if (done.has(processor) || !done.covers(precedence.after[number(processor)])) continue;
    order.push_back(processor);
    each_linear_order(precedence, order, visit);
    order.pop_back();
  }
}

}  // namespace

RC_GTEST_PROP(law_orders, the_walk_finds_just_the_results_that_running_every_order_does, ()) {
  FloorFile file = *fuzz::floors({.required = {fuzz::Feature::contention}});
  // Half the time an edit is still waiting for its rebuild.
  if (*rc::gen::arbitrary<bool>()) file.script.pop_back();
  reference::Floor floor{file.catalogue, file.rules};
  play(file, floor);
  const reference::Mechanics& mechanics = reference::true_mechanics();
  const reference::Context context{
      floor.setup(),
      mechanics.kernels,
      nullptr,
      {seconds(1), file.rules.spacing(), file.rules.spacing(), cell_length, one_unit}};
  if (floor.world().read<reference::Sections>().uncut) mechanics.cut(floor.world(), context);
  Schedule table = table_without({{P::bot_dispatch, P::piles}});
  table.dependencies.push_back({entry(P::belts), entry(P::piles)});
  table.dependencies.push_back({entry(P::bot_walk), entry(P::settings)});
  const schedule::Orders orders{Precedence{table}, mechanics};

  const std::vector<schedule::Ending> endings = orders.endings(floor.world(), context);
  std::set<std::ptrdiff_t> reached;
  schedule::Listing order;
  each_linear_order(orders.precedence(), order, [&] {
    reached.insert(std::ranges::find(endings, orders.run(floor.world(), context, order).world,
                                     &schedule::Ending::world) -
                   endings.begin());
  });
  RC_ASSERT(*reached.rbegin() < std::ssize(endings));
  RC_ASSERT(reached.size() == endings.size());
  RC_ASSERT(orders.can_differ(floor.world()) || endings.size() == 1U);
}

TEST(schedule, proves_the_built_in_table_and_has_a_witness_for_each_dependency) {
  if (FLOORPROOF_SANITIZE) GTEST_SKIP() << "the test of one cut dependency runs the same code";
  const Scratch folder;
  const Call result = check_table(folder, built_in_schedule(), {});
  EXPECT_EQ(result.status, 0);
  const Json report = result.json();
  EXPECT_EQ(report.find("orders")->whole(), 32);
  EXPECT_EQ(report.find("pairs")->items().size(), 91);
  EXPECT_EQ(verdict_in(result, "pipes", "belts"), "commute");
  EXPECT_EQ(verdict_in(result, "supply", "recipes"), "disjoint");
  for (const Json& edge : report.find("edges")->items()) {
    ASSERT_EQ(edge.find("need")->text(), "needed") << one_line(edge);
    expect_good_witness(folder, edge);
  }
}

TEST(schedule, a_cut_dependency_is_a_race_and_the_repair_puts_it_back) {
  const Scratch folder;
  const Call result = check_table(
      folder, table_without({{P::recipes, P::direct}}),
      {"--cases", "16", "--dot", folder.path("g.dot"), "--mermaid", folder.path("g.mmd")});
  EXPECT_EQ(result.status, 1);
  const Json report = result.json();
  expect_good_witness(folder, pair_in(report, "recipes", "direct"));
  EXPECT_EQ(
      one_line(*report.find("repair")->find("lines")),
      R"json(["ExecutionOrder.ExecuteAfter.Add(UMachineRecipeExecutionProcessor::StaticClass()->GetFName());  // in UDirectConnectionProcessor"])json");
  EXPECT_THAT(read_file(folder.path("g.dot")), HasSubstr("p4 -> p5 [style=dashed"));
  EXPECT_THAT(read_file(folder.path("g.mmd")), HasSubstr("p4 -. race .- p5"));
}

TEST(schedule, finding_no_witness_or_no_proof_is_unknown) {
  EXPECT_EQ(with_no_witnesses(built_in_schedule()).verdict(), Verdict::holds);
  EXPECT_EQ(with_no_witnesses(built_in_schedule(), Verdict::unknown).verdict(), Verdict::unknown);
  EXPECT_EQ(with_no_witnesses(table_without({{P::belts, P::bot_hand_off}})).verdict(),
            Verdict::unknown);
}

TEST(schedule, a_deferred_command_counts_as_a_write_and_a_count_does_not) {
  EXPECT_FALSE(disjoint({.defers = {Fragment::dirty_tag}}, {.reads = {Fragment::dirty_tag}}));
  EXPECT_FALSE(disjoint({.defers = {Fragment::dirty_tag}}, {.defers = {Fragment::dirty_tag}}));
  EXPECT_TRUE(disjoint({.counts = true}, {.counts = true}));
  EXPECT_FALSE(disjoint({.counts = true}, {.reads = {Fragment::counters}}));
}

TEST(schedule, checks_both_conditions_against_the_catalogue) {
  const auto broken = [](const FloorFile& floor) {
    const auto provisos = schedule::provisos_for({floor.catalogue, floor.rules});
    return std::pair{provisos[0].broken_by.size(), provisos[1].broken_by.size()};
  };
  const auto take_only = [](const std::string& rows) {
    return parse_floor(
        "", double_quoted("{'rules': {'stock_rows': " + rows +
                          "}, 'script': [], 'catalogue': {'kinds': {'a': 'solid', 'b': 'fluid'}, "
                          "'types': {'bin': {"
                          "'processes': {'store': 1}, 'ports': [{'type': 'belt', 'flow': 'in', "
                          "'side': 'west'}, {'type': 'pipe', 'flow': 'in', 'side': 'north'}]}}}}"));
  };
  EXPECT_EQ(broken(take_only("1")), std::pair(0UL, 1UL));
  EXPECT_EQ(broken(take_only("2")), std::pair(0UL, 0UL));
  EXPECT_EQ(broken(parse_floor(
                "", R"({"catalogue": "examples/findings/depot.catalogue.json", "script": []})")),
            std::pair(1UL, 0UL));
}

TEST(schedule, one_added_dependency_can_stand_for_four) {
  Schedule table{.dependencies = {{EntryId{0}, EntryId{2}},
                                  {EntryId{1}, EntryId{2}},
                                  {EntryId{3}, EntryId{4}},
                                  {EntryId{3}, EntryId{5}}}};
  table.entries.resize(6);
  const schedule::Repair repair = schedule::order_pairs(table, {{EntryId{0}, EntryId{4}},
                                                                {EntryId{0}, EntryId{5}},
                                                                {EntryId{1}, EntryId{4}},
                                                                {EntryId{1}, EntryId{5}}});
  EXPECT_TRUE((repair.added == std::vector<Dependency>{{EntryId{2}, EntryId{3}}}));
  EXPECT_TRUE(repair.smallest);
  EXPECT_EQ(schedule::count_orders(table), 2 * 2 * 20);
}

RC_GTEST_PROP(schedule, a_repaired_table_holds_and_so_does_one_without_its_spare_dependencies, ()) {
  Schedule table = built_in_schedule();
  std::set<Dependency> edges;
  for (const EntryId first : table.entries.ids())
    for (const EntryId second : table.entries.ids())
      if (first < second && *rc::gen::resize(100, rc::gen::inRange(0, 3)) == 0)
        edges.insert({first, second});
  table.dependencies.assign(edges.begin(), edges.end());
  for (const Dependency edge : with_no_witnesses(table).repair.added) edges.insert(edge);
  table.dependencies.assign(edges.begin(), edges.end());
  const schedule::Analysis repaired = with_no_witnesses(table);
  RC_ASSERT(word(repaired.verdict()) == "holds");
  for (const schedule::EdgeReport& report : repaired.edges)
    if (report.need != schedule::Need::unknown) std::erase(table.dependencies, report.edge);
  RC_ASSERT(word(with_no_witnesses(table).verdict()) == "holds");
}

TEST(schedule, a_dependency_against_the_simulator_is_judged_and_deleted) {
  const Scratch folder;
  Schedule table = built_in_schedule();
  std::swap(table.entries[entry(P::rail_load)], table.entries[entry(P::belts)]);
  const Json report = check_table(folder, table, {"--cases", "200"}).json();
  EXPECT_EQ(pair_in(report, "rail-load", "belts").find("verdict")->text(), "race");
  EXPECT_EQ(one_line(*report.find("repair")->find("delete")),
            R"([{"first": "belts", "second": "rail-load"}])");
}

TEST(schedule, access_beyond_our_models_is_disjoint_or_unknown) {
  const Scratch folder;
  Schedule table = built_in_schedule();
  table.entries[entry(P::pipes)].writes = {"FHeat", "FMachineFluidFragment"};
  table.entries[entry(P::belts)].reads = {"FHeat"};
  table.entries.push_back({.name = "meter", .reads = {{"FMachineBufferFragment"}}});
  table.entries.push_back({.name = "mystery"});
  const Call result = check_table(folder, table);
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(verdict_in(result, "pipes", "belts"), "unknown");
  EXPECT_EQ(verdict_in(result, "pipes", "rail-load"), "commute");
  EXPECT_EQ(verdict_in(result, "belts", "meter"), "unknown");
  EXPECT_EQ(verdict_in(result, "piles", "meter"), "disjoint");
  EXPECT_EQ(verdict_in(result, "piles", "mystery"), "unknown");
}

TEST(schedule, pruning_loses_only_what_has_no_other_way) {
  const Scratch folder;
  Schedule table = built_in_schedule();
  table.entries[entry(P::bot_rail_priority)].prunable = true;
  const Json lost = check_table(folder, table).json();
  EXPECT_EQ(one_line(*pair_in(lost, "direct", "belts", "pruning").find("pruned")),
            R"(["bot-rail-priority"])");
  EXPECT_EQ(lost.find("verdict")->text(), "unknown");
  table.dependencies.push_back({entry(P::rail_advance), entry(P::rail_load)});
  std::ranges::sort(table.dependencies);
  const Call guarded = check_table(folder, table);
  EXPECT_EQ(guarded.status, 0);
  EXPECT_NE(pair_in(guarded.json(), "rail-advance", "rail-load", "edges").find("need")->text(),
            "implied");
}

TEST(schedule, bad_tables_are_named) {
  const Scratch folder;
  const auto error = [&](const std::string& entries) {
    const Call result =
        call({"schedule", folder.write("t.json", "{'processors': [" + entries + "]}")});
    EXPECT_EQ(result.status, 2);
    return result.err;
  };
  EXPECT_THAT(error("{'name': 'belts', 'after': ['piles']}, {'name': 'pipes', 'after': ['belts'], "
                    "'before': ['piles']}, {'name': 'piles'}"),
              HasSubstr("cycle: pipes -> piles -> belts -> pipes"));
  EXPECT_THAT(error("{'name': 'belts', 'after': ['belts']}"), HasSubstr("cycle: belts -> belts"));
  EXPECT_THAT(error("{'name': 'belts', 'after': ['dierct']}, {'name': 'direct'}"),
              HasSubstr(R"(did you mean "direct")"));
  EXPECT_THAT(error("{'name': 'rail-laod'}"), HasSubstr(R"(did you mean "rail-load")"));
  EXPECT_THAT(error("{'name': 'x', 'reads': ['bufers']}"), HasSubstr(R"(did you mean "buffers")"));
  EXPECT_THAT(error("{'name': 'belts'}, {'name': 'x', 'models': 'belts'}"),
              HasSubstr("both model"));
  EXPECT_THAT(call({"schedule", "--cut", "belts:pipes"}).err, HasSubstr("straight after"));
}

TEST(schedule, a_table_reads_back_and_its_listing_does_not_set_a_floors_order) {
  const Scratch folder;
  EXPECT_TRUE(read_schedule_file(folder.write("t.json", call({"schedule", "--print"}).out)) ==
              whole_schedule());
  const auto held_with = [&](const std::string& entries) {
    const Call result =
        call({"run", "--json",
              folder.write("f.json",
                           "{'catalogue': {'kinds': {'ore': 'solid'}}, 'schedule': {'processors': "
                           "[{'name': 'topology'}, " +
                               entries +
                               "]}, 'script': ["
                               "{'do': 'place', 'type': 'storage', 'at': [0, 0]}, {'do': 'place', "
                               "'type': 'sink', 'at': [1, 0]}, {'do': 'step', 'frames': 2},"
                               "{'do': 'put', 'kind': 'ore', 'in': 'storage#1'}, {'do': 'step', "
                               "'frames': 1}]}")});
    return result.json().find("totals")->find("ore")->find("held")->whole();
  };
  EXPECT_EQ(held_with("{'name': 'recipes'}, {'name': 'direct'}"), 1);
  EXPECT_EQ(held_with("{'name': 'direct'}, {'name': 'recipes'}"), 1);
}

TEST(schedule, the_fuzzer_reports_a_race_outside_the_conditions_as_known) {
  const Scratch folder;
  const Call result =
      call({"fuzz", "--seed", "1", "--cases", "12", "--from",
            "examples/findings/shared-room.floor.json", "--json", "--out", folder.path()});
  EXPECT_EQ(result.status, 0);
  const std::string floor =
      result.json().find("known_findings")->items().at(0).find("floor")->text();
  EXPECT_EQ(call({"verify", floor, "--skip", "theorems", "--out", folder.path()}).status, 1);
  EXPECT_EQ(call({"verify", floor, "--skip", "theorems,orders"}).status, 0);
}
TEST(schedule, no_spelling_or_omission_hides_a_conflict) {
  const Scratch folder;
  const auto status = [&](const std::string& entries) {
    return call({"schedule", folder.write("t.json", "{'processors': [" + entries + "]}"), "--cases",
                 "0"})
        .status;
  };
  EXPECT_EQ(status("{'name': 'belts'}, {'name': 'x', 'writes': ['FMachineBuffersFragment']}"), 2);
  EXPECT_EQ(status("{'name': 'x', 'writes': ['FHeat']}, {'name': 'y', 'reads': ['Heat']}"), 3);
  EXPECT_EQ(status("{'name': 'x', 'class': 'URailLoadProcessor', 'reads': []}, {'name': 'belts'}"),
            3);
  // The rest of the chain runs with recipes, and so is unordered with supply.
  EXPECT_EQ(status("{'name': 'topology'}, {'name': 'supply', 'after': ['topology']}, {'name': "
                   "'recipes', 'after': ['topology']}"),
            3);
}
