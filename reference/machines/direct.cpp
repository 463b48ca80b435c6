// The direct processor: it moves solids and fluid between ports that face each other.
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

constexpr Access connecting = declaration_of(ProcessorId::direct).access;

struct Move {
  Rank rank;
  Store<connecting> giver;
  Store<connecting> taker;
  Lot lot;
};

template <Form F>
void add_moves(const DirectLink& link, const Store<connecting>& giver,
               const Store<connecting>& taker, SmallVector<Move>& moves) {
  for (const auto& [kind, amount] : giver.offers<F>()) {
    if (!giver.uses_port(kind, link.giver.port) || !taker.uses_port(kind, link.taker.port) ||
        taker.room(kind) == Amount{})
      continue;
    // Between kinds it is the giver's order that counts, so that a stock gives its oldest first.
    Rank rank = taker.rank(kind);
    rank.kind = 0;
    moves.push_back({rank, giver, taker, {kind.id, amount}});
  }
}

}  // namespace

/// Rule direct/move (step, assumed, §3.1). Where an output port faces an input port, a kind moves
/// if it is offered and has room as the processor starts. As much moves as was offered then, and is
/// still offered and has room at its turn. Takers go in demand order, with no regard to which kind
/// is earlier; for one taker the older giver goes first, each in the order that it offers. A
/// stock's solids move one at a time, oldest first, whatever their kinds.
void direct_move(ViewOf<ProcessorId::direct> view) {
  SmallVector<Move> moves;
  for (const DirectLink& link : view.read<MachineLinks>().direct) {
    const auto giver = view.find(link.giver.machine);
    const auto taker = view.find(link.taker.machine);
    if (!giver || !taker || !may_give(view.context(), giver->trader(), taker->trader())) continue;
    add_moves<Form::solid>(link, *giver, *taker, moves);
    add_moves<Form::fluid>(link, *giver, *taker, moves);
  }
  demand_order(view.context(), moves);
  for (const auto& [rank, giver, taker, lot] : moves) {
    const Amount amount = std::min({lot.amount, giver.offer(lot.kind), taker.room(lot.kind)});
    if (amount <= Amount{}) continue;
    giver.take(lot.kind, amount);
    taker.deliver(lot.kind, amount);
    taker.served(lot.kind);
    view.fire({"direct/move"_rule, giver.id(), taker.id(), {lot.kind, amount}});
  }
}

}  // namespace floorproof::reference::processor
