// Filling a book with the audit on, and again to show that the result is the book's alone.
#pragma once

#include "fuzz/shrinking/shrinker.hpp"
#include "orders/shop/journal.hpp"

namespace floorproof::orders {

struct Fault {
  RuleId rule{};
  std::string text;
};

struct Outcome {
  std::shared_ptr<const Plan> plan;
  Journal journal{};
  /// When it finished, or came to a stop.
  Microseconds end{};
  std::int64_t steps = 0;
  std::int64_t audits = 0;
  std::optional<Fault> fault{};
  /// It stopped short because it has no machine or bot for the rest, which breaks no law.
  std::optional<std::string> lack{};
};

/// The book must be valid. A small one is audited after every processor, and a large one so often
/// that the audits cost about what the run does; always at its end.
Outcome fill(const Book& book);

/// Runs it again, with other record indexes and with the clock stopping on its way.
std::optional<Fault> law_repeatable(const Outcome& first);

/// Both. It is a failure only if a law is broken.
std::optional<fuzz::Failure> check_book(const Book& book, Journal* journal = nullptr);

/// A Gantt chart, as one page with no script.
std::string gantt_page(const std::string& title, const Outcome& outcome);

}  // namespace floorproof::orders
