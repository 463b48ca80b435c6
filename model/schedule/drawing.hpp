// A table and its verdicts as a picture: solid arrows for dependencies, dashed ones to add, and a
// labelled line for each race.
#pragma once

#include "model/schedule/analysis.hpp"

namespace floorproof::schedule {

std::string graphviz(const Schedule& schedule, const Analysis& analysis);
std::string mermaid(const Schedule& schedule, const Analysis& analysis);

}  // namespace floorproof::schedule
