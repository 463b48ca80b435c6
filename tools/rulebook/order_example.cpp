// An example that is an order book: a bar for each stretch that an operation spends in a slot.
#include <fmt/format.h>

#include "orders/checking/trial.hpp"
#include "orders/shop/steps.hpp"
#include "spec/format/text.hpp"
#include "spec/rules/rulebook.hpp"
#include "tools/rulebook/showing.hpp"

namespace floorproof::tools {
namespace {

std::vector<std::string> interval_row(const orders::Outcome& outcome,
                                      const orders::WorkInterval& interval) {
  constexpr std::int64_t width = 36;
  constexpr auto activities = word_list("free", "waits", "works", "has no power", "awaits export");
  const auto column = [&](Microseconds time) {
    return static_cast<std::size_t>(time.value * width /
                                    std::max<std::int64_t>(outcome.end.value, 1));
  };
  const orders::Book& book = outcome.plan->book;
  const bool state = interval.activity == orders::Activity::working;
  std::string bar(column(interval.from), ' ');
  bar.resize(column(interval.to), interval.lost ? 'x' : state ? '#' : '.');
  bar.resize(width, ' ');
  return {book.machines[outcome.plan->machine_of[interval.slot]].name, '|' + bar + '|',
          fmt::format("{} {} from {} to {}{}", book.operations[interval.operation].name,
                      activities[number(interval.activity)], decimal(interval.from.value),
                      text(interval.to), interval.lost ? ", and is lost" : "")};
}

std::string place_of(const orders::ShopState& state, const orders::Registry::Record& record) {
  if (!kernel::is_live(record.life)) return "is free";
  const orders::Owner owner = owner_of(record);
  const orders::Book& book = state.book();
  switch (owner.sort) {
    case orders::OwnerSort::slot:
      return "is in " +
             book.machines[state.plan->machine_of[id_at<orders::SlotId>(owner.place)]].name;
    case orders::OwnerSort::bin:
      return "is in " + book.bins[id_at<orders::BinId>(owner.place)].name;
    case orders::OwnerSort::bot:
      return "is on " + book.bots[id_at<orders::BotId>(owner.place)].name;
    case orders::OwnerSort::floor: break;
  }
  return "is on the floor at " + text(record.part.at);
}

/// A row for each record of the registry, each time that a processor leaves it changed.
std::string record_history(const std::shared_ptr<const orders::Plan>& plan) {
  orders::ShopState state{plan};
  orders::Journal journal;
  std::map<std::size_t, std::string> last;
  std::vector<std::vector<std::string>> rows;
  do {
    for (std::size_t index = 0; index < state.registry.records.size(); ++index) {
      const orders::Registry::Record& record = state.registry.records[index];
      const std::string now = fmt::format("record {}, generation {}, {}", index,
                                          record.life.generation, place_of(state, record));
      if (std::exchange(last[index], now) != now) rows.push_back({"at " + text(state.now), now});
    }
  } while (!state.is_finished() && orders::step(state, journal));
  return aligned(rows);
}

}  // namespace

Showing show_book(RuleId rule, const orders::Book& book) {
  const orders::Outcome outcome = orders::fill(book);
  std::vector<orders::WorkInterval> intervals = outcome.journal.intervals;
  std::ranges::stable_sort(intervals, {}, &orders::WorkInterval::from);
  std::vector<std::vector<std::string>> rows;
  for (const orders::WorkInterval& interval : intervals)
    rows.push_back(interval_row(outcome, interval));

  const std::int64_t firings = outcome.journal.fired[number(rule)];
  Showing showing{aligned(rows),
                  rule_of(rule).sort == RuleSort::law ? outcome.audits > 0 : firings > 0};
  showing.output += "  makespan " + text(outcome.journal.makespan) +
                    (firings > 0 ? "; the rule fired " + counted(firings, "time") : "") + '\n';
  if (!outcome.fault && (name_of(rule).starts_with("registry/") || rule == "law/parts"_rule ||
                         rule == "law/handles"_rule))
    showing.output += '\n' + record_history(outcome.plan);
  if (const auto fault = outcome.fault ? outcome.fault : law_repeatable(outcome))
    showing.faults.push_back(fault->text);
  if (outcome.lack) showing.faults.push_back(*outcome.lack);
  return showing;
}

}  // namespace floorproof::tools
