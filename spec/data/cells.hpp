// The cells that a command names.
#pragma once

#include "spec/data/commands.hpp"

namespace floorproof {

void each_cell(Command& command, const std::invocable<Cell&> auto& visit) {
  std::visit(
      [&](auto& each) {
        if constexpr (requires { each.path; }) {
          for (Cell& cell : each.path) visit(cell);
          for (Cell& cell : each.under) visit(cell);
        } else if constexpr (requires { each.at.cell; }) {
          visit(each.at.cell);
        } else if constexpr (requires { each.at; }) {
          visit(each.at);
        }
      },
      command);
}

/// The same command, this far across the grid.
inline Command moved(Command command, Cell offset) {
  each_cell(command, [&](Cell& cell) { cell = cell + offset; });
  return command;
}

}  // namespace floorproof
