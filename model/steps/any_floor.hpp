// A floor whose rules and contents may be unknowns, and the steps that a theorem takes on it.
//
// This folder is compiled twice: with the reference as it ships, and with the reference on terms.
#pragma once

#include <functional>
#include <memory>

#include "model/invariants/monitor.hpp"
#include "model/steps/pieces.hpp"
#include "model/symbolic/search.hpp"
#include "reference/floor.hpp"

namespace floorproof::steps {

using namespace reference;

/// Thrown for values that a theorem is not about.
struct Excluded {};

class AnyFloor {
 public:
  /// With `judge`, which is for what no unknown can change, the building is checked too.
  using MakeCheck = invariants::CheckPointer (*)(invariants::CheckContext&);
  AnyFloor(symbolic::Inputs& inputs, const Mechanics& mechanics, std::int64_t bound,
           MakeCheck judge = nullptr);

  // Set these before `build`.
  Catalogue catalogue = catalogue_of_pieces();
  FloorRules rules;
  /// What the processors that `run` are given.
  PassBudget budget{.time = seconds(1), .belt = {}, .rail = {}, .bot = {}, .pipe = {}};

  /// How many stacks, or whatever else the theorem counts, there may be.
  std::int64_t bound() const { return bound_; }

  Count any(const std::string& name, std::int64_t lowest, std::int64_t highest);
  /// Each value from zero to below the count is a case of its own.
  std::size_t choose(const std::string& name, std::integral auto count) {
    assume(count > 0);
    return count == 1
               ? 0
               : static_cast<std::size_t>(any(name, 0, static_cast<std::int64_t>(count) - 1));
  }
  bool flag(const std::string& name) { return choose(name, 2) == 1; }
  template <class T>
  T one_of(const std::string& name, const std::vector<T>& cases) {
    return cases[choose(name, cases.size())];
  }
  static void assume(bool hypothesis) {
    if (!hypothesis) throw Excluded{};
  }

  /// Builds the layout, and lets it settle.
  void build(std::vector<Command> commands);
  /// Between `build` and `begin`, a theorem writes the state that it starts from here.
  World& world() { return floor_.value().world(); }
  MachineId id_of(const std::string& machine) {
    return std::get<MachineId>(world().read<Names>().at(machine));
  }
  const Setup& setup() const { return floor_.value().setup(); }
  const Mechanics& mechanics() const { return mechanics_; }
  /// With no observer.
  Context context() const { return {setup(), mechanics_.kernels, nullptr, budget}; }
  /// Assumes the invariant.
  void begin();

  // The steps. Each throws a Breach if it breaks a law or the invariant.
  void run(ProcessorId processor);
  void apply(const Command& command);
  /// Cuts the sections, and runs the settings and topology processors until the floor has settled.
  void rebuild();
  /// The same steps so far, from the same start, under other choices and with no checks.
  World under(Choices choices) const;
  /// The whole state is the same whichever goes first.
  void require_commuting(ProcessorId a, ProcessorId b);

  invariants::Monitor& monitor() { return monitor_.value(); }
  const std::vector<Command>& layout() const { return layout_; }
  const std::optional<World>& start() const { return start_; }
  /// A processor counts as a frame, and a rebuild as two that take no time.
  const std::vector<Command>& steps() const { return steps_; }

 private:
  symbolic::Inputs& inputs_;
  const Mechanics& mechanics_;
  std::int64_t bound_;
  MakeCheck judge_;
  std::optional<Floor> floor_;
  std::optional<invariants::Monitor> monitor_;
  std::vector<Command> layout_;
  std::optional<World> start_;
  std::vector<Command> steps_;
};

}  // namespace floorproof::steps
