// Each option that §8 leaves for stacks, tried by itself.
#include <fmt/format.h>

#include "model/studies/stack_model.hpp"
#include "model/studies/study.hpp"

namespace floorproof::studies {

Answer study_stacks() {
  const auto options = std::to_array<std::pair<std::string_view, StackRules>>({
      {"cut to fit, join for one destination, sum the heat, cool from a stamp",
       {.cooling = CoolingRule::stamped}},
      {"part: a rail too splits it at the end", {.part = PartRule::split_at_end}},
      {"part: it waits until all fits", {.part = PartRule::waits}},
      {"part: all goes in", {.part = PartRule::overfills}},
      {"part: the rest becomes a pile", {.part = PartRule::spills}},
      {"part: the rest is lost", {.part = PartRule::is_lost}},
      {"joining: never", {.join = JoinRule::never}},
      {"joining: whatever their destinations", {.join = JoinRule::any_destination}},
      {"joining: when one runs into the other", {.join = JoinRule::on_meeting}},
      {"temperature: a rounded mean", {.heat = HeatRule::mean_rounded}},
      {"temperature: the first one's", {.heat = HeatRule::first_kept}},
      {"temperature: dropped in a row", {.heat = HeatRule::dropped_in_rows}},
      {"temperature: one mean for a whole machine", {.heat = HeatRule::one_for_the_machine}},
      {"cooling: a join keeps the older stamp", {.cooling = CoolingRule::older_stamp_kept}},
      {"cooling: movers cool stacks and rows each frame", {.cooling = CoolingRule::each_frame}},
  });
  Answer answer{{}, {{"rules", "states", "breaks", "how"}}};
  for (const auto& [name, rules] : options) {
    const StackSearch search = search_stacks(rules);
    std::vector<std::string_view> broken;
    for (const auto& [law, how] : search.broken) broken.push_back(word(law));
    if (answer.table.size() == 1)
      answer.evidence = Evidence::of(!broken.empty(), search.is_complete ? search.states : 0);
    answer.table.push_back({std::string{name}, fmt::to_string(search.states),
                            broken.empty() ? search.is_complete ? "nothing" : "unknown"
                                           : fmt::to_string(fmt::join(broken, ", ")),
                            broken.empty() ? "" : search.broken.begin()->second});
  }
  answer.method = fmt::format(
      "Every state of a small model was searched: a belt or a rail with up to two stacks of one to "
      "three, hot or cold, and a machine with room for two. "
      "To cut to fit is to load on a rail only what the destination has room for, and to split a "
      "stack at a belt's end. "
      "Each later row changes one of the first row's rules, and has no cooling unless it is about "
      "that. The laws are {}.",
      fmt::join(all_words<StackLaw>(), ", "));
  return answer;
}

}  // namespace floorproof::studies
