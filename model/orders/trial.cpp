#include "model/orders/trial.hpp"

#include "reference/orders/audit.hpp"
#include "reference/orders/steps.hpp"

namespace floorproof::orders {
namespace {

/// Of operations and parts.
constexpr std::int64_t largest_always_audited = 2'000;
constexpr std::int64_t extra_stops = 7;
constexpr std::int64_t extra_records = 5;

Outcome fill_works(Works works, std::optional<Microseconds> longest_wait) {
  Outcome outcome{works.plan};
  const std::int64_t size =
      std::ssize(works.tasks) + works.registry.created + std::ssize(works.slots);
  const std::int64_t period = size <= largest_always_audited ? 1 : size;
  try {
    for (bool goes_on = true; goes_on;) {
      goes_on = step(works, outcome.journal, longest_wait) && !works.is_finished();
      if (++outcome.steps % period != 0 && goes_on) continue;
      audit(works);
      ++outcome.audits;
    }
    if (!works.is_finished()) outcome.lack = missing_means(works);
    if (!works.is_finished() && !outcome.lack)
      throw Breach{"law/finish"_rule, describe_standstill(works)};
  } catch (const Breach& breach) {
    outcome.fault = {breach.rule, "at " + text(works.now) + ", " + breach.what()};
  }
  outcome.journal.close(works);
  outcome.end = works.now;
  return outcome;
}

}  // namespace

Outcome fill(const Book& book) { return fill_works(Works{std::make_shared<const Plan>(book)}, {}); }

std::optional<Fault> check_repeatable(const Outcome& first) {
  Works works{first.plan};
  for (std::int64_t extra = 0; extra < extra_records; ++extra) {
    works.registry.reusable.push_back(std::ssize(works.registry.records));
    works.registry.records.push_back({{extra, kernel::no_owner}});
  }
  const Outcome second =
      fill_works(std::move(works), Microseconds{first.end.value / extra_stops + 1});
  const auto& [ours, theirs] = std::tie(first.journal.stints, second.journal.stints);
  if (ours == theirs && first.journal.makespan == second.journal.makespan && !second.fault)
    return std::nullopt;
  const auto differing = std::ranges::mismatch(ours, theirs).in1;
  return Fault{
      "law/repeatable"_rule,
      second.fault ? "in a second run, " + second.fault->text
      : differing == ours.end()
          ? "a second run ends otherwise"
          : "a second run differs at " + quote(full_name(first.plan->book, differing->operation))};
}

std::optional<fuzz::Failure> check_book(const Book& book, Journal* journal) {
  const Outcome outcome = fill(book);
  if (journal != nullptr) *journal = outcome.journal;
  const std::optional<Fault> fault = outcome.fault ? outcome.fault : check_repeatable(outcome);
  if (!fault) return std::nullopt;
  return fuzz::Failure{std::string{name_of(fault->rule)}, fault->text};
}

}  // namespace floorproof::orders
