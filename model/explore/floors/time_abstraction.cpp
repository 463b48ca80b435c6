#include "model/explore/floors/time_abstraction.hpp"

#include <algorithm>
#include <numeric>

#include "spec/format/expectation.hpp"
#include "spec/format/files.hpp"
#include "spec/format/names.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;

/// Later than any rank.
constexpr std::int64_t present_pass = std::int64_t{1} << 30;

std::int64_t phase_period_of(const FloorRules& rules) {
  const std::int64_t second = rules.ticks_per_second * million;
  std::int64_t common = std::gcd(second, seconds(1).value);
  for (const std::int64_t rate : {rules.belt_per_second.value, rules.rail_per_second.value,
                                  rules.bot_per_second.value, rules.pipe_per_second.value})
    common = std::gcd(common, rate);
  return second / common;
}

/// In millionths. A counter that has reached this meets the condition as any higher value does.
std::int64_t past_all_bounds(const Expect& expect, const Json* at_start) {
  constexpr std::int64_t out_of_reach = std::int64_t{1} << 61;
  std::int64_t highest = 0;
  for (const std::optional<Json>& bound : {expect.equals, expect.at_least, expect.at_most})
    if (bound && bound->is(Json::Type::number))
      highest = std::max(highest, std::min(bound->millionths(), out_of_reach));
  return highest + (expect.since_mark && at_start != nullptr ? at_start->millionths() : 0) + 1;
}

}  // namespace

TimeAbstraction::TimeAbstraction(const Setup& setup, const std::vector<Condition>& conditions,
                                 const Json& start)
    : phase_period_{phase_period_of(setup.rules)}, most_totals_(setup.catalogue.kinds.size()) {
  for (const Condition& condition : conditions) watch(condition, start, setup.catalogue);
}

void TimeAbstraction::watch(const Condition& condition, const Json& start,
                            const Catalogue& catalogue) {
  const std::vector<std::string> keys = split_pointer(condition.expect.path);
  const auto is = [&](std::size_t depth, std::string_view key) {
    return depth < keys.size() && same_word(keys[depth], key);
  };
  const auto most = [&](std::initializer_list<std::string_view> path) {
    const Json* value = &start;
    for (const std::string_view key : path) value = value == nullptr ? nullptr : value->find(key);
    return Amount{past_all_bounds(condition.expect, value)};
  };
  const auto kind_at = [&](std::size_t depth) {
    return NameTable<KindId>{"kind", catalogue.kinds}
        .find_in_any_case(keys[depth])
        .value_or(no_kind);
  };
  const auto raise = [](Amount& cap, Amount least) { cap = std::max(cap, least); };
  const bool consumed = is(0, "machines") && is(2, "consumed");
  if (((is(0, "totals") || is(0, "machines")) && keys.size() < 3) || (consumed && keys.size() < 4))
    throw BadInput{condition.where + ": " + quote(condition.expect.path) +
                   " has lifetime counters in it, so the condition must name one value"};
  // An unknown name is left for the condition's own check to report.
  if (is(0, "frame")) most_frames_ = std::max(most_frames_, most({"frame"}) / one_unit + 1);
  if (consumed && kind_at(3) != no_kind)
    raise(most_consumed_[keys[1]][kind_at(3)],
          most({"machines", keys[1], "consumed", catalogue.kinds[kind_at(3)].name}));
  if (is(0, "totals") && kind_at(1) != no_kind)
    for (const Total total : every<Total>())
      if (is(2, word(total)))
        raise(most_totals_[kind_at(1)][total],
              most({"totals", catalogue.kinds[kind_at(1)].name, word(total)}));
}

void TimeAbstraction::rank_stamps(World& world) {
  stamps_.clear();
  Buffers& buffers = world.write<Buffers>();
  for (const Buffer& buffer : buffers)
    for (const Row& row : buffer.rows)
      if (row.demand_since != kernel::not_waiting) stamps_.push_back(row.demand_since);
  std::ranges::sort(stamps_);
  stamps_.erase(std::ranges::unique(stamps_).begin(), stamps_.end());
  for (Buffer& buffer : buffers)
    for (Row& row : buffer.rows)
      if (row.demand_since != kernel::not_waiting)
        row.demand_since = std::ranges::lower_bound(stamps_, row.demand_since) - stamps_.begin();
}

void TimeAbstraction::cap_counters(World& world) const {
  Counters& counters = world.write<Counters>();
  for (const KindId kind : counters.totals.ids())
    for (const Total total : every<Total>())
      counters.totals[kind][total] =
          std::min(counters.totals[kind][total], most_totals_[kind][total]);
  for (const MachineId id : counters.consumed.ids()) {
    std::map<KindId, Amount>& consumed = counters.consumed[id];
    if (consumed.empty()) continue;
    const Bodies& bodies = world.read<Bodies>();
    const auto watched =
        bodies.has(id) ? most_consumed_.find(bodies[id].name) : most_consumed_.end();
    std::erase_if(consumed, [&](const auto& entry) {
      return watched == most_consumed_.end() || !watched->second.contains(entry.first);
    });
    for (auto& [kind, amount] : consumed) amount = std::min(amount, watched->second.at(kind));
  }
}

void TimeAbstraction::apply(World& world) {
  Clock& clock = world.write<Clock>();
  clock = {std::min(clock.frame, most_frames_), present_pass, clock.phase % phase_period_};
  rank_stamps(world);
  cap_counters(world);
}

}  // namespace floorproof::explore
