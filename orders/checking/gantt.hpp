// A filled book as a Gantt chart: one page with no script.
#pragma once

#include "orders/checking/trial.hpp"

namespace floorproof::orders {

std::string gantt_page(const std::string& title, const Outcome& outcome);

}  // namespace floorproof::orders
