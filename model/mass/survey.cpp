#include "model/mass/survey.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "model/schedule/shape.hpp"

namespace floorproof::mass {
namespace {

using schedule::PairVerdict;

/// An `FName` ignores case.
bool same_name(std::string_view a, std::string_view b) {
  const auto folded = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  return std::ranges::equal(a, b, {}, folded, folded);
}

class Surveyor {
 public:
  explicit Surveyor(const Project& project) : project_{project} {
    for (const Processor& processor : project.processors) {
      ScheduleEntry& entry =
          result_.table.entries.emplace_back(ScheduleEntry{.name = processor.name(),
                                                           .class_name = processor.class_name,
                                                           .prunable = processor.prunable});
      if (!processor.fully_read) continue;
      entry.reads.emplace();
      entry.writes.emplace();
      for (const auto& [name, requirement] : processor.requirements)
        (requirement.writes ? entry.writes : entry.reads)->push_back(name);
    }
  }

  Survey run() {
    for (const EntryId id : processors()) {
      if (!at(id).registered) continue;
      for (const Reference& reference : at(id).after)
        for (const EntryId other : resolve(id, reference))
          edges_.try_emplace({other, id}, reference.where);
      for (const Reference& reference : at(id).before)
        for (const EntryId other : resolve(id, reference))
          edges_.try_emplace({id, other}, reference.where);
    }
    keep_acyclic_edges();
    judge_pairs();
    std::ranges::stable_sort(result_.findings, {}, &Finding::flaw);
    return std::move(result_);
  }

 private:
  IdRange<EntryId> processors() const { return IdRange<EntryId>{project_.processors.size()}; }
  const Processor& at(EntryId id) const { return project_.processors[number(id)]; }
  std::string name_of(EntryId id) const { return printable(result_.table.entries[id].name); }

  void report(Flaw flaw, const Location& where, std::string text,
              std::optional<Dependency> pair = {}) {
    const Remark remark{where, std::move(text)};
    if (std::ranges::count(result_.findings, remark, &Finding::remark) == 0)
      result_.findings.push_back({flaw, remark, pair});
  }

  /// It stands for something of the engine's, which may well be pruned.
  EntryId outsider(const std::string& name, Phase phase) {
    const auto [entry, fresh] =
        outsiders_.try_emplace({name, phase}, id_at<EntryId>(result_.table.entries.size()));
    if (fresh) result_.table.entries.push_back({.name = name, .prunable = true});
    return entry->second;
  }

  std::vector<EntryId> resolve(EntryId from, const Reference& reference) {
    std::vector<EntryId> named;
    for (const EntryId id : processors())
      if (same_name(at(id).name(), reference.name) || same_name(at(id).group, reference.name))
        named.push_back(id);
    if (named.empty() && project_.unscheduled.contains(reference.name)) {
      report(
          Flaw::unregistered, reference.where,
          fmt::format(
              "{} is an observer, is abstract or is no processor, so this dependency of {} is lost",
              printable(reference.name), name_of(from)));
      return {};
    }
    if (named.empty())
      return is_misspelt(from, reference) ? named
                                          : std::vector{outsider(reference.name, at(from).phase)};
    std::vector<EntryId> live;
    std::ranges::copy_if(named, std::back_inserter(live), [&](EntryId id) {
      return at(id).registered && at(id).phase == at(from).phase;
    });
    if (const Processor& other = at(named.front()); live.empty() && other.phase != at(from).phase)
      report(Flaw::cross_phase, reference.where,
             fmt::format("{} runs in {} and {} in {}, so this dependency is lost", name_of(from),
                         word(at(from).phase), printable(reference.name), word(other.phase)));
    else if (live.empty())
      report(
          Flaw::unregistered, reference.where,
          fmt::format("{} does not register itself with a phase, so this dependency of {} is lost",
                      printable(reference.name), name_of(from)));
    if (std::erase(live, from) > 0)
      report(Flaw::unknown_name, reference.where,
             name_of(from) +
                 " is ordered against itself or its own group, which Mass may take for a cycle");
    return live;
  }

  bool is_misspelt(EntryId from, const Reference& reference) {
    const auto misspelt = [&](const std::string& advice) {
      report(Flaw::misspelt, reference.where,
             fmt::format("{} names {}, which is no processor or group; {}", name_of(from),
                         quote(reference.name), advice));
      return true;
    };
    std::vector<std::string> names;
    for (const Processor& processor : project_.processors) {
      if (same_name(processor.class_name, reference.name))
        return misspelt("a name drops the U: " + quote(processor.name()));
      if (processor.group.starts_with(reference.name + '.'))
        return misspelt("only older engines match it to " + quote(processor.group));
      if (processor.class_name != at(from).class_name) names.push_back(processor.name());
      if (!processor.group.empty()) names.push_back(processor.group);
    }
    if (!reference.may_be_misspelt) return false;
    // The engine has many processors whose names are near any project's.
    const std::size_t most_slips = reference.name.starts_with("Mass") ? 1 : 3;
    if (const auto near = near_miss(reference.name, {names.begin(), names.end()}, most_slips))
      return misspelt("did you mean " + quote(*near) + "?");
    report(Flaw::unknown_name, reference.where,
           fmt::format("{} names {}, which is not in the folder; unless the engine has it, this "
                       "dependency is lost",
                       name_of(from), quote(reference.name)));
    return false;
  }

  void keep_acyclic_edges() {
    std::vector<Dependency>& kept = result_.table.dependencies;
    PartialOrder order{result_.table};
    for (const auto& [edge, where] : edges_) {
      if (edge.first != edge.second && !order.before(edge.second, edge.first)) {
        order.add(kept.emplace_back(edge));
        continue;
      }
      std::string cycle = name_of(edge.first);
      for (const EntryId entry : path_between(kept, edge.second, edge.first))
        cycle += " -> " + name_of(entry);
      report(Flaw::cycle, where, "this closes a cycle: " + cycle);
    }
  }

  /// The first is where the conflict is reported, and the text lists what they contest.
  std::optional<Remark> conflict_of(EntryId a, EntryId b) const {
    std::optional<Remark> conflict;
    for (const auto& [name, mine] : at(a).requirements) {
      const auto theirs = at(b).requirements.find(name);
      if (theirs == at(b).requirements.end() || (!mine.writes && !theirs->second.writes)) continue;
      if (conflict)
        conflict->text += ", " + name;
      else
        conflict = {mine.where, fmt::format("{} and {} ({}) contest {}", name_of(a), name_of(b),
                                            theirs->second.where.text(), name)};
    }
    return conflict;
  }

  /// A processor of another net mode is not there to order anything.
  Schedule table_in(NetMode mode) const {
    Schedule table = result_.table;
    const auto absent = [&](EntryId id) {
      return number(id) < project_.processors.size() && !at(id).modes.has(mode);
    };
    std::erase_if(table.dependencies,
                  [&](Dependency edge) { return absent(edge.first) || absent(edge.second); });
    return table;
  }

  void judge_pairs() {
    for (const EntryId a : processors())
      for (const EntryId b : processors())
        if (a < b && at(a).registered && at(b).registered)
          result_.pairs[{a, b}] = at(a).phase == at(b).phase && !at(a).modes.meets(at(b).modes)
                                      ? PairVerdict::disjoint
                                      : PairVerdict::ordered;
    for (const NetMode mode : every<NetMode>()) {
      const Schedule table = table_in(mode);
      const PartialOrder order{table};
      const std::vector<Dependency> lasting = schedule::lasting_pairs(table);
      for (auto& [pair, verdict] : result_.pairs) {
        const auto [a, b] = pair;
        if (!at(a).modes.has(mode) || !at(b).modes.has(mode) || at(a).phase != at(b).phase)
          continue;
        const std::optional<Remark> conflict = conflict_of(a, b);
        if (!order.ordered(a, b))
          verdict = conflict || !at(a).fully_read || !at(b).fully_read ? PairVerdict::unknown
                                                                       : PairVerdict::disjoint;
        if (conflict && !order.ordered(a, b))
          report(Flaw::unordered, conflict->where, conflict->text, pair);
        const Dependency in_turn = order.before(a, b) ? pair : Dependency{b, a};
        if (conflict && order.ordered(a, b) && !std::ranges::binary_search(lasting, in_turn))
          report_pruning(table, in_turn, *conflict);
      }
    }
  }

  void report_pruning(const Schedule& table, Dependency pair, const Remark& conflict) {
    std::vector<std::string> names;
    for (const EntryId entry : schedule::pruning_that_frees(table, pair))
      names.push_back(name_of(entry));
    const std::vector<EntryId> path = path_between(table.dependencies, pair.first, pair.second);
    report(Flaw::pruning, edges_.at({path[path.size() - 2], path.back()}),
           fmt::format("{}, and lose their order if {} is pruned", conflict.text,
                       fmt::join(names, " and ")),
           Dependency{std::min(pair.first, pair.second), std::max(pair.first, pair.second)});
  }

  const Project& project_;
  Survey result_;
  std::map<Dependency, Location> edges_;
  std::map<std::pair<std::string, Phase>, EntryId> outsiders_;
};

}  // namespace

Survey survey(const Project& project) { return Surveyor{project}.run(); }

Schedule table_of(const Project& project, const Survey& survey,
                  const std::vector<std::pair<EntryId, ScheduleEntry>>& chosen) {
  // With the chosen taken for prunable and no others, a lasting pair has none of them between.
  Schedule contracted = survey.table;
  for (ScheduleEntry& entry : contracted.entries) entry.prunable = false;
  for (const auto& [place, entry] : chosen) contracted.entries[place].prunable = true;
  // Nor does a processor count that is missing from a net mode which all the chosen have.
  const auto is_missing = [&](EntryId id) {
    if (number(id) >= project.processors.size()) return false;
    EnumSet<NetMode> shared{NetMode::standalone, NetMode::server, NetMode::client, NetMode::editor};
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
