// Random rules and catalogues. Call these inside a RapidCheck generator.
#pragma once

#include "fuzz/generators/features.hpp"

namespace floorproof::fuzz {

Features any_features();
/// With no profile, the feature `choices` takes any that are not known faults.
FloorRules any_rules(Features features, std::optional<Profile> profile);
/// Always valid.
Catalogue any_catalogue(Features features);

}  // namespace floorproof::fuzz
