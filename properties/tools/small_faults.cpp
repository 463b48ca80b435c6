// Each of these catches a fault that `./dev mutate` made, and that every other check passed.
#include "model/steps/pieces.hpp"
#include "properties/support/testing.hpp"
#include "reference/bots/navigation.hpp"
#include "reference/census.hpp"
#include "reference/edits/edits.hpp"
#include "reference/floor.hpp"
#include "reference/rails/rail_lanes.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::steps {
namespace {

using namespace reference;

Floor settled(const std::vector<Command>& commands,
              const Catalogue& catalogue = catalogue_of_pieces()) {
  Floor floor{catalogue, {}};
  for (const Command& command : commands) EXPECT_FALSE(floor.apply(command));
  EXPECT_FALSE(floor.apply(Step{.frames = 3}));
  return floor;
}

struct EventCounter : Observer {
  void on_event(const World&, const Event& event) override { ++fired[event.rule]; }
  void on_note(RuleId rule) override { ++fired[rule]; }
  std::map<RuleId, int> fired;
};

TEST(small_faults, the_checks_predicates_refuse_what_is_just_wrong) {
  EXPECT_FALSE(kernel::rounded_in_order<Count>(-2, 1, false, 3));
  EXPECT_TRUE(kernel::rounded_in_order<Count>(-2, 1, true, 3));
  const kernel::Tally<kernel::Concrete> both{.solids_held = units(2), .fluid_held = units(2)};
  EXPECT_FALSE(
      kernel::within_room<kernel::Concrete>({true, false, units(3), units(9), true}, both, false));
}

TEST(small_faults, a_stack_that_is_being_moved_is_counted) {
  Cargo cargo;
  cargo.moving.add({{MovingStack{}}, {}});
  int count = 0;
  each_stack(cargo, [&](const Stack&) { ++count; });
  EXPECT_EQ(count, 1);
}

TEST(small_faults, the_plain_search_finds_a_path) {
  EXPECT_EQ(shortest_path({}, {0, 0}, {2, 1}).size(), 4U);
}

TEST(small_faults, a_kind_that_has_a_row_gets_no_second) {
  std::vector<Row> rows(2);
  rows.front().kind = coal;
  rows.back().kind = ore;
  kernel::find_row<kernel::Concrete>(rows, {ore, false, false}, true);
  EXPECT_EQ(rows.front().kind, coal);
}

TEST(small_faults, a_floor_may_have_just_its_limit_of_cells) {
  Floor floor = settled({});
  const Context context{floor.setup(), true_mechanics().kernels};
  EXPECT_FALSE(edit::check_floor_size({floor.world(), context}, limits::built_cells));
  EXPECT_TRUE(edit::check_floor_size({floor.world(), context}, limits::built_cells + 1));
}

TEST(small_faults, a_refusal_says_how_far_and_what_was_meant) {
  Floor floor =
      settled({belt({{0, 0}}), PutAt{{ore, one_unit}, {}}, place(Piece::sink, "smelter", {0, 2})});
  EXPECT_THAT(floor.apply(PutAt{{ore, one_unit}, {}, centimetres(60)}).value().cause,
              HasSubstr("is 2 cm away"));
  EXPECT_THAT(floor.apply(RemoveNamed{"smeltre"}).value().cause, HasSubstr("\"smelter\""));
}

TEST(small_faults, a_move_is_an_event_and_a_whole_input_is_not_short) {
  Floor floor =
      settled({belt({{0, 0}}), place(Piece::sink, "sink", {0, 2}), PutAt{{ore, one_unit}, {}}});
  EventCounter counter;
  floor.watch(&counter);
  EXPECT_FALSE(floor.apply(PutIn{{ore, one_unit}, "sink"}));
  EXPECT_FALSE(floor.apply(Step{.frames = 1}));
  EXPECT_EQ(counter.fired["belt/advance"_rule], 1);
  EXPECT_EQ(counter.fired["run/start"_rule], 1);
  EXPECT_EQ(counter.fired["run/tolerance"_rule], 0);
}

TEST(small_faults, a_feeder_is_as_old_as_a_tile_far_up_it) {
  const Floor floor = settled({belt({{0, -4}}, Side::south), belt({{0, 1}}, Side::north),
                               belt({{0, -3}, {0, -1}}), belt({{0, 0}})});
  EXPECT_EQ(floor.world().read<Sections>().belts.lanes.front().tiles.size(), 5U);
}

TEST(small_faults, a_run_after_a_branch_is_no_join) {
  const Floor floor = settled({rail({{0, 0}, {1, 0}}), rail({{0, 0}, {0, 1}})});
  EXPECT_TRUE(std::ranges::none_of(floor.world().read<Sections>().rails.lanes, is_join));
}

TEST(small_faults, the_older_of_two_splitters_loads_their_run_first) {
  const Floor floor =
      settled({belt({{0, 2}}, Side::north), place(Piece::splitter, "older", {0, -1}),
               place(Piece::splitter, "newer", {0, 1}), belt({{0, 0}})});
  const std::vector<LaneId>& order = floor.world().read<Sections>().belts.downstream_first;
  EXPECT_LT(std::ranges::find(order, LaneId{1}), std::ranges::find(order, LaneId{2}));
}

TEST(small_faults, a_fluid_leaves_only_by_its_own_port) {
  Catalogue catalogue = catalogue_of_pieces();
  catalogue.types[type_of(Piece::boiler)].ports[PortId{1}] = {
      PortType::pipe, Flow::out, Side::east, {}, {steam}};
  const Floor floor =
      settled({SetSupply{steam, Amount{1}}, place(Piece::boiler, "boiler", {0, 0}),
               place(Piece::dock, "well", {2, 0}), pipe({{0, 1}, {2, 1}}),
               place(Piece::sink, "drain", {1, 2}), PutIn{{steam, one_unit}, "boiler"}},
              catalogue);
  EXPECT_EQ(floor.observe().machines.front().held, (Amounts{{steam, one_unit}}));
}

}  // namespace
}  // namespace floorproof::steps
