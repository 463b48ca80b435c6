// What a script is played on.
#pragma once

#include "spec/data/commands.hpp"
#include "spec/data/state.hpp"

namespace floorproof {

class Engine {
 public:
  virtual ~Engine() = default;
  [[nodiscard]] virtual Reply apply(const Command& command) = 0;
  [[nodiscard]] virtual State observe() const = 0;
};

}  // namespace floorproof
