#include "fuzz/plants/plants.hpp"

namespace floorproof::fuzz {

reference::Mechanics Plant::mechanics() const {
  reference::Mechanics faulty = reference::true_mechanics();
  install(faulty);
  return faulty;
}

const Plants& plants() {
  static const Plants all = [] {
    Plants list;
    for (const auto group : {buffer_plants, carrier_plants, edit_plants, processor_plants})
      for (const Plant& plant : group()) list.push_back(plant);
    return list;
  }();
  return all;
}

}  // namespace floorproof::fuzz
