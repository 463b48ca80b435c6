#include "model/steps/step_theorem.hpp"

#include "model/steps/any_floor.hpp"
#include "reference/state/packing.hpp"

namespace floorproof::steps {

const StepTheorems& step_theorems() {
  static const StepTheorems all = [] {
    StepTheorems theorems;
    for (const auto chapter : {belt_theorems, rail_theorems, machine_theorems, bot_theorems,
                               edit_theorems, commuting_theorems})
      std::ranges::move(chapter(), std::back_inserter(theorems));
    return theorems;
  }();
  return all;
}

symbolic::Ending run(const StepTheorem& theorem, AnyFloor& floor) {
  symbolic::Ending ending;
  try {
    theorem.body(floor);
  } catch (const Excluded&) {
    return {.is_excluded = true};
  } catch (const invariants::Breach& breach) {
    return {.failure = floor.monitor().explain(floor.world(), breach).text_without_frame()};
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return {.failure = std::string{"law/total broken: "} + error.what()};
  }
  for (const Fragment fragment : every<Fragment>()) pack(floor.world(), fragment, ending.state);
  std::ranges::copy(floor.monitor().counts(), std::back_inserter(ending.fired));
  return ending;
}

}  // namespace floorproof::steps
