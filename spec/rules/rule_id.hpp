// One name for each rule. `"belt/advance"_rule` compiles only if the name is listed here.
#pragma once

#include <string_view>

#include "spec/data/words.hpp"

namespace floorproof {

enum class RuleId : std::uint8_t {};

inline constexpr auto rule_names = word_list(
    // clang-format off
    "floor/component", "floor/rules", "floor/age",
    "frame/chain", "frame/precedence", "frame/access", "frame/clock", "frame/split", "frame/flush",
    "catalogue/caps", "catalogue/rows", "catalogue/ports", "catalogue/wildcard",
    "edit/place", "edit/defaults", "edit/lay", "edit/path", "edit/bot", "edit/remove", "edit/put",
    "edit/supply", "edit/clear", "edit/reload", "edit/leftovers", "edit/refuse",
    "settings/request", "settings/apply",
    "topology/dirty", "topology/timing", "topology/rebuild", "topology/index",
    "topology/stale-link",
    "section/cut", "section/boundary",
    "network/spawn", "network/keep", "network/heir", "network/destroy",
    "machine/facing", "machine/port", "machine/spare-port", "machine/rows", "machine/shares",
    "machine/row-shares", "machine/room", "machine/arrival", "machine/overflow", "machine/offer",
    "machine/status",
    "run/recipe", "run/start", "run/end", "run/consume", "run/length", "run/never", "run/tolerance",
    "stock/gate", "stock/setting", "stock/row", "stock/row-free", "stock/shares", "stock/interim",
    "stock/room", "stock/queue", "stock/queue-coming",
    "demand/stock", "demand/begin", "demand/end", "demand/order",
    "give/uphill", "give/refuse-supply", "give/flags",
    "supply/stock", "supply/fill", "supply/save",
    "direct/move",
    "pipe/link", "pipe/fluid", "pipe/mixed", "pipe/tank", "pipe/flow",
    "belt/run", "belt/underpass", "belt/oldest-first", "belt/order", "belt/advance", "belt/budget",
    "belt/ring", "belt/deliver", "belt/merge", "belt/gap", "belt/load", "belt/flip",
    "belt/flip-tiles",
    "splitter/sides", "splitter/touching", "splitter/hold", "splitter/share", "splitter/take",
    "splitter/give", "splitter/priority",
    "rail/link", "rail/speed", "rail/branch", "rail/join", "rail/route", "rail/advance",
    "rail/turn", "rail/pass", "rail/deliver", "rail/load", "rail/source",
    "bot/job", "bot/region", "bot/walk", "bot/walk-out", "bot/dispatch", "bot/rail-priority",
    "bot/sweep", "bot/pick-up", "bot/deliver", "bot/consume",
    "claim/dead-end", "claim/unreachable", "claim/recount", "claim/release", "claim/readdress",
    "claim/abandon",
    "pile/drop", "pile/spill", "pile/place", "pile/join", "pile/unplace",
    "rail/admit", "demand/served", "run/turns", "belt/merge-turns",
    "law/conservation", "law/rates", "law/spacing", "law/progress", "law/independence",
    "law/recount", "law/settled", "law/buffers", "law/room", "law/shares", "law/address",
    "law/giving", "law/turns", "law/piles", "law/networks", "law/orders", "law/total",
    "sync/proxy", "sync/order", "sync/machine", "sync/run", "sync/sample", "sync/cadence",
    "sync/section", "sync/send", "sync/pile", "sync/bot", "sync/floor", "sync/resend",
    "client/receive", "client/slide",
    "player/request",
    "law/complete", "law/drawing", "law/converge",
    "order/graph", "order/state", "order/chain", "order/place", "order/ready",
    "order/work-remaining", "order/pull", "order/choice", "order/start", "order/progress",
    "order/finish", "order/route", "order/haul", "order/export", "order/deliver", "order/power",
    "order/destroy-machine", "order/destroy-bot", "order/rebuild",
    "registry/create", "registry/resolve", "registry/transfer", "registry/consume", "registry/drop",
    "registry/recover",
    "law/parts", "law/handles", "law/operations", "law/pull", "law/finish", "law/repeatable"
    // clang-format on
);

constexpr std::string_view name_of(RuleId rule) { return rule_names[number(rule)]; }

consteval RuleId operator""_rule(const char* name, std::size_t length) {
  std::size_t position = 0;
  while (rule_names.at(position) != std::string_view{name, length}) ++position;
  return id_at<RuleId>(position);
}

/// The floor's own rules come first. Only they fire or are checked as a floor runs.
inline constexpr std::size_t rule_count = number("law/total"_rule) + 1;

}  // namespace floorproof
