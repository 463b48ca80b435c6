// Asking Z3 about a sheet.
#pragma once

#include <memory>
#include <span>

#include "model/proofs/term.hpp"

namespace floorproof::proofs {

enum class Answer : std::uint8_t { impossible, possible, unknown };

/// A value for each of the sheet's unknowns, in order. A truth is 0 or 1.
using Values = std::vector<std::int64_t>;

/// Work is bounded by Z3's own step count, not by the clock, so a slow machine is no worse.
inline constexpr unsigned default_effort = 20'000'000;

/// Which values a counterexample may have.
enum class Sought : std::uint8_t { any, tiny };

class Solver {
 public:
  explicit Solver(const Sheet& sheet, unsigned effort = default_effort);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  Answer can_hypotheses_hold();
  /// Whether the hypotheses can hold while one of these goals does not.
  Answer can_fail(std::span<const NodeId> goals, Sought sought);
  /// The values behind the last `possible`, of any size.
  Values last_counterexample() const;
  /// Values that make one of the goals fail. They are all small; `smallest` also shrinks each one.
  Values small_counterexample(std::span<const NodeId> goals, Sought sought, bool smallest);
  /// A standalone script whose `check-sat` must answer `unsat`.
  std::string smt_lib(std::span<const NodeId> goals);

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace floorproof::proofs
