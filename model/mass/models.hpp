// The project's processors that the reference models, and what the models decide about them.
#pragma once

#include "model/mass/survey.hpp"
#include "model/schedule/analysis.hpp"

namespace floorproof::mass {

/// Each is a processor, by its place in the project, and its entry.
using Chosen = std::vector<std::pair<EntryId, ScheduleEntry>>;

/// The project's processors that we model, in the simulator's order. A schedule file says which
/// they are; without one, they go by the design's class names.
Chosen modelled_in(const Project& project, const Survey& survey, const std::string& file);
/// Those we model in the simulator's order, and each other straight after the last that it follows.
Schedule whole_table(const Project& project, const Survey& survey, Chosen chosen);
/// Our model of a processor may touch more than its queries declare.
void judge_against_models(const Project& project, const Chosen& modelled,
                          const reference::Setup& setup, Survey& survey);
/// `analysis` is that of the modelled processors' own table.
void drop_what_models_decide(const Chosen& modelled, const schedule::Analysis& analysis,
                             Survey& survey);

}  // namespace floorproof::mass
