#include "cli/commands/orders.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ostream>
#include <thread>

#include "cli/commands/commands.hpp"
#include "cli/reports/progress.hpp"
#include "fuzz/ranges.hpp"
#include "orders/book/book_file.hpp"
#include "orders/checking/exploration.hpp"
#include "orders/checking/trial.hpp"
#include "spec/format/node.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::cli {
namespace {

using orders::Counterexample;

class OrdersReport {
 public:
  OrdersReport(const Console& console, const OrdersOptions& options, std::string title)
      : console_{console},
        options_{options},
        table_{std::move(title), {}, options.file.empty() ? "orders" : options.file} {}

  void add_row(std::string name, Evidence evidence, std::string basis) {
    table_.rows.push_back({std::move(name), evidence, std::move(basis)});
  }
  void add(std::string_view key, Json value) { json_.add(key, std::move(value)); }
  void add_repairs(const orders::Repairs& repairs) {
    std::vector<std::string>& names = table_.repairs.emplace();
    orders::each_repair([&](std::string_view key, auto member) {
      if (repairs.*member != repairs_of(orders::Design::as_written).*member)
        names.push_back(fmt::format("{}={}", key, word(repairs.*member)));
    });
    json_.add("repairs", texts_json(names));
  }

  void add_text(const std::string& text) { text_ += text; }

  void add_page(const std::string& title, const orders::Outcome& outcome) {
    if (!options_.outputs.html.empty() && !std::exchange(has_page_, true))
      write_file(options_.outputs.html, orders::gantt_page(title, outcome));
  }

  void add_failure(const std::string& stem, const Counterexample& found) {
    const std::string_view id = name_of(found.failure.rule.value());
    const std::string law{id.substr(id.find('/') + 1)};
    const std::string path =
        options_.outputs.write(stem + "-" + law, ".orders.json", pretty(to_json(found.book)));
    const std::string replay = replay_line(console_, {"orders", path}, "");
    add_row(found.failure.signature, Evidence::of_failure(), found.failure.text);
    failures_.push(Json::object({{"book", path},
                                 {"text", found.failure.text},
                                 {"operations", found.book.operations.size()},
                                 {"replay", replay}}));
    text_ += "  replay it: " + replay + '\n';
    add_page(path, orders::fill(found.book));
  }

  Exit finish() {
    if (!options_.outputs.html.empty() && !has_page_)
      console_.err << "no page was written, since nothing was found to show\n";
    write_junit(options_.outputs.junit, {table_});
    json_.add("verdict", word(table_.verdict()));
    json_.add("checks", to_json(table_));
    json_.add("failures", failures_);
    if (console_.json) {
      console_.out << pretty(json_);
    } else {
      print(console_.out, table_);
      print(console_.out << text_, table_.verdict());
    }
    return exit_for(table_.verdict());
  }

 private:
  const Console& console_;
  const OrdersOptions& options_;
  CheckTable table_;
  Json json_ = Json::object();
  Json failures_ = Json::array();
  std::string text_;
  bool has_page_ = false;
};

void add_machine_use(OrdersReport& report, const orders::Outcome& outcome) {
  const orders::Plan& plan = *outcome.plan;
  Column<orders::MachineId, Microseconds> busy(plan.book.machines.size());
  Column<orders::MachineId, Microseconds> lost(plan.book.machines.size());
  for (const orders::WorkInterval& interval : outcome.journal.intervals)
    if (interval.activity == orders::Activity::working)
      (interval.lost ? lost : busy)[plan.machine_of[interval.slot]] += interval.to - interval.from;
  Json json = Json::object();
  std::vector<std::vector<std::string>> rows{{"machine", "slots", "working", "use", "work lost"}};
  for (const orders::MachineId id : busy.ids()) {
    const orders::Machine& machine = plan.book.machines[id];
    const double use = static_cast<double>(busy[id].value) / static_cast<double>(machine.slots) /
                       static_cast<double>(std::max(outcome.end, Microseconds{1}).value);
    json.add(machine.name, Json::object({{"working_seconds", to_json(busy[id])},
                                         {"use", Json::rounded(use)},
                                         {"lost_seconds", to_json(lost[id])}}));
    rows.push_back({printable(machine.name), std::to_string(machine.slots), text(busy[id]),
                    fmt::format("{:.1f}%", 100 * use),
                    lost[id] == Microseconds{} ? "" : text(lost[id])});
  }
  report.add("machines", json);
  report.add_text('\n' + aligned(rows));
}

/// Each operation that has started, in the book's order. Work that was lost is left out.
Json schedule_json(const orders::Outcome& outcome) {
  const orders::Plan& plan = *outcome.plan;
  std::map<orders::OperationId, orders::WorkInterval> worked;
  for (const orders::WorkInterval& interval : outcome.journal.intervals)
    if (interval.activity == orders::Activity::working && !interval.lost)
      worked.try_emplace(interval.operation, interval).first->second.to = interval.to;
  return array_of(worked, [&](const auto& entry) {
    const auto& [id, interval] = entry;
    const orders::MachineId machine = plan.machine_of[interval.slot];
    return Json::object({{"order", plan.book.orders[plan.book.operations[id].order].name},
                         {"operation", plan.book.operations[id].name},
                         {"machine", plan.book.machines[machine].name},
                         {"slot", number(interval.slot) - number(plan.first_slot[machine])},
                         {"start", to_json(interval.from)},
                         {"end", to_json(interval.to)}});
  });
}

void fill_one(OrdersReport& report, const std::string& path, const orders::Book& book) {
  report.add_repairs(book.rules.repairs);
  const orders::Outcome outcome = orders::fill(book);
  const bool is_done = !outcome.fault && !outcome.lack;
  report.add("makespan", is_done ? to_json(outcome.journal.makespan) : Json{});
  report.add("operations", book.operations.size());
  report.add("most_parts", outcome.journal.most_parts);
  if (outcome.fault) {
    report.add_row(std::string{name_of(outcome.fault->rule)}, Evidence::of_failure(),
                   outcome.fault->text);
  } else {
    report.add_row("every order completes", Evidence::of(!is_done, book.operations.size()),
                   is_done ? counted(std::ssize(book.operations), "operation") + " in " +
                                 counted(std::ssize(book.orders), "order")
                           : "at " + text(outcome.end) + ", " + *outcome.lack);
    report.add_row(
        "audit", {Verdict::holds, outcome.audits},
        fmt::format("after {} of {}", outcome.audits, counted(outcome.steps, "processor")));
    const std::optional<orders::Fault> fault = orders::law_repeatable(outcome);
    report.add_row(
        "repeatable", Evidence::of(fault.has_value(), book.operations.size()),
        fault ? fault->text : "tested with other record indexes, and more stops of the clock");
  }
  add_machine_use(report, outcome);
  report.add("schedule", schedule_json(outcome));
  if (is_done) report.add_text("\nmakespan: " + decimal(outcome.journal.makespan.value) + '\n');
  report.add_page(path, outcome);
}

void explore_one(OrdersReport& report, const Console& console, const OrdersOptions& options,
                 const orders::Book& book) {
  report.add_repairs(book.rules.repairs);
  Progress progress{console};
  Interruption::allow_time_to_report();
  const auto go_on = [&](const explore::StateGraph& graph) {
    progress.show([&] { return counted(static_cast<std::int64_t>(graph.states()), "state"); });
    return !Interruption::is_requested();
  };
  const orders::Exploration result =
      orders::explore_book(book, {options.budget,
                                  Microseconds{std::llround(options.tick_seconds * million)},
                                  {.states = options.max_states, .go_on = go_on}});
  progress.finish();
  const bool complete = result.stop == explore::Stop::complete;
  report.add("states", result.states);
  report.add("complete", complete);
  if (result.failure) return report.add_failure(stem_of(options.file), *result.failure);
  const std::string states = counted(static_cast<std::int64_t>(result.states), "state");
  if (complete && result.can_finish)
    report.add_row(
        "every order completes, and the audit holds",
        {Verdict::holds, book.operations.empty() ? 0 : result.states},
        fmt::format("exhaustive: {}, with a budget of {} and the clock stopping every {} s", states,
                    options.budget, options.tick_seconds));
  else
    report.add_row("every order completes", {},
                   complete ? "no run has the machines and bots to finish"
                            : fmt::format("stopped at {}: {}", states, word(result.stop)));
}

void fuzz_many(OrdersReport& report, const Console& console, const OrdersOptions& options,
               orders::Design design) {
  report.add_repairs(repairs_of(design));
  Progress progress{console};
  Interruption::allow_time_to_report();
  const orders::Campaign campaign = orders::fuzz_books(
      options.seed, options.cases, repairs_of(design),
      std::max(std::thread::hardware_concurrency(), 1U), [&](const orders::Campaign& so_far) {
        progress.show([&] { return counted(so_far.cases, "case"); });
        return !Interruption::is_requested();
      });
  progress.finish();
  report.add("cases", campaign.cases);
  report.add("seconds", to_json(progress.elapsed()));
  Json coverage = Json::object();
  for (const RuleId rule : whole_rulebook())
    if (rule >= "order/graph"_rule && rule_of(rule).sort == RuleSort::step)
      coverage.add(name_of(rule), campaign.fired[number(rule)]);
  report.add("coverage", coverage);
  report.add("ranges", fuzz::ranges_json(campaign.ranges));
  report.add_text("  ranges tried: " + fuzz::ranges_text(campaign.ranges) + '\n');
  for (const Counterexample& found : campaign.failures)
    report.add_failure(fmt::format("orders-{}", options.seed), found);
  if (campaign.failures.empty())
    report.add_row("every law", {Verdict::holds, Interruption::is_requested() ? 0 : campaign.cases},
                   fmt::format("tested on {}, in which {} machines and {} bots were destroyed",
                               counted(campaign.cases, "book"),
                               campaign.fired[number("order/destroy-machine"_rule)],
                               campaign.fired[number("order/destroy-bot"_rule)]));
}

}  // namespace

Exit run_orders(const Console& console, const OrdersOptions& options) {
  if (options.fuzz != options.file.empty()) throw BadInput{"give a FILE, or --fuzz"};
  std::optional<orders::Design> design;
  if (!options.profile.empty())
    design =
        id_at<orders::Design>(choose("--profile", options.profile, all_words<orders::Design>()));
  orders::ShopChoice choice{.instance = options.instance};
  if (!options.layout.empty())
    choice.layout = id_at<orders::ShopLayout>(
        choose("--layout", options.layout, all_words<orders::ShopLayout>()));
  OrdersReport report{
      console, options,
      options.fuzz ? fmt::format("orders --fuzz --seed {}", options.seed) : options.file};
  if (options.fuzz)
    fuzz_many(report, console, options, design.value_or(orders::Design::repaired));
  else if (options.explore)
    explore_one(report, console, options, orders::read_book(options.file, design, choice));
  else
    fill_one(report, options.file, orders::read_book(options.file, design, choice));
  return report.finish();
}

}  // namespace floorproof::cli
