// Each command, and its options as the command line gives them. All throw BadInput.
#pragma once

#include <floorproof/conform.hpp>
#include "cli/reports/report.hpp"

namespace floorproof::reference {
struct Mechanics;
}  // namespace floorproof::reference

namespace floorproof::cli {

struct InitOptions {
  std::string path;
  bool schemas_only = false;
};
Exit init(const Console& console, const InitOptions& options);

struct RunOptions {
  std::string floor;
  std::string profile;
  std::string plant;
  std::string trace;
  std::string engine = "reference";
  std::vector<std::string> order;
  std::optional<std::size_t> threads;
  std::string html;
  std::string frames;
  double window_seconds = 60;
  std::string throughput;
  std::string snapshot;
  std::string resume;
};
Exit run(const Console& console, const RunOptions& options);

struct ShowOptions {
  std::string floor;
  std::string profile;
  std::optional<std::int64_t> frame;
  /// Empty, or x and y.
  std::vector<std::int32_t> around;
};
Exit show(const Console& console, const ShowOptions& options);

/// What is asked of a network.
struct NetworkOptions {
  std::uint64_t seed = 1;
  /// With none, 1.
  std::optional<std::int64_t> drop_percent;
  std::int64_t delay_frames = 6;
  std::size_t clients = 1;
  /// With none, a stack's width.
  std::optional<double> max_error_cm;
  bool operator==(const NetworkOptions&) const = default;
};

struct ReplicateOptions {
  std::string floor;
  std::string profile;
  NetworkOptions network;
  bool no_resend = false;
  double window_seconds = 60;
  std::size_t max_proxies = 0;
  std::size_t other_objects = 0;
  std::string junit;
};
Exit replicate(const Console& console, const ReplicateOptions& options);

struct SizeOptions {
  std::string question;
  std::string floor;
  std::string profile;
  double seconds = 60;
  NetworkOptions network;
  std::vector<std::int64_t> rates;
  bool draws = false;
  std::string html;
};
Exit run_size(const Console& console, const SizeOptions& options);

struct VerifyOptions {
  std::vector<std::string> floors;
  std::string profile;
  std::string plant;
  std::vector<std::string> skip;
  Outputs outputs;
};
Exit verify(const Console& console, const VerifyOptions& options);

struct ProveOptions {
  std::string word;
  std::string export_folder;
  bool broken = false;
  bool deep = false;
  bool no_floors = false;
  bool kernels = false;
  std::string plant;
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
  std::string save;
  std::string write_folder;
};
Exit rules(const Console& console, const RulesOptions& options);

struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};
/// From `I/N`, counted from 0 or from 1: N/N is the same as 0/N. Empty text is the only shard.
Shard shard_named(const std::string& name);

struct FuzzOptions {
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> cases;
  std::optional<double> seconds;
  std::optional<unsigned> jobs;
  std::string shard;
  std::string from;
  std::string profile;
  std::string plant;
  bool list_plants = false;
  std::vector<std::string> merge;
  Outputs outputs;
};
Exit run_fuzz(const Console& console, const FuzzOptions& options);

struct ExploreOptions {
  std::string floor;
  std::string profile;
  std::string plant;
  std::vector<std::string> skip;
  std::vector<std::string> pause;
  std::vector<double> frame_seconds;
  std::optional<std::int64_t> budget;
  std::optional<std::size_t> max_states;
  std::optional<std::size_t> max_megabytes;
  bool keeps_going = false;
  std::optional<std::uint64_t> random_runs;
  std::uint64_t seed = 1;
  std::string shard;
  Outputs outputs;
};
Exit run_explore(const Console& console, const ExploreOptions& options);

struct CompareOptions {
  std::string floor;
  /// Each is a profile, or KEY=VALUE.
  std::vector<std::string> base;
  std::vector<std::string> with{"recommended"};
  double seconds = 60;
  std::uint64_t seed = 1;
  std::uint64_t cases = 100;
  Outputs outputs;
};
Exit run_compare(const Console& console, const CompareOptions& options);

struct StudyOptions {
  std::string name;
  Outputs outputs;
};
Exit run_study(const Console& console, const StudyOptions& options);

struct ScheduleOptions {
  std::string file;
  std::string catalogue;
  std::string profile;
  std::string from_source;
  std::string mass_log;
  std::string accept;
  std::string accept_reason;
  std::string sarif;
  bool listen_server = false;
  bool lists_all = false;
  std::vector<std::string> cut;
  bool print = false;
  bool no_edges = false;
  std::optional<std::int64_t> cases;
  std::string dot;
  std::string mermaid;
  Outputs outputs;
};
Exit run_schedule(const Console& console, const ScheduleOptions& options);

struct ServeOptions {
  std::string engine = "reference";
  std::string profile;
  std::string plant;
  std::optional<std::size_t> threads;
  bool batches = false;
};
Exit serve(const Console& console, const ServeOptions& options);

struct ConformCommand {
  /// With those that the flags give as they stand.
  ConformOptions options;
  std::string engine;
  std::string trace;
  std::string export_folder;
  std::string level;
  std::string shapes;
  std::string profile;
  std::string plant;
  std::optional<double> position_cm;
  std::optional<double> fluid_units;
  std::optional<double> time_seconds;
  double start_seconds = 600;
  double reply_seconds = 10;
  std::optional<std::size_t> threads;
  Outputs outputs;
};
Exit run_conform(const Console& console, const ConformCommand& command);

struct ShrinkOptions {
  std::string floor;
  std::string profile;
  std::string plant;
  Outputs outputs;
};
Exit shrink(const Console& console, const ShrinkOptions& options);

struct BenchOptions {
  std::string word;
  std::string save_floor;
};
Exit bench(const Console& console, const BenchOptions& options);

/// Where a flag's value stands among those it may have.
std::size_t choose(std::string_view flag, const std::string& value,
                   const std::vector<std::string_view>& known);

/// Its place in `fuzz::mutants`.
std::size_t plant_named(const std::string& plant);
/// The reference with the fault of that name planted; with no name, the reference itself.
reference::Mechanics mechanics_with(const std::string& plant);

/// None if the flag was not given.
std::optional<Profile> profile_named(const std::string& name);

}  // namespace floorproof::cli
