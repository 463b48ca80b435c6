// Each command, and its options as the command line gives them. All throw BadInput.
#pragma once

#include "cli/report.hpp"

namespace floorproof::cli {

struct RunOptions {
  std::string floor;
  std::string profile;
  std::string engine = "reference";
  std::vector<std::string> order;
};
Exit run(const Console& console, const RunOptions& options);

struct VerifyOptions {
  std::vector<std::string> floors;
  std::string profile;
  std::vector<std::string> skip;
  Outputs outputs;
};
Exit verify(const Console& console, const VerifyOptions& options);

struct ProveOptions {
  std::string word;
  std::string export_folder;
  bool broken = false;
  Outputs outputs;
};
Exit prove(const Console& console, const ProveOptions& options);

struct EvalOptions {
  std::string kernel;
  std::string arguments;
};
Exit eval(const Console& console, const EvalOptions& options);

struct RulesOptions {
  std::string id;
  bool assumed = false;
};
Exit rules(const Console& console, const RulesOptions& options);

struct BenchOptions {
  std::string word;
  std::string save_floor;
};
Exit bench(const Console& console, const BenchOptions& options);

/// Where a flag's value stands among those it may have.
std::size_t choose(std::string_view flag, const std::string& value,
                   const std::vector<std::string_view>& known);

/// None if the flag was not given.
std::optional<Profile> profile_named(const std::string& name);

}  // namespace floorproof::cli
