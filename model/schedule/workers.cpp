#include "model/schedule/workers.hpp"

#include <algorithm>
#include <functional>

#include "model/schedule/shape.hpp"

namespace floorproof::schedule {
namespace {

using Entries = std::vector<EntryId>;

class WorkloadStudy {
 public:
  WorkloadStudy(const Schedule& schedule, const Conflicts& conflicts) : schedule_{schedule} {
    result_.is_measured = std::ranges::any_of(
        schedule.entries, [](const ScheduleEntry& entry) { return entry.cost.has_value(); });
    const PartialOrder order{schedule};
    for (const EntryId first : schedule.entries.ids()) {
      result_.total += cost_of(first);
      if (is_pinned(first)) result_.game_thread.push_back(first);
      for (const EntryId second : schedule.entries.ids())
        if (first < second && !order.ordered(first, second) &&
            !(is_pinned(first) && is_pinned(second)) && !conflicts.share_a_fragment(first, second))
          result_.at_once.push_back({first, second});
    }
  }

  Workload run() {
    result_.game_thread_cost = cost_of(result_.game_thread);
    result_.critical_path = critical_path();
    result_.critical_cost = cost_of(result_.critical_path);
    const Entries& path = result_.critical_path;
    for (std::size_t place = 1; place < path.size(); ++place)
      if (is_pinned(path[place]) && !is_pinned(path[place - 1]))
        result_.hand_overs.push_back(path[place]);
    result_.one_at_a_time =
        std::ranges::max({grown(path), grown(result_.game_thread), grown({})}, {},
                         [&](const Entries& entries) { return cost_of(entries); });
    result_.least_cost = cost_of(result_.one_at_a_time);
    return std::move(result_);
  }

 private:
  bool is_pinned(EntryId entry) const { return is_on_game_thread(schedule_.entries[entry]); }

  std::int64_t cost_of(EntryId entry) const {
    return result_.is_measured ? schedule_.entries[entry].cost.value_or(Microseconds{}).value : 1;
  }

  std::int64_t cost_of(const Entries& entries) const {
    std::int64_t sum = 0;
    for (const EntryId entry : entries) sum += cost_of(entry);
    return sum;
  }

  Entries critical_path() const {
    const auto weight = [&](const Entries& path) { return std::pair{cost_of(path), path.size()}; };
    Column<EntryId, Entries> ending_in(schedule_.entries.size());
    for (const Entries& stage : stages_of(schedule_))
      for (const EntryId entry : stage) {
        for (const auto [first, second] : schedule_.dependencies)
          if (second == entry && weight(ending_in[first]) > weight(ending_in[entry]))
            ending_in[entry] = ending_in[first];
        ending_in[entry].push_back(entry);
      }
    return std::ranges::max(ending_in, {}, weight);
  }

  /// Adds, costliest first, each that can run beside none so far. Any such set gives a true bound.
  Entries grown(Entries exclusive) const {
    Entries others;
    for (const EntryId entry : schedule_.entries.ids()) others.push_back(entry);
    std::ranges::stable_sort(others, std::greater{}, [&](EntryId entry) { return cost_of(entry); });
    for (const EntryId other : others) {
      const auto bars_it = [&](EntryId member) {
        return member == other ||
               std::ranges::binary_search(
                   result_.at_once, Dependency{std::min(member, other), std::max(member, other)});
      };
      if (std::ranges::none_of(exclusive, bars_it)) exclusive.push_back(other);
    }
    std::ranges::sort(exclusive);
    return exclusive;
  }

  const Schedule& schedule_;
  Workload result_;
};

}  // namespace

Workload workload_of(const Schedule& schedule, const Conflicts& conflicts) {
  return WorkloadStudy{schedule, conflicts}.run();
}

}  // namespace floorproof::schedule
