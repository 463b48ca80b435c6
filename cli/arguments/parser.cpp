#include "cli/arguments/parser.hpp"

#include <cstdio>
#include <sstream>

#include "cli/arguments/flags.hpp"
#include "cli/command_line.hpp"
#include "cli/reports/interruption.hpp"
#include "spec/format/files.hpp"

namespace floorproof::cli {

Parser::Parser(const Console& console) : console_{console} {
  app_.set_version_flag("--version", "floorproof " FLOORPROOF_VERSION);
  app_.require_subcommand(1);
  add_floor_commands(*this);
  add_search_commands(*this);
  add_engine_commands(*this);
  add_examples(app_, {"init", "verify starter.floor.json", "rules belt/merge", "conform --help"},
               "Exit status: 0 holds, 1 fails, 2 bad input, 3 unknown, 4 the engine broke.\n\n");
}

Exit Parser::run(std::vector<std::string> arguments) {
  if (arguments.empty()) return console_.err << app_.help(), Exit::bad_input;
  if (arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  try {
    if (!arguments.front().starts_with('-')) choose("command", arguments.front(), names_);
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

Exit Parser::give_up(const std::string& cause, Exit exit) const {
  std::istringstream lines{cause};
  for (std::string line; std::getline(lines, line);) console_.err << "floorproof: " << line << '\n';
  if (console_.json) console_.out << pretty(Json::object({{"error", cause}}));
  report_unfinished(cause);
  return exit;
}

void Parser::report_unfinished(const std::string& cause) const {
  for (const CLI::App* const command : app_.get_subcommands()) report_as_junit(*command, cause);
}

Exit run_command(const Console& console, std::vector<std::string> arguments) {
  return Parser{console}.run(std::move(arguments));
}

int run_program(std::vector<std::string> arguments, std::ostream& out, std::ostream& err,
                bool err_is_terminal, std::string_view program) {
  Parser parser{{.out = out, .err = err, .terminal = err_is_terminal, .program = program}};
  // The command may be writing to `out` and `err` at that moment, so this leaves them alone.
  const Interruption interruption{[&] {
    std::fputs("\nfloorproof: interrupted before the end\n", stderr);
    parser.report_unfinished("interrupted before the end");
  }};
  Exit exit = parser.run(std::move(arguments));
  if (Interruption::is_requested() && exit == Exit::holds) exit = Exit::unknown;
  if (!out.flush()) {
    err << "floorproof: its output could not be written\n";
    if (exit == Exit::holds) exit = Exit::bad_input;
  }
  return static_cast<int>(exit);
}

}  // namespace floorproof::cli
