// Applying a step of a claim to the counters at its two ends.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference {

inline constexpr Access rail_booking{
    .operations = {Operation::reserve}, .forms = {Form::solid}, .machines = any_machine};
inline constexpr Access bot_booking{.writes = {Fragment::piles},
                                    .operations = {Operation::reserve},
                                    .forms = {Form::solid},
                                    .machines = any_machine};

/// The claim becomes the step's, and each end that still exists takes the step's change.
void book(View<rail_booking> view, Solid kind, Delivery& delivery, const ClaimStep& step);
void book(View<bot_booking> view, Job& job, const ClaimStep& step);

/// claim/release: the step of a claim that loses an end. Under `recount` it changes no counter.
ClaimStep loss_step(const Context& context, const Claim& claim, bool source_lost,
                    bool destination_lost);

}  // namespace floorproof::reference
