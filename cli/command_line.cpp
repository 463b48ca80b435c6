#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <cmath>

#include "cli/commands/commands.hpp"
#include "cli/orders/command.hpp"
#include "cli/pages.hpp"
#include "cli/viewer/replay.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/files.hpp"

namespace floorproof::cli {
namespace {

/// CLI::Range alone lets "nan" through.
CLI::Validator between(double least, double most) {
  const CLI::Validator is_a_number{
      [](const std::string& word) -> std::string {
        return std::isnan(std::strtod(word.c_str(), nullptr)) ? word + " is not a number" : "";
      },
      ""};
  return (is_a_number & CLI::Range(least, most)).description("");
}

class Program {
 public:
  explicit Program(const Console& console) : console_{console} {
    app_.set_version_flag("--version", "floorproof " FLOORPROOF_VERSION);
    app_.require_subcommand(1);
    app_.footer(
        "Exit status: 0 holds, 1 fails, 2 bad input, 3 unknown, 4 the engine broke.\n\n"
        "Examples:\n"
        "  floorproof verify examples/circuit-works.floor.json\n"
        "  floorproof rules belt/merge\n"
        R"(  floorproof eval share '{"room":10,"weights":[1,1,1]}')");
    add_verify();
    add_run();
    add_show();
    add_replicate();
    add_fuzz();
    add_shrink();
    add_prove();
    add_explore();
    add_schedule();
    add_conform();
    add_serve();
    add_orders();
    add_rules();
    add_eval();
    add_bench();
  }

  Exit run(std::vector<std::string> arguments) {
    try {
      if (!arguments.empty() && !arguments.front().starts_with('-'))
        choose("command", arguments.front(), names_);
      std::ranges::reverse(arguments);
      app_.parse(arguments);
      return exit_;
    } catch (const CLI::ParseError& error) {
      return app_.exit(error, console_.out, console_.err) == 0 ? Exit::holds : Exit::bad_input;
    } catch (const BadInput& error) {
      return give_up(error.what(), Exit::bad_input);
    } catch (const std::exception& error) {
      return give_up(std::string{"could not finish: "} + error.what(), Exit::unknown);
    }
  }

 private:
  Exit give_up(const std::string& cause, Exit exit) const {
    console_.err << "floorproof: " << cause << '\n';
    if (console_.json) console_.out << pretty(Json::object({{"error", cause}}));
    return exit;
  }

  /// The options live as long as the command's callback does.
  template <class Options>
  std::pair<CLI::App&, Options&> command(const char* name, const std::string& job,
                                         Exit (*body)(const Console&, const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App& app = *app_.add_subcommand(name, job);
    app.footer("");
    app.add_flag("--json", console_.json, "Print one JSON document");
    app.callback([this, options, body] {
      exit_ = body(console_, *options);
      add_pages(*options);
    });
    names_.emplace_back(name);
    return {app, *options};
  }

  /// Of these commands, `--html` shows the floors that they have saved.
  void add_pages(const auto& /*options*/) const {}
  void add_pages(const ScheduleOptions& options) const {
    write_pages(console_, options.outputs, "");
  }
  template <class Options>
    requires std::same_as<Options, FuzzOptions> || std::same_as<Options, ShrinkOptions> ||
             std::same_as<Options, ExploreOptions>
  void add_pages(const Options& options) const {
    write_pages(console_, options.outputs, options.plant);
  }

  static void add_html(CLI::App& app, std::string& html, std::string& frames,
                       const std::string& what) {
    CLI::Option* const page = app.add_option("--html", html, "Write a page that replays " + what);
    app.add_option("--frames", frames, "FROM:TO: the frames that the page records")
        ->needs(page)
        ->each([](const std::string& range) { read_frame_range(range); });
  }
  static void add_html(CLI::App& app, Outputs& outputs) {
    add_html(app, outputs.html, outputs.frames, "each counterexample");
  }

  static CLI::Option* add_number(CLI::App& app, const char* flag, auto& value, double lowest,
                                 double highest, const char* help) {
    return app.add_option(flag, value, help)
        ->check(between(lowest, highest))
        ->capture_default_str();
  }

  static void add_window(CLI::App& app, double& seconds) {
    app.add_option("--window", seconds, "Measure over this many seconds at the script's end")
        ->check(between(0.0, 1e6))
        ->capture_default_str();
  }

  static void add_profile(CLI::App& app, std::string& profile) {
    app.add_option("--profile", profile,
                   "repaired, as-written or simulator, in place of the file's");
  }

  static void add_plant(CLI::App& app, std::string& plant) {
    app.add_option("--plant", plant, "Plant this fault in the reference");
  }

  static void add_threads(CLI::App& app, std::optional<std::size_t>& threads) {
    app.add_option("--threads", threads, "Threads for the fast engine; 1 by default")
        ->check(CLI::Range(1, 256).description(""));
  }

  static void add_outputs(CLI::App& app, Outputs& outputs) {
    app.add_option("--junit", outputs.junit, "Write a JUnit report to this file");
    app.add_option("--out", outputs.folder, "The folder for counterexamples")
        ->capture_default_str();
  }

  static void add_list(CLI::App& app, const std::string& flag, std::vector<std::string>& list,
                       const std::string& help) {
    app.add_option(flag, list, help)->delimiter(',')->allow_extra_args(false);
  }

  void add_verify() {
    auto [app, options] =
        command("verify", "Run floors with every check, and prove the theorems", verify);
    app.add_option("FLOOR", options.floors, "Floor files")->required();
    add_list(app, "--skip", options.skip,
             "Leave out: invariants, networks, orders, independence, theorems");
    add_profile(app, options.profile);
    add_plant(app, options.plant);
    add_html(app, options.outputs.html, options.outputs.frames, "each floor, or its failure");
    add_outputs(app, options.outputs);
  }

  void add_run() {
    auto [app, options] = command("run", "Run a floor's script and its expect lines", cli::run);
    app.add_option("FLOOR", options.floor, "A floor file")->required();
    app.add_option("--engine", options.engine, "reference or fast")->capture_default_str();
    add_threads(app, options.threads);
    add_list(app, "--order", options.order,
             "Processors that trade places so as to run in this order");
    app.add_option("--trace", options.trace,
                   "Record the requests, and the state after each frame, in this file");
    add_html(app, options.html, options.frames, "the run");
    add_window(app, options.window_seconds);
    app.add_option("--throughput", options.throughput,
                   "Write each machine's use to this file, as JSON");
    app.add_option("--snapshot", options.snapshot, "Write the whole state at the end to this file");
    app.add_option("--resume", options.resume,
                   "Start from this snapshot, and not from an empty floor");
    add_plant(app, options.plant);
    add_profile(app, options.profile);
  }

  void add_show() {
    auto [app, options] = command("show", "Draw a floor in the terminal", show);
    app.add_option("FLOOR", options.floor, "A floor file")->required();
    app.add_option("--frame", options.frame, "Draw it after this many frames, and not at the end")
        ->check(between(0.0, 1e15));
    app.add_option("--around", options.around, "X,Y: draw the part around this cell")
        ->delimiter(',')
        ->expected(2)
        ->check(CLI::Range(-limits::coordinate, limits::coordinate).description(""));
    add_profile(app, options.profile);
  }

  void add_replicate() {
    auto [app, options] =
        command("replicate", "Check what a client sees of a floor, and count the bytes", replicate);
    app.add_option("FLOOR", options.floor, "A floor file")->required();
    add_number(app, "--drop", options.drop_percent, 0, 99,
               "The percentage of messages that are lost");
    add_number(app, "--delay", options.delay_frames, 0, 1e4,
               "The most frames that a message takes");
    add_number(app, "--seed", options.seed, 0, 9e18,
               "The same seed gives the same losses and delays");
    add_number(app, "--max-proxies", options.max_proxies, 0, 1e12,
               "The most objects that may be replicated");
    app.add_flag("--no-resend", options.no_resend, "Never send a lost message again");
    add_window(app, options.window_seconds);
    add_profile(app, options.profile);
    app.add_option("--junit", options.junit, "Write a JUnit report to this file");
  }

  void add_fuzz() {
    auto [app, options] = command("fuzz", "Build, damage and check random floors", run_fuzz);
    constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
    app.add_option("--seed", options.seed, "The same seed gives the same cases")
        ->check(CLI::Range(std::int64_t{0}, largest).description(""));
    app.add_option("--cases", options.cases, "Stop after this many cases")
        ->check(CLI::Range(std::int64_t{1}, largest).description(""));
    app.add_option("--seconds", options.seconds,
                   "Stop after this long; 10 if there is no other limit")
        ->check(between(0.001, 1e9));
    app.add_option("--jobs", options.jobs, "Threads; one for each core by default")
        ->check(CLI::Range(1, 1024).description(""));
    app.add_option("--shard", options.shard, "I/N: take every Nth case, starting at the Ith");
    app.add_option("--merge", options.merge, "Add up these JSON reports instead");
    app.add_option("--from", options.from, "Damage this floor, instead of generated ones");
    app.add_flag("--list-plants", options.list_plants, "List the faults that can be planted");
    add_plant(app, options.plant);
    add_profile(app, options.profile);
    add_html(app, options.outputs);
    add_outputs(app, options.outputs);
  }

  void add_shrink() {
    auto [app, options] = command("shrink", "Make a failing floor as small as it will go", shrink);
    app.add_option("FLOOR", options.floor, "A floor file that fails verify")->required();
    add_plant(app, options.plant);
    add_profile(app, options.profile);
    add_html(app, options.outputs);
    add_outputs(app, options.outputs);
  }

  void add_prove() {
    auto [app, options] = command("prove", "Prove the theorems with Z3", prove);
    app.add_option("WORD", options.word, "Only the theorems whose id holds this");
    app.add_option("--export", options.export_folder, "Write each lemma to this folder as SMT-LIB");
    app.add_flag("--broken", options.broken, "Show how each theorem's broken variant is refuted");
    add_outputs(app, options.outputs);
  }

  void add_explore() {
    auto [app, options] =
        command("explore", "Visit every state that a small floor can reach", run_explore);
    app.add_option("FLOOR", options.floor, "A floor file; the search starts where its script ends")
        ->required();
    add_list(app, "--skip", options.skip,
             "Leave out: invariants, orders, starvation, jams, reservations, circling");
    app.add_option("--budget", options.budget,
                   "How many edits a run may have, in place of the file's")
        ->check(CLI::Range(std::int64_t{0}, limits::edit_budget).description(""));
    app.add_option("--max-states", options.max_states,
                   "Stop at this many states; 20 million by default")
        ->check(between(1.0, 2e9));
    app.add_option("--max-memory", options.max_megabytes, "Stop at this many MB; 2048 by default")
        ->check(between(1.0, 1e7));
    add_plant(app, options.plant);
    add_profile(app, options.profile);
    add_html(app, options.outputs);
    add_outputs(app, options.outputs);
  }

  void add_schedule() {
    auto [app, options] = command(
        "schedule", "Prove that every legal order gives the simulator's result, or show the race",
        run_schedule);
    app.add_option("FILE", options.file,
                   "A schedule file, or a floor that holds one; the built-in table by default");
    app.add_option("--catalogue", options.catalogue,
                   "A catalogue, or a floor for its catalogue and rules");
    CLI::Option* const source =
        app.add_option("--from-source", options.from_source,
                       "Read the table from the C++ of the Mass project in this folder");
    app.add_option("--cut", options.cut, "FIRST:SECOND: check the table without this dependency")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->excludes(source);
    app.add_flag("--print", options.print, "Write the table as a schedule file, and stop");
    app.add_flag("--no-edge-witnesses", options.no_edges,
                 "Do not look for a witness that each dependency is needed");
    app.add_option("--cases", options.cases, "How many floors to try for witnesses")
        ->check(between(0.0, 1e12));
    app.add_option("--dot", options.dot, "Draw the table in this file, for Graphviz");
    app.add_option("--mermaid", options.mermaid, "Draw the table in this file, for Mermaid");
    app.add_option("--profile", options.profile,
                   "The profile of the witnesses: repaired, as-written or simulator");
    add_html(app, options.outputs);
    add_outputs(app, options.outputs);
  }

  void add_serve() {
    auto [app, options] =
        command("serve", "Be an engine: answer the protocol on stdin and stdout", serve);
    app.add_option("--engine", options.engine, "reference, fast, or a lane engine such as gaps")
        ->capture_default_str();
    add_threads(app, options.threads);
    add_plant(app, options.plant);
    add_profile(app, options.profile);
  }

  void add_conform() {
    auto [app, given] = command("conform", "Judge an engine against the reference", run_conform);
    const auto range = [](double lowest, double highest) { return between(lowest, highest); };
    ConformOptions& options = given.options;
    app.add_option("FLOOR", options.files, "Run only these floors, or lane scripts");
    app.add_option(
        "--engine", given.engine,
        "reference, fast, a lane engine such as gaps, or a command line that speaks the protocol");
    add_threads(app, given.threads);
    app.add_option("--trace", given.trace, "Judge this recorded trace instead; - is stdin");
    app.add_option("--export", given.export_folder, "Write the fixtures to this folder, and stop");
    app.add_option("--level", given.level, "floor or lane; by default, as the engine's hello says");
    app.add_option("--seed", options.seed, "The same seed gives the same cases")
        ->check(range(0, 9e18))
        ->capture_default_str();
    app.add_option("--cases", options.cases, "Stop after this many generated cases")
        ->check(range(0, 9e18));
    app.add_option("--seconds", options.seconds,
                   "Stop after this long; 10 if there is no other limit")
        ->check(range(0, 1e9));
    app.add_option("--shrink-seconds", options.shrink_seconds, "Shrink a failure for this long")
        ->check(range(0, 1e9))
        ->capture_default_str();
    app.add_option("--catalogue", options.catalogue,
                   "Build only with these types; a floor also fixes the rules");
    add_list(app, "--waive", options.waive, "Set a case aside once one of these rules fires");
    app.add_option("--position-tolerance", given.position_cm, "In cm, along the run")
        ->check(range(0, 50));
    app.add_option("--fluid-tolerance", given.fluid_units, "In units")->check(range(0, 1e6));
    app.add_option("--time-tolerance", given.time_seconds, "In seconds, for a run's time left")
        ->check(range(0, 1e6));
    app.add_flag("--laws", options.laws,
                 "Check the laws and rates on the engine's own states instead");
    app.add_option("--start-timeout", given.start_seconds, "Seconds to answer hello")
        ->check(range(0.001, 1e6))
        ->capture_default_str();
    app.add_option("--timeout", given.reply_seconds, "Seconds to answer any other request")
        ->check(range(0.001, 1e6))
        ->capture_default_str();
    add_plant(app, given.plant);
    add_profile(app, given.profile);
    add_html(app, given.outputs);
    add_outputs(app, given.outputs);
  }

  void add_orders() {
    auto [app, options] = command("orders", "Schedule an order book or a job shop", run_orders);
    app.add_option("FILE", options.file, "An order book, or an OR-Library job-shop file");
    app.add_option("--profile", options.profile, "repaired or as-written, in place of the file's");
    app.add_option("--html", options.outputs.html, "Draw a Gantt chart in this file");
    CLI::Option* const explores =
        app.add_flag("--explore", options.explore, "Try destruction at every moment");
    add_number(app, "--budget", options.budget, 0, 100, "How many mishaps a run may have")
        ->needs(explores);
    add_number(app, "--tick", options.tick_seconds, 1e-6, 1e6, "The most seconds between moments")
        ->needs(explores);
    add_number(app, "--max-states", options.max_states, 1, 2e9, "Stop at this many states")
        ->needs(explores);
    CLI::Option* const fuzzes =
        app.add_flag("--fuzz", options.fuzz, "Fill random books, with destruction")
            ->excludes(explores);
    add_number(app, "--seed", options.seed, 0, 9e18, "The same seed gives the same books")
        ->needs(fuzzes);
    add_number(app, "--cases", options.cases, 1, 9e18, "How many books")->needs(fuzzes);
    add_outputs(app, options.outputs);
  }

  void add_rules() {
    auto [app, options] = command("rules", "Read the rulebook", rules);
    app.add_option("ID", options.id, "One rule, or a family such as belt, with its evidence");
    app.add_flag("--assumed", options.assumed, "Only the rules that the design does not state");
  }

  void add_eval() {
    auto [app, options] = command("eval", "Evaluate one kernel", eval);
    app.add_option("KERNEL", options.kernel,
                   "share, equal-share, advance, land, next-in-turn or travel")
        ->required();
    app.add_option("JSON", options.arguments, "Its arguments")->required();
  }

  void add_bench() {
    auto [app, options] = command("bench", "Run the benchmarks", bench);
    app.add_option("WORD", options.word, "Only the benchmarks whose name matches this");
    app.add_option("--save-floor", options.save_floor, "Write the benchmark floor here, and stop");
  }

  CLI::App app_{"Checks a factory game's logistics floor against its specification.", "floorproof"};
  Console console_;
  Exit exit_ = Exit::holds;
  std::vector<std::string_view> names_;
};

}  // namespace

int run_program(std::vector<std::string> arguments, std::ostream& out, std::ostream& err,
                bool err_is_terminal) {
  return static_cast<int>(
      Program{{.out = out, .err = err, .terminal = err_is_terminal}}.run(std::move(arguments)));
}

}  // namespace floorproof::cli
