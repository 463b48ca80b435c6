// The floor engines that the command has built in, besides the reference.
#pragma once

#include <memory>

#include "engines/floor/fast_floor.hpp"

namespace floorproof::cli {

inline constexpr std::string_view fast_engine_name = "fast";

/// The fast engine, if that is the name, and else null. Throws BadInput for a `--threads` that goes
/// with any other engine, or a `--plant` that goes with this one. `being_judged` makes it use its
/// threads on the smallest floors too, where they only slow it down.
std::unique_ptr<fast::FastFloor> fast_engine_if_named(const std::string& name,
                                                      std::optional<std::size_t> threads,
                                                      const std::string& plant, bool being_judged);

/// Throws BadInput if the fast engine cannot follow them.
void refuse_proposals(const Choices& choices);

}  // namespace floorproof::cli
