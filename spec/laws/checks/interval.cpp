#include "spec/laws/checks/interval.hpp"

namespace floorproof::laws {

const MachineState* find_machine(const State& state, const std::string& name) {
  const auto found = std::ranges::lower_bound(state.machines, name, {}, &MachineState::name);
  return found != state.machines.end() && found->name == name ? &*found : nullptr;
}

const MachineState& machine_in(const State& state, const std::string& name) {
  static const MachineState empty;
  const MachineState* const found = find_machine(state, name);
  return found != nullptr ? *found : empty;
}

std::string place_of(const StackState& stack) {
  return text(stack.at) + " + " + text(stack.offset);
}

}  // namespace floorproof::laws
