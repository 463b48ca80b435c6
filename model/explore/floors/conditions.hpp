// Judging one condition in state after state. It sees only the part of each that it names, and that
// part seldom changes, so most answers are remembered ones.
#pragma once

#include <list>

#include "reference/floor.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::explore {

class ConditionJudge {
 public:
  /// It has no meaning while it names a machine that is not there.
  enum class Answer : std::uint8_t { met, unmet, meaningless };

  /// `start` is the state that `since_mark` counts from. Both must outlive it.
  ConditionJudge(const Expect& expect, const Json& start);

  Answer judge(const reference::Floor& floor);
  /// Why it is unmet, or meaningless.
  std::string complaint(const reference::Floor& floor) const;

 private:
  bool reads(std::size_t depth, std::string_view key) const;
  void look_at(const reference::Floor& floor);

  const Expect& expect_;
  const Json& start_;
  std::vector<std::vector<std::string>> paths_;
  /// Empty unless each path is within one machine.
  std::vector<std::string> machines_;
  bool reads_runs_;
  bool reads_amounts_;
  State seen_;
  /// The latest first.
  std::list<std::pair<State, Answer>> answers_;
};

}  // namespace floorproof::explore
