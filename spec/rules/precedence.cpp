#include "spec/rules/precedence.hpp"

#include <algorithm>
#include <map>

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
