// The flags that several commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <cmath>

#include "cli/reports/report.hpp"
#include "tools/viewer/replay.hpp"

namespace floorproof::cli {

/// CLI::Range alone lets "nan" through.
inline CLI::Validator between(double least, double most) {
  const CLI::Validator is_a_number{
      [](const std::string& word) -> std::string {
        return std::isnan(std::strtod(word.c_str(), nullptr)) ? word + " is not a number" : "";
      },
      ""};
  return (is_a_number & CLI::Range(least, most)).description("");
}

inline void add_html(CLI::App& app, std::string& html, std::string& frames,
                     const std::string& what) {
  CLI::Option* const page = app.add_option("--html", html, "Write a page that replays " + what);
  app.add_option("--frames", frames, "FROM:TO: the frames that the page records")
      ->needs(page)
      ->each([](const std::string& range) { tools::read_frame_range(range); });
}
inline void add_html(CLI::App& app, Outputs& outputs) {
  add_html(app, outputs.html, outputs.frames, "each counterexample");
}

CLI::Option* add_number(CLI::App& app, const char* flag, auto& value, double lowest, double highest,
                        const char* help) {
  return app.add_option(flag, value, help)->check(between(lowest, highest))->capture_default_str();
}

inline void add_window(CLI::App& app, double& seconds) {
  add_number(app, "--window", seconds, 0.0, 1e6,
             "Measure over this many seconds at the script's end");
}

inline void add_profile(CLI::App& app, std::string& profile) {
  app.add_option("--profile", profile,
                 "repaired, as-written, simulator or recommended, in place of the file's");
}

inline void add_plant(CLI::App& app, std::string& plant) {
  app.add_option("--plant", plant, "Plant this fault in the reference");
}

inline void add_threads(CLI::App& app, std::optional<std::size_t>& threads) {
  app.add_option("--threads", threads, "Threads for the fast engine; 1 by default")
      ->check(CLI::Range(1, 256).description(""));
}

inline void add_outputs(CLI::App& app, Outputs& outputs) {
  app.add_option("--junit", outputs.junit, "Write a JUnit report to this file");
  app.add_option("--out", outputs.folder, "The folder for counterexamples")->capture_default_str();
}

inline void add_list(CLI::App& app, const std::string& flag, std::vector<std::string>& list,
                     const std::string& help) {
  app.add_option(flag, list, help)->delimiter(',')->allow_extra_args(false);
}

/// Beside `flag`, those others would have no effect.
inline void exclude(CLI::App& app, const char* flag, std::initializer_list<const char*> others) {
  for (const char* const other : others) app.get_option(flag)->excludes(app.get_option(other));
}

inline void exclude_all_others(CLI::App& app, const char* flag) {
  for (CLI::Option* const other : app.get_options())
    if (!other->check_name(flag) && !other->check_name("--json") && other != app.get_help_ptr())
      app.get_option(flag)->excludes(other);
}

/// Each is what follows the program's name.
inline void add_examples(CLI::App& app, std::initializer_list<std::string_view> examples,
                         std::string footer = {}) {
  footer += "Examples:";
  for (const std::string_view example : examples)
    footer += "\n  floorproof " + std::string{example};
  app.footer(footer);
}

}  // namespace floorproof::cli
