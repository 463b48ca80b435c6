// The rules of orders and of the part registry, and that their checks can fail.
#include "orders/book/book_file.hpp"
#include "orders/checking/campaign.hpp"
#include "orders/checking/exploration.hpp"
#include "orders/checking/trial.hpp"
#include "orders/shop/steps.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"
#include "spec/rules/rulebook.hpp"

namespace {

orders::Book book_of(std::string json) {
  std::ranges::replace(json, '\'', '"');
  return orders::parse_book("book.json", json);
}

orders::Book example_book(const std::string& name) {
  return orders::read_book("examples/orders/" + name + ".orders.json");
}

/// One machine, and one order of these operations.
orders::Outcome on_one_machine(const std::string& machine, const std::string& operations,
                               const std::string& events = "") {
  orders::Outcome outcome = orders::fill(book_of("{'machines': {'m': {" + machine +
                                                 "}}, 'orders': {'o': {'operations': {" +
                                                 operations + "}}}, 'events': [" + events + "]}"));
  EXPECT_EQ(outcome.fault ? outcome.fault->text : "", "");
  return outcome;
}

std::string names_as_worked(const orders::Outcome& outcome) {
  std::string names;
  for (const orders::WorkInterval& interval : outcome.journal.intervals)
    if (interval.activity == orders::Activity::working)
      names += outcome.plan->book.operations[interval.operation].name;
  return names;
}

const std::string plain_machine = "'processes': {'p': 1}";
const std::string ten_seconds = "'a': {'process': 'p', 'seconds': 10}";

TEST(order_pull, takes_most_work_remaining) {
  EXPECT_EQ(names_as_worked(on_one_machine(
                plain_machine,
                "'a': {'process': 'p', 'seconds': 1}, 'b': {'process': 'p', 'seconds': 3}")),
            "ba");
}

TEST(order_choice, counts_the_work_that_follows_and_gives_a_tie_to_the_earlier) {
  EXPECT_EQ(names_as_worked(on_one_machine(
                plain_machine,
                "'a': {'process': 'p', 'seconds': 3}, 'b': {'process': 'p', 'seconds': 3}, "
                "'c': {'process': 'p', 'seconds': 1}, 'd': {'process': 'p', 'seconds': 4, 'after': "
                "['c']}")),
            "cdab");
}

TEST(order_work_remaining, is_the_longest_path_and_is_worked_out_once_for_each_operation) {
  orders::ShopState state{std::make_shared<const orders::Plan>(example_book("gearboxes"))};
  orders::Journal journal;
  while (orders::step(state, journal)) continue;
  EXPECT_EQ(state.tasks[orders::OperationId{0}].work_remaining, seconds(6 + 12 + 9));
  EXPECT_EQ(journal.graph_visits, 10);
}

TEST(order_start, divides_the_time_by_the_speed_and_slots_work_side_by_side) {
  EXPECT_EQ(on_one_machine("'processes': {'p': 2}, 'slots': 2",
                           ten_seconds + ", 'b': {'process': 'p', 'seconds': 8}")
                .journal.makespan,
            seconds(5));
}

TEST(order_power, pauses_work_and_loses_none) {
  EXPECT_EQ(on_one_machine(plain_machine, ten_seconds,
                           "{'do': 'power-off', 'name': 'm', 'at_seconds': 4}, "
                           "{'do': 'power-on', 'name': 'm', 'at_seconds': 7}")
                .journal.makespan,
            seconds(13));
}

TEST(order_destroy_machine, loses_the_progress_and_the_work_starts_again) {
  const std::string destroy = "{'do': 'destroy', 'name': 'm', 'at_seconds': 4}";
  EXPECT_EQ(on_one_machine(plain_machine, ten_seconds,
                           destroy + ", {'do': 'rebuild', 'name': 'm', 'at_seconds': 7}")
                .journal.makespan,
            seconds(17));
  EXPECT_TRUE(on_one_machine(plain_machine, ten_seconds, destroy).lack);
}

TEST(order_haul, takes_the_walk_and_the_pick_up) {
  // Two seconds of work, two pick-ups of half a second, and 2 + 4 + 6 cells at four a second.
  EXPECT_EQ(orders::fill(example_book("two-steps")).journal.makespan, seconds(6));
}

TEST(order_place, keeps_an_order_back_until_its_time) {
  EXPECT_EQ(orders::fill(book_of("{'machines': {'m': {" + plain_machine +
                                 "}}, 'orders': {'o': {'at_seconds': 5, 'operations': {" +
                                 ten_seconds + "}}}}"))
                .journal.makespan,
            seconds(15));
}

TEST(registry_recover, fetches_what_a_destroyed_bot_and_machine_dropped) {
  const orders::Outcome outcome = orders::fill(example_book("gearboxes"));
  EXPECT_FALSE(outcome.fault || outcome.lack);
  EXPECT_GE(outcome.journal.fired[number("registry/drop"_rule)], 2);
  EXPECT_EQ(outcome.journal.fired[number("registry/recover"_rule)],
            outcome.journal.fired[number("registry/drop"_rule)]);
}

TEST(registry_resolve, finds_a_part_through_transfers_and_never_after_it_is_consumed) {
  orders::Registry registry;
  const orders::PartRef first = registry.registry_create({}, orders::Owner{orders::BinId{}});
  registry.registry_transfer(first.handle, orders::Owner{orders::BotId{}});
  ASSERT_NE(registry.resolve(first.handle), nullptr);
  EXPECT_EQ(owner_of(*registry.resolve(first.handle)), orders::Owner{orders::BotId{}});
  registry.registry_consume(first.handle);
  const orders::PartRef second = registry.registry_create({}, {});
  EXPECT_EQ(second.handle.index, first.handle.index);
  EXPECT_EQ(registry.resolve(first.handle), nullptr);
}

std::string audit_after(const std::function<void(orders::ShopState&)>& spoil) {
  orders::ShopState state{std::make_shared<const orders::Plan>(example_book("gearboxes"))};
  orders::Journal journal;
  while (state.now < seconds(12)) orders::step(state, journal);
  spoil(state);
  try {
    orders::audit(state);
  } catch (const orders::Breach& breach) {
    return std::string{name_of(breach.rule)};
  }
  return "";
}

TEST(law_parts, notices_a_part_that_is_lost_or_listed_twice) {
  EXPECT_EQ(audit_after([](orders::ShopState&) {}), "");
  EXPECT_EQ(audit_after([](orders::ShopState& state) { state.registry.holdings.clear(); }),
            "law/parts");
  EXPECT_EQ(audit_after([](orders::ShopState& state) {
              state.registry.registry_consume(
                  state.registry.held_by(orders::Owner{orders::BinId{}}).at(0).handle);
            }),
            "law/parts");
  EXPECT_EQ(audit_after([](orders::ShopState& state) {
              for (const auto& [owner, held] : std::map{state.registry.holdings})
                state.registry.holdings[orders::Owner{}.key()].insert(held.begin(), held.end());
            }),
            "law/parts");
}

TEST(law_operations, notices_work_without_power) {
  EXPECT_EQ(audit_after([](orders::ShopState& state) {
              for (orders::MachineState& station : state.machines) station.powered = false;
            }),
            "law/operations");
}

TEST(law_repeatable, notices_another_result) {
  orders::Outcome outcome = orders::fill(example_book("gearboxes"));
  EXPECT_FALSE(orders::law_repeatable(outcome));
  outcome.journal.intervals.back().to += Microseconds{1};
  EXPECT_TRUE(orders::law_repeatable(outcome));
}

TEST(law_finish, holds_on_random_books_with_destruction_in_which_every_rule_fires) {
  const orders::Campaign campaign =
      orders::fuzz_books(1, 300, {}, 1, [](const orders::Campaign&) { return true; });
  for (const orders::Counterexample& found : campaign.failures) ADD_FAILURE() << found.failure.text;
  for (const RuleId rule : whole_rulebook()) {
    if (rule < "order/graph"_rule || rule_of(rule).sort != RuleSort::step) continue;
    EXPECT_GT(campaign.fired[number(rule)], 0) << name_of(rule);
  }
}

TEST(law_finish, holds_on_every_run_of_a_small_book_and_not_if_a_receiver_waits) {
  orders::Book book = example_book("two-steps");
  const orders::Exploration repaired = orders::explore_book(book, {});
  EXPECT_TRUE(repaired.can_finish && !repaired.failure && repaired.stop == explore::Stop::complete);
  book.rules.repairs.lost_receiver = orders::LostReceiver::waits;
  const orders::Counterexample found = orders::explore_book(book, {}).failure.value();
  EXPECT_EQ(found.failure.signature, "law/finish");
  EXPECT_EQ(orders::check_book(found.book).value().signature, "law/finish");
}

TEST(law_handles, each_flaw_of_the_design_as_written_is_found_by_fuzzing_and_shrunk) {
  orders::each_repair([](std::string_view key, auto member) {
    orders::Repairs repairs;
    repairs.*member = orders::as_written.*member;
    const orders::Campaign campaign = orders::fuzz_books(
        1, 300, repairs, 1, [](const orders::Campaign& so_far) { return so_far.failures.empty(); });
    ASSERT_FALSE(campaign.failures.empty()) << key;
    EXPECT_LE(campaign.failures[0].book.operations.size(), 3U) << key;
    EXPECT_TRUE(orders::check_book(campaign.failures[0].book)) << key;
  });
}

TEST(order_book, is_written_as_it_is_read) {
  for (std::uint64_t index = 0; index < 50; ++index) {
    const orders::Book book = orders::generate_book(2, index, {});
    const orders::Book again = orders::parse_book("a.json", one_line(to_json(book)));
    EXPECT_EQ(to_json(again), to_json(book));
    EXPECT_EQ(orders::fill(again).journal.intervals, orders::fill(book).journal.intervals);
  }
}

TEST(order_graph, a_cycle_or_a_process_that_no_machine_has_is_bad_input_and_is_named) {
  const Scratch scratch;
  const auto error_for = [&](const std::string& operations) {
    const Call result =
        call({"orders", scratch.write("a.json", "{'machines': {'m': {" + plain_machine +
                                                    "}}, 'orders': {'o': {'operations': {" +
                                                    operations + "}}}}")});
    EXPECT_EQ(result.status, 2);
    return result.err;
  };
  EXPECT_THAT(error_for("'hen': {'process': 'p', 'seconds': 1, 'after': ['egg']}, "
                        "'egg': {'process': 'p', 'seconds': 1, 'after': ['hen']}"),
              testing::AllOf(HasSubstr("cycle"), HasSubstr("hen"), HasSubstr("egg")));
  EXPECT_THAT(error_for("'a': {'process': 'weld', 'seconds': 1}"), HasSubstr("weld"));
  EXPECT_THAT(error_for("'a': {'process': 'p', 'seconds': 1, 'parts': {'bar': 1}}"),
              HasSubstr("bar"));
}

TEST(job_shop, is_filled_by_the_chain_and_a_short_file_is_bad_input) {
  const Scratch scratch;
  // Machine 0 takes the second job first, which has 7 to go against 5; machine 1 is then last.
  const Json result =
      call({"orders", scratch.write("a.txt", "# two jobs\n2 2\r0 3 1 2\r\n0 2 1 5\n"), "--json"})
          .json();
  EXPECT_EQ(result.find("makespan")->whole(), 9);
  EXPECT_EQ(call({"orders", scratch.write("b.txt", "2 2\n0 3 1 2\n")}).status, 2);
  EXPECT_EQ(call({"orders", scratch.write("c.txt", "1 2\n0 3 7 2\n")}).status, 2);
}

TEST(job_shop, is_the_same_in_each_layout_and_in_a_collection) {
  const Scratch scratch;
  const auto schedule_of = [&](const std::string& text,
                               const std::vector<std::string>& flags = {}) {
    std::vector<std::string> words{"orders", scratch.write("a.txt", text), "--json"};
    words.insert(words.end(), flags.begin(), flags.end());
    const Json report = call(words).json();
    return one_line(*report.find(report.find("error") != nullptr ? "error" : "schedule"));
  };
  const std::string pairs = "2 2\n1 3 2 2\n1 2 2 5\n";
  const std::string tables =
      "Nb of jobs, Nb of Machines, Time seed, Machine seed, Upper bound, Lower bound\r\n 2 2 84 39 "
      "9 9\r\nTIMES\n3 2\n2 5\n\nMachines\n1 2\n1 2\n";
  const std::string wanted = schedule_of(pairs);
  EXPECT_THAT(
      wanted,
      HasSubstr(
          R"({"order": "job 0", "operation": "1", "machine": "machine 2", "slot": 0, "start": 7, "end": 9})"));
  EXPECT_EQ(schedule_of(tables), wanted);
  EXPECT_EQ(schedule_of("2 2 1\n2 1 1 3 1 2 2\n2 1 1 2 1 2 5\n"), wanted);
  EXPECT_EQ(schedule_of(tables + tables, {"--instance", "2"}), wanted);
  const std::string collection =
      "These are\n2 instances.\n ++++\n instance one\n ++++\n A 1x1\n1 1\n0 4\n ++++\n instance "
      "Two\n ++++\n" +
      pairs + " ++ EOF ++\n";
  EXPECT_EQ(schedule_of(collection, {"--instance", "two"}), wanted);
  EXPECT_EQ(schedule_of("# instance ft\n" + pairs, {"--instance", "ft"}), wanted);
  EXPECT_THAT(schedule_of(collection + collection, {"--instance", "two"}),
              HasSubstr("by its number"));
  EXPECT_THAT(schedule_of(collection), HasSubstr("choose one with --instance: one, Two"));
  EXPECT_THAT(schedule_of("2 2 84 9 9\nprocessing times :\n3 2\n2 5\n"), HasSubstr("flow shops"));
}

TEST(job_shop, a_flexible_one_takes_each_machines_own_time_and_reads_back) {
  const orders::Book book = orders::parse_book("a.fjs", "2 2\n1 2 1 3 2 7\n1 2 1 4 2 11\n");
  // The first machine takes the job with most work, and leaves the other to the second.
  EXPECT_EQ(orders::fill(book).journal.makespan, seconds(7));
  EXPECT_EQ(orders::fill(orders::parse_book("a.json", pretty(to_json(book)))).journal.makespan,
            seconds(7));
}

TEST(gantt_chart, has_a_colour_for_each_order_a_key_a_makespan_and_each_destruction) {
  std::string jobs = "20 1\n";
  for (int job = 0; job < 20; ++job) jobs += "0 1\n";
  orders::Book book = orders::parse_book("a.txt", jobs);
  book.events = {{Microseconds{2'500'000}, 0, orders::Verb::destroy},
                 {seconds(4), 0, orders::Verb::rebuild}};
  const std::string page = orders::gantt_page("", orders::fill(book));
  std::set<std::string> colours;
  for (std::size_t at = page.find("hsl("); at != std::string::npos; at = page.find("hsl(", at + 1))
    colours.insert(page.substr(at, page.find(')', at) - at));
  EXPECT_EQ(colours.size(), 20U);
  for (const char* const part :
       {"</svg>job 19</li>", "<line class=\"makespan\"", "machine 0 is destroyed at 2.5 s"})
    EXPECT_THAT(page, HasSubstr(part));
}

TEST(gantt_chart, keeps_names_as_text) {
  const Scratch scratch;
  const std::string book =
      scratch.write("a.json", "{'machines': {'<b>m': {" + plain_machine +
                                  "}}, 'orders': {'<b>o': {'operations': {" + ten_seconds + "}}}}");
  ASSERT_EQ(call({"orders", book, "--html", scratch.path("a.html")}).status, 0);
  EXPECT_THAT(read_file(scratch.path("a.html")),
              testing::AllOf(HasSubstr("&#60;b&#62;m"), testing::Not(HasSubstr("<b>m")),
                             testing::Not(HasSubstr("<b>o"))));
}

}  // namespace
