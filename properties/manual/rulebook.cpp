// Every rule is backed, the pages in docs/rules are today's, and the audit can fail.
#include <filesystem>
#include <regex>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"
#include "tools/rulebook/entry.hpp"

namespace {

using testing::ElementsAre;

std::vector<std::string> audited(const tools::Example& example) {
  tools::RuleEntry entry = tools::entry_for(example.rule);
  entry.example = &example;
  return tools::shortcomings(entry, tools::execute(example));
}

TEST(rulebook, backs_every_rule_and_its_pages_are_not_stale) {
  const tools::RulebookPages book = tools::rulebook_pages();
  EXPECT_THAT(book.shortcomings, testing::IsEmpty());
  for (const auto& [name, page] : book.pages)
    EXPECT_TRUE(read_file("docs/rules/" + name) == page) << name << " is stale; run ./dev rulebook";
  for (const auto& file : std::filesystem::directory_iterator{"docs/rules"})
    EXPECT_TRUE(book.pages.contains(file.path().filename().string())) << file.path();
}

TEST(rulebook, refuses_a_rule_with_no_property_or_no_example) {
  EXPECT_THAT(tools::shortcomings({rule_of("belt/merge"_rule)}, {}),
              ElementsAre("it has no property", "it has no example"));
}

TEST(rulebook, the_build_fails_for_a_rule_with_no_function_or_with_two) {
  const auto complaint = [](const std::string& source) {
    const Scratch root;
    write_file(root.path("spec/rules/rule_id.hpp"), "clang-format off \"a/b-c\" clang-format on");
    write_file(root.path("reference/a.cpp"), source);
    const int status = std::system(
        ("cmake -DROOT=" + root.path() + " -P cmake/ReadRules.cmake 2>" + root.path("error"))
            .c_str());
    return status == 0 ? ""
                       : std::regex_replace(read_file(root.path("error")), std::regex{"\\s+"}, " ");
  };
  const std::string comment = "\n/// Rule a/b-c (step, assumed). Text; more.\n";
  const std::string function = comment + "void a_b_c() {\n  x[0] = 1;\n}\n";
  EXPECT_EQ(complaint(function), "");
  EXPECT_THAT(complaint("void a_b_c() {}\n"), HasSubstr("has no function"));
  EXPECT_THAT(complaint(function + function), HasSubstr("has two functions"));
  EXPECT_THAT(complaint(comment + "void other() { a_b_c(); }\n"), HasSubstr("must be named a_b_c"));
}

TEST(rulebook, refuses_an_example_that_does_not_fire_its_rule) {
  for (const auto& [rule, other] : {std::pair{"belt/merge"_rule, "belt/deliver"_rule},
                                    {"law/turns"_rule, "belt/deliver"_rule},
                                    {"sync/pile"_rule, "sync/send"_rule},
                                    {"order/power"_rule, "order/pull"_rule}}) {
    tools::Example example = *tools::example_of(other);
    example.rule = rule;
    EXPECT_THAT(audited(example), ElementsAre("its example does not fire it")) << name_of(rule);
  }
}

TEST(rulebook, refuses_an_example_that_does_not_do_what_it_says) {
  tools::Example example = *tools::example_of("belt/deliver"_rule);
  example.file.add("rules", Json::object({{"belt_cm_per_second", 1}}));
  EXPECT_THAT(audited(example), testing::Contains(HasSubstr("/machines/bin/held/ore is 0")));

  example = *tools::example_of("order/power"_rule);
  example.shows = {"makespan 1 s"};
  EXPECT_THAT(audited(example), ElementsAre(HasSubstr("does not show")));

  example = *tools::example_of("law/piles"_rule);
  example.plant = "merge-cuts-in";
  EXPECT_THAT(audited(example), ElementsAre(HasSubstr("does not break this rule")));
}

TEST(rulebook, shows_a_rule_with_its_example_and_saves_that_as_a_file_that_runs) {
  const Scratch folder;
  const Call shown = call({"rules", "belt/merge", "--save", folder.path("merge.json")});
  EXPECT_THAT(shown.out,
              testing::AllOf(HasSubstr("at the end, frame 13"), HasSubstr("void belt_merge("),
                             HasSubstr("- theorem belt/merge/"), HasSubstr("- test ")));
  EXPECT_THAT(call({"run", folder.path("merge.json")}).out, HasSubstr("3 of 3 expectations met"));
  call({"rules", "order/power", "--save", folder.path("power.json")});
  EXPECT_EQ(call({"orders", folder.path("power.json"), "--json"}).json().find("makespan")->whole(),
            6);
  EXPECT_EQ(call({"rules", "belt", "--save", folder.path("many.json")}).status, 2);
}

TEST(rulebook, the_design_map_leads_to_every_rule_that_the_design_states) {
  const std::string map = read_file("docs/design-map.md");
  for (const RuleId id : whole_rulebook()) {
    if (rule_of(id).basis != Basis::stated || rule_of(id).section.empty()) continue;
    EXPECT_NE(map.find("[" + std::string{name_of(id)} + "]("), std::string::npos) << name_of(id);
  }
}

}  // namespace
