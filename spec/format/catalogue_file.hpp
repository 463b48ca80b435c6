// The catalogue as JSON.
#pragma once

#include "spec/format/node.hpp"

namespace floorproof {

inline constexpr std::int64_t current_format = 1;

/// Refuses a file written for a later release.
void check_format(const Node& file);

const Catalogue& built_in_catalogue();

/// The built-in catalogue with the node's entries added, validated. Text is a path to a file.
Catalogue read_catalogue(const Node& node);

/// In brief, it leaves out what is the same as in the built-in catalogue.
Json to_json(const Catalogue& catalogue, Detail detail = Detail::brief);

/// A map from the name of each lot's kind to its amount.
Json to_json(const std::vector<Lot>& lots, const Catalogue& catalogue);
Json to_json(const std::vector<KindId>& kinds, const Catalogue& catalogue);

}  // namespace floorproof
