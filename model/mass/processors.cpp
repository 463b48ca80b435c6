#include "model/mass/processors.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "spec/format/files.hpp"

namespace floorproof::mass {
namespace {

bool has_part(const std::string& name, std::string_view part) {
  return name.find(part) != std::string::npos;
}

/// The class and its bases in the folder, the root first, and then the first base that is not.
std::pair<Lineage, std::string> lineage_of(const Outline& outline, std::string name) {
  Lineage lineage;
  while (std::ranges::count(lineage, name) == 0) {
    const auto known = outline.classes.find(name);
    // With no header, a class that configures queries is taken for a plain processor.
    if (known == outline.classes.end() && lineage.empty()) return {{name}, "UMassProcessor"};
    if (known == outline.classes.end() || name == "UMassProcessor") break;
    lineage.insert(lineage.begin(), std::exchange(name, known->second.base));
  }
  return {lineage, name};
}

bool is_observer(const Outline& outline, const Lineage& lineage, const std::string& outer_base) {
  const auto observes = [](const Function* constructor) {
    return mentions(constructor->body, "ObservedType") ||
           mentions(constructor->body, "ObservedTypes");
  };
  return outer_base == "UMassObserverProcessor" ||
         std::ranges::any_of(lineage, [&](const std::string& name) {
           return name == "UMassObserverProcessor" ||
                  std::ranges::any_of(methods_of(outline, name, name), observes);
         });
}

std::map<std::string, Location> candidates_in(const Outline& outline) {
  std::map<std::string, Location> candidates;
  for (const auto& [name, declared] : outline.classes)
    if (name.starts_with('U') && !declared.is_abstract && name != "UMassProcessor")
      candidates.emplace(name, declared.where);
  for (const auto& [name, function] : outline.functions)
    if (name == "ConfigureQueries" && function.owner.starts_with('U') &&
        !outline.classes.contains(function.owner))
      candidates.emplace(function.owner, function.where);
  return candidates;
}

}  // namespace

Project read_project(const std::string& folder) {
  const Outline outline = outline_of(folder);
  Project project{{}, outline.unread};
  for (const auto& [name, where] : candidates_in(outline)) {
    const auto [lineage, outer_base] = lineage_of(outline, name);
    const bool plain = outer_base == "UMassProcessor" || outer_base == "UMassSignalProcessorBase" ||
                       outer_base == "UMassTranslator";
    const bool configures = !methods_of(outline, name, "ConfigureQueries").empty();
    const bool looks_like_one =
        has_part(outer_base, "Processor") ||
        (has_part(outer_base, "Mass") && has_part(outer_base, "Translator"));
    if ((!plain && !configures && !looks_like_one) || is_observer(outline, lineage, outer_base))
      continue;
    Processor& processor = project.processors.emplace_back(Processor{name, where});
    if (!plain) {
      processor.fully_read = false;
      project.unread.push_back(
          {where,
           fmt::format("{} inherits order and requirements from {}, which is not in the folder",
                       name, outer_base)});
    }
    read_constructors(outline, lineage, processor, project.unread);
    read_requirements(outline, lineage, processor, project.unread);
    if (!processor.registered)
      project.unread.push_back(
          {where,
           name + " does not register itself, so when it runs is not known, and it is not judged"});
  }
  for (const auto& [name, declared] : outline.classes)
    if (name.starts_with('U') &&
        std::ranges::count(project.processors, name, &Processor::class_name) == 0)
      project.unscheduled.insert(name.substr(1));
  if (project.processors.empty())
    throw BadInput{"no Mass processor is declared under " + quote(folder)};
  const std::set<Remark> distinct{project.unread.begin(), project.unread.end()};
  project.unread.assign(distinct.begin(), distinct.end());
  return project;
}

}  // namespace floorproof::mass
