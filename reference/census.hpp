// Counting what the floor holds, from the floor itself.
#pragma once

#include "reference/state/world.hpp"

namespace floorproof::reference {

/// Visits every stack on a section or being moved.
void each_stack(const Cargo& cargo, std::invocable<const Stack&> auto visit) {
  for (const std::vector<Stack>& stacks : cargo.on_section)
    for (const Stack& stack : stacks) visit(stack);
  for (const MovingStacks& lane : cargo.moving)
    for (const MovingStack& moving : lane.queue) visit(moving.stack);
}

/// Rule floor/component (definition, stated, §2). A component has no identity. In a machine it is
/// part of a count. On a belt, rail, splitter or bot it is a stack of one, which has a kind and a
/// place. On the ground it is part of a pile. Fluid is only ever an amount in a machine.
void floor_component(const World& world, Fragment fragment, std::invocable<Total, Lot> auto visit) {
  const auto carried = [&](const auto& load) {
    visit(Total::carried, Lot{load.kind.id, one_unit});
  };
  switch (fragment) {
    case Fragment::buffers:
      for (const Buffer& buffer : world.read<Buffers>())
        for (const Row& row : buffer.rows) visit(Total::held, Lot{row.kind, row.held});
      break;
    case Fragment::runs:
      for (const std::optional<Run>& run : world.read<Runs>())
        if (run)
          for (const Lot& input : run->inputs) visit(Total::running, input);
      break;
    case Fragment::belt_cargo:
      each_stack(world.read<BeltCargo>(), carried);
      for (const Splitter& splitter : world.read<BeltCargo>().splitters)
        for (const Stack& stack : splitter.stacks) carried(stack);
      break;
    case Fragment::rail_cargo: each_stack(world.read<RailCargo>(), carried); break;
    case Fragment::bots:
      for (const auto& [id, bot] : world.read<Bots>().all)
        if (bot.job && bot.job->loaded()) carried(*bot.job);
      break;
    case Fragment::piles:
      for (const auto& [id, pile] : world.read<Piles>().all)
        visit(Total::piled, Lot{pile.kind.id, pile.count});
      break;
    default: break;
  }
}

inline constexpr std::array holding_fragments{Fragment::buffers,    Fragment::runs,
                                              Fragment::belt_cargo, Fragment::rail_cargo,
                                              Fragment::bots,       Fragment::piles};

/// Visits all that the floor holds, with the total that it counts toward.
void each_holding(const World& world, std::invocable<Total, Lot> auto visit) {
  for (const Fragment fragment : holding_fragments) floor_component(world, fragment, visit);
}

}  // namespace floorproof::reference
