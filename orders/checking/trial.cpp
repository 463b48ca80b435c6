#include "orders/checking/trial.hpp"

#include "orders/shop/steps.hpp"

namespace floorproof::orders {
namespace {

/// Of operations and parts.
constexpr std::int64_t largest_always_audited = 2'000;
constexpr std::int64_t extra_stops = 7;
constexpr std::int64_t extra_records = 5;

/// Rule law/finish (law, assumed). Every order completes, so long as a bot is left, each process
/// that is still needed has a machine with power, and no unfinished work is in a machine without
/// it.
std::optional<std::string> law_finish(const ShopState& at_rest) {
  if (at_rest.is_finished()) return std::nullopt;
  if (std::optional<std::string> lack = missing_means(at_rest)) return lack;
  throw Breach{"law/finish"_rule, describe_standstill(at_rest)};
}

Outcome fill_from(ShopState state, std::optional<Microseconds> longest_wait) {
  Outcome outcome{state.plan};
  const std::int64_t size =
      std::ssize(state.tasks) + state.registry.created + std::ssize(state.slots);
  const std::int64_t period = size <= largest_always_audited ? 1 : size;
  try {
    for (bool goes_on = true; goes_on;) {
      goes_on = step(state, outcome.journal, longest_wait) && !state.is_finished();
      if (++outcome.steps % period != 0 && goes_on) continue;
      audit(state);
      ++outcome.audits;
    }
    outcome.lack = law_finish(state);
  } catch (const Breach& breach) {
    outcome.fault = {breach.rule, "at " + text(state.now) + ", " + breach.what()};
  }
  outcome.journal.close(state);
  outcome.end = state.now;
  return outcome;
}

}  // namespace

Outcome fill(const Book& book) {
  return fill_from(ShopState{std::make_shared<const Plan>(book)}, {});
}

/// Rule law/repeatable (law, stated). A book gives the same result each time that it is run.
std::optional<Fault> law_repeatable(const Outcome& first) {
  ShopState state{first.plan};
  for (std::int64_t extra = 0; extra < extra_records; ++extra) {
    state.registry.reusable.push_back(std::ssize(state.registry.records));
    state.registry.records.push_back({{extra, kernel::no_owner}});
  }
  const Outcome second =
      fill_from(std::move(state), Microseconds{first.end.value / extra_stops + 1});
  const auto& [ours, theirs] = std::tie(first.journal.intervals, second.journal.intervals);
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
  const std::optional<Fault> fault = outcome.fault ? outcome.fault : law_repeatable(outcome);
  if (!fault) return std::nullopt;
  return fuzz::Failure{std::string{name_of(fault->rule)}, fault->text, fault->rule};
}

}  // namespace floorproof::orders
