// The names of machines and bots in an engine's state, whose case a packaged game can change.
#include "spec/format/names.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof {

void respell_names(State& state, const State& known) {
  enum class NameId : std::uint32_t {};
  NameTable<NameId> names;
  for (const MachineState& machine : known.machines) names.add(machine.name);
  for (const BotState& bot : known.bots) names.add(bot.name);
  const auto respell = [&](std::string& name) {
    if (const std::optional<NameId> id = names.find_in_any_case(name)) name = names.name(*id);
  };
  for (MachineState& machine : state.machines) respell(machine.name);
  for (StackState& stack : state.stacks) respell(stack.to);
  for (BotState& bot : state.bots) {
    respell(bot.name);
    respell(bot.to);
  }
}

}  // namespace floorproof
