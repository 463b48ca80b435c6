// The atomic operations on a stock: room, find a row, reserve, deliver, offer and take.
#pragma once

#include <vector>

#include "spec/rules/kernels/buffer.hpp"

namespace floorproof::kernel {

template <Domain D>
using Rows = std::vector<Row<D>>;

template <Domain D>
constexpr typename D::Truth row_is_free(const Row<D>& row) {
  using N = typename D::Amount;
  // `kept`: its kind is in the list of a supplied stock, or is the fluid of an input pipe.
  return row.held == N{0} && row.inbound == N{0} && row.outbound == N{0} && !row.named && !row.kept;
}

/// What the rows come to, as far as one kind's room depends on it.
template <Domain D>
struct Tally {
  typename D::Truth has_row{false};
  typename D::Truth has_free_row{false};
  typename D::Amount share{0};
  /// Held and coming, of the kind itself.
  typename D::Amount own{0};
  typename D::Amount solids_held{0};
  typename D::Amount solids_coming{0};
  typename D::Amount fluid_held{0};
};

template <Domain D>
constexpr Tally<D> count_row(const Tally<D>& tally, const Row<D>& row, typename D::Kind kind) {
  const typename D::Truth mine = row.kind == kind;
  return {.has_row = tally.has_row || mine,
          .has_free_row = tally.has_free_row || row_is_free(row),
          .share = tally.share + only_if(mine, row.share),
          .own = tally.own + only_if(mine, row.held + row.inbound),
          .solids_held = tally.solids_held + only_if(!row.fluid, row.held),
          .solids_coming = tally.solids_coming + only_if(!row.fluid, row.inbound),
          .fluid_held = tally.fluid_held + only_if(row.fluid, row.held)};
}

template <Domain D>
constexpr Tally<D> count_rows(const Rows<D>& rows, typename D::Kind kind) {
  Tally<D> tally;
  for (const Row<D>& row : rows) tally = count_row(tally, row, kind);
  return tally;
}

/// A stock that is neither pooled nor listed has one total for solids and one for fluid.
template <Domain D>
struct StockLimits {
  typename D::Truth pooled;
  typename D::Truth listed;
  typename D::Amount room;
  typename D::Amount queue;
  typename D::Truth queue_counts_coming;
};

/// The room for a kind that the stock admits.
template <Domain D>
constexpr typename D::Amount stock_room(const StockLimits<D>& bounds, const Tally<D>& tally,
                                        typename D::Truth fluid) {
  using N = typename D::Amount;
  const N solids = tally.solids_held + tally.solids_coming;
  const N in_pool = room_left(bounds.room, solids + tally.fluid_held);
  const N in_share = room_left(tally.share, tally.own);
  const N in_total = room_left(bounds.room, select(fluid, tally.fluid_held, solids));
  const N room = select(bounds.pooled, in_pool, select(bounds.listed, in_share, in_total));
  const N queued = select(bounds.queue_counts_coming, solids, tally.solids_held);
  const N for_solids = least(room - room % N{million}, room_left(bounds.queue, queued));
  return only_if(tally.has_row || tally.has_free_row, select(fluid, room, for_solids));
}

template <Domain D>
struct RowClaim {
  typename D::Kind kind;
  typename D::Truth fluid;
  typename D::Truth named;
};

/// Writes a new kind over a row if `wanted` and the row is free. Returns whether still wanted.
template <Domain D>
constexpr typename D::Truth offer_row(Row<D>& row, const RowClaim<D>& claim,
                                      typename D::Truth wanted) {
  const typename D::Truth taken = wanted && row_is_free(row);
  row.kind = select(taken, claim.kind, row.kind);
  row.fluid = select(taken, claim.fluid, row.fluid);
  row.named = select(taken, claim.named, row.named);
  row.share = only_if(!taken, row.share);
  row.demand_since = select(taken, typename D::Count{not_waiting}, row.demand_since);
  return wanted && !taken;
}

/// Gives a kind that has no row the first free one, if `needed`.
template <Domain D>
constexpr void find_row(Rows<D>& rows, const RowClaim<D>& claim, typename D::Truth needed) {
  typename D::Truth wanted = needed;
  for (const Row<D>& row : rows) wanted = wanted && !(row.kind == claim.kind);
  for (Row<D>& row : rows) wanted = offer_row(row, claim, wanted);
}

/// Delivering, taking, reserving and releasing each add to one column of the kind's row.
template <Domain D>
constexpr void add_to_row(Rows<D>& rows, typename D::Kind kind, typename D::Amount Row<D>::*column,
                          typename D::Amount change) {
  for (Row<D>& row : rows) row.*column = row.*column + only_if(row.kind == kind, change);
}

template <Domain D>
constexpr typename D::Amount stock_offer(const Rows<D>& rows, typename D::Kind kind) {
  typename D::Amount offered{0};
  for (const Row<D>& row : rows)
    offered = offered + only_if(row.kind == kind, row.held - row.outbound);
  return offered;
}

/// What a kind of this form is measured against is within its limit, counting what is coming.
template <Domain D>
constexpr typename D::Truth within_room(const StockLimits<D>& bounds, const Tally<D>& tally,
                                        typename D::Truth fluid) {
  const typename D::Amount solids = tally.solids_held + tally.solids_coming;
  return implies(bounds.pooled, solids + tally.fluid_held <= bounds.room) &&
         implies(!bounds.pooled && bounds.listed, tally.own <= tally.share) &&
         implies(!bounds.pooled && !bounds.listed,
                 select(fluid, tally.fluid_held, solids) <= bounds.room);
}

template <Domain D>
constexpr typename D::Truth queue_fits(const StockLimits<D>& bounds, const Tally<D>& tally) {
  return tally.solids_held <= bounds.queue;
}

}  // namespace floorproof::kernel
