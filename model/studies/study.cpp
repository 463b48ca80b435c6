#include "model/studies/study.hpp"

namespace floorproof::studies {

std::span<const Study> all_studies() {
  static constexpr auto studies = std::to_array<Study>({
      {"gridlock", "Does rail_admission=below_loop_limit end gridlock, and at what cost?",
       "with it, every floor of these families keeps moving", study_gridlock},
      {"sharing", "Does waiting=until_served share a scarce supply, and at what cost?",
       "with it, no machine of these families starves", study_sharing},
      {"recipes", "Does recipe_order=in_turn share a machine, and at what cost?",
       "with it, every recipe of these families runs again and again", study_recipes},
      {"merges", "Does merging=in_turn keep a merge from starving, and at what cost?",
       "with it, every stack of these families gets on", study_merges},
      {"stacks", "Which rules for stacks with a quantity and a temperature keep the laws?",
       "the first row's rules keep every law", study_stacks},
      {"belt-speeds", "What if each type of belt, or a splitter, has its own speed and radius?",
       "with one radius for the floor, any speeds keep the spacing", study_belt_speeds},
      {"simulator-rails", "How far is a rail from the simulator's, which holds one stack a tile?",
       "with a radius of 50 cm the two carry as much as each other", study_simulator_rails},
      {"simulator-stocks",
       "How far is a stock from the simulator's machine with a recipe for each kind?",
       "each difference that the design lists shows on a floor", study_simulator_stocks},
      {"pairing", "What must a sample hold for a client to tell its stacks apart?",
       "a count of the stacks that have left is enough on a rail", study_pairing},
  });
  return studies;
}

}  // namespace floorproof::studies
