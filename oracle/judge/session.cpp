#include "oracle/judge/session.hpp"

#include <fmt/format.h>

#include "spec/format/files.hpp"
#include "spec/format/paths.hpp"

namespace floorproof::oracle {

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
  tally.interrupted = tally.interrupted || !options_.go_on(tally);
  return !tally.interrupted && seconds_since(shrinking_began_) < shrinking_ends_;
}

void Session::share_shrinking_among(std::size_t failures) {
  const double spent = seconds_since(shrinking_began_);
  shrinking_ends_ = spent + (options_.shrink_seconds - spent) / static_cast<double>(failures);
}

void Session::fail(Divergence failure, std::string_view ending, const Json& script,
                   std::size_t commands) {
  // Named for its text, so that one failure does not replace another.
  const std::string text = pretty(script);
  failure.file =
      path_in(options_.out,
              fmt::format("conform-{:06x}{}", std::hash<std::string>{}(text)&0xFFFFFFU, ending));
  failure.commands = commands;
  write_file(failure.file, text);
  (tally.failure ? tally.more_failures.emplace_back() : tally.failure.emplace()) =
      std::move(failure);
}

fuzz::Failure as_failure(const Divergence& divergence) {
  if (!divergence.broke) return {"divergence " + divergence.rule, divergence.text};
  return {"breakage " + std::to_string(number(divergence.breakage)), divergence.text};
}

}  // namespace floorproof::oracle
