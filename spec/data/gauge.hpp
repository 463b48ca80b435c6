// What can be read off a machine to measure its throughput.
#pragma once

#include <string_view>

#include "spec/data/state.hpp"

namespace floorproof {

/// Only a machine with a recipe that can run has one. It is good until the floor next changes.
struct Gauge {
  Serial serial{};
  std::string_view name;
  TypeId type{};
  Status status = Status::idle;
  /// These only grow: the runs that it has finished, and the time that it has spent in runs.
  std::int64_t runs = 0;
  Microseconds busy{};
  std::optional<RecipeId> running{};
};

}  // namespace floorproof
