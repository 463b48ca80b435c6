// The reference engine: a floor that takes commands.
#pragma once

#include "reference/machines/machine.hpp"
#include "reference/mechanics.hpp"
#include "spec/data/engine.hpp"
#include "spec/rules/chain.hpp"

namespace floorproof::reference {

class Floor final : public Engine {
 public:
  /// The catalogue must be valid, and commands within its ids and the limits, as a file's are.
  Floor(const Catalogue& catalogue, const FloorRules& rules);
  explicit Floor(std::shared_ptr<const Setup> setup);

  [[nodiscard]] Reply apply(const Command& command) override;
  [[nodiscard]] State observe() const override;
  void observe_into(State& state) const override;

  /// Both must outlive the floor.
  void use(const Mechanics& mechanics) { mechanics_ = &mechanics; }
  void watch(Observer* observer) { observer_ = observer; }
  /// The order for steps that give none.
  void set_order(const Order& order) { order_ = order; }

  const Setup& setup() const { return *setup_; }
  const World& world() const { return world_; }
  World& world() { return world_; }

 private:
  void frame(std::optional<Microseconds> length, const Order& order);

  std::shared_ptr<const Setup> setup_;
  const Mechanics* mechanics_ = &true_mechanics();
  Observer* observer_ = nullptr;
  Order order_ = chain_order;
  World world_;
};

State observe(const World& world, const Setup& setup);
/// Writes over the state, and keeps its memory.
void observe(const World& world, const Setup& setup, State& state);

void observe(const World& world, const Setup& setup, MachineId id, MachineState& state);

}  // namespace floorproof::reference
