// Two ways to put a sample into bytes, so that their costs are measured and not guessed.
//
// Both give a time in 4 bytes, a kind in 2, and counts and millimetres in 7 bits a byte. Neither
// has a packet's or an object's header, which would be the same for both.
#pragma once

#include "reference/replication/proxy.hpp"

namespace floorproof::replication {

using Stacks = std::vector<reference::SampledStack>;

/// Every stack's kind and position.
std::string encode_positions(const reference::Sample& sample);

/// How many have left since `previous`, the front's position, and only the stacks whose kind, or
/// gap to the one ahead, is new. It can be read only by one who has `previous`.
std::string encode_gaps(const reference::Sample& sample, const Stacks& previous);

}  // namespace floorproof::replication
