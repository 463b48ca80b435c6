// The laws on one state, and on two states in a row.
#pragma once

#include "spec/laws/checks/interval.hpp"

namespace floorproof::laws {

/// False if the state has figures that no other law can be asked about.
bool check_figures(const Observation& seen, Findings& findings);

// On a settled floor.
void check_what_is_listed(const Observation& seen, Findings& findings);
void check_shares(const Observation& seen, Findings& findings);
void check_reservations(const Observation& seen, Findings& findings);
void check_networks(const Observation& seen, Findings& findings);
void check_spacing(const Observation& seen, Findings& findings);

/// Two stacks of one lane that are less than a spacing apart.
std::optional<Complaint> find_close_pair(const Observation& seen,
                                         const std::vector<StackState>& stacks);

// On any two states in a row.
void check_runs(const Interval& interval, Findings& findings);
void check_room(const Interval& interval, Findings& findings);
void check_movement(const Interval& interval, Findings& findings);
void check_demand_order(const Interval& interval, Findings& findings);
void check_lasting_networks(const Interval& interval, Findings& findings);
void check_piles(const Interval& interval, Findings& findings);
void check_totals(const Interval& interval, Findings& findings);

}  // namespace floorproof::laws
