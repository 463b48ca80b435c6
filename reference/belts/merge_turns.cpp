#include "reference/belts/merge_turns.hpp"

namespace floorproof::reference {

MergeTurns::MergeTurns(const BeltLanes& belts, LaneId run)
    : belts_{belts}, run_{run}, spacing_{belts.view().rules().spacing()} {
  if (belts.view().rules().choices.merging == Merging::in_turn && !belts[run].ring)
    merges_ = belts[run].merges;
}

MergeTurn& MergeTurns::turn_at(const Merge& merge) const {
  return belts_.view().write<BeltCargo>().merge_turns[tile_at(belts_[run_], merge.centre)];
}

std::optional<Micrometres> MergeTurns::obstacle(std::optional<Micrometres> position,
                                                std::optional<Micrometres> ahead) const {
  for (const Merge& merge : merges_)
    if ((!position || *position <= stop_line(merge)) && belts_.waiting(merge.from) != nullptr &&
        !turn_at(merge).is_the_runs)
      ahead = std::min(ahead.value_or(merge.centre), merge.centre);
  return ahead;
}

/// Rule belt/merge-turns (definition, proposed, §4.6). If `merging` is `in_turn`, a run has a stop
/// line a spacing before the centre of each tile that is joined. While a stack waits to join there,
/// the run's own stacks stop at the line, but one may pass after each that joins. Of two runs that
/// wait at one tile, the one that did not join last goes first. Where the line is before the run's
/// start, a joining stack also waits until the run has loaded in its turn, or has left a gap
/// unused. A ring has no way out, and takes no turns.
bool MergeTurns::belt_merge_turns(const Merge& merge) const {
  if (is_empty()) return true;
  const MergeTurn& turn = turn_at(merge);
  if (turn.is_the_runs && stop_line(merge) < Micrometres{}) return false;
  const auto is_rival = [&](const Merge& other) {
    return other.centre == merge.centre && other.from != merge.from &&
           belts_.waiting(other.from) != nullptr;
  };
  return turn.last != belts_[merge.from].tiles.back() || std::ranges::none_of(merges_, is_rival);
}

bool MergeTurns::advance(Micrometres horizon) const {
  bool any_moved = false;
  Micrometres ahead = horizon;
  for (MovingStack& moving : belts_.queue_on(run_)) {
    const Micrometres from = moving.motion.position;
    moving.motion =
        belts_.view().kernels().advance(moving.motion, obstacle(from, ahead).value(), spacing_);
    ahead = moving.motion.position;
    moved(from, ahead);
    any_moved = any_moved || ahead != from;
  }
  return any_moved;
}

void MergeTurns::moved(std::optional<Micrometres> from, Micrometres to) const {
  for (const Merge& merge : merges_)
    if ((!from || *from <= stop_line(merge)) && to > stop_line(merge))
      turn_at(merge).is_the_runs = false;
}

void MergeTurns::joined(const Merge& merge, Micrometres landed) const {
  if (is_empty()) return;
  turn_at(merge) = {belts_[merge.from].tiles.back(), true};
  moved(merge.centre, landed);
}

void MergeTurns::end_unused_turns() const {
  const std::vector<MovingStack>& queue = belts_.queue_on(run_);
  for (const Merge& merge : merges_)
    if (stop_line(merge) < Micrometres{} &&
        (queue.empty() || queue.back().motion.position > merge.centre + spacing_))
      turn_at(merge).is_the_runs = false;
}

}  // namespace floorproof::reference
