// That a state lists what is built, with figures that mean something.
#include <fmt/format.h>

#include "spec/data/limits.hpp"
#include "spec/laws/checks/checks.hpp"

namespace floorproof::laws {
namespace {

bool check_amounts(const Observation& seen, const std::string& holder, const Amounts& amounts,
                   Findings& findings) {
  return std::ranges::all_of(amounts, [&](const Lot& lot) {
    const bool is_whole = !seen.config.is_solid(lot.kind) || lot.amount % one_unit == Amount{};
    const bool is_in_range =
        lot.amount >= -seen.amount_slack(lot.kind, {}) && lot.amount < unlimited(lot.amount);
    return findings.require("law/buffers"_rule, is_whole && is_in_range, [&] {
      return Complaint{fmt::format("{} has {} of {}", holder.empty() ? "a pile" : quote(holder),
                                   text(lot.amount), seen.config.name_of(lot.kind)),
                       "amounts from zero up, and whole ones of a solid"};
    });
  });
}

bool check_stack(const Observation& seen, const StackState& stack, Findings& findings) {
  const Micrometres slack = seen.position_slack(stack.on);
  if (seen.config.is_solid(stack.kind) && stack.offset >= -slack &&
      stack.offset <= cell_length + slack)
    return true;
  findings.breach(
      "floor/component"_rule,
      {fmt::format("a stack of {} is at {}", seen.config.name_of(stack.kind), place_of(stack)),
       "stacks of solids, each from 0 to 100 cm along its tile", stack.at.cell});
  return false;
}

bool check_pile(const Observation& seen, const PileState& pile, Findings& findings) {
  if (seen.config.is_solid(pile.lot.kind)) return check_amounts(seen, "", {pile.lot}, findings);
  findings.breach(
      "floor/component"_rule,
      {fmt::format("a pile of {} is at {}", seen.config.name_of(pile.lot.kind), text(pile.at)),
       "piles of solids; fluid is only ever in a machine", pile.at});
  return false;
}

void check_rows(const Observation& seen, const MachineState& state, const Machine& machine,
                Findings& findings) {
  for (const RecipeLayout& recipe : machine.layout->recipes)
    for (const Flow flow : {Flow::in, Flow::out})
      for (const RowSpec& row : recipe.side(flow)) {
        const KindId kind = row.lot.kind;
        const Amount held = amount_in(state.held, kind);
        Amount in_rows;
        for (const RecipeAmounts& entry : state.rows)
          in_rows += amount_in(entry.takes, kind) + amount_in(entry.makes, kind);
        if (held == Amount{} && in_rows == Amount{}) continue;
        const Amount slack = seen.amount_slack(kind, held) * std::ssize(state.rows);
        findings.require(
            "machine/rows"_rule, held >= in_rows - slack && held <= in_rows + slack, [&] {
              return Complaint{
                  fmt::format("{} holds {} of {}, and its rows have {}", quote(state.name),
                              text(held), seen.config.name_of(kind), text(in_rows)),
                  "only what is in its recipes' rows", machine.footprint.at};
            });
      }
}

void check_machines_listed(const Observation& seen, Findings& findings) {
  for (const auto& [name, machine] : seen.built().machines) {
    if (machine.type->splits) continue;
    const MachineState* const state = find_machine(seen.after, name);
    findings.require("edit/place"_rule, state != nullptr, [&, &machine = machine] {
      return Complaint{"the state has no machine " + quote(machine.name),
                       "every machine that was placed", machine.footprint.at};
    });
    if (state != nullptr && seen.fields.has(Field::rows))
      check_rows(seen, *state, machine, findings);
  }
}

void check_name(const Observation& seen, const MachineState& state, Findings& findings) {
  const auto has_it = [&](const Version& version) {
    return version.built.machines.contains(state.name);
  };
  if (std::ranges::none_of(seen.history.versions(), has_it) && !was_removed(seen, state.name) &&
      !seen.has_recent(Edit::Sort::wipe))
    findings.breach("edit/remove"_rule, {"the state has a machine " + quote(state.name),
                                         "only machines that stand on the floor", state.at});
}

}  // namespace

bool check_figures(const Observation& seen, Findings& findings) {
  bool is_sound = true;
  for (const MachineState& machine : seen.after.machines) {
    check_name(seen, machine, findings);
    for (const Amounts* amounts : {&machine.held, &machine.consumed, &machine.inbound,
                                   &machine.outbound, &machine.stock_shares})
      is_sound &= check_amounts(seen, machine.name, *amounts, findings);
    for (const auto* by_recipe : {&machine.rows, &machine.shares})
      for (const RecipeAmounts& entry : *by_recipe)
        is_sound &= check_amounts(seen, machine.name, entry.takes, findings) &&
                    check_amounts(seen, machine.name, entry.makes, findings);
    if (const Microseconds longest = seconds(2 * limits::recipe_seconds);
        machine.run && (machine.run->left > longest || machine.run->left < -longest)) {
      findings.breach("run/length"_rule, {fmt::format("{} has {} left of a run",
                                                      quote(machine.name), text(machine.run->left)),
                                          "no more than the run's length", machine.at});
      is_sound = false;
    }
  }
  for (const PileState& pile : seen.after.piles) is_sound &= check_pile(seen, pile, findings);
  for (const StackState& stack : seen.after.stacks) is_sound &= check_stack(seen, stack, findings);
  return is_sound;
}

void check_what_is_listed(const Observation& seen, Findings& findings) {
  if (seen.fields.has(Field::held)) check_machines_listed(seen, findings);
  for (const StackState& stack : seen.after.stacks) {
    const Piece* const piece = seen.latest().ways.piece_at(stack.at);
    findings.require("floor/component"_rule, piece != nullptr && piece->bearer == stack.on, [&] {
      return Complaint{fmt::format("a stack at {} is on a {} that is not there", place_of(stack),
                                   word(stack.on)),
                       "stacks only on the belts, rails and splitters that are built",
                       stack.at.cell};
    });
  }
}

void check_piles(const Interval& interval, Findings& findings) {
  const auto doubled = [](const std::vector<PileState>& piles, const PileState& pile) {
    return std::ranges::count_if(piles, [&](const PileState& other) {
             return other.placed && other.at == pile.at && other.lot.kind == pile.lot.kind;
           }) > 1;
  };
  if (interval.slack.frames == 0 || !interval.is_settled() || !interval.puts.empty()) return;
  for (const PileState& pile : interval.after.piles)
    findings.require(
        "pile/join"_rule,
        !doubled(interval.after.piles, pile) || !doubled(interval.before.piles, pile), [&] {
          return Complaint{fmt::format("two piles of {} stay apart on {}",
                                       interval.config.name_of(pile.lot.kind), text(pile.at)),
                           "one pile, with the count of both", pile.at};
        });
}

}  // namespace floorproof::laws
