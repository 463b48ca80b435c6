#include "cli/reports/repairs.hpp"

#include <algorithm>

namespace floorproof::cli {

std::vector<std::string> repairs_in_force(const Choices& choices) {
  return choices_unlike(choices, choices_of(Profile::as_written));
}

// The default repairs act only after an edit to a running floor, or where the queue is the smaller
// limit of a stock.
bool may_need_repairs(const FloorFile& floor) {
  const auto is_step = [](const Line& line) {
    return std::get_if<Step>(std::get_if<Command>(&line.action)) != nullptr;
  };
  const auto is_edit = [&](const Line& line) {
    return std::holds_alternative<Command>(line.action) && !is_step(line);
  };
  const auto outgrows_queue = [&](const MachineType& type) {
    return type.capacity.value_or(floor.rules.space) > floor.rules.stock_queue;
  };
  return floor.rules.choices != choices_of(Profile::repaired) ||
         std::any_of(std::ranges::find_if(floor.script, is_step), floor.script.end(), is_edit) ||
         std::ranges::any_of(floor.catalogue.types, outgrows_queue);
}

std::vector<std::string> repairs_needed(
    const FloorRules& rules, const std::function<bool(const FloorRules&)>& is_same_under) {
  FloorRules as_written = rules;
  as_written.choices = choices_of(Profile::as_written);
  if (as_written == rules || is_same_under(as_written)) return {};
  Choices needed = as_written.choices;
  each_choice([&](std::string_view, auto member) {
    FloorRules without = rules;
    without.choices.*member = as_written.choices.*member;
    if (without != rules && !is_same_under(without)) needed.*member = rules.choices.*member;
  });
  // Where either of two would do, neither is needed by itself.
  return repairs_in_force(needed == as_written.choices ? rules.choices : needed);
}

}  // namespace floorproof::cli
