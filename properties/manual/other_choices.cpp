#include "properties/manual/other_choices.hpp"

#include <fmt/format.h>

#include <floorproof/conform.hpp>
#include <set>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "properties/variants/variant.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"

namespace {

struct Symptom {
  std::string floor;
  /// Lines to add, so that an `expect` is unmet where the finding shows.
  std::string lines{};
  Profile profile = Profile::repaired;
  /// The variants under which it goes away.
  std::set<std::string> cured_by{};
  bool is_on_example_engine = true;

  FloorFile file() const {
    FloorFile whole = read_floor("examples/" + floor + ".floor.json", profile);
    const FloorFile more =
        parse_floor("", double_quoted("{'script': [" + lines + "], ") + R"("catalogue": )" +
                            one_line(to_json(whole.catalogue)) + "}");
    whole.script.insert(whole.script.end(), more.script.begin(), more.script.end());
    return whole;
  }
};

std::string gains_in_second_minute(const std::string& path) {
  return "{'do': 'step', 'seconds': 60}, {'do': 'mark'}, {'do': 'step', 'seconds': 60}, "
         "{'do': 'expect', 'since_mark': true, 'at_least': 1, 'path': '" +
         path + "'}";
}

/// The findings page gives these results.
const std::vector<Symptom>& symptoms() {
  static const std::vector<Symptom> all{
      {.floor = "findings/rail-gridlock", .lines = gains_in_second_minute("/totals/ore/consumed")},
      {.floor = "findings/longest-waiting-starves",
       .lines = gains_in_second_minute("/machines/younger/consumed/ore"),
       .cured_by = {"demand/end restarts-when-served"}},
      {.floor = "starved-merge", .lines = gains_in_second_minute("/totals/gear/consumed")},
      {.floor = "findings/recipe-never-runs", .lines = gains_in_second_minute("/totals/gear/made")},
      {.floor = "findings/rail-order-inverts-priority"},
      {.floor = "findings/stranded-reservation", .profile = Profile::as_written},
      {.floor = "findings/queue-overflows",
       .profile = Profile::as_written,
       .is_on_example_engine = false},
      {.floor = "findings/supply-reaches-airlock"},
      {.floor = "findings/stale-trade-flags"},
      {.floor = "findings/late-recount", .cured_by = {"topology/timing a-frame-earlier"}},
      {.floor = "findings/tolerance-adds-up", .cured_by = {"pipe/flow all-at-once"}},
      {.floor = "findings/fluid-crosses-a-cut",
       .cured_by = {"pipe/flow all-at-once", "topology/timing a-frame-earlier"}},
      // That variant has not flipped yet when the floor looks.
      {.floor = "findings/flip-closes-gap", .cured_by = {"topology/timing a-frame-later"}}};
  return all;
}

namespace variants = floorproof::variants;

TEST(other_choices, cure_just_the_findings_that_the_page_says) {
  if (FLOORPROOF_SANITIZE) GTEST_SKIP() << "./dev test runs it";
  for (const Symptom& symptom : symptoms()) {
    const FloorFile floor = symptom.file();
    const auto shows_on = [&](Candidate& engine) {
      engine.reset(floor.catalogue, floor.rules);
      return !play(floor, engine).unmet.empty();
    };
    EXPECT_TRUE(shows_on(*reference_engine())) << symptom.floor;
    std::set<std::string> cured_by;
    int tried = 0;
    for (const auto group :
         {variants::carrier_variants, variants::machine_variants, variants::ground_variants,
          variants::edit_variants, variants::frame_variants})
      for (const variants::Variant& variant : group()) {
        ++tried;
        if (!shows_on(*variant.make()))
          cured_by.insert(fmt::format("{} {}", variant.rule, variant.name));
      }
    EXPECT_EQ(cured_by, symptom.cured_by) << symptom.floor;
    EXPECT_NE(read_file("docs/findings.md").find(fmt::format("{} variants", tried)),
              std::string::npos)
        << tried;
  }
}

TEST(other_choices, rows_that_are_given_before_the_recount_keep_a_kind_out_for_good) {
  FloorFile floor = read_floor("examples/findings/recount-frees-a-row.floor.json");
  floor.rules.choices.dirty_tag = DirtyTiming::same_frame;
  const variants::Variants all = variants::edit_variants();
  const auto unmet_on = [&](const std::unique_ptr<Candidate>& engine) {
    engine->reset(floor.catalogue, floor.rules);
    return play(floor, *engine).unmet.size();
  };
  EXPECT_EQ(unmet_on(std::ranges::find(all, "rows-first", &variants::Variant::name)->make()), 1);
  EXPECT_EQ(unmet_on(reference_engine()), 0);
}

}  // namespace

void expect_findings_on_example_engine(const std::string& program) {
  const Scratch folder;
  for (const Symptom& symptom : symptoms()) {
    write_file(folder.path("f.json"), pretty(to_json(symptom.file())));
    const Call result = call({"run", folder.path("f.json"), "--engine", program});
    EXPECT_EQ(result.status, symptom.is_on_example_engine ? 1 : 0) << symptom.floor << result.err;
  }
}
