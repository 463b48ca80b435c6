#include "model/schedule/shape.hpp"

#include <algorithm>
#include <map>

namespace floorproof::schedule {
namespace {

/// For each entry, the longest chain that ends in it.
Column<EntryId, std::vector<EntryId>> chains_to(const Schedule& schedule) {
  Column<EntryId, std::vector<EntryId>> chains;
  for (const EntryId entry : schedule.entries.ids()) chains.push_back({entry});
  for (bool grew = true; grew;) {
    grew = false;
    for (const auto [first, second] : schedule.dependencies) {
      if (chains[first].size() < chains[second].size()) continue;
      chains[second] = chains[first];
      chains[second].push_back(second);
      grew = true;
    }
  }
  return chains;
}

std::vector<Dependency> avoiding(std::vector<Dependency> dependencies,
                                 const std::vector<EntryId>& dropped) {
  std::erase_if(dependencies, [&](Dependency each) {
    return std::ranges::count(dropped, each.first) + std::ranges::count(dropped, each.second) > 0;
  });
  return dependencies;
}

class RepairSearch {
 public:
  explicit RepairSearch(const std::vector<Dependency>& pairs) : pairs_{pairs} {}

  /// Whether so many more dependencies are enough. If so, they are in `chosen`.
  bool suffice(const PartialOrder& order, std::size_t more) {
    const auto open = std::ranges::find_if(
        pairs_, [&](Dependency pair) { return !order.before(pair.first, pair.second); });
    if (open == pairs_.end()) return true;
    if (more == 0) return false;
    // A path between the two must somewhere leave what already follows the first.
    const auto follows = [&](EntryId entry) {
      return entry == open->first || order.before(open->first, entry);
    };
    for (std::size_t from = number(open->first); from < number(open->second); ++from)
      for (std::size_t to = number(open->second); to > from && follows(id_at<EntryId>(from));
           --to) {
        if (follows(id_at<EntryId>(to))) continue;
        if (gave_up()) return false;
        --tries_left_;
        PartialOrder tighter = order;
        tighter.add(chosen.emplace_back(Dependency{id_at<EntryId>(from), id_at<EntryId>(to)}));
        if (suffice(tighter, more - 1)) return true;
        chosen.pop_back();
      }
    return false;
  }

  bool gave_up() const { return tries_left_ == 0; }

  std::vector<Dependency> chosen;

 private:
  const std::vector<Dependency>& pairs_;
  std::size_t tries_left_ = 200'000;
};

}  // namespace

std::optional<std::int64_t> count_orders(const Schedule& schedule) {
  constexpr std::size_t most_down_sets = 50'000;
  const PartialOrder order{schedule};
  std::vector<bool> left_out;
  std::vector<Dependency> ordered;
  for (const EntryId first : schedule.entries.ids()) {
    left_out.push_back(schedule.entries[first].outside.has_value());
    for (const EntryId second : schedule.entries.ids())
      if (order.before(first, second)) ordered.push_back({first, second});
  }
  std::map<std::vector<bool>, std::int64_t> level{{left_out, 1}};
  for (auto to_place = std::ranges::count(left_out, false); to_place > 0; --to_place) {
    std::map<std::vector<bool>, std::int64_t> next;
    for (const auto& [done, ways] : level) {
      std::vector<bool> barred = done;
      for (const auto [first, second] : ordered)
        if (!done[number(first)]) barred[number(second)] = true;
      for (std::size_t entry = 0; entry < barred.size(); ++entry) {
        if (barred[entry]) continue;
        std::vector<bool> more = done;
        more[entry] = true;
        std::int64_t& total = next[more];
        if (total > std::numeric_limits<std::int64_t>::max() - ways || next.size() > most_down_sets)
          return std::nullopt;
        total += ways;
      }
    }
    level = std::move(next);
  }
  return level.begin()->second;
}

std::vector<std::vector<EntryId>> stages_of(const Schedule& schedule) {
  std::vector<std::vector<EntryId>> stages;
  for (const std::vector<EntryId>& chain : chains_to(schedule)) {
    stages.resize(std::max(stages.size(), chain.size()));
    stages[chain.size() - 1].push_back(chain.back());
  }
  return stages;
}

std::vector<EntryId> longest_chain(const Schedule& schedule) {
  return std::ranges::max(chains_to(schedule), {}, &std::vector<EntryId>::size);
}

std::vector<Dependency> lasting_pairs(const Schedule& schedule) {
  std::vector<Dependency> pairs;
  for (const EntryId start : schedule.entries.ids()) {
    std::vector<bool> reached(schedule.entries.size());
    for (std::vector<EntryId> open{start}; !open.empty();) {
      const EntryId entry = open.back();
      open.pop_back();
      for (const Dependency onward :
           std::ranges::equal_range(schedule.dependencies, entry, {}, &Dependency::first)) {
        if (reached[number(onward.second)]) continue;
        reached[number(onward.second)] = true;
        if (!schedule.entries[onward.second].prunable) open.push_back(onward.second);
      }
    }
    for (const EntryId entry : schedule.entries.ids())
      if (reached[number(entry)]) pairs.push_back({start, entry});
  }
  return pairs;
}

std::vector<EntryId> pruning_that_frees(const Schedule& schedule, Dependency pair) {
  const auto path_without = [&](const std::vector<EntryId>& dropped) {
    return path_between(avoiding(schedule.dependencies, dropped), pair.first, pair.second);
  };
  std::vector<EntryId> dropped;
  for (std::vector<EntryId> path = path_without({}); !path.empty(); path = path_without(dropped)) {
    // The latest, since the early processors have work on nearly any floor.
    const auto prunable = std::find_if(path.rbegin() + 1, path.rend() - 1, [&](EntryId entry) {
      return schedule.entries[entry].prunable;
    });
    if (prunable == path.rend() - 1) return {};
    dropped.push_back(*prunable);
  }
  for (std::size_t i = dropped.size(); i-- > 0;) {
    std::vector<EntryId> fewer = dropped;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (path_without(fewer).empty()) dropped = std::move(fewer);
  }
  std::ranges::sort(dropped);
  return dropped;
}

Schedule without_entries(const Schedule& schedule, const std::vector<EntryId>& dropped) {
  Schedule smaller;
  Column<EntryId, EntryId> renumbered(schedule.entries.size());
  for (const EntryId entry : schedule.entries.ids())
    if (std::ranges::count(dropped, entry) == 0)
      renumbered[entry] = smaller.entries.add(schedule.entries[entry]);
  for (const auto [first, second] : avoiding(schedule.dependencies, dropped))
    smaller.dependencies.push_back({renumbered[first], renumbered[second]});
  return smaller;
}

Repair order_pairs(const Schedule& schedule, std::vector<Dependency> pairs) {
  // With the nearest first, each pair that is still open when its turn comes is needed for itself.
  std::ranges::stable_sort(
      pairs, {}, [](Dependency pair) { return number(pair.second) - number(pair.first); });
  const PartialOrder start{schedule};
  PartialOrder order = start;
  Repair repair;
  for (const Dependency pair : pairs)
    if (!order.before(pair.first, pair.second)) order.add(repair.added.emplace_back(pair));
  // One dependency between two others can stand for several.
  RepairSearch search{pairs};
  while (!repair.added.empty() && search.suffice(start, repair.added.size() - 1))
    repair.added = std::exchange(search.chosen, {});
  repair.smallest = !search.gave_up();
  std::ranges::sort(repair.added);
  return repair;
}

}  // namespace floorproof::schedule
