// An order's rules, a processor at a time.
#include "orders/shop/steps.hpp"

#include "orders/book/book_file.hpp"
#include "properties/support/testing.hpp"

namespace {

using orders::Phase;

/// A saw at 0 cuts a blank for 2 s. A lathe at 4 turns it for 2 s. A bot goes 4 cells a second.
struct Shop {
  static constexpr orders::OperationId blank{0};
  static constexpr orders::OperationId shaft{1};

  explicit Shop(const std::string& lathe = "", const std::string& events = "")
      : state{std::make_shared<const orders::Plan>(orders::parse_book(
            "shop.json",
            double_quoted(
                "{'in_order': {'machines': ['saw']}, 'machines': {'saw': {'processes': {'cut': "
                "1}}, 'lathe': {'processes': "
                "{'turn': 1}, 'at': [4, 0]" +
                lathe +
                "}}, 'bots': {'b': {}}, 'bins': {'far': {'at': [0, 8]}, 'near': {'at': [0, 4]}}, "
                "'orders': {'o': {'operations': {'blank': {'process': 'cut', 'seconds': 2}, "
                "'shaft': {'process': 'turn', 'seconds': 2, 'after': ['blank']}}}}, 'events': [" +
                events + "]}")))} {}

  bool step() { return orders::step(state, journal, Microseconds{250'000}); }
  /// Until the clock reads this, and before anything is done at that time.
  Shop& until(double time) {
    while (static_cast<double>(state.now.value) < time * million && step()) continue;
    return *this;
  }
  Phase phase(orders::OperationId id) const { return state.tasks[id].phase; }
  orders::PartRef part() const { return state.tasks[shaft].inputs.at(0); }
  orders::Owner owner() { return owner_of(*state.registry.resolve(part().handle)); }

  orders::ShopState state;
  orders::Journal journal;
};

const std::string bot_is_destroyed = "{'do': 'destroy', 'name': 'b', 'at_seconds': 3}";

TEST(order_state, only_goes_forward_while_nothing_is_destroyed) {
  Shop shop;
  std::set<Phase> seen{shop.phase(Shop::shaft)};
  while (shop.step()) {
    EXPECT_GE(shop.phase(Shop::shaft), *seen.rbegin());
    seen.insert(shop.phase(Shop::shaft));
  }
  EXPECT_EQ(seen.size(), words_for(Phase{}).size());
}

TEST(order_chain, makes_an_operation_ready_before_it_is_ranked_and_ranks_it_before_it_is_taken) {
  Shop shop;
  const orders::Task& blank = shop.state.tasks[Shop::blank];
  shop.step();
  EXPECT_TRUE(blank.phase == Phase::waiting_for_machine && !blank.work_remaining);
  shop.step();
  EXPECT_TRUE(blank.phase == Phase::waiting_for_machine && blank.work_remaining);
  shop.step();
  EXPECT_TRUE(blank.slot);
}

TEST(order_ready, waits_for_the_work_that_it_follows) {
  Shop shop;
  EXPECT_EQ(shop.until(2).phase(Shop::shaft), Phase::waiting_for_parts);
  EXPECT_EQ(shop.until(2.25).phase(Shop::shaft), Phase::awaiting_delivery);
}

TEST(order_progress, stops_the_clock_only_when_something_is_due) {
  Shop shop;
  std::set<Microseconds> stops;
  while (shop.phase(Shop::shaft) != Phase::awaiting_export &&
         orders::step(shop.state, shop.journal))
    stops.insert(shop.state.now);
  EXPECT_EQ(stops, (std::set{seconds(0), seconds(2), Microseconds{2'500'000},
                             Microseconds{3'500'000}, Microseconds{5'500'000}}));
}

TEST(order_finish, leaves_the_output_in_the_slot_and_keeps_the_slot) {
  Shop shop;
  EXPECT_EQ(shop.until(2.25).phase(Shop::blank), Phase::awaiting_export);
  EXPECT_EQ(shop.owner(), orders::Owner{shop.state.tasks[Shop::blank].slot.value()});
}

TEST(order_route, takes_a_part_to_the_nearest_bin_while_its_consumer_has_no_slot) {
  EXPECT_EQ(Shop(", 'powered': false").until(10).owner(), orders::Owner{orders::BinId{1}});
}

TEST(order_export, frees_the_slot_at_the_pick_up) {
  Shop shop;
  EXPECT_TRUE(shop.until(2.5).state.tasks[Shop::blank].slot);
  EXPECT_FALSE(shop.until(2.75).state.tasks[Shop::blank].slot);
  EXPECT_EQ(shop.phase(Shop::blank), Phase::complete);
}

TEST(order_deliver, lets_the_operation_start_once_its_part_is_in_its_slot) {
  Shop shop;
  EXPECT_EQ(shop.until(3.5).phase(Shop::shaft), Phase::awaiting_delivery);
  EXPECT_EQ(shop.until(3.75).phase(Shop::shaft), Phase::in_progress);
  EXPECT_EQ(shop.owner(), orders::Owner{shop.state.tasks[Shop::shaft].slot.value()});
}

TEST(order_destroy_bot, ends_its_job_and_changes_no_operation) {
  Shop shop{"", bot_is_destroyed};
  EXPECT_FALSE(shop.until(4).state.bots[orders::BotId{}].job);
  EXPECT_EQ(shop.phase(Shop::blank), Phase::complete);
  EXPECT_EQ(shop.phase(Shop::shaft), Phase::awaiting_delivery);
}

TEST(order_rebuild, puts_a_bot_back_where_the_book_first_put_it) {
  Shop shop{"", bot_is_destroyed + ", {'do': 'rebuild', 'name': 'b', 'at_seconds': 4}"};
  // Two cells to the part, the pick-up, and two cells on.
  EXPECT_EQ(shop.until(5.5).phase(Shop::shaft), Phase::awaiting_delivery);
  EXPECT_EQ(shop.until(5.75).phase(Shop::shaft), Phase::in_progress);
}

TEST(registry_drop, leaves_the_part_on_the_floor_where_its_owner_was) {
  Shop shop{"", bot_is_destroyed};
  EXPECT_EQ(shop.until(4).owner().sort, orders::OwnerSort::floor);
  EXPECT_EQ(shop.state.registry.resolve(shop.part().handle)->part.at, (Cell{2, 0}));
}

TEST(registry_transfer, changes_the_owner_and_leaves_the_handle_good) {
  Shop shop;
  const orders::PartRef made = shop.until(2.25).part();
  EXPECT_EQ(shop.until(3).owner(), orders::Owner{orders::BotId{}});
  EXPECT_NE(shop.state.registry.resolve(made.handle), nullptr);
}

TEST(registry_consume, makes_the_consumers_handle_stale) {
  Shop shop;
  const orders::PartRef blank = shop.until(5.5).part();
  EXPECT_NE(shop.state.registry.resolve(blank.handle), nullptr);
  EXPECT_EQ(shop.until(5.75).state.registry.resolve(blank.handle), nullptr);
}

TEST(registry_create, uses_a_freed_record_again_at_its_next_generation) {
  orders::Registry registry;
  const orders::PartRef first = registry.registry_create({}, {});
  registry.registry_consume(first.handle);
  const orders::PartRef second = registry.registry_create({}, {});
  EXPECT_EQ(second.handle.index, first.handle.index);
  EXPECT_EQ(second.handle.generation, first.handle.generation + 1);
}

TEST(law_pull, notices_a_machine_that_stands_idle_beside_work) {
  Shop shop;
  shop.until(1).state.willing[orders::SkillId{1}].clear();
  std::string broken;
  try {
    while (shop.step()) orders::audit(shop.state);
  } catch (const orders::Breach& breach) {
    broken = name_of(breach.rule);
  }
  EXPECT_EQ(broken, "law/pull");
}

}  // namespace
