// Judging an `expect` line against a state.
#pragma once

#include "spec/format/floor_file.hpp"

namespace floorproof {

/// Why the expectation is unmet, or nothing if it is met. `mark` is the remembered state.
/// Throws BadInput, without a place, if the path names something unknown.
std::optional<std::string> unmet(const Expect& expect, const Json& state, const Json& mark,
                                 const Catalogue& catalogue);

/// The same check, of all but the names of machines and bots, which need a state. It blames
/// the node that the expectation was read from.
void check_names(const Expect& expect, const Catalogue& catalogue, const Node& node);

/// Its path, and the one that it takes away.
std::string subject_of(const Expect& expect);

/// The keys along a JSON Pointer.
std::vector<std::string> split_pointer(std::string_view path);

}  // namespace floorproof
