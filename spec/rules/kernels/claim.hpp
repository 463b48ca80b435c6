// The life of a claim: what one rail stack or bot job has reserved at its two ends.
//
// A recount adds up `counted_at_source` and `counted_at_destination`. Releasing one by one applies
// the changes that each step reports. The proofs show that the two agree.
#pragma once

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

template <Domain D>
struct Claim {
  /// The component is still at its source.
  typename D::Truth fetching{false};
  typename D::Truth addressed{false};
  /// It will be consumed as it arrives, so it needs no room.
  typename D::Truth sweeping{false};

  bool operator==(const Claim&) const = default;
};

template <Domain D>
struct ClaimStep {
  Claim<D> claim;
  typename D::Amount at_source;
  typename D::Amount at_destination;
};

template <Domain D>
constexpr typename D::Amount one_if(typename D::Truth condition) {
  return only_if(condition, typename D::Amount{million});
}

template <Domain D>
constexpr typename D::Amount minus_one_if(typename D::Truth condition) {
  return only_if(condition, typename D::Amount{-million});
}

template <Domain D>
constexpr typename D::Amount counted_at_source(const Claim<D>& claim) {
  return one_if<D>(claim.fetching);
}

template <Domain D>
constexpr typename D::Amount counted_at_destination(const Claim<D>& claim) {
  return one_if<D>(claim.addressed && !claim.sweeping);
}

/// An idle bot takes a job.
template <Domain D>
constexpr ClaimStep<D> open_job(typename D::Truth sweeping) {
  const typename D::Truth yes{true};
  return {{yes, yes, sweeping}, one_if<D>(yes), one_if<D>(!sweeping)};
}

/// Cargo that has no destination gets one: a rail loads it, or it is re-addressed.
template <Domain D>
constexpr ClaimStep<D> address_cargo() {
  const typename D::Truth yes{true};
  return {{!yes, yes, !yes}, one_if<D>(!yes), one_if<D>(yes)};
}

template <Domain D>
constexpr ClaimStep<D> pick_up(const Claim<D>& claim) {
  const typename D::Truth no{false};
  return {{no, claim.addressed, claim.sweeping}, minus_one_if<D>(!no), one_if<D>(no)};
}

template <Domain D>
constexpr ClaimStep<D> arrive(const Claim<D>& claim) {
  return {{}, typename D::Amount{0}, minus_one_if<D>(!claim.sweeping)};
}

/// Either loss cancels an empty job. Cargo no longer needs its source. A carrier that is removed
/// loses both ends.
template <Domain D>
constexpr ClaimStep<D> lose_ends(const Claim<D>& claim, typename D::Truth source_lost,
                                 typename D::Truth destination_lost) {
  const typename D::Truth cancelled = claim.fetching && (source_lost || destination_lost);
  const typename D::Truth dropped = claim.addressed && (cancelled || destination_lost);
  return {{claim.fetching && !cancelled, claim.addressed && !dropped, claim.sweeping && !dropped},
          minus_one_if<D>(cancelled),
          minus_one_if<D>(dropped && !claim.sweeping)};
}

}  // namespace floorproof::kernel
