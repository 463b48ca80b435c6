// Turns the arguments into one command's options, runs it, and turns what it throws into a status.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/commands/commands.hpp"
#include "cli/reports/report.hpp"

namespace floorproof::cli {

/// Throws BadInput for one, which is most often a shell's variable that is not set.
void refuse_empty_values(const CLI::App& command);

/// Throws BadInput if an output would replace another, a file that the command reads, or a file of
/// one of the formats that any command reads.
void refuse_writing_over_inputs(const CLI::App& command);

/// So that the JUnit report of an earlier run is not taken for this one's.
void report_as_junit(const CLI::App& command, const std::string& error);

class Parser {
 public:
  explicit Parser(const Console& console);

  Exit run(std::vector<std::string> arguments);

  /// The options live as long as the command's callback does.
  template <class Options>
  std::pair<CLI::App&, Options&> command(const char* name, const std::string& job,
                                         Exit (*body)(const Console&, const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App& app = *app_.add_subcommand(name, job);
    app.add_flag("--json", console_.json, "Print one JSON document");
    app.callback([this, &app, options, body] {
      refuse_empty_values(app);
      refuse_writing_over_inputs(app);
      exit_ = body(console_, *options);
      add_pages(*options);
    });
    names_.emplace_back(name);
    return {app, *options};
  }

  /// In place of an older JUnit report, which CI would take for this run's.
  void report_unfinished(const std::string& cause) const;

 private:
  Exit give_up(const std::string& cause, Exit exit) const;

  /// Of these commands, `--html` shows the floors that they have saved.
  void add_pages(const auto& /*options*/) const {}
  void add_pages(const ScheduleOptions& options) const {
    write_pages(console_, options.outputs, "");
  }
  template <class Options>
    requires std::same_as<Options, FuzzOptions> || std::same_as<Options, ShrinkOptions> ||
             std::same_as<Options, ExploreOptions> || std::same_as<Options, ProveOptions>
  void add_pages(const Options& options) const {
    write_pages(console_, options.outputs, options.plant);
  }

  CLI::App app_{"Checks a factory game's logistics floor against its specification.", "floorproof"};
  Console console_;
  Exit exit_ = Exit::holds;
  std::vector<std::string_view> names_;
};

void add_floor_commands(Parser& parser);
void add_search_commands(Parser& parser);
void add_engine_commands(Parser& parser);

}  // namespace floorproof::cli
