// The recipe execution processor (4.3, 4.4).
#include <algorithm>
#include <utility>

#include "lists.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

// Summing float frame lengths can leave a run a hair short of its end.
constexpr float slack_seconds = 1e-5F;

// The inputs are there and the outputs will fit, so a finished run never has to wait.
bool rows_allow_run(Floor& floor, Entity machine, const Recipe& recipe) {
  const MachineType& type = floor.type_of(machine);
  const auto& rows = floor.get<Buffer>(machine).rows;
  for (std::size_t i = recipe.row_start; i < recipe.row_end; ++i) {
    const Row& row = rows[i];
    const float tolerance = floor.catalogue.is_fluid(row.kind) ? floor.rules.fluid_tolerance : 0;
    const float amount = type.rows[i].flow == Flow::In ? row.held : row.share - row.held;
    // The tolerance must not let a very small recipe run on nothing.
    if (amount <= 0 || amount < type.rows[i].per_run - tolerance) return false;
  }
  return true;
}

std::vector<Row> take_recipe_inputs(Floor& floor, Entity machine, const Recipe& recipe) {
  std::vector<Row> inputs;
  if (!rows_allow_run(floor, machine, recipe)) return inputs;
  const MachineType& type = floor.type_of(machine);
  for (std::size_t i = recipe.row_start; i < recipe.row_end; ++i) {
    if (type.rows[i].flow != Flow::In) continue;
    Row& row = floor.get<Buffer>(machine).rows[i];
    const float amount = std::min(row.held, type.rows[i].per_run);
    row.held -= amount;
    inputs.push_back({.kind = row.kind, .held = amount});
  }
  return inputs;
}

// The oldest solid that no bot is coming for, or else a unit of the most plentiful fluid.
std::vector<Row> take_stock_input(Floor& floor, Entity machine) {
  Row input;
  const auto is_free = [&](KindId kind) { return unreserved(floor, machine, kind) >= 1; };
  if (const KindId* solid = first_of(floor.get<Stock>(machine).queue, is_free)) {
    input = {.kind = *solid, .held = 1};
  } else {
    for (const Row& row : floor.get<Buffer>(machine).rows) {
      if (row.held > input.held && floor.catalogue.is_fluid(row.kind)) input = row;
    }
    if (input.held < 1 - floor.rules.fluid_tolerance) return {};
    input.held = std::min(input.held, 1.0F);
  }
  give_up(floor, machine, input.kind, input.held);
  return {input};
}

std::optional<Run> start_run(Floor& floor, Entity machine) {
  const MachineType& type = floor.type_of(machine);
  for (const std::size_t index : floor.get<Settings>(machine).recipes) {
    const Recipe& recipe = type.recipes[index];
    if (!recipe.can_run) continue;
    auto inputs = recipe.takes_any ? take_stock_input(floor, machine)
                                   : take_recipe_inputs(floor, machine, recipe);
    if (!inputs.empty()) return Run{index, recipe.seconds, std::move(inputs)};
  }
  return std::nullopt;
}

void finish_run(Floor& floor, Entity machine, const Run& run) {
  const MachineType& type = floor.type_of(machine);
  const Recipe& recipe = type.recipes[run.recipe];
  if (recipe.consumes) {
    auto& consumed = floor.get<Consumed>(machine).amounts;
    for (const Row& input : run.inputs) consumed[input.kind] += input.held;
  }
  auto& rows = floor.get<Buffer>(machine).rows;
  for (std::size_t i = recipe.row_start; i < recipe.row_end; ++i) {
    if (type.rows[i].flow == Flow::Out) rows[i].held += type.rows[i].per_run;
  }
}

// Time left over from one run goes to the next, so output does not depend on the frame rate.
void work(Floor& floor, Entity machine, std::optional<Run>& run, float seconds) {
  while (true) {
    if (!run) run = start_run(floor, machine);
    if (!run) return;
    if (seconds <= 0 || run->seconds_left > seconds + slack_seconds) {
      run->seconds_left -= std::max(seconds, 0.0F);
      return;
    }
    seconds -= run->seconds_left;
    finish_run(floor, machine, *run);
    run.reset();
  }
}

}  // namespace

void execute_recipes(Floor& floor, float seconds) {
  for (auto [machine, execution] : floor.registry.view<RecipeExecution>().each()) {
    work(floor, machine, execution.run, seconds);
  }
}

}  // namespace engine
