#include "model/mass/survey.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/mass/dependencies.hpp"
#include "model/schedule/shape.hpp"

namespace floorproof::mass {
namespace {

using schedule::PairVerdict;

struct Contest {
  /// Those that one writes and the other touches, on some entity.
  std::vector<std::string> fragments{};
  /// There is another that they touch only on different entities.
  bool is_parted_by_tags = false;
};

Contest contest_of(const Processor& a, const Processor& b) {
  Contest contest;
  for (const auto& [name, mine] : a.requirements)
    for (auto [theirs, end] = b.requirements.equal_range(name); theirs != end; ++theirs) {
      if (!mine.writes && !theirs->second.writes) continue;
      if (mine.filter.excludes(theirs->second.filter))
        contest.is_parted_by_tags = true;
      else if (contest.fragments.empty() || contest.fragments.back() != name)
        contest.fragments.push_back(name);
    }
  return contest;
}

class Surveyor {
 public:
  Surveyor(const Project& project, Hosting hosting) : project_{project} {
    for (const NetMode mode : every<NetMode>()) worlds_.push_back({mode});
    if (hosting == Hosting::listen_server) worlds_.push_back({NetMode::server, NetMode::client});
  }

  Survey run() {
    resolve_dependencies(project_, result_);
    rank_processors();
    list_pairs();
    for (const NetModes world : worlds_) judge_in(world);
    for (auto& [pair, finding] : open_) result_.findings.push_back(std::move(finding));
    for (const Processor& processor : project_.processors) list_doubts(processor);
    for (const Remark& remark : project_.unread) add_finding(result_, {Flaw::not_read, remark});
    std::ranges::stable_sort(result_.findings, {}, &Finding::flaw);
    return std::move(result_);
  }

 private:
  IdRange<EntryId> processors() const { return IdRange<EntryId>{project_.processors.size()}; }
  const Processor& at(EntryId id) const { return project_.processors[number(id)]; }
  std::string name_of(EntryId id) const { return printable(result_.table.entries[id].name); }

  /// One order of them all that keeps the dependencies. Where there is a choice, it follows the
  /// engine's log, and else puts writers first.
  void rank_processors() {
    const auto preference = [&](EntryId id) {
      if (number(id) >= project_.processors.size()) return std::pair<std::size_t, std::int64_t>{};
      const auto logged = project_.logged.find(at(id).name());
      return std::pair{
          logged == project_.logged.end() ? std::numeric_limits<std::size_t>::max()
                                          : logged->second,
          std::int64_t{std::ssize(at(id).touched(false)) - std::ssize(at(id).touched(true))}};
    };
    std::map<EntryId, std::size_t> waits_for;
    for (const auto [first, second] : result_.table.dependencies) ++waits_for[second];
    std::set<std::pair<std::pair<std::size_t, std::int64_t>, EntryId>> ready;
    for (const EntryId id : result_.table.entries.ids())
      if (!waits_for.contains(id)) ready.emplace(preference(id), id);
    while (!ready.empty()) {
      const EntryId next = ready.extract(ready.begin()).value().second;
      rank_.emplace(next, rank_.size());
      for (const auto [first, second] : result_.table.dependencies)
        if (first == next && --waits_for[second] == 0) ready.emplace(preference(second), second);
    }
  }

  bool share_a_world(const Processor& a, const Processor& b) const {
    return std::ranges::any_of(
        worlds_, [&](NetModes world) { return a.modes.meets(world) && b.modes.meets(world); });
  }

  /// With the verdicts that no order within a phase can change.
  void list_pairs() {
    for (const EntryId first : processors())
      for (const EntryId second : processors()) {
        const Processor& a = at(first);
        const Processor& b = at(second);
        if (first >= second || !a.may_run() || !b.may_run()) continue;
        const Contest& contest = contests_[{first, second}] = contest_of(a, b);
        const bool may_conflict = !contest.fragments.empty() || !a.is_known(Aspect::access) ||
                                  !b.is_known(Aspect::access);
        PairVerdict& verdict = result_.pairs[{first, second}] = PairVerdict::ordered;
        if (!a.is_known(Aspect::place) || !b.is_known(Aspect::place)) {
          verdict = may_conflict ? PairVerdict::unknown : PairVerdict::disjoint;
        } else if (a.phase == b.phase && !share_a_world(a, b)) {
          verdict = PairVerdict::disjoint;
          if (may_conflict) result_.apart[{first, second}] = Apart::by_net_mode;
        }
      }
  }

  /// A processor of another net mode is not there to order anything.
  Schedule table_in(NetModes world) const {
    Schedule table = result_.table;
    const auto absent = [&](EntryId id) {
      return number(id) < project_.processors.size() && !at(id).modes.meets(world);
    };
    std::erase_if(table.dependencies,
                  [&](Dependency edge) { return absent(edge.first) || absent(edge.second); });
    return table;
  }

  void judge_in(NetModes world) {
    const Schedule table = table_in(world);
    const PartialOrder order{table};
    const std::vector<Dependency> lasting = schedule::lasting_pairs(table);
    for (auto& [pair, verdict] : result_.pairs) {
      const auto [a, b] = pair;
      if (!at(a).modes.meets(world) || !at(b).modes.meets(world) || at(a).phase != at(b).phase)
        continue;
      const Dependency advised = rank_.at(a) < rank_.at(b) ? pair : Dependency{b, a};
      if (std::ranges::binary_search(lasting, advised)) continue;
      const Contest& contest = contests_.at(pair);
      if (!contest.fragments.empty() || !at(a).is_known(Aspect::access) ||
          !at(b).is_known(Aspect::access)) {
        verdict = PairVerdict::unknown;
      } else if (!order.ordered(a, b)) {
        verdict = PairVerdict::disjoint;
        if (contest.is_parted_by_tags) result_.apart[pair] = Apart::by_tags;
      }
      if (!contest.fragments.empty() && (!order.ordered(a, b) || !open_.contains(pair)))
        open_[pair] = finding_for(advised, contest,
                                  order.ordered(a, b) ? schedule::pruning_that_frees(table, advised)
                                                      : std::vector<EntryId>{});
    }
  }

  Finding finding_for(Dependency advised, const Contest& contest,
                      const std::vector<EntryId>& pruned) const {
    const auto [first, second] = std::minmax(advised.first, advised.second);
    std::string text = fmt::format("{} and {} contest {}", name_of(first), name_of(second),
                                   fmt::join(contest.fragments, ", "));
    std::vector<std::string> names(pruned.size());
    std::ranges::transform(pruned, names.begin(), [&](EntryId id) { return name_of(id); });
    if (!pruned.empty())
      text += fmt::format(", and lose their order if {} is pruned", fmt::join(names, " and "));
    return {pruned.empty() ? Flaw::unordered : Flaw::pruning,
            {at(advised.second).requirements.find(contest.fragments.front())->second.where, text},
            advised,
            contest.fragments};
  }

  void list_doubts(const Processor& processor) {
    if (processor.may_run()) {
      for (const Doubt& doubt : processor.doubts)
        add_finding(result_, {Flaw::not_read, doubt.remark});
      return;
    }
    const auto would_race = [&](const Processor& other) {
      return other.may_run() && other.phase == processor.phase && share_a_world(processor, other) &&
             !contest_of(processor, other).fragments.empty();
    };
    if (std::ranges::any_of(project_.processors, would_race))
      add_finding(
          result_,
          {Flaw::not_run,
           {processor.where,
            processor.class_name +
                " is not registered here; if other code runs it, it conflicts with others"}});
  }

  const Project& project_;
  std::vector<NetModes> worlds_;
  Survey result_;
  std::map<EntryId, std::size_t> rank_;
  std::map<Dependency, Contest> contests_;
  std::map<Dependency, Finding> open_;
};

}  // namespace

Survey survey(const Project& project, Hosting hosting) { return Surveyor{project, hosting}.run(); }

Schedule table_of(const Project& project, const Survey& survey,
                  const std::vector<std::pair<EntryId, ScheduleEntry>>& chosen) {
  // With the chosen taken for prunable and no others, a lasting pair has none of them between.
  Schedule contracted = survey.table;
  for (ScheduleEntry& entry : contracted.entries) entry.prunable = false;
  for (const auto& [place, entry] : chosen) contracted.entries[place].prunable = true;
  // Nor does a processor count that is missing from a net mode which all the chosen have.
  const auto is_missing = [&](EntryId id) {
    if (number(id) >= project.processors.size()) return false;
    NetModes shared = modes_of(~0U);
    for (const auto& each : chosen) shared = shared & project.processors[number(each.first)].modes;
    return !project.processors[number(id)].modes.covers(shared);
  };
  std::erase_if(contracted.dependencies,
                [&](Dependency edge) { return is_missing(edge.first) || is_missing(edge.second); });
  const std::vector<Dependency> direct = schedule::lasting_pairs(contracted);
  Schedule table;
  for (const auto& [place, entry] : chosen) table.entries.push_back(entry);
  for (const EntryId first : table.entries.ids())
    for (const EntryId second : table.entries.ids()) {
      const Dependency places{chosen[number(first)].first, chosen[number(second)].first};
      if (project.processors[number(places.first)].phase <
              project.processors[number(places.second)].phase ||
          std::ranges::binary_search(direct, places))
        table.dependencies.push_back({first, second});
    }
  return table;
}

}  // namespace floorproof::mass
