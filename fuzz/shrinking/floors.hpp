// Shrinking floor files, for any check.
#pragma once

#include "fuzz/shrinking/shrinker.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::fuzz {

struct FloorSize {
  // In order of importance.
  std::int64_t commands = 0;
  std::int64_t tiles = 0;
  std::int64_t values = 0;
  std::int64_t frames = 0;
  /// Of all its numbers, by a measure that prefers small and round ones.
  std::int64_t magnitude = 0;
  auto operator<=>(const FloorSize&) const = default;
};

FloorSize size_of(const FloorFile& floor);

using FloorCheck = CheckOf<FloorFile>;
using FloorShrinker = Shrinker<FloorFile, FloorSize>;

struct Shrunk {
  FloorFile floor;
  Failure failure;
};

/// None if the floor passes the check.
std::optional<Shrunk> shrink(FloorFile floor, const FloorCheck& check);

// The passes.
void delete_commands(FloorShrinker& shrinker);
void delete_pairs(FloorShrinker& shrinker);
void shorten_steps(FloorShrinker& shrinker);
void fold_settings(FloorShrinker& shrinker);
void shorten_paths(FloorShrinker& shrinker);
void close_up_grid(FloorShrinker& shrinker);
/// Works on the file's JSON, so it reaches every field, rule and catalogue entry.
void simplify_values(FloorShrinker& shrinker);

/// Tries the candidate as it is, and with more time at its end: less on a floor often means that
/// the same thing happens later.
bool attempt_with_time(FloorShrinker& shrinker, FloorFile candidate);

}  // namespace floorproof::fuzz
