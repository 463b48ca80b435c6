// Fuzzing the shop, and shrinking what fails.
#pragma once

#include "orders/book/book.hpp"
#include "orders/checking/trial.hpp"
#include "spec/data/verdict.hpp"

namespace floorproof::orders {

struct Counterexample {
  Book book;
  fuzz::Failure failure;
};

/// The smallest book that it finds to break the same law.
Counterexample shrink(const Counterexample& failing);

struct Campaign {
  std::int64_t cases = 0;
  std::array<std::int64_t, rule_names.size()> fired{};
  Ranges ranges{};
  /// One for each law that was broken, shrunk.
  std::vector<Counterexample> failures{};
};

/// `go_on` is asked after each case. The result does not depend on `jobs`.
Campaign fuzz_books(std::uint64_t seed, std::uint64_t cases, const Repairs& repairs, unsigned jobs,
                    const std::function<bool(const Campaign&)>& go_on);

/// The same arguments always give the same book. All that is destroyed or switched off comes back
/// in the end, so every order must complete.
Book generate_book(std::uint64_t seed, std::uint64_t index, const Repairs& repairs);

/// Orders of ten operations that fork and join, on 200 machines with 100 bots. Each order takes one
/// material and leaves one product, so there are always at least as many live parts as orders.
Book large_book(std::size_t orders);

}  // namespace floorproof::orders
