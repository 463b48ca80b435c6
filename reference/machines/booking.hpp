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

enum class End : std::uint8_t { source, destination };
inline constexpr EnumSet<End> both_ends{End::source, End::destination};

/// The step of a claim that has lost these ends.
ClaimStep claim_release(const Context& context, const Claim& claim, EnumSet<End> lost);

}  // namespace floorproof::reference
