// What judging a floor engine and judging a lane share: limits, the tally and saving a failure.
#pragma once

#include <chrono>
#include <floorproof/conform.hpp>

#include "fuzz/shrinking/shrinker.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::oracle {

class Session {
 public:
  explicit Session(const ConformOptions& options) : options_{options} {
    tally.exact = options.asks_for_equality();
  }

  /// False after a failure or an interruption.
  bool goes_on();
  /// Starts the clock of generated cases on its first call.
  bool wants_another_case();
  /// Starts the clock of shrinking on its first call.
  bool may_shrink();
  /// From now, shrinking gets only its part of the time that is left for so many failures.
  void share_shrinking_among(std::size_t failures);
  /// Writes the script in the options' folder, and adds the failure to the tally.
  void fail(Divergence failure, std::string_view ending, const Json& script, std::size_t commands);

  Conformance tally;

 private:
  using Clock = std::chrono::steady_clock;
  static double seconds_since(std::optional<Clock::time_point>& start);

  const ConformOptions& options_;
  std::optional<Clock::time_point> cases_began_;
  std::optional<Clock::time_point> shrinking_began_;
  double shrinking_ends_ = options_.shrink_seconds;
};

/// While shrinking, any difference may stand for any other, but not for a crash or a broken rule.
fuzz::Failure as_failure(const Divergence& divergence);

}  // namespace floorproof::oracle
