// Leaving parts of a floor free. Each number may be anything within the format's limits.
#pragma once

#include "model/steps/any_floor.hpp"

namespace floorproof::steps {

using Kinds = std::vector<KindId>;

// Before `build`.
/// And a pass's travel on belts and on rails, from nothing up to the spacing.
void any_spacing(AnyFloor& floor);
/// Of every stock, and of its queue.
void any_room(AnyFloor& floor);
void any_pipe_flow(AnyFloor& floor);
Priority any_priority(AnyFloor& floor, const std::string& machine);

// After it.
enum class Gaps : std::uint8_t { spaced, any };
/// Up to the bound in all, anywhere on the belts and in the splitters.
void any_belt_stacks(AnyFloor& floor, const Kinds& kinds = {ore}, Gaps gaps = Gaps::spaced);
/// The same on the rails. Each is bound for any machine that it can reach.
void any_rail_stacks(AnyFloor& floor, std::int64_t most, const Kinds& kinds = {ore});
/// Of each splitter and each rail join.
void any_turns(AnyFloor& floor);
/// Any amount in each of its rows of these kinds. A stock's queue has up to `solids` of them.
void any_contents(AnyFloor& floor, const std::string& machine, const Kinds& kinds,
                  std::int64_t solids = 0);
/// Whether it has waited for the kind, and since which of two passes.
void any_wait(AnyFloor& floor, const std::string& machine, KindId kind);
void any_run(AnyFloor& floor, const std::string& machine);
void any_pile(AnyFloor& floor, KindId kind, Cell cell);
enum class Walks : std::uint8_t { ended, any };
/// None, or one between any two places that bots serve, before or after the pick-up.
void any_job(AnyFloor& floor, const std::string& bot, KindId kind, Walks walks = Walks::ended);

}  // namespace floorproof::steps
