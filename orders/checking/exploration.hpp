// Every way that a small book can go, with destruction at any moment.
#pragma once

#include "model/explore/search.hpp"
#include "orders/checking/campaign.hpp"
#include "orders/shop/shop_state.hpp"

namespace floorproof::orders {

struct ExploreOptions {
  /// How many times in a run a machine or a bot may be destroyed, or a machine switched off. Each
  /// may come back at any later moment, or never.
  std::int64_t budget = 1;
  /// A moment is the gap between two processors. The clock stops at least this often, to make some.
  Microseconds tick = seconds(1);
  explore::SearchLimits limits{};
};

struct Exploration {
  std::size_t states = 0;
  std::size_t transitions = 0;
  explore::Stop stop = explore::Stop::complete;
  /// Whether any run ends with every order complete. If none does, the laws hold vacuously.
  bool can_finish = false;
  /// The book with the events that lead to it.
  std::optional<Counterexample> failure{};
};

/// Audits each state, and looks for a run that has the means to finish and never does.
Exploration explore_book(const Book& book, const ExploreOptions& options);

/// All of the shop that can bear on its future, as bytes.
/// Times are counted from now, so the same works at two times are one state, unless an order or an
/// event is still to come. What follows from the rest, such as a machine's free slots, is left out.
std::string fingerprint_of(const ShopState& state);

}  // namespace floorproof::orders
