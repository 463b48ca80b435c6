// `orders`: filling an order book, exploring one, or fuzzing many.
#pragma once

#include "cli/reports/report.hpp"

namespace floorproof::cli {

struct OrdersOptions {
  std::string file;
  std::string profile;
  std::string layout;
  std::string instance;
  bool explore = false;
  std::int64_t budget = 1;
  double tick_seconds = 1;
  std::size_t max_states = 2'000'000;
  bool fuzz = false;
  std::uint64_t seed = 1;
  std::uint64_t cases = 5'000;
  Outputs outputs;
};

/// Throws BadInput.
Exit run_orders(const Console& console, const OrdersOptions& options);

}  // namespace floorproof::cli
