#include "model/mass/processors.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/mass/engine_classes.hpp"
#include "model/mass/macros.hpp"
#include "spec/format/files.hpp"

namespace floorproof::mass {
namespace {

bool has_part(const std::string& name, std::string_view part) {
  return name.find(part) != std::string::npos;
}

void trace_lineage(const Outline& outline, Processor& processor) {
  std::string name = processor.class_name;
  Lineage& lineage = processor.lineage;
  for (auto known = outline.classes.find(name);
       known != outline.classes.end() && std::ranges::count(lineage, name) == 0 &&
       name != "UMassProcessor";
       known = outline.classes.find(name))
    lineage.insert(lineage.begin(),
                   std::exchange(name, without_alias(outline, known->second.base)));
  // With no header, a class that configures queries is taken for a plain processor.
  if (lineage.empty()) lineage.push_back(std::exchange(name, "UMassProcessor"));
  processor.outer_base = name;
}

std::string_view base_name(const Processor& processor) {
  return std::string_view{processor.outer_base}.substr(processor.outer_base.empty() ? 0 : 1);
}

bool is_observer(const Outline& outline, const Processor& processor) {
  const auto observes = [](const Function* method) {
    return method->name == method->owner &&
           std::ranges::any_of(method->body, [](const Token& token) {
             return token.is("ObservedType") || token.is("ObservedTypes");
           });
  };
  return is_engine_observer(base_name(processor)) ||
         std::ranges::count(processor.lineage, "UMassObserverProcessor") > 0 ||
         (engine_processor(base_name(processor)) == nullptr &&
          std::ranges::any_of(methods_of(outline, processor.lineage), observes));
}

/// Of a class whose base is neither in the folder nor one that we know.
bool may_be_processor(const Outline& outline, const Processor& processor) {
  const std::string& base = processor.outer_base;
  const auto others = word_list("Subsystem", "Component", "Generator", "Trait", "Replicator",
                                "Library", "Settings", "DataAsset");
  if (!base.starts_with('U') || base == "UObject" ||
      (!base.ends_with("Processor") &&
       std::ranges::any_of(others, [&](std::string_view part) { return has_part(base, part); })))
    return false;
  const auto acts_like_one = [](const Function* method) {
    return method->name == "ConfigureQueries" || mentions(method->body, "ExecutionOrder") ||
           mentions(method->body, "AutoExecuteQuery") ||
           (method->name == "Execute" && mentions(method->head, "FMassExecutionContext"));
  };
  return has_part(base, "Processor") || (has_part(base, "Mass") && has_part(base, "Translator")) ||
         std::ranges::any_of(methods_of(outline, processor.lineage), acts_like_one);
}

std::map<std::string, Location> candidates_in(const Outline& outline) {
  std::map<std::string, Location> candidates;
  for (const auto& [name, declared] : outline.classes)
    if (name.starts_with('U') && !declared.is_abstract && name != "UMassProcessor")
      candidates.emplace(name, declared.where);
  for (auto [entry, end] = outline.functions.equal_range("ConfigureQueries"); entry != end; ++entry)
    if (entry->second.owner.starts_with('U') && !outline.classes.contains(entry->second.owner))
      candidates.emplace(entry->second.owner, entry->second.where);
  return candidates;
}

void inherit(const EngineProcessor& base, Processor& processor) {
  processor.phase = base.phase;
  processor.modes = modes_of(base.modes);
  processor.registration = base.registers ? Registration::automatic : Registration::none;
  processor.group = base.group;
  if (!base.after.empty()) processor.after.push_back({std::string{base.after}, processor.where});
  if (!base.before.empty()) processor.before.push_back({std::string{base.before}, processor.where});
}

void doubt_everything(Processor& processor, const Location& where, const std::string& why) {
  for (const Aspect aspect : {Aspect::access, Aspect::place}) processor.doubt(aspect, where, why);
}

void read_class_bodies(const Outline& outline, Processor& processor) {
  for (const std::string& name : processor.lineage) {
    const auto declared = outline.classes.find(name);
    if (declared == outline.classes.end()) continue;
    const auto& [where, base, is_abstract, body, config, has_namesake] = declared->second;
    if (const Token* const macro = unknown_macro_in_class(body, name))
      doubt_everything(
          processor, {where.file, macro->line},
          fmt::format("{} uses the macro {}, which the folder does not define in just one way",
                      name, macro->spelling));
    // Some builds lack it.
    if (!body.empty() && body.front().conditions > 0) processor.prunable = true;
    const auto is_declared = [&, &body = body](const std::string& method) {
      return std::ranges::adjacent_find(body, [&](const Token& a, const Token& b) {
               return a.is(method) && b.is("(");
             }) != body.end();
    };
    if (is_declared(name) && methods_of(outline, name, name).empty() && !mentions(body, "default"))
      processor.doubt(Aspect::place, where, name + "'s constructor has no body in the folder");
    for (const std::string method : {"ConfigureQueries", "ExportRequirements"})
      if (is_declared(method) && methods_of(outline, name, method).empty())
        processor.doubt(Aspect::access, where,
                        fmt::format("{}::{} has no body in the folder", name, method));
  }
}

}  // namespace

bool Filter::excludes(const Filter& other) const {
  return std::ranges::any_of(
             required, [&](const std::string& name) { return other.excluded.contains(name); }) ||
         std::ranges::any_of(
             excluded, [&](const std::string& name) { return other.required.contains(name); });
}

std::vector<std::string> Processor::touched(bool writes) const {
  std::map<std::string, bool> written;
  for (const auto& [fragment, requirement] : requirements) written[fragment] |= requirement.writes;
  std::vector<std::string> names;
  for (const auto& [fragment, is_written] : written)
    if (is_written == writes) names.push_back(fragment);
  return names;
}

Project read_project(const std::string& folder) {
  const ProjectFiles files = files_of(folder);
  const Outline outline = outline_of(files.sources);
  Project project{{}, outline.unread, files.sources.size(), files.engine};
  project.outside_plugins = files.outside_plugins;
  // The queue, which matches only whole names, is the default in 5.8 and not there in 5.6.
  if (files.engine && *files.engine != EngineVersion{5, 7})
    project.nests_groups = *files.engine < EngineVersion{5, 7};
  for (const auto& [name, where] : candidates_in(outline)) {
    Processor processor{name, where};
    trace_lineage(outline, processor);
    const EngineProcessor* const base = engine_processor(base_name(processor));
    if (is_observer(outline, processor) ||
        (base == nullptr && !may_be_processor(outline, processor))) {
      project.unscheduled.insert(processor.name());
      continue;
    }
    if (base != nullptr)
      inherit(*base, processor);
    else
      doubt_everything(
          processor, where,
          fmt::format("{} inherits order and requirements from {}, which is not in the folder",
                      name, processor.outer_base));
    read_constructors(outline, processor);
    read_class_bodies(outline, processor);
    read_requirements(outline, processor);
    project.processors.push_back(std::move(processor));
  }
  if (project.processors.empty())
    throw BadInput{"no Mass processor is declared under " + quote(folder)};
  for (const auto& [name, declared] : outline.classes)
    if (name.starts_with('U') && declared.is_abstract) project.unscheduled.insert(name.substr(1));
  read_inis(outline, files.inis, project);
  read_registrations(outline, project);
  return project;
}

}  // namespace floorproof::mass
