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

/// Rule claim/release (step, stated, §8). Releasing each reservation as its stack or job goes,
/// which is what the simulator does, gives the same counts as a recount.
ClaimStep claim_release(const Context& context, const Claim& claim, EnumSet<End> lost) {
  const ClaimStep step =
      context.kernels.lose_ends(claim, lost.has(End::source), lost.has(End::destination));
  if (context.setup.rules.choices.reservations == Reservations::recount)
    return {step.claim, {}, {}};
  if (step.claim != claim) context.note("claim/release"_rule);
  return step;
}

}  // namespace floorproof::reference
