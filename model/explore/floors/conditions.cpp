#include "model/explore/floors/conditions.hpp"

#include "model/explore/floors/moves.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/node.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::explore {
namespace {

std::vector<std::vector<std::string>> paths_of(const Expect& expect) {
  if (expect.minus.empty()) return {split_pointer(expect.path)};
  return {split_pointer(expect.path), split_pointer(expect.minus)};
}

}  // namespace

ConditionJudge::ConditionJudge(const Expect& expect, const Json& start)
    : expect_{expect},
      start_{start},
      paths_{paths_of(expect)},
      reads_runs_{reads(2, "run")},
      reads_amounts_{reads(2, "held") || reads(2, "rows")} {
  for (const std::vector<std::string>& path : paths_)
    if (path.size() > 1 && same_word(path[0], "machines")) machines_.push_back(path[1]);
  if (machines_.size() < paths_.size()) machines_.clear();
  machines_.erase(std::ranges::unique(machines_).begin(), machines_.end());
}

bool ConditionJudge::reads(std::size_t depth, std::string_view key) const {
  return std::ranges::any_of(paths_, [&](const std::vector<std::string>& path) {
    return path.size() <= depth || same_word(path[depth], key);
  });
}

void ConditionJudge::look_at(const reference::Floor& floor) {
  if (machines_.empty()) {
    floor.observe_into(seen_);
    if (!reads(0, "frame")) seen_.frame = 0;
    if (!reads(0, "machines")) seen_.machines.clear();
    if (!reads(0, "stacks")) seen_.stacks.clear();
    if (!reads(0, "bots")) seen_.bots.clear();
    if (!reads(0, "totals")) seen_.totals.clear();
    return;
  }
  seen_.machines.resize(machines_.size());
  std::size_t count = 0;
  for (const std::string& name : machines_) {
    const std::optional<reference::MachineId> id = machine_named(floor.world(), name);
    if (!id) continue;
    MachineState& machine = seen_.machines[count++];
    observe(floor.world(), floor.setup(), *id, machine);
    if (!reads_runs_) machine.run.reset();
    if (reads_amounts_) continue;
    machine.held.clear();
    machine.rows.clear();
  }
  seen_.machines.resize(count);
}

ConditionJudge::Answer ConditionJudge::judge(const reference::Floor& floor) {
  constexpr std::size_t most_remembered = 64;
  look_at(floor);
  if (const auto known = std::ranges::find(answers_, seen_, &std::pair<State, Answer>::first);
      known != answers_.end()) {
    answers_.splice(answers_.begin(), answers_, known);
    return known->second;
  }
  if (answers_.size() == most_remembered) answers_.pop_back();
  Answer& answer = answers_.emplace_front(seen_, Answer::meaningless).second;
  const Catalogue& catalogue = floor.setup().catalogue;
  try {
    answer =
        unmet(expect_, to_json(seen_, catalogue), start_, catalogue) ? Answer::unmet : Answer::met;
  } catch (const BadInput&) {
    // It may name a machine that an edit has removed, or has yet to place.
  }
  return answer;
}

std::string ConditionJudge::complaint(const reference::Floor& floor) const {
  const Catalogue& catalogue = floor.setup().catalogue;
  try {
    return unmet(expect_, to_json(floor.observe(), catalogue), start_, catalogue).value_or("");
  } catch (const BadInput& error) {
    return error.what();
  }
}

}  // namespace floorproof::explore
