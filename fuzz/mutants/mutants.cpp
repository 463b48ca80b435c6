#include "fuzz/mutants/mutants.hpp"

namespace floorproof::fuzz {

reference::Mechanics Mutant::mechanics() const {
  reference::Mechanics faulty = reference::true_mechanics();
  install(faulty);
  return faulty;
}

const Mutants& mutants() {
  static const Mutants all = [] {
    Mutants list;
    for (const auto group : {buffer_mutants, carrier_mutants, edit_mutants, processor_mutants})
      for (const Mutant& plant : group()) list.push_back(plant);
    return list;
  }();
  return all;
}

}  // namespace floorproof::fuzz
