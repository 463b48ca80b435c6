// The laws on one state, and on two states in a row.
#pragma once

#include "spec/laws/checks/interval.hpp"
#include "spec/laws/checks/shares.hpp"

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

/// The rail stacks and bots' cargo of a kind that are bound for the machine and need room there.
Amount cargo_bound_for(const State& state, const Machine& machine, KindId kind);

/// That, or what the machine says is coming, whichever is more.
Amount coming_to(const State& state, const Machine& machine, KindId kind);

/// How much of a kind the machine's runs have added to its buffer. What they took is negative.
Range gained_by_runs(const Interval& interval, const Machine& machine, KindId kind);

/// Whether a machine of that name has been removed lately.
bool was_removed(const Observation& seen, const std::string& name);

}  // namespace floorproof::laws
