#include "oracle/judge/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fuzz/ranges.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof {
namespace oracle {
namespace {

/// Words, in lines that fit a terminal. All but the first line are indented.
std::string wrapped(std::string_view head, std::string_view words) {
  constexpr std::size_t width = 98;
  std::string lines{head};
  for (std::size_t column = head.size(); !words.empty();) {
    const std::string_view next = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(words.size(), next.size() + 1));
    const bool breaks = column + 1 + next.size() > width;
    lines += breaks ? "\n    " : " ";
    lines += next;
    column = (breaks ? 4 : column + 1) + next.size();
  }
  return lines + '\n';
}

const Rule* rule_named(const std::string& name) {
  const auto known = std::ranges::find(rule_names, name);
  return known == rule_names.end() ? nullptr : &rule_of(id_at<RuleId>(known - rule_names.begin()));
}

std::string cause_text(const Conformance& tally) {
  const Divergence& failure = tally.failure.value();
  std::vector<std::string> broken;
  for (const Divergence& other : tally.more_failures) broken.push_back(other.rule);
  if (!broken.empty())
    return fmt::format("  the design is broken too: {}, below\n", fmt::join(broken, ", "));
  if (failure.choices.empty()) return "";
  std::string report = "  no rule of the design was found broken: the engine chose differently\n";
  for (const std::string& choice : failure.choices)
    if (const Rule* const rule = rule_named(choice))
      report += wrapped("  our choice " + choice + ":", rule->text);
    else
      report += "  it equals the reference here under --choice " + choice + '\n';
  return report;
}

std::string failure_text(const Divergence& failure, const std::string& cause) {
  std::string report;
  if (failure.rule.empty()) {
    report = fmt::format("\nafter frame {}, {}\n", failure.frame, failure.text);
    if (!failure.rules.empty())
      report += fmt::format("  rules that fired there: {}\n", fmt::join(failure.rules, ", "));
  } else {
    report = fmt::format("\n{} (§{}) is broken, after frame {}{}\n", failure.rule, failure.section,
                         failure.frame, failure.entity.empty() ? "" : ", at " + failure.entity) +
             wrapped("  the rule:", rule_named(failure.rule)->text) +
             "  the engine: " + failure.did + "\n  allowed: " + failure.allowed + '\n';
  }
  report += cause;
  if (!failure.last_request.empty())
    report += "  last request: " + printable(failure.last_request.substr(0, 400)) + '\n';
  for (std::string_view errors = failure.errors; !errors.empty();) {
    const std::string_view line = errors.substr(0, errors.find('\n'));
    report += "  stderr: " + printable(line) + '\n';
    errors.remove_prefix(std::min(errors.size(), line.size() + 1));
  }
  if (!failure.drawing.empty()) report += '\n' + failure.drawing + '\n';
  if (failure.file.empty()) return report;
  return report + fmt::format("  in {} command{}: {}\n", failure.commands,
                              failure.commands == 1 ? "" : "s", printable(failure.file));
}

std::string coverage_text(const Conformance& tally) {
  std::vector<std::string> counts;
  for (const auto& [rule, count] : tally.exercised)
    counts.push_back(fmt::format("{}×{}", rule, count));
  std::vector<std::string> unmet;
  std::vector<std::string> lawless;
  for (const std::string& name : tally.not_exercised)
    (laws::laws_of(rule_named(name)->id).empty() ? lawless : unmet).push_back(name);
  std::string report;
  for (const auto& [head, names] : {std::pair{"stated rules exercised", &counts},
                                    {"not exercised", &unmet},
                                    {"with no law of their own", &lawless}})
    if (!names->empty())
      report += wrapped(fmt::format("  {} ({}):", head, names->size()),
                        fmt::format("{}", fmt::join(*names, ", ")));
  return report;
}

std::string tally_text(const Conformance& tally) {
  std::string report =
      fmt::format("  judged by {}\n  {}fixtures {}, cases {}, frames checked {}{}\n",
                  tally.exact ? "equality with the reference" : "the design",
                  tally.probes > 0 ? fmt::format("probes {}, ", tally.probes) : "", tally.fixtures,
                  tally.cases, tally.frames, tally.interrupted ? "; interrupted" : "");
  if (const auto& lines = tally.lines)
    report += fmt::format("  lines used {}, passed over {}{}{}\n", lines->used, lines->passed_over,
                          lines->damaged > 0 ? fmt::format(" ({} damaged)", lines->damaged) : "",
                          lines->lost > 0 ? fmt::format(", lost {}", lines->lost) : "");
  if (tally.probes_left_out > 0)
    report += fmt::format("  probes left out, for their parts, fields or types: {}\n",
                          tally.probes_left_out);
  if (tally.fixtures_left_out > 0)
    report += fmt::format("  fixtures left out, for their parts, types or choices: {}\n",
                          tally.fixtures_left_out);
  if (tally.set_aside > 0)
    report += fmt::format("  set aside before their end: {}\n", tally.set_aside);
  if (!tally.left_out.empty())
    report += fmt::format("  left out: {}\n", fmt::join(tally.left_out, ", "));
  return report;
}

}  // namespace

Divergence as_divergence(const laws::Breach& breach, std::int64_t frame) {
  const std::string name{name_of(breach.rule)};
  const std::string section{rule_of(breach.rule).section};
  const auto& [did, allowed, where] = breach.complaint;
  return {.text = sentence_of(breach),
          .frame = frame,
          .rules = {name},
          .cell = where,
          .rule = name,
          .section = section,
          .did = did,
          .allowed = allowed};
}

void summarise(Conformance& tally, const laws::Findings& findings) {
  for (const RuleId rule : all_rules()) {
    const std::int64_t count = findings.exercised[number(rule)];
    if (count > 0) tally.exercised.push_back({std::string{name_of(rule)}, count});
    if (count == 0 && rule_of(rule).basis == Basis::stated)
      tally.not_exercised.emplace_back(name_of(rule));
  }
  for (const auto& [contradiction, text] : findings.contradictions)
    tally.design_faults.push_back({std::string{word(contradiction)}, text});
  tally.has_seen_contents = findings.has_seen_contents;
}

}  // namespace oracle

std::vector<Divergence> Conformance::failures() const {
  std::vector<Divergence> all = more_failures;
  if (failure) all.insert(all.begin(), *failure);
  return all;
}

Evidence Conformance::evidence() const {
  if (failure) return Evidence::of_failure();
  if (interrupted || (frames == 0 && set_aside > 0) || !doubt.empty()) return {};
  return {Verdict::holds, has_seen_contents ? states : 0};
}

std::string Conformance::text() const {
  using namespace oracle;
  std::string report = tally_text(*this);
  if (!failure && !ranges.empty()) report += wrapped("  ranges tried:", fuzz::ranges_text(ranges));
  if (!failure) report += coverage_text(*this);
  for (const auto& [finding, what] : design_faults)
    report += fmt::format("  the design is at fault here: {}\n    see the finding \"{}\"\n", what,
                          finding);
  if (!failure && !has_seen_contents && !interrupted)
    report += "  unknown: no state had anything in it to judge\n";
  if (!failure) return doubt.empty() ? report : report + "  unknown: " + doubt + '\n';
  report += failure_text(*failure, exact && !failure->broke ? cause_text(*this) : "");
  for (const Divergence& other : more_failures) report += failure_text(other, "");
  return report;
}

}  // namespace floorproof
