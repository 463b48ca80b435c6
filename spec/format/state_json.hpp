// The observable state as JSON.
#pragma once

#include "spec/data/state.hpp"
#include "spec/format/json.hpp"

namespace floorproof {

Json to_json(const State& state, const Catalogue& catalogue);

/// The first place where two values differ. A value that one side lacks is null.
struct Difference {
  std::string path;
  Json first;
  Json second;
};
std::optional<Difference> first_difference(const Json& first, const Json& second);

/// A key as a JSON Pointer spells it.
std::string pointer_key(std::string_view key);

}  // namespace floorproof
