#include "oracle/judge/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <filesystem>

#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"

namespace floorproof {
namespace oracle {

double Session::seconds_since(std::optional<Clock::time_point>& start) {
  start = start.value_or(Clock::now());
  return std::chrono::duration<double>(Clock::now() - *start).count();
}

bool Session::goes_on() {
  tally.interrupted = tally.interrupted || !options_.go_on(tally);
  return !tally.interrupted && !tally.failure;
}

bool Session::wants_another_case() {
  constexpr double default_seconds = 10;
  const double limit = options_.seconds.value_or(options_.cases ? INFINITY : default_seconds);
  return goes_on() && seconds_since(cases_began_) < limit &&
         (!options_.cases || tally.cases < *options_.cases);
}

bool Session::may_shrink() {
  return goes_on() && seconds_since(shrinking_began_) < options_.shrink_seconds;
}

void Session::fail(Divergence failure, std::string_view ending, const Json& script,
                   std::size_t commands) {
  // Named for its text, so that one failure does not replace another.
  const std::string text = pretty(script);
  failure.file = (std::filesystem::path{options_.out} /
                  fmt::format("conform-{:06x}{}", std::hash<std::string>{}(text)&0xFFFFFFU, ending))
                     .string();
  failure.commands = commands;
  write_file(failure.file, text);
  tally.failure = std::move(failure);
}

fuzz::Failure as_failure(const Divergence& divergence) {
  // "the engine crashed", "the engine hung" and so on.
  const std::size_t verb_end =
      divergence.text.find_first_of(" :", std::string_view{"the engine "}.size());
  return {divergence.broke ? divergence.text.substr(0, verb_end) : "divergence", divergence.text};
}

std::pair<FloorFile, bool> setting_for(const ConformOptions& options) {
  const FloorRules plain{.choices = choices_of(options.profile.value_or(Profile::repaired))};
  if (options.catalogue.empty())
    return {{.rules = plain, .catalogue = built_in_catalogue()}, false};
  const Document document{options.catalogue, read_file(options.catalogue)};
  const Node root{document};
  if (!root.optional("script")) return {{.rules = plain, .catalogue = read_catalogue(root)}, false};
  return {read_setting(root, options.profile), true};
}

}  // namespace oracle

Verdict Conformance::verdict() const {
  if (failure) return Verdict::fails;
  return interrupted || states == 0 || (frames == 0 && set_aside > 0) ? Verdict::unknown
                                                                      : Verdict::holds;
}

std::string Conformance::text() const {
  std::string report = fmt::format("  fixtures {}, cases {}, frames checked {}{}\n", fixtures,
                                   cases, frames, interrupted ? "; interrupted" : "");
  if (fixtures_left_out > 0)
    report += fmt::format("  fixtures left out, for their parts, types or choices: {}\n",
                          fixtures_left_out);
  if (set_aside > 0) report += fmt::format("  set aside before their end: {}\n", set_aside);
  if (!left_out.empty()) report += fmt::format("  left out: {}\n", fmt::join(left_out, ", "));
  if (!failure) return report;
  report += fmt::format("\nafter frame {}, {}\n", failure->frame, failure->text);
  if (!failure->rules.empty())
    report += fmt::format("  rules that fired there: {}\n", fmt::join(failure->rules, ", "));
  if (!failure->last_request.empty())
    report += "  last request: " + printable(failure->last_request.substr(0, 400)) + '\n';
  for (std::string_view errors = failure->errors; !errors.empty();) {
    const std::string_view line = errors.substr(0, errors.find('\n'));
    report += "  stderr: " + printable(line) + '\n';
    errors.remove_prefix(std::min(errors.size(), line.size() + 1));
  }
  if (!failure->drawing.empty()) report += '\n' + failure->drawing + '\n';
  return failure->file.empty()
             ? report
             : report + fmt::format("  in {} command{}: {}\n", failure->commands,
                                    failure->commands == 1 ? "" : "s", printable(failure->file));
}

}  // namespace floorproof
