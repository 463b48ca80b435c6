// The observable state as JSON.
#pragma once

#include "spec/data/state.hpp"
#include "spec/format/json.hpp"

namespace floorproof {

Json to_json(const State& state, const Catalogue& catalogue);
/// The same on one line, with no tree built on the way.
void append_json(std::string& out, const State& state, const Catalogue& catalogue);
/// Without the fields, machines and totals that are as in `before`, which has the same machines.
void append_changes(std::string& out, const State& state, const State& before,
                    const Catalogue& catalogue);

/// Sorts every list, and drops every amount of zero, so that equal floors give equal states.
void make_canonical(State& state, const Catalogue& catalogue);

/// Gives each machine and bot that `known` has under another case alone its name there.
void respell_names(State& state, const State& known);

/// The first place where two values differ. A value that one side lacks is null.
struct Difference {
  std::string path;
  Json first;
  Json second;
};
std::optional<Difference> first_difference(const Json& first, const Json& second);

/// A key as a JSON Pointer spells it.
std::string pointer_key(std::string_view key);

/// With 0 for the null of an amount that a map leaves out.
Difference with_zeros(Difference difference);

}  // namespace floorproof
