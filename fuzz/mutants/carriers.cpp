// Wrong kernels for lanes, turns, the clock and claims.
#include "fuzz/mutants/mutants.hpp"

namespace floorproof::fuzz {
namespace {

using namespace reference;
using Neighbours = kernel::Neighbours<Micrometres>;
using Landing = kernel::Landing<Micrometres>;

Motion advance_or_back_off(const Motion& stack, Micrometres ahead, Micrometres spacing) {
  const Motion moved = kernel::advance(stack, ahead, spacing);
  return {std::max(Micrometres{}, std::min(moved.position, ahead - spacing)), moved.budget};
}

Motion advance_all_or_nothing(const Motion& stack, Micrometres ahead, Micrometres spacing) {
  const Motion moved = kernel::advance(stack, ahead, spacing);
  return moved.budget == Micrometres{} || ahead % cell_length == spacing % cell_length ? moved
                                                                                       : stack;
}

Motion turn_twice_at_seam(const Motion& stack, Micrometres length) {
  const Motion once = kernel::turn_ring(stack, length);
  return once.position < stack.position
             ? kernel::turn_ring<Micrometres>({once.position, stack.budget}, length)
             : once;
}

Landing land_with_no_leftover(Micrometres gate, Micrometres, const Neighbours& near,
                              Micrometres spacing) {
  return kernel::land(gate, {}, near, spacing);
}

Landing land_without_looking_back(Micrometres gate, Micrometres budget, const Neighbours& near,
                                  Micrometres spacing) {
  return kernel::land(gate, budget, {near.ahead, gate - spacing}, spacing);
}

Micrometres stay_put(Micrometres position, Micrometres) { return position; }

std::int64_t restart_if_blocked(std::int64_t last, const std::array<bool, 4>& waiting) {
  return kernel::next_in_turn(waiting[static_cast<std::size_t>(last + 1) % 4] ? last : 3, waiting);
}

Count round_each_frame(Count rate, Count phase, Count later_phase, Count period) {
  return kernel::yield_between<Count>(rate, 0, later_phase - phase, period);
}

Count part_rounded_down(Count total, Count, Count parts) { return total / parts; }

ClaimStep open_without_source(bool sweeping) {
  ClaimStep step = kernel::open_job<kernel::Concrete>(sweeping);
  step.at_source = {};
  return step;
}

ClaimStep arrive_releasing_always(const Claim& claim) {
  ClaimStep step = kernel::arrive(claim);
  step.at_destination = -one_unit;
  return step;
}

ClaimStep release_own_end_only(const Claim& claim, bool source_lost, bool destination_lost) {
  ClaimStep step = kernel::lose_ends(claim, source_lost, destination_lost);
  if (!source_lost) step.at_source = {};
  return step;
}

}  // namespace

Mutants carrier_mutants() {
  return {
      {"close-pair-backs-off", "A stack that an edit left too close moves back",
       [](Mechanics& m) { m.kernels.advance = advance_or_back_off; }},
      {"queue-leaves-gaps", "A stack that cannot move its whole travel does not move",
       [](Mechanics& m) { m.kernels.advance = advance_all_or_nothing; }},
      {"ring-seam-moves-twice", "A stack that crosses a ring's seam moves again",
       [](Mechanics& m) { m.kernels.turn_ring = turn_twice_at_seam; }},
      {"hand-over-loses-travel",
       "Leftover travel is dropped, so a belt's rate depends on the tick rate",
       [](Mechanics& m) { m.kernels.land = land_with_no_leftover; }},
      {"merge-cuts-in", "A merge does not look at the stack behind",
       [](Mechanics& m) { m.kernels.land = land_without_looking_back; }},
      {"flip-does-not-mirror", "A flip leaves each offset as it was",
       [](Mechanics& m) { m.kernels.mirror = stay_put; }},
      {"round-robin-restarts", "A blocked side sends the turn back to north",
       [](Mechanics& m) { m.kernels.next_in_turn = restart_if_blocked; }},
      {"clock-rounds-each-frame", "Each frame's travel is rounded by itself",
       [](Mechanics& m) { m.kernels.yield_between = round_each_frame; }},
      {"long-frame-loses-time", "A long frame's parts are rounded down",
       [](Mechanics& m) { m.kernels.equal_part = part_rounded_down; }},
      {"job-skips-source", "A job reserves only its destination",
       [](Mechanics& m) { m.kernels.open_job = open_without_source; }},
      {"sweep-releases-room", "A swept component releases room that it never reserved",
       [](Mechanics& m) { m.kernels.arrive = arrive_releasing_always; }},
      {"cancel-leaks-source", "A job that loses its destination keeps its source reserved",
       [](Mechanics& m) { m.kernels.lose_ends = release_own_end_only; }},
  };
}

}  // namespace floorproof::fuzz
