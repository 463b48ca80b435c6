// An example that is an order book: a bar for each stretch that an operation spends in a slot.
#include <fmt/format.h>

#include "cli/report.hpp"
#include "cli/rulebook/showing.hpp"
#include "model/orders/trial.hpp"
#include "reference/orders/steps.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::cli {
namespace {

std::vector<std::string> stint_row(const orders::Outcome& outcome, const orders::Stint& stint) {
  constexpr std::int64_t width = 36;
  constexpr auto activities = word_list("free", "waits", "works", "has no power", "awaits export");
  const auto column = [&](Microseconds time) {
    return static_cast<std::size_t>(time.value * width /
                                    std::max<std::int64_t>(outcome.end.value, 1));
  };
  const orders::Book& book = outcome.plan->book;
  const bool works = stint.activity == orders::Activity::working;
  std::string bar(column(stint.from), ' ');
  bar.resize(column(stint.to), stint.lost ? 'x' : works ? '#' : '.');
  bar.resize(width, ' ');
  return {book.machines[outcome.plan->machine_of[stint.slot]].name, '|' + bar + '|',
          fmt::format("{} {} from {} to {}{}", book.operations[stint.operation].name,
                      activities[number(stint.activity)], decimal(stint.from.value), text(stint.to),
                      stint.lost ? ", and is lost" : "")};
}

std::string place_of(const orders::Works& works, const orders::Registry::Record& record) {
  if (!kernel::is_live(record.life)) return "is free";
  const orders::Owner owner = owner_of(record);
  const orders::Book& book = works.book();
  switch (owner.sort) {
    case orders::OwnerSort::slot:
      return "is in " +
             book.machines[works.plan->machine_of[id_at<orders::SlotId>(owner.place)]].name;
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
  orders::Works works{plan};
  orders::Journal journal;
  std::map<std::size_t, std::string> last;
  std::vector<std::vector<std::string>> rows;
  do {
    for (std::size_t index = 0; index < works.registry.records.size(); ++index) {
      const orders::Registry::Record& record = works.registry.records[index];
      const std::string now = fmt::format("record {}, generation {}, {}", index,
                                          record.life.generation, place_of(works, record));
      if (std::exchange(last[index], now) != now) rows.push_back({"at " + text(works.now), now});
    }
  } while (!works.is_finished() && orders::step(works, journal));
  return aligned(rows);
}

}  // namespace

Showing show_book(RuleId rule, const orders::Book& book) {
  const orders::Outcome outcome = orders::fill(book);
  std::vector<orders::Stint> stints = outcome.journal.stints;
  std::ranges::stable_sort(stints, {}, &orders::Stint::from);
  std::vector<std::vector<std::string>> rows;
  rows.reserve(stints.size());
  for (const orders::Stint& stint : stints) rows.push_back(stint_row(outcome, stint));

  const std::int64_t firings = outcome.journal.fired[number(rule)];
  Showing showing{aligned(rows),
                  rule_of(rule).sort == RuleSort::law ? outcome.audits > 0 : firings > 0};
  showing.output += "  makespan " + text(outcome.journal.makespan) +
                    (firings > 0 ? "; the rule fired " + counted(firings, "time") : "") + '\n';
  if (!outcome.fault && (name_of(rule).starts_with("registry/") || rule == "law/parts"_rule ||
                         rule == "law/handles"_rule))
    showing.output += '\n' + record_history(outcome.plan);
  if (const auto fault = outcome.fault ? outcome.fault : check_repeatable(outcome))
    showing.faults.push_back(fault->text);
  if (outcome.lack) showing.faults.push_back(*outcome.lack);
  return showing;
}

}  // namespace floorproof::cli
