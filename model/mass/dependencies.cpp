#include "model/mass/dependencies.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>

#include "model/mass/engine_classes.hpp"
#include "model/schedule/shape.hpp"
#include "spec/format/node.hpp"

namespace floorproof::mass {
namespace {

/// An `FName` ignores case.
bool same_name(std::string_view a, std::string_view b) { return boost::iequals(a, b); }

class Resolver {
 public:
  Resolver(const Project& project, Survey& survey) : project_{project}, survey_{survey} {
    for (const Processor& processor : project.processors) {
      ScheduleEntry& entry = survey.table.entries.emplace_back(
          ScheduleEntry{.name = processor.name(),
                        .class_name = processor.class_name,
                        .prunable = processor.prunable || !processor.is_known(Aspect::place)});
      entry.game_thread = processor.game_thread;
      if (!processor.is_known(Aspect::access)) continue;
      entry.reads = processor.touched(false);
      entry.writes = processor.touched(true);
    }
  }

  void run() {
    for (const EntryId id : processors()) {
      if (!at(id).may_run()) continue;
      for (const Reference& reference : at(id).after)
        for (const EntryId other : resolve(id, reference))
          edges_.try_emplace({other, id}, reference.where);
      for (const Reference& reference : at(id).before)
        for (const EntryId other : resolve(id, reference))
          edges_.try_emplace({id, other}, reference.where);
    }
    keep_acyclic_edges();
  }

 private:
  IdRange<EntryId> processors() const { return IdRange<EntryId>{project_.processors.size()}; }
  const Processor& at(EntryId id) const { return project_.processors[number(id)]; }
  std::string name_of(EntryId id) const { return printable(survey_.table.entries[id].name); }
  bool is_placed(EntryId id) const {
    return number(id) < project_.processors.size() && at(id).is_known(Aspect::place);
  }

  /// It fails only if all that it rests on was read.
  void report(Flaw flaw, const std::vector<EntryId>& involved, const Location& where,
              const std::string& text) {
    const bool is_sure = flaw >= Flaw::unordered ||
                         std::ranges::all_of(involved, [&](EntryId id) { return is_placed(id); });
    add_finding(survey_, {is_sure ? flaw : Flaw::unknown_name,
                          {where, is_sure ? text : "as far as was read, " + text}});
  }

  /// It stands for something of the engine's, which may well be pruned.
  EntryId outsider(const std::string& name, Phase phase) {
    const auto [entry, fresh] =
        outsiders_.try_emplace({folded(name), phase}, id_at<EntryId>(survey_.table.entries.size()));
    if (fresh) survey_.table.entries.push_back({.name = name, .prunable = true});
    return entry->second;
  }

  static bool is_within(const Processor& processor, const std::string& group) {
    return boost::istarts_with(processor.group, group + '.');
  }

  std::vector<EntryId> named_by(const std::string& name) const {
    std::vector<EntryId> named;
    for (const EntryId id : processors())
      if (same_name(at(id).name(), name) || same_name(at(id).group, name) ||
          (project_.nests_groups == true && is_within(at(id), name)))
        named.push_back(id);
    return named;
  }

  std::vector<EntryId> resolve(EntryId from, const Reference& reference) {
    const std::vector<EntryId> named = named_by(reference.name);
    std::vector<EntryId> live;
    std::ranges::copy_if(named, std::back_inserter(live), [&](EntryId id) {
      return at(id).may_run() && at(id).phase == at(from).phase;
    });
    if (std::erase(live, from) > 0)
      report(Flaw::unknown_name, {}, reference.where,
             name_of(from) +
                 " is ordered against itself or its own group, which Mass may take for a cycle");
    else if (live.empty() && !is_lost(from, reference, named))
      live.push_back(outsider(reference.name, at(from).phase));
    return live;
  }

  /// No processor of the folder that it names runs in its phase. False if one of the engine's may.
  bool is_lost(EntryId from, const Reference& reference, std::vector<EntryId> named) {
    const std::string name = printable(reference.name);
    const EngineProcessor* const engines = engine_processor(reference.name);
    const Phase phase = at(from).phase;
    const auto lost = [&](Flaw flaw, const std::string& why) {
      named.push_back(from);
      report(
          flaw, named, reference.where,
          why +
              (flaw == Flaw::unknown_name ? ", so unless a plugin or an ini moves it, " : ", so ") +
              "this dependency is lost");
      return true;
    };
    const auto in_other_phase = [&](Flaw flaw, Phase other) {
      return lost(flaw, fmt::format("{} runs in {} and {} in {}", name_of(from), word(phase), name,
                                    word(other)));
    };
    // An ini or a plugin can move the engine's own, or add to its groups.
    if (is_engine_group(reference.name))
      return phase != Phase::pre_physics && in_other_phase(Flaw::unknown_name, Phase::pre_physics);
    if (engines != nullptr && named.empty())
      return phase != engines->phase && in_other_phase(Flaw::unknown_name, engines->phase);
    if (!named.empty() && at(named.front()).phase != phase)
      return in_other_phase(Flaw::cross_phase, at(named.front()).phase);
    if (!named.empty())
      return lost(Flaw::unregistered,
                  fmt::format("{} names {}, which does not register itself with a phase",
                              name_of(from), name));
    if (project_.unscheduled.contains(reference.name) || is_engine_observer(reference.name))
      return lost(Flaw::unregistered,
                  fmt::format("{} names {}, which is an observer, is abstract or is no processor",
                              name_of(from), name));
    return !project_.logged.contains(reference.name) && is_misspelt(from, reference);
  }

  bool is_misspelt(EntryId from, const Reference& reference) {
    const auto misspelt = [&](Flaw flaw, const std::string& advice) {
      report(flaw, {from}, reference.where,
             fmt::format("{} names {}, which is no processor or group; {}", name_of(from),
                         quote(reference.name), advice));
      return true;
    };
    // A processor whose group was not read may be in this one.
    const bool knows_all =
        std::ranges::all_of(project_.processors,
                            [](const Processor& each) { return each.is_known(Aspect::place); }) &&
        project_.unread.empty();
    std::vector<std::string> names;
    for (const Processor& processor : project_.processors) {
      if (same_name(processor.class_name, reference.name))
        return misspelt(Flaw::misspelt, "a name drops the U: " + quote(processor.name()));
      if (is_within(processor, reference.name))
        return misspelt(
            project_.nests_groups && knows_all ? Flaw::misspelt : Flaw::unknown_name,
            "only engines without the queue of 5.8 match it to " + quote(processor.group));
      if (processor.class_name != at(from).class_name) names.push_back(processor.name());
      if (!processor.group.empty()) names.push_back(processor.group);
    }
    if (!reference.may_be_misspelt) return false;
    if (reference.name.starts_with('U') && engine_processor(reference.name.substr(1)) != nullptr)
      return misspelt(Flaw::misspelt, "a name drops the U");
    // The engine has many processors whose names are near any project's.
    const std::size_t most_slips = reference.name.starts_with("Mass") ? 1 : 3;
    if (const auto near = near_miss(reference.name, {names.begin(), names.end()}, most_slips)) {
      const std::vector<EntryId> meant = named_by(std::string{*near});
      const bool is_group = !meant.empty() && !same_name(at(meant.front()).name(), *near);
      const bool may_exist =
          (is_group && (!knows_all || reference.is_declared)) ||
          std::ranges::any_of(project_.outside_plugins, [&](const std::string& plugin) {
            return boost::istarts_with(reference.name, plugin);
          });
      return misspelt(may_exist ? Flaw::unknown_name : Flaw::misspelt,
                      "did you mean " + quote(*near) + "?");
    }
    report(Flaw::unknown_name, {}, reference.where,
           fmt::format("{} names {}, which is not in the folder; unless the engine has it, this "
                       "dependency is lost",
                       name_of(from), quote(reference.name)));
    return false;
  }

  /// Whether all of them are there in some one world.
  bool run_together(const std::vector<EntryId>& cycle) const {
    NetModes shared = modes_of(~0U);
    for (const EntryId id : cycle)
      if (is_placed(id)) shared = shared & at(id).modes;
    return !shared.empty();
  }

  void keep_acyclic_edges() {
    std::vector<Dependency>& kept = survey_.table.dependencies;
    PartialOrder order{survey_.table};
    for (const auto& [edge, where] : edges_) {
      if (!order.before(edge.second, edge.first)) {
        order.add(kept.emplace_back(edge));
        continue;
      }
      const std::vector<EntryId> cycle = path_between(kept, edge.second, edge.first);
      std::string text = "this closes a cycle: " + name_of(edge.first);
      for (const EntryId entry : cycle) text += " -> " + name_of(entry);
      if (run_together(cycle))
        report(Flaw::cycle, cycle, where, text);
      else
        report(Flaw::unknown_name, {}, where,
               text + ", in a world that runs both the server's processors and the client's");
    }
  }

  const Project& project_;
  Survey& survey_;
  std::map<Dependency, Location> edges_;
  std::map<std::pair<std::string, Phase>, EntryId> outsiders_;
};

}  // namespace

void resolve_dependencies(const Project& project, Survey& survey) {
  Resolver{project, survey}.run();
}

void add_finding(Survey& survey, Finding finding) {
  if (std::ranges::count(survey.findings, finding.remark, &Finding::remark) == 0)
    survey.findings.push_back(std::move(finding));
}

}  // namespace floorproof::mass
