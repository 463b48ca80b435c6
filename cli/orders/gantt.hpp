// A filled book as a Gantt chart: one page with no script.
#pragma once

#include "model/orders/trial.hpp"

namespace floorproof::cli {

std::string gantt_page(const std::string& title, const orders::Outcome& outcome);

}  // namespace floorproof::cli
