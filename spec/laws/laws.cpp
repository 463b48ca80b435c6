#include "spec/laws/findings.hpp"

#include <fmt/format.h>
#include "spec/laws/probes/probes.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::laws {
namespace {

/// What `checks` asks of one state, or of two in a row.
constexpr std::array state_laws = std::to_array<std::pair<RuleId, std::string_view>>({
    {"floor/component"_rule,
     "stacks and piles are of solids, and each stack is on something that carries stacks"},
    {"floor/age"_rule, "networks are as old as their oldest tiles"},
    {"edit/place"_rule, "a machine that fits is placed, and the state lists it"},
    {"edit/lay"_rule, "a path that fits is laid"},
    {"edit/remove"_rule, "a removed machine is gone, and its solids are on the ground"},
    {"settings/request"_rule, "a setting that suits the machine is accepted"},
    {"section/cut"_rule, "a cut keeps every stack but those over the tile, which are put down"},
    {"network/spawn"_rule, "each set of connected tiles is one network, and a flip changes none"},
    {"machine/port"_rule, "a kind enters and leaves only by its port"},
    {"machine/rows"_rule, "a machine holds just what is in the rows of its recipes"},
    {"machine/shares"_rule, "each row's share is within rounding of its quota"},
    {"machine/room"_rule, "a machine gains no more of a kind than its rows have room for"},
    {"run/recipe"_rule, "a new run is of a recipe that is on, and takes and makes just its lots"},
    {"run/length"_rule, "a run starts with its length left, and counts down with the clock"},
    {"run/never"_rule, "no run is of a recipe that takes nothing or changes nothing"},
    {"run/consume"_rule, "a stock's count of consumed grows by one for each run that ends"},
    {"stock/gate"_rule,
     "nothing enters a stock that does not take, or leaves one that does not give"},
    {"stock/setting"_rule, "only named kinds enter a stock with a setting"},
    {"stock/row"_rule, "a stock has no more kinds than rows"},
    {"stock/shares"_rule, "a listed kind has its equal share, and gains nothing beyond it"},
    {"stock/room"_rule, "a stock gains nothing beyond its room"},
    {"stock/queue"_rule, "nothing but what was reserved enters a stock whose queue is full"},
    {"demand/stock"_rule, "rails and bots bring a stock only what it names"},
    {"demand/order"_rule, "a rail loads for no machine while one of a higher priority waits on it"},
    {"give/uphill"_rule, "no direct connection, rail or bot moves a component against the rule"},
    {"give/refuse-supply"_rule, "no direct connection, rail or bot takes supply to a refuser"},
    {"supply/stock"_rule, "only a supplied stock gains from nowhere, and only what it is supplied"},
    {"pipe/fluid"_rule, "a network has the fluid that its ports give it, and moves no other"},
    {"pipe/mixed"_rule, "a network that two fluids fit is mixed, and moves neither"},
    {"belt/advance"_rule,
     "a stack goes forward by speed × time at most, and no less on a clear run"},
    {"belt/flip"_rule, "on a flipped run, stacks go the other way"},
    {"splitter/hold"_rule, "the stacks in a splitter are a spacing apart"},
    {"rail/speed"_rule, "a rail stack travels as a belt's does, at the rail's speed"},
    {"rail/branch"_rule, "a rail stack keeps its destination, and stays able to reach it"},
    {"rail/deliver"_rule, "a rail stack enters no machine but its destination"},
    {"rail/load"_rule, "a new rail stack is bound for a machine that it can reach"},
    {"bot/job"_rule, "bots collect from and deliver to only the machines that they serve"},
    {"bot/sweep"_rule, "only a machine that sweeps is brought what it does not demand"},
    {"bot/consume"_rule, "a swept component is counted as consumed, and not held"},
    {"claim/dead-end"_rule,
     "once an edit has settled, no cargo is bound for a machine that is gone"},
    {"pile/join"_rule, "two piles of one kind do not stay on one cell"},
    {"law/conservation"_rule, "each component of a state can have come from one of the last state"},
    {"law/spacing"_rule, "the stacks of a run are a spacing apart"},
    {"law/recount"_rule, "once an edit has settled, reservations equal what is on its way"},
    {"law/buffers"_rule, "no amount is below zero, solids are whole, and what is reserved is held"},
    {"law/room"_rule, "what is held and what is coming stay within the room"},
    {"law/shares"_rule,
     "leftovers go to the largest fractions, and to the earlier recipe on a tie"},
    {"law/orders"_rule, "the same script gives the same states every time"},
});

}  // namespace

std::vector<std::string_view> laws_of(RuleId rule) {
  std::vector<std::string_view> found;
  for (const auto& [id, law] : state_laws)
    if (id == rule) found.push_back(law);
  for (const Probe& probe : probes())
    if (probe.rule == rule) found.push_back(probe.claim);
  return found;
}

std::string sentence_of(const Breach& breach) {
  return fmt::format("{} (§{}) is broken: {}. Allowed: {}", name_of(breach.rule),
                     rule_of(breach.rule).section, breach.complaint.did, breach.complaint.allowed);
}

}  // namespace floorproof::laws
