#include "spec/rules/precedence.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "spec/data/words.hpp"

namespace floorproof {

PartialOrder::PartialOrder(std::size_t entries, const std::vector<Dependency>& dependencies)
    : later_(entries, std::vector<bool>(entries)) {
  for (const Dependency dependency : dependencies) add(dependency);
}

void PartialOrder::add(Dependency dependency) {
  const auto [first, second] = dependency;
  if (before(first, second)) return;
  std::vector<EntryId> onward{second};
  for (const EntryId entry : ids())
    if (before(second, entry)) onward.push_back(entry);
  for (const EntryId entry : ids())
    if (entry == first || before(entry, first))
      for (const EntryId later : onward) later_[entry][number(later)] = true;
}

std::vector<EntryId> path_between(const std::vector<Dependency>& dependencies, EntryId from,
                                  EntryId to) {
  std::map<EntryId, EntryId> reached_from;
  std::vector<EntryId> queue{from};
  for (std::size_t next = 0; next < queue.size() && !reached_from.contains(to); ++next)
    for (const auto [first, second] : dependencies)
      if (first == queue[next] && reached_from.emplace(second, first).second)
        queue.push_back(second);
  if (!reached_from.contains(to)) return {};
  std::vector<EntryId> path{to};
  do {
    path.push_back(reached_from.at(path.back()));
  } while (path.back() != from);
  std::ranges::reverse(path);
  return path;
}

static std::optional<std::int64_t> place_in_frame(const ScheduleEntry& entry) {
  constexpr auto apart = static_cast<std::int64_t>(processor_count);
  if (entry.models) return static_cast<std::int64_t>(*entry.models);
  if (!entry.outside) return std::nullopt;
  return static_cast<std::int64_t>(*entry.outside) +
         (is_before_chain(*entry.outside) ? -apart : apart);
}

Schedule in_simulator_order(Schedule table) {
  std::vector<std::int64_t> listed;
  for (const ScheduleEntry& entry : table.entries)
    if (const auto place = place_in_frame(entry)) listed.push_back(*place);
  if (std::ranges::is_sorted(listed)) return table;

  const PartialOrder order{table};
  // The place of the processor that it is or follows, how many it follows, and its place in the
  // file.
  std::vector<std::tuple<std::optional<std::int64_t>, std::size_t, EntryId>> ranks;
  for (const EntryId id : order.ids()) {
    auto& [place, earlier, entry] = ranks.emplace_back(place_in_frame(table.entries[id]), 0, id);
    for (const EntryId other : order.ids())
      if (!place_in_frame(table.entries[entry]) && order.before(other, entry)) {
        place = std::max(place, place_in_frame(table.entries[other]));
        ++earlier;
      }
  }
  std::ranges::sort(ranks);
  Schedule sorted;
  Column<EntryId, EntryId> moved_to(ranks.size());
  for (const auto& [place, earlier, entry] : ranks)
    moved_to[entry] = sorted.entries.add(table.entries[entry]);
  for (const auto [first, second] : table.dependencies)
    sorted.dependencies.push_back({moved_to[first], moved_to[second]});
  std::ranges::sort(sorted.dependencies);
  return sorted;
}

const Schedule& built_in_schedule() {
  static const Schedule schedule = [] {
    Schedule table;
    for (const ProcessorId first : every<ProcessorId>()) {
      const EntryId entry = table.entries.add({.name = std::string{word(first)}, .models = first});
      for (const ProcessorId second : every<ProcessorId>())
        if (declaration_of(second).after.has(first))
          table.dependencies.push_back({entry, id_at<EntryId>(number(second))});
    }
    return table;
  }();
  return schedule;
}

const Schedule& whole_schedule() {
  static const Schedule schedule = [] {
    Schedule table = built_in_schedule();
    for (const OutsideId processor : every<OutsideId>()) {
      const OutsideDeclaration declared = declaration_of(processor);
      const EntryId entry =
          table.entries.add({.name = std::string{word(processor)}, .outside = processor});
      for (const ProcessorId other : every<ProcessorId>()) {
        if (declared.after.has(other))
          table.dependencies.push_back({id_at<EntryId>(number(other)), entry});
        if (declared.before.has(other))
          table.dependencies.push_back({entry, id_at<EntryId>(number(other))});
      }
      for (const OutsideId other : every<OutsideId>())
        if (declared.takes_from.has(other))
          table.dependencies.push_back({id_at<EntryId>(processor_count + number(other)), entry});
    }
    return in_simulator_order(std::move(table));
  }();
  return schedule;
}

bool is_on_game_thread(const ScheduleEntry& entry) {
  return entry.game_thread.value_or(entry.models ? chain_on_game_thread.has(*entry.models)
                                                 : entry.outside &&
                                                       declaration_of(*entry.outside).game_thread);
}

Precedence::Precedence(const Schedule& schedule) {
  const PartialOrder order{schedule};
  for (const EntryId second : order.ids()) {
    EnumSet<ProcessorId> followed;
    for (const EntryId first : order.ids())
      if (const auto earlier = schedule.entries[first].models;
          earlier && order.before(first, second))
        followed.add(*earlier);
    const ScheduleEntry& entry = schedule.entries[second];
    if (entry.outside && modelled_syncs.has(*entry.outside)) syncs[*entry.outside] = followed;
    if (!entry.models) continue;
    listed.push_back(*entry.models);
    after[number(*entry.models)] = followed;
  }
  static const PartialOrder chain{built_in_schedule()};
  for (const ProcessorId unlisted : every<ProcessorId>()) {
    if (std::ranges::count(listed, unlisted) > 0) continue;
    std::vector<ProcessorId>* host = &leading;
    for (const ProcessorId other : listed)
      if (chain.before(id_at<EntryId>(number(other)), id_at<EntryId>(number(unlisted))))
        host = &trailing[number(other)];
    host->push_back(unlisted);
  }
}

bool Precedence::may_reverse(RacingPair pair) const {
  if (std::ranges::count(listed, pair.first) == 0) return false;
  if (const auto* const second = std::get_if<ProcessorId>(&pair.second))
    return std::ranges::count(listed, *second) > 0 && !before(pair.first, *second);
  const auto sync = syncs.find(std::get<OutsideId>(pair.second));
  return sync != syncs.end() && !sync->second.has(pair.first);
}

Order Precedence::with_unlisted(const std::vector<ProcessorId>& order) const {
  Order whole{};
  auto* next = std::ranges::copy(leading, whole.data()).out;
  for (const ProcessorId processor : order) {
    *next++ = processor;
    next = std::ranges::copy(trailing[number(processor)], next).out;
  }
  return whole;
}

const Precedence& built_in_precedence() {
  static const Precedence precedence{built_in_schedule()};
  return precedence;
}

}  // namespace floorproof
