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

Schedule in_simulator_order(Schedule table) {
  std::vector<ProcessorId> listed;
  for (const ScheduleEntry& entry : table.entries)
    if (entry.models) listed.push_back(*entry.models);
  if (std::ranges::is_sorted(listed)) return table;

  const PartialOrder order{table};
  // The processor that it is or follows, how many it follows, and its place in the file.
  std::vector<std::tuple<std::optional<ProcessorId>, std::size_t, EntryId>> ranks;
  for (const EntryId id : order.ids()) {
    auto& [processor, earlier, entry] = ranks.emplace_back(table.entries[id].models, 0, id);
    for (const EntryId other : order.ids())
      if (!table.entries[entry].models && order.before(other, entry)) {
        processor = std::max(processor, table.entries[other].models);
        ++earlier;
      }
  }
  std::ranges::sort(ranks);
  Schedule sorted;
  Column<EntryId, EntryId> moved_to(ranks.size());
  for (const auto& [processor, earlier, entry] : ranks)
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

Precedence::Precedence(const Schedule& schedule) {
  const PartialOrder order{schedule};
  for (const EntryId second : order.ids()) {
    const std::optional<ProcessorId> processor = schedule.entries[second].models;
    if (!processor) continue;
    listed.push_back(*processor);
    for (const EntryId first : order.ids())
      if (const auto earlier = schedule.entries[first].models;
          earlier && order.before(first, second))
        after[number(*processor)].add(*earlier);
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
