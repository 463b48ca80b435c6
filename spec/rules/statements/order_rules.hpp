// The rules of orders, operations and the part registry. Their design has no numbered sections.
#pragma once

#include "spec/rules/rulebook.hpp"

namespace floorproof {

inline constexpr auto order_rules = [] {
  using enum Basis;
  using enum RuleSort;
  const auto rule = [](RuleId id, RuleSort sort, Basis basis, std::string_view text) {
    return Rule{id, sort, basis, "", text};
  };
  return std::array{
      rule("order/graph"_rule, definition, assumed,
           "An operation takes one part from each that it follows, and its materials from the "
           "bins. It makes one part for each that follows it, or with none a product. Some machine "
           "must have its process, and the bins must hold enough."),
      rule("order/state"_rule, definition, stated,
           "An order is a graph of operations with no cycle. Until it is over, an operation is in "
           "exactly one state: waiting for parts, waiting for a machine, receiver awaiting "
           "delivery, queued, in progress, or sender awaiting export."),
      rule("order/chain"_rule, definition, stated,
           "The processors run in one order, again and again: readiness, work remaining, dispatch, "
           "progress, completion, hand-off."),
      rule("order/place"_rule, step, assumed,
           "An order enters the graph at its time. That, like any other event, falls between two "
           "processors."),
      rule("order/ready"_rule, step, assumed,
           "An operation waits for a machine once all that it follows have done their work. It is "
           "then given its materials, the first bin's first. Of several, the earlier in the book "
           "is given first."),
      rule("order/work-remaining"_rule, step, stated,
           "Each operation's work remaining is found by walking the graph. It is kept, and worked "
           "out again only when the graph changes."),
      rule("order/pull"_rule, step, stated,
           "A machine pulls its own work, and only while it has power. It takes the waiting "
           "operation with most work remaining."),
      rule("order/choice"_rule, definition, assumed,
           "An operation's work remaining is its own time, at a speed of 1, plus the longest path "
           "of those that follow it. A machine chooses when it has a free slot, among the "
           "operations whose process it has. Machines choose in the book's order, and a tie goes "
           "to the earlier operation. Only then are its parts sent for."),
      rule("order/start"_rule, step, assumed,
           "A queued operation starts if its machine has power. It takes its time divided by the "
           "machine's speed, to the nearest microsecond. Slots work side by side."),
      rule("order/progress"_rule, step, assumed,
           "The clock moves only when a whole turn of the chain has done nothing, and then to the "
           "next moment at which something is due. So all that ends at one time is released before "
           "any machine chooses. Neither an extra stop of the clock nor the indexes of the records "
           "changes a result."),
      rule("order/finish"_rule, step, stated,
           "When its work is done, an operation registers its outputs as parts, and awaits their "
           "export."),
      rule("order/route"_rule, definition, assumed,
           "A product belongs in its order's bin, and any other part in its consumer's slot. While "
           "the consumer has none, an output goes to the nearest bin, unless `exports` is "
           "`to_receiver_only`; so does a part that is on a bot."),
      rule("order/haul"_rule, step, assumed,
           "Parts are fetched in the order that they came to need it, each by the nearest idle "
           "bot. A bot goes along the axes, waits `pick_up_seconds`, and at each stop asks again "
           "where the part belongs. With no bots in the book, parts move at once. A part is put "
           "down where it belongs. A bot is on the last cell that it has come to."),
      rule("order/export"_rule, step, assumed,
           "An operation consumes its parts as its work ends, and makes its outputs in its slot. "
           "It is complete, and its slot free, once each of its outputs has been picked up."),
      rule("order/deliver"_rule, step, stated,
           "An operation is queued once all its parts have come."),
      rule("order/power"_rule, step, assumed,
           "A machine with no power starts nothing, and its work waits where it is. Bots still "
           "come to it."),
      rule("order/destroy-machine"_rule, step, stated,
           "A destroyed machine drops its parts. What was queued or in progress waits for a "
           "machine again, and its progress is lost. A sender stays as it is."),
      rule("order/destroy-bot"_rule, step, stated,
           "A destroyed bot drops its part where it last was, and its job ends. No operation "
           "changes state."),
      rule("order/rebuild"_rule, step, assumed,
           "A machine or a bot that is rebuilt is empty, and stands where the book first put it. A "
           "receiver does not wait for its own machine to be rebuilt: it goes back to waiting for "
           "any machine, unless `lost_receiver` is `waits`."),
      rule("registry/create"_rule, step, assumed,
           "A new part takes a free record. That keeps its generation, unless `record_reuse` is "
           "`starts_again`. A record whose generation has run out is not used again. There are "
           "always as many parts as the bins started with and operations have made, less those "
           "consumed."),
      rule("registry/resolve"_rule, step, stated,
           "A handle is an index and a generation. It finds its record only while that is live and "
           "has the same generation. Every read goes through this."),
      rule("registry/transfer"_rule, step, stated,
           "A part is owned by a slot, a bin, a bot or the floor. One call changes its owner, and "
           "the design has that call advance its generation."),
      rule("registry/consume"_rule, step, assumed,
           "Consuming a part frees its record, and adds one to its generation. A transfer leaves "
           "the generation alone, unless `generations` is `on_transfer`, which follows the "
           "design."),
      rule("registry/drop"_rule, step, stated,
           "A part whose owner is destroyed is transferred to the floor, where the owner was."),
      rule("registry/recover"_rule, step, stated,
           "A part on the floor is fetched like any other, once it belongs somewhere else."),
      rule("law/parts"_rule, law, stated,
           "Each live part is listed once, by the owner that its record names, and that owner "
           "exists."),
      rule("law/handles"_rule, law, stated,
           "The handle of a live part finds that part and no other. A handle to a part that is "
           "gone finds nothing."),
      rule("law/operations"_rule, law, assumed,
           "No operation is ready before those that it follows are done, or works without its "
           "slot, its parts and power. A slot has at most one."),
      rule("law/pull"_rule, law, assumed,
           "When the clock moves, no machine with power has a free slot while an operation of one "
           "of its processes waits."),
      rule("law/finish"_rule, law, assumed,
           "Every order completes, so long as a bot is left, each process that is still needed has "
           "a machine with power, and no unfinished work is in a machine without it."),
      rule("law/repeatable"_rule, law, stated,
           "A book gives the same result each time that it is run.")};
}();

}  // namespace floorproof
