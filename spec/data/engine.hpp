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
  /// The same, written over an earlier state. Overriding it can save allocating on every frame.
  virtual void observe_into(State& state) const { state = observe(); }
};

}  // namespace floorproof
