// The scripts of the tests that are filed by rule, for judging other engines.
#pragma once

#include "spec/format/floor_file.hpp"
#include "spec/rules/rule_id.hpp"

namespace floorproof::oracle {

struct Fixture {
  std::string name;
  RuleId rule{};
  FloorFile floor;
  bool operator==(const Fixture&) const = default;
};

/// Those of fixtures.json, which is compiled in.
const std::vector<Fixture>& fixtures();

/// Writes a file for each and an index. Returns the rules that none exercises.
std::vector<RuleId> export_fixtures(const std::string& folder);

/// The file's bytes, from a source that the build generates.
std::string_view embedded_fixtures();

}  // namespace floorproof::oracle
