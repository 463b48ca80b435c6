// law/room: nothing enters a machine, or is promised to one, beyond its room.
#include <fmt/format.h>

#include "model/invariants/check.hpp"

namespace floorproof::invariants {
namespace {

bool uses_room(RuleId rule) {
  switch (number(rule)) {
    case number("supply/fill"_rule):
    case number("direct/move"_rule):
    case number("pipe/flow"_rule):
    case number("belt/deliver"_rule):
    case number("splitter/give"_rule):
    case number("splitter/priority"_rule):
    case number("rail/load"_rule):
    case number("bot/dispatch"_rule):
    case number("bot/rail-priority"_rule):
    case number("claim/readdress"_rule): return true;
    default: return false;
  }
}

bool was_reserved(RuleId rule) { return rule == "rail/deliver"_rule || rule == "bot/deliver"_rule; }

class RoomCheck final : public Check {
 public:
  using Check::Check;

  void resume(const World&) override { stale_ = true; }

  void before_pass(const World& world, const Context&) override {
    excess_.resize(world.read<Bodies>().capacity());
    if (std::exchange(stale_, false))
      for (const MachineId id : world.read<Bodies>())
        excess_[id] = excess_of(check_context().machine(world, id));
  }

  void after_edit(const World&, const Command&, const Reply&) override { stale_ = true; }

  void on_event(const World& world, const Event& event) override { law_room(world, event); }

  /// Rule law/room (law, stated, §4.3). Nothing enters a machine or is reserved for it beyond its
  /// room, except what was reserved before. So room is worked out afresh for each reservation.
  void law_room(const World& world, const Event& event) {
    const auto* const subject = std::get_if<MachineId>(&event.subject);
    if (event.rule == "machine/shares"_rule || event.rule == "run/start"_rule)
      excess_[*subject] = excess_of(check_context().machine(world, *subject));
    const auto* const id = std::get_if<MachineId>(&event.object);
    if (id == nullptr || !(uses_room(event.rule) || was_reserved(event.rule))) return;

    const Machine machine = check_context().machine(world, *id);
    if (machine.type.splits) return;
    const Amount before = std::exchange(excess_[*id], excess_of(machine));
    if (was_reserved(event.rule)) return;
    const bool fits = machine.layout.has_stock()
                          ? stock_fits(machine, event)
                          : excess_[*id] <= before && rows_fit(machine, event);
    if (!fits)
      throw Breach{"law/room"_rule, *id,
                   fmt::format("it had no room for {} of {}", text(event.lot.amount),
                               check_context().kind_name(event.lot.kind))};
    check_context().count("law/room"_rule);
  }

 private:
  /// What its input rows hold beyond their shares. Only a toggle or a reserved arrival adds to it.
  static Amount excess_of(const Machine& machine) {
    Amount excess;
    for (const KindLayout& entry : machine.layout.takes)
      for (const RowSpec& spec : entry.rows) {
        const Row& row = machine.buffer.rows[spec.row];
        excess += kernel::room_left(row.held, row.share);
      }
    return excess;
  }

  static bool rows_fit(const Machine& machine, const Event& event) {
    Amount free;
    bool wanted = false;
    const KindLayout* const entry = machine.layout.find(Flow::in, event.lot.kind);
    if (entry == nullptr) return false;
    for (const RowSpec& spec : entry->rows) {
      if (!machine.settings.on.has(spec.slot)) continue;
      const Row& row = machine.buffer.rows[spec.row];
      free += kernel::room_left(row.share, row.held);
      wanted = true;
    }
    return wanted && machine.ledger_row(event.lot.kind, Flow::in)->inbound <= free;
  }

  static bool stock_fits(const Machine& machine, const Event& event) {
    const KindId kind = event.lot.kind;
    const bool open = event.rule == "supply/fill"_rule ? machine.gives() : machine.takes();
    const auto tally = kernel::count_rows(machine.buffer.rows, kind);
    return open && tally.has_row && (!machine.settings.kinds || machine.names(kind)) &&
           kernel::within_room(stock_limits(machine), tally, machine.is_fluid(kind));
  }

  Column<MachineId, Amount> excess_;
  bool stale_ = true;
};

}  // namespace

CheckPointer check_room(CheckContext& check_context) {
  return std::make_unique<RoomCheck>(check_context);
}

}  // namespace floorproof::invariants
