// Code outside a processor that registers it, or changes its phase.
#include <fmt/format.h>

#include "model/mass/processors.hpp"

namespace floorproof::mass {
namespace {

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

void read_call(const Outline& outline, const Function& function, const Call& call,
               Project& project) {
  const bool registers = call.name() == "RegisterDynamicProcessor";
  const bool may_register = registers || call.name() == "AddToActiveProcessorsList";
  const bool changes =
      call.is_on_object() &&
      (call.name() == "SetProcessingPhase" || call.name() == "SetShouldAutoRegisterWithGlobalList");
  if (!may_register && !changes) return;
  std::vector<Processor*> meant = named_by(outline, function, project);
  const bool is_clear = !meant.empty();
  if (!is_clear)
    for (Processor& processor : project.processors) meant.push_back(&processor);
  for (Processor* const processor : meant) {
    if (may_register && processor->registration != Registration::none) continue;
    if (may_register && is_clear) {
      processor->registration = Registration::dynamic;
      // It may not be there yet, or any more.
      processor->prunable = true;
    } else {
      processor->doubt(
          Aspect::place, {function.where.file, call.callee.back().line},
          fmt::format("{} is called for {} as the game runs", call.name(),
                      is_clear ? processor->class_name : "a processor that it does not name"));
    }
  }
}

}  // namespace

void read_registrations(const Outline& outline, Project& project) {
  const auto is_telling = [](const Token& token) {
    return token.is("RegisterDynamicProcessor") || token.is("AddToActiveProcessorsList") ||
           token.is("SetProcessingPhase") || token.is("SetShouldAutoRegisterWithGlobalList");
  };
  for (const auto& [name, function] : outline.functions)
    if (std::ranges::any_of(function.body, is_telling))
      for (const Call& call : calls_in(function.body)) read_call(outline, function, call, project);
}

}  // namespace floorproof::mass
