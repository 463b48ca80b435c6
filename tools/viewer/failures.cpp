#include "tools/viewer/failures.hpp"

#include <fmt/format.h>

#include "spec/format/expectation.hpp"

namespace floorproof::tools {

PageFailure failure_of(const invariants::Violation& violation) {
  PageFailure failure{
      .sentence = fmt::format("In frame {}, {} breaks the rule {}: {}", violation.frame,
                              violation.entity, name_of(violation.rule), violation.detail),
      .rule = std::string{name_of(violation.rule)}};
  if (violation.racing) {
    failure.sentence =
        fmt::format("In frame {}, the processors {} race. Nothing says which goes first, and {}",
                    violation.frame, violation.processor, violation.detail);
    if (const std::size_t path = violation.detail.find('/'); path != std::string::npos)
      failure.subject = subject_at(violation.detail.substr(path), {});
    return failure;
  }
  if (violation.cell) failure.subject = Place{*violation.cell};
  failure.stage = violation.processor;
  failure.facts = {{"during", violation.processor}};
  if (violation.step) failure.facts.emplace_back("in the step", name_of(*violation.step));
  return failure;
}

PageFailure failure_of(const Divergence& divergence) {
  PageFailure failure{
      .sentence = fmt::format("After frame {}, {}", divergence.frame, divergence.text),
      .subject = subject_at(divergence.path, {}),
      .rule = divergence.rule};
  if (divergence.cell && std::holds_alternative<std::monostate>(failure.subject))
    failure.subject = Place{*divergence.cell};
  if (!divergence.rule.empty())
    failure.facts = {{"the engine", divergence.did}, {"allowed", divergence.allowed}};
  else if (!divergence.path.empty())
    failure.facts = {{"what differs", divergence.path},
                     {"the reference", divergence.expected},
                     {"the engine", divergence.actual}};
  if (divergence.rule.empty() && !divergence.rules.empty())
    failure.facts.emplace_back("rules that fired there",
                               fmt::format("{}", fmt::join(divergence.rules, ", ")));
  return failure;
}

PageFailure failure_of(const Line& unmet, const std::string& cause, const State& state) {
  PageFailure failure{
      fmt::format("After frame {}, an expectation is unmet: {}", state.frame, cause)};
  if (const auto* const expect = std::get_if<Expect>(&unmet.action)) {
    failure.subject = subject_at(expect->path, state);
    if (expect->rule) failure.rule = name_of(*expect->rule);
  }
  return failure;
}

}  // namespace floorproof::tools
