// Code outside a processor that registers it, or changes its order or its queries.
#include <fmt/format.h>

#include "model/mass/queries.hpp"

namespace floorproof::mass {
namespace {

constexpr auto registering = word_list("RegisterDynamicProcessor", "AddToActiveProcessorsList");
constexpr auto placing =
    word_list("SetProcessingPhase", "SetShouldAutoRegisterWithGlobalList", "GetExecutionOrder");

bool registers(const std::string& name) { return std::ranges::count(registering, name) > 0; }
bool places(const std::string& name) { return std::ranges::count(placing, name) > 0; }
bool configures(const std::string& name) { return adds_requirement(name) || name == "CreateQuery"; }

/// Those that the function names, or else those that its class does.
std::vector<Processor*> named_by(const Outline& outline, const Function& function,
                                 Project& project) {
  const auto owner = outline.classes.find(function.owner);
  for (const Tokens text : {function.body, function.head,
                            owner == outline.classes.end() ? Tokens{} : owner->second.body}) {
    std::vector<Processor*> named;
    for (Processor& processor : project.processors)
      if (mentions(text, processor.class_name)) named.push_back(&processor);
    if (!named.empty()) return named;
  }
  return {};
}

void read_placing(const Outline& outline, const Function& function, const Call& call,
                  Project& project) {
  const bool is_registration = registers(call.name());
  const std::vector<Processor*> named = named_by(outline, function, project);
  const bool may_mean_any = named.empty() || mentions(function.body, "UMassProcessor");
  for (Processor& processor : project.processors) {
    const bool is_named = std::ranges::count(named, &processor) > 0;
    if ((!is_named && !may_mean_any) ||
        (is_registration && processor.registration != Registration::none))
      continue;
    if (is_registration && is_named) {
      processor.registration = Registration::dynamic;
      // It may not be there yet, or any more.
      processor.prunable = true;
    } else {
      processor.doubt(
          Aspect::place, {function.where.file, call.callee.back().line},
          fmt::format("{} is called for {} as the game runs", call.name(),
                      is_named ? processor.class_name : "a processor that it does not name"));
    }
  }
}

/// A processor's or an observer's own methods are read with it.
bool is_of_a_processor(const Outline& outline, const Function& function) {
  return !methods_of(outline, function.owner, "ConfigureQueries").empty();
}

void read_configuring(const Outline& outline, const Function& function, const Call& call,
                      Project& project) {
  for (Processor* const processor : named_by(outline, function, project))
    if (std::ranges::count(processor->lineage, function.owner) == 0)
      processor->doubt(Aspect::access, {function.where.file, call.callee.back().line},
                       fmt::format("{} may add to a query of {}, from outside it", function.name,
                                   processor->class_name));
}

}  // namespace

void read_registrations(const Outline& outline, Project& project) {
  const auto is_telling = [](const Token& token) {
    return token.is_word() &&
           (registers(token.spelling) || places(token.spelling) || configures(token.spelling));
  };
  for (const auto& [name, function] : outline.functions) {
    if (std::ranges::none_of(function.body, is_telling)) continue;
    for (const Call& call : calls_in(function.body)) {
      const bool only_reads =
          call.name() == "GetExecutionOrder" && mentions(statement_before(call), "const");
      if (registers(call.name()) || (places(call.name()) && call.is_on_object() && !only_reads))
        read_placing(outline, function, call, project);
      if (configures(call.name()) && !is_of_a_processor(outline, function))
        read_configuring(outline, function, call, project);
    }
  }
}

}  // namespace floorproof::mass
