// That every component of the second state can have come from the first, by ways that the design
// allows. Components have no identity, so any matching of the two states will do.
#include <fmt/format.h>

#include <span>

#include "spec/laws/checks/checks.hpp"
#include "spec/laws/checks/routes.hpp"

namespace floorproof::laws {
namespace {

std::string holder_text(const Holder& holder) {
  using enum Holder::Sort;
  switch (holder.sort) {
    case stack:
    case later_stack:
      return fmt::format("the {} at {}", word(holder.stack->on), place_of(*holder.stack));
    case machine: return quote(holder.machine->name);
    case bot:
    case later_bot: return "the bot " + quote(holder.bot->name);
    case run: return "a run, beyond what its recipe says";
    case supply: return "the floor's supply";
    case ground: break;
  }
  return "the ground";
}

std::optional<Cell> cell_of(const Holder& holder) {
  if (holder.stack != nullptr) return holder.stack->at.cell;
  if (holder.bot != nullptr) return holder.bot->at;
  return holder.machine != nullptr ? std::optional{holder.machine->footprint.at} : std::nullopt;
}

/// The kinds that are anywhere in either state, or that a run under way takes or makes.
std::set<KindId> kinds_in(const Interval& interval, const std::vector<StackState>& stacks) {
  std::set<KindId> kinds;
  for (const StackState& stack : stacks) kinds.insert(stack.kind);
  for (const PutIn& put : interval.puts.in_machines) kinds.insert(put.lot.kind);
  for (const PutAt& put : interval.puts.on_ground) kinds.insert(put.lot.kind);
  for (const State* state : {&interval.before, &interval.after}) {
    for (const StackState& stack : state->stacks) kinds.insert(stack.kind);
    for (const PileState& pile : state->piles) kinds.insert(pile.lot.kind);
    for (const BotState& bot : state->bots)
      if (bot.cargo) kinds.insert(*bot.cargo);
    for (const MachineState& machine : state->machines) {
      const Recipe none;
      const Recipe& recipe =
          machine.run ? interval.config.catalogue.recipes[machine.run->recipe] : none;
      for (const auto* lots : {&machine.held, &machine.consumed, &recipe.takes, &recipe.makes})
        for (const Lot& lot : *lots) kinds.insert(lot.kind);
    }
  }
  kinds.erase(wildcard);
  return kinds;
}

/// No transfer at all explains it.
void blame_conservation(const Interval& interval, const Routes& routes, HolderId id, KindId kind,
                        Findings& findings) {
  // A stack at a wrong speed also comes to a port at a wrong time, which is no second fault.
  if (findings.is_broken("belt/advance"_rule) || findings.is_broken("rail/speed"_rule) ||
      findings.is_broken("belt/flip"_rule))
    return;
  const Holder& holder = routes.holders[id];
  const bool is_lost = routes.transfers.given[id].least > Amount{};
  const std::string name = interval.config.name_of(kind);
  const auto removal =
      std::ranges::find(interval.history.edits(), Edit::Sort::removal, &Edit::sort);
  const bool is_removal = removal != interval.history.edits().end();
  const RuleId rule = !is_removal                ? "law/conservation"_rule
                      : removal->removed_machine ? "edit/remove"_rule
                                                 : "section/cut"_rule;
  findings.breach(
      rule, {is_lost ? fmt::format("{} left {}, and is nowhere that it could have got to", name,
                                   holder_text(holder))
                     : fmt::format("{} came to {} from nowhere", name, holder_text(holder)),
             is_removal ? "a removal puts on the ground what was on or in the thing removed, and "
                          "neither copies nor loses anything"
                        : "a component moves only along what is built, and only runs and the "
                          "floor's supply add or take one",
             cell_of(holder)});
}

/// Forbids all that it can while the states still match. What is left is what the engine did.
void blame(const Interval& interval, const Routes& routes, KindId kind, Findings& findings) {
  std::set<const Transfer*> forbidden;
  const auto unbalanced = [&] {
    return routes.transfers.unbalanced(
        [&](const Transfer& each) { return !forbidden.contains(&each); });
  };
  if (const std::optional<HolderId> holder = unbalanced())
    return blame_conservation(interval, routes, *holder, kind, findings);
  std::map<RuleId, std::vector<const Transfer*>> suspects;
  for (const Transfer& transfer : routes.transfers.possible)
    if (transfer.objection && !findings.is_broken(transfer.objection->rule))
      suspects[transfer.objection->rule].push_back(&transfer);
  const auto try_forbidding = [&](std::span<const Transfer* const> transfers) {
    forbidden.insert(transfers.begin(), transfers.end());
    if (!unbalanced()) return true;
    for (const Transfer* transfer : transfers) forbidden.erase(transfer);
    return false;
  };
  // A wrong run or supply could explain nearly anything, so they are the first to be ruled out.
  for (const RuleId rule : {"supply/stock"_rule, "run/recipe"_rule, "belt/advance"_rule})
    if (suspects.contains(rule) && try_forbidding(suspects[rule])) suspects.erase(rule);
  std::erase_if(suspects, [&](const auto& entry) { return try_forbidding(entry.second); });
  for (const auto& [rule, transfers] : suspects)
    for (const Transfer* transfer : transfers) {
      if (try_forbidding({&transfer, 1})) continue;
      const Holder& from = routes.holders[transfer->from];
      const Holder& to = routes.holders[transfer->to];
      findings.breach(rule,
                      {fmt::format("{} went from {} to {}", interval.config.name_of(kind),
                                   holder_text(from), holder_text(to)),
                       transfer->objection->allowed, cell_of(to) ? cell_of(to) : cell_of(from)});
      break;
    }
}

}  // namespace

void check_movement(const Interval& interval, Findings& findings) {
  const bool hides_cargo =
      (!interval.fields.has(Field::stacks) && !interval.latest().ways.pieces.empty()) ||
      (!interval.fields.has(Field::bots) && !interval.history.built().bots.empty());
  if (hides_cargo) return;
  std::vector<StackState> stacks = interval.before.stacks;
  for (const PutAt& put : interval.puts.on_carriers)
    stacks.push_back({put.at, put.offset, put.lot.kind});
  const Travel travel{interval};
  const auto is_used = [&](const Transfer& transfer) {
    return !transfer.objection || findings.is_broken(transfer.objection->rule);
  };
  for (const KindId kind : kinds_in(interval, stacks)) {
    findings.exercise("law/conservation"_rule);
    const auto routes = [&](Listing listing) {
      return routes_of(interval, travel, stacks, kind, listing, findings);
    };
    if (!routes(Listing::allowed).transfers.unbalanced(is_used)) continue;
    if (const Routes all = routes(Listing::forbidden_too); all.transfers.unbalanced(is_used))
      blame(interval, all, kind, findings);
  }
}

}  // namespace floorproof::laws
