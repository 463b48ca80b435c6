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

TimeAbstraction::TimeAbstraction(const Setup& setup, const Exploration& exploration,
                                 const Json& start)
    : phase_period_{phase_period_of(setup.rules)}, most_totals_(setup.catalogue.kinds.size()) {
  for (std::size_t i = 0; i < exploration.conditions.size(); ++i) {
    if (exploration.conditions[i].expect.minus.empty())
      watch(exploration.conditions[i], start, setup.catalogue);
    else
      compare(i, exploration, setup.catalogue);
  }
}

std::optional<TimeAbstraction::Counter> TimeAbstraction::counter_at(const std::string& path,
                                                                    const Catalogue& catalogue) {
  constexpr EnumSet<Total> on_the_floor{Total::held, Total::running, Total::carried, Total::piled};
  const std::vector<std::string> keys = split_pointer(path);
  const auto kind_at = [&](std::size_t depth) {
    return NameTable<KindId>{"kind", catalogue.kinds}.find_in_any_case(keys[depth]).value();
  };
  if (keys.size() == 4 && same_word(keys[0], "machines") && same_word(keys[2], "consumed"))
    return Counter{kind_at(3), Total::consumed, keys[1]};
  if (keys.size() != 3 || !same_word(keys[0], "totals")) return std::nullopt;
  const auto total = id_at<Total>(find_word(keys[2], all_words<Total>()).value());
  return on_the_floor.has(total) ? std::nullopt : std::optional{Counter{kind_at(1), total}};
}

void TimeAbstraction::compare(std::size_t number, const Exploration& exploration,
                              const Catalogue& catalogue) {
  const auto& [when, expect, where] = exploration.conditions[number];
  const std::optional<Counter> one = counter_at(expect.path, catalogue);
  const std::optional<Counter> other = counter_at(expect.minus, catalogue);
  if (one.has_value() != other.has_value() || same_word(expect.path, "/frame") ||
      same_word(expect.minus, "/frame"))
    throw BadInput{
        where +
        ": a lifetime counter can be compared only with another, and the frame with nothing"};
  if (!one) return;
  compared_[number] = {*one, *other};
  for (const Line& edit : exploration.edits) {
    const auto& command = std::get<Command>(edit.action);
    const auto* const place = std::get_if<PlaceMachine>(&command);
    for (const Counter& counter : compared_[number])
      if (counter.machine &&
          (place != nullptr ? place->name.empty() || place->name == counter.machine
                            : std::holds_alternative<Reload>(command)))
        throw BadInput{where + ": this compares the count of " + quote(*counter.machine) +
                       ", which the edit at " + edit.where + " could start again"};
  }
}

const std::vector<TimeAbstraction::Group>& TimeAbstraction::groups(std::uint64_t decided) {
  const auto [entry, fresh] = groups_.try_emplace(decided);
  for (const auto& [condition, pair] : compared_) {
    if (!fresh || (decided >> condition & 1U) != 0) continue;
    Group joined = pair;
    std::erase_if(entry->second, [&](const Group& group) {
      if (std::ranges::find_first_of(group, joined) == group.end()) return false;
      joined.insert(group.begin(), group.end());
      return true;
    });
    entry->second.push_back(std::move(joined));
  }
  return entry->second;
}

Amount* TimeAbstraction::value_of(const Counter& counter, World& world) {
  Counters& counters = world.write<Counters>();
  if (!counter.machine) return &counters.totals[counter.kind][counter.total];
  const auto named = world.read<Names>().find(*counter.machine);
  const MachineId* const id =
      named == world.read<Names>().end() ? nullptr : std::get_if<MachineId>(&named->second);
  return id == nullptr ? nullptr : &counters.consumed[*id][counter.kind];
}

Amount TimeAbstraction::cap_of(const Counter& counter) const {
  if (!counter.machine) return most_totals_[counter.kind][counter.total];
  const auto watched = most_consumed_.find(*counter.machine);
  return watched == most_consumed_.end() || !watched->second.contains(counter.kind)
             ? Amount{}
             : watched->second.at(counter.kind);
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

void TimeAbstraction::apply(World& world, std::uint64_t decided) {
  Clock& clock = world.write<Clock>();
  clock = {std::min(clock.frame, most_frames_), present_pass, clock.phase % phase_period_};
  rank_stamps(world);
  std::vector<std::pair<const Counter*, Amount>> lowered;
  for (const Group& group : groups(decided)) {
    std::optional<Amount> spare;
    for (const Counter& counter : group)
      if (const Amount* const value = value_of(counter, world))
        spare = std::min(spare.value_or(*value), std::max(Amount{}, *value - cap_of(counter)));
    for (const Counter& counter : group)
      if (const Amount* const value = value_of(counter, world))
        lowered.emplace_back(&counter, *value - *spare);
  }
  cap_counters(world);
  for (const auto& [counter, value] : lowered) *value_of(*counter, world) = value;
}

}  // namespace floorproof::explore
