// Only the symbolic build has this file, and there `floorproof` is `floorproof_symbolic`.
#include "fuzz/mutants/mutants.hpp"
#include "model/steps/any_floor.hpp"
#include "model/steps/step_theorem.hpp"

symbolic::Ending floorproof_symbolic::steps::run_on_terms(std::size_t theorem,
                                                          std::optional<std::size_t> plant,
                                                          std::int64_t bound,
                                                          symbolic::Inputs& inputs) {
  using namespace floorproof;
  const reference::Mechanics mechanics =
      plant ? fuzz::mutants()[*plant].mechanics() : reference::true_mechanics();
  floorproof::steps::AnyFloor floor{inputs, mechanics, bound};
  return run(floorproof::steps::step_theorems()[theorem], floor);
}
