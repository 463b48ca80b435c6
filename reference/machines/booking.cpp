#include "reference/machines/booking.hpp"

namespace floorproof::reference {

void book(View<rail_booking> view, Solid kind, Delivery& delivery, const ClaimStep& step) {
  if (step.at_destination != Amount{})
    if (const auto machine = view.find(delivery.to.target.machine))
      machine->reserve(Flow::in, kind, step.at_destination);
  delivery.claim = step.claim;
  if (!delivery.claim.addressed) delivery.to = {};
}

void book(View<bot_booking> view, Job& job, const ClaimStep& step) {
  book(view, job.kind, job.delivery, step);
  if (step.at_source == Amount{}) return;
  if (const auto* const address = std::get_if<Address>(&job.source)) {
    if (const auto machine = view.find(address->target.machine))
      machine->reserve(Flow::out, job.kind, step.at_source);
    return;
  }
  auto& piles = view.write<Piles>().all;
  if (const auto pile = piles.find(std::get<PileId>(job.source)); pile != piles.end())
    pile->second.reserved += step.at_source;
}

ClaimStep loss_step(const Context& context, const Claim& claim, bool source_lost,
                    bool destination_lost) {
  const ClaimStep step = context.kernels.lose_ends(claim, source_lost, destination_lost);
  if (context.setup.rules.choices.reservations == Reservations::recount)
    return {step.claim, {}, {}};
  if (step.claim != claim) context.note("claim/release"_rule);
  return step;
}

}  // namespace floorproof::reference
