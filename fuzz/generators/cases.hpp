// Whole cases: a catalogue, rules and a script.
#pragma once

#include "fuzz/generators/features.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::fuzz {

struct CaseOptions {
  /// These are on, and the rest at random.
  Features required{};
  /// With none, cases take the repaired choices, or others that are not known faults.
  std::optional<Profile> profile{};
  /// A floor to damage, in place of a generated factory. Its `expect` lines are dropped.
  const FloorFile* from = nullptr;
  /// The types to build with, in place of generated ones.
  const Catalogue* catalogue = nullptr;
  /// Likewise the floor rules.
  const FloorRules* rules = nullptr;
  /// These are off, even if they are required.
  Features excluded{};
};

/// The same arguments always give the same case.
FloorFile generate_case(std::uint64_t seed, std::uint64_t index, const CaseOptions& options = {});

/// Each stretches a few quantities, and uses as few of an engine's parts as it can.
const std::vector<FloorFile>& limit_floors();

}  // namespace floorproof::fuzz
