// The dependencies that Mass makes of the names in a project's processors, and those that it loses.
#pragma once

#include "model/mass/survey.hpp"

namespace floorproof::mass {

/// Fills in the survey's table, and adds a finding for each name that does nothing.
void resolve_dependencies(const Project& project, Survey& survey);

/// Unless one with the same place and text is there.
void add_finding(Survey& survey, Finding finding);

}  // namespace floorproof::mass
