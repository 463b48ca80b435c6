// Counting what the floor holds, from the floor itself.
#pragma once

#include "reference/state/world.hpp"

namespace floorproof::reference {

/// Visits every stack on a section or being moved.
void each_stack(const Cargo& cargo, std::invocable<const Stack&> auto visit) {
  for (const std::vector<Stack>& stacks : cargo.on_section)
    for (const Stack& stack : stacks) visit(stack);
  for (const MovingStacks& hand : cargo.moving)
    for (const MovingStack& moving : hand.queue) visit(moving.stack);
}

/// Visits all that one fragment holds, with the total that it counts toward.
void each_holding(const World& world, Fragment fragment, std::invocable<Total, Lot> auto visit) {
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

void each_holding(const World& world, std::invocable<Total, Lot> auto visit) {
  for (const Fragment fragment : holding_fragments) each_holding(world, fragment, visit);
}

}  // namespace floorproof::reference
