#include "cli/arguments/files.hpp"

#include <filesystem>
#include <fstream>
#include <map>

#include "cli/report.hpp"
#include "spec/format/files.hpp"
#include "spec/format/node.hpp"

namespace floorproof::cli {
namespace {

namespace fs = std::filesystem;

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
      if (fs::is_regular_file(input, ignored) && fs::equivalent(input, path, ignored)) return true;
  return false;
}

/// Such as "a floor". Empty if there is no file, or it has none of our input formats.
std::string_view format_of(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return "";
  std::array<char, 64> start{};
  std::ifstream{path, std::ios::binary}.read(start.data(), start.size() - 1);
  if (std::string_view{start.data()}.starts_with(R"({"do":)")) return "a trace";
  try {
    const Document document{path, read_file(path)};
    if (document.root().is(Json::Type::array)) return "a lane script";
    for (const auto& [key, format] : {std::pair{"fragments", "a snapshot"},
                                      {"script", "a floor"},
                                      {"kinds", "a catalogue"},
                                      {"recipes", "a catalogue"},
                                      {"types", "a catalogue"},
                                      {"processors", "a schedule file"},
                                      {"orders", "an order book"}})
      if (Node{document}.optional(key)) return format;
  } catch (const BadInput&) {
    // It is no JSON object, or it is too large to be an input.
  }
  return "";
}

/// What the flag would destroy there, if anything.
std::string_view victim_of(const CLI::App& command, const std::string& flag,
                           const std::string& path) {
  if (is_an_input(command, path)) return "an input";
  const std::string_view format = format_of(path);
  const bool is_its_own = (flag == "--snapshot" && format == "a snapshot") ||
                          (flag == "--trace" && format == "a trace");
  return is_its_own ? "" : format;
}

}  // namespace

void refuse_empty_values(const CLI::App& command) {
  for (const CLI::Option* const option : command.get_options())
    if (std::ranges::count(option->results(), "") > 0)
      throw BadInput{option->get_name() + " is given, but its value is empty"};
}

void refuse_writing_over_inputs(const CLI::App& command) {
  std::vector<std::string> flags{"--html",     "--junit", "--throughput",
                                 "--snapshot", "--dot",   "--mermaid"};
  if (command.get_name() == "run") flags.emplace_back("--trace");
  std::map<fs::path, std::string> writers;
  std::error_code ignored;
  for (const std::string& flag : flags)
    for (const std::string& path : values_of(command, flag)) {
      if (is_stream(path)) continue;
      if (const std::string_view victim = victim_of(command, flag, path); !victim.empty())
        throw BadInput{flag + " would write over " + printable(path) + ", which is " +
                       std::string{victim}};
      const auto [writer, is_new] =
          writers.emplace(fs::weakly_canonical(fs::absolute(path), ignored), flag);
      if (!is_new)
        throw BadInput{writer->second + " and " + flag + " both name " + printable(path)};
    }
}

void report_as_junit(const CLI::App& command, const std::string& error) {
  for (const std::string& path : values_of(command, "--junit")) {
    try {
      if (is_stream(path) || victim_of(command, "--junit", path).empty())
        write_junit(path, {{command.get_name(), {{"could finish", {}, error}}}});
    } catch (const BadInput&) {
      // The error that is being reported may be that this file cannot be written.
    }
  }
}

}  // namespace floorproof::cli
