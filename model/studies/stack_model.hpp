// Stacks with a quantity and a temperature (§2, §8), on one short carrier that ends at a machine.
#pragma once

#include <map>

#include "spec/data/words.hpp"

namespace floorproof::studies {

/// When a machine has room for only part of a stack.
enum class PartRule : std::uint8_t { cut_to_fit, split_at_end, waits, overfills, spills, is_lost };
enum class JoinRule : std::uint8_t { never, same_destination, any_destination, on_meeting };
/// When components come together in a stack, a pile or a row.
enum class HeatRule : std::uint8_t {
  summed,
  mean_rounded,
  first_kept,
  dropped_in_rows,
  one_for_the_machine
};
enum class CoolingRule : std::uint8_t { none, stamped, older_stamp_kept, each_frame };

struct StackRules {
  PartRule part = PartRule::cut_to_fit;
  JoinRule join = JoinRule::same_destination;
  HeatRule heat = HeatRule::summed;
  CoolingRule cooling = CoolingRule::none;
};

enum class StackLaw : std::uint8_t {
  conservation,
  heat,
  room,
  spacing,
  reservations,
  progress,
  schedule
};
constexpr auto words_for(StackLaw) {
  return word_list("conservation", "heat", "room", "spacing", "reservations", "progress",
                   "schedule");
}

struct StackSearch {
  std::size_t states = 0;
  bool is_complete = true;
  /// For each law that can be broken, the shortest way to break it.
  std::map<StackLaw, std::string> broken{};
};

/// Every state that a belt, and a rail with two destinations, can reach under these rules.
StackSearch search_stacks(const StackRules& rules);

}  // namespace floorproof::studies
