// law/buffers and stock/queue: every buffer is well formed and within its caps.
#include <fmt/format.h>

#include "model/invariants/check.hpp"

namespace floorproof::invariants {
namespace {

class BufferCheck final : public Check {
 public:
  using Check::Check;

  void after_pass(const World& world) override { check_state(world); }

  void check_state(const World& world) override {
    for (const MachineId id : world.read<Bodies>()) {
      const Machine machine = check_context().machine(world, id);
      for (const Row& row : machine.buffer.rows) law_buffers(machine, id, row);
      if (machine.layout.has_stock()) check_stock(machine, id);
      check_context().count("law/buffers"_rule, std::ssize(machine.buffer.rows));
    }
  }

 private:
  /// Rule law/buffers (law, stated, §4.4). No amount is below zero, solids are whole, nothing is
  /// reserved that is not held, and a stock's rows and queue agree.
  void law_buffers(const Machine& machine, MachineId id, const Row& row) const {
    const auto fail = [&](std::string_view cause) {
      throw Breach{"law/buffers"_rule, id,
                   fmt::format("its row of {} holds {}, with {} coming and {} reserved: {}",
                               check_context().kind_name(row.kind), text(row.held),
                               text(row.inbound), text(row.outbound), cause)};
    };
    if (!kernel::row_is_sound(row)) fail("an amount is below zero");
    if (!row.fluid && row.held % one_unit != Amount{}) fail("a solid is not whole");
    if (row.outbound > row.held && row.outbound > machine.held(row.kind))
      fail("more is reserved than it holds");
    if (!machine.layout.has_stock()) return;
    if (machine.ledger_row(row.kind, Flow::in) != &row) fail("the kind has another row");
    if (!row.fluid && units(std::ranges::count(machine.buffer.queue, row.kind)) != row.held)
      fail("its queue disagrees");
  }

  void check_stock(const Machine& machine, MachineId id) const {
    const auto tally = kernel::count_rows(machine.buffer.rows, no_kind);
    if (std::ssize(machine.buffer.rows) > rules().stock_rows ||
        units(std::ssize(machine.buffer.queue)) != tally.solids_held)
      throw Breach{"law/buffers"_rule, id, "it has too many rows, or queues a kind with no row"};
    if (!kernel::queue_fits(stock_limits(machine), tally))
      throw Breach{"stock/queue"_rule, id,
                   fmt::format("its queue holds {}, and the hard limit is {}",
                               text(tally.solids_held), text(rules().stock_queue))};
    if (!machine.buffer.queue.empty()) check_context().count("stock/queue"_rule);
  }
};

}  // namespace

CheckPointer check_buffers(CheckContext& check_context) {
  return std::make_unique<BufferCheck>(check_context);
}

}  // namespace floorproof::invariants
