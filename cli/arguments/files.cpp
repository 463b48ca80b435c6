#include "cli/arguments/files.hpp"

#include <filesystem>

#include "cli/report.hpp"
#include "spec/format/files.hpp"

namespace floorproof::cli {
namespace {

std::vector<std::string> values_of(const CLI::App& command, const std::string& name) {
  const CLI::Option* const option = command.get_option_no_throw(name);
  return option == nullptr ? std::vector<std::string>{} : option->results();
}

bool is_an_input(const CLI::App& command, const std::string& path) {
  std::vector<std::string> names{"FLOOR", "FILE", "--from", "--catalogue", "--merge"};
  if (command.get_name() == "conform") names.emplace_back("--trace");
  std::error_code ignored;
  for (const std::string& name : names)
    for (const std::string& input : values_of(command, name))
      if (std::filesystem::is_regular_file(input, ignored) &&
          std::filesystem::equivalent(input, path, ignored))
        return true;
  return false;
}

}  // namespace

void refuse_writing_over_inputs(const CLI::App& command) {
  std::vector<std::string> flags{"--html",     "--junit", "--throughput",
                                 "--snapshot", "--dot",   "--mermaid"};
  if (command.get_name() == "run") flags.emplace_back("--trace");
  for (const std::string& flag : flags)
    for (const std::string& path : values_of(command, flag))
      if (is_an_input(command, path))
        throw BadInput{flag + " would write over " + printable(path) + ", which is an input"};
}

void report_as_junit(const CLI::App& command, const std::string& error) {
  for (const std::string& path : values_of(command, "--junit")) {
    try {
      if (!is_an_input(command, path))
        write_junit(path, {{command.get_name(), {{"could finish", Verdict::unknown, error}}}});
    } catch (const BadInput&) {
      // The error that is being reported may be that this file cannot be written.
    }
  }
}

}  // namespace floorproof::cli
