// The operations that change a machine's buffer. `buffer` is the machine's own.
#pragma once

#include "reference/machines/machine.hpp"

namespace floorproof::reference::operation {

Buffer empty_buffer(const Setup& setup, TypeId type);

/// The kind's row in a stock, taking a free one if need be. Null if there is none.
Row* stock_row(const Machine& machine, Buffer& buffer, KindId kind);

void machine_arrival(const Machine& machine, Buffer& buffer, Lot lot);
/// Takes from what is offered.
void take(const Machine& machine, Buffer& buffer, Lot lot);
/// Changes what is coming (`Flow::in`) or what is set aside for a bot (`Flow::out`).
void reserve(const Machine& machine, Buffer& buffer, Flow flow, Lot change);

void take_inputs(const Machine& machine, Buffer& buffer, const Run& run);
void land_outputs(const Machine& machine, Buffer& buffer, RecipeSlot slot);

struct DemandChange {
  /// Whether it began or ended.
  RuleId rule{};
  KindId kind{};
};

void demand_served(const Machine& machine, Buffer& buffer, KindId kind);
SmallVector<DemandChange> stamp_demand(const Machine& machine, Buffer& buffer, std::int64_t now);

}  // namespace floorproof::reference::operation
