#include "cli/arguments/parser.hpp"

#include <fstream>
#include <map>

#include "cli/reports/report.hpp"
#include "orders/book/book_file.hpp"
#include "spec/format/files.hpp"
#include "spec/format/node.hpp"
#include "spec/format/paths.hpp"

namespace floorproof::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> values_of(const CLI::App& command, const std::string& name) {
  const CLI::Option* const option = command.get_option_no_throw(name);
  return option == nullptr ? std::vector<std::string>{} : option->results();
}

bool is_an_input(const CLI::App& command, const std::string& path) {
  std::vector<std::string> names{"FLOOR",    "FILE",    "--from",   "--catalogue",
                                 "--shapes", "--merge", "--accept", "--mass-log"};
  if (command.get_name() == "conform") names.emplace_back("--trace");
  std::error_code ignored;
  for (const std::string& name : names)
    for (const std::string& input : values_of(command, name))
      if (fs::is_regular_file(native(input), ignored) &&
          fs::equivalent(native(input), native(path), ignored))
        return true;
  return false;
}

/// By its name's ending.
std::string_view format_named(const std::string& path) {
  const std::string name = folded(path);
  for (const auto& [ending, format] : {std::pair{".floor.json", "a floor"},
                                       {".catalogue.json", "a catalogue"},
                                       {".schedule.json", "a schedule file"},
                                       {".lane.json", "a lane script"},
                                       {".orders.json", "an order book"},
                                       {".h", "source code"},
                                       {".hpp", "source code"},
                                       {".cpp", "source code"},
                                       {".cs", "source code"},
                                       {".ini", "a project's settings"}})
    if (name.ends_with(ending)) return format;
  return "";
}

/// By what is in it. A file with a mistake in it still counts.
std::string_view format_held(const std::string& path) {
  constexpr std::size_t enough = std::size_t{4} << 20U;
  std::string start(enough, '\0');
  std::ifstream file{native(path), std::ios::binary};
  start.resize(static_cast<std::size_t>(file.read(start.data(), enough).gcount()));
  if (start.starts_with(R"({"do": "reset")")) return "a trace";
  if (start.starts_with("#!") ||
      start.starts_with("\x7F"
                        "ELF") ||
      start.starts_with("MZ"))
    return "a program";
  if (start.starts_with('<')) return "";
  // The keys are ASCII, so this finds them in UTF-16 too.
  std::erase(start, '\0');
  start = folded(start);
  std::erase_if(start,
                [](char letter) { return letter == ' ' || letter == '\n' || letter == '\r'; });
  // A report of throughput has the user's names for keys.
  if (start.starts_with(R"({"seconds":)")) return "";
  for (const auto& [key, format] : {std::pair{R"("fragments":)", "a snapshot"},
                                    {R"("script":)", "a floor"},
                                    {R"("orders":{)", "an order book"},
                                    {R"("do":)", "a script or a trace"},
                                    {R"("kinds":{)", "a catalogue"},
                                    {R"("recipes":{)", "a catalogue"},
                                    {R"("types":{)", "a catalogue"},
                                    {R"("processors":[)", "a schedule file"}})
    if (start.find(key) != std::string::npos) return format;
  try {
    orders::read_book(path);
    return "a job shop";
  } catch (const BadInput&) {
    return "";
  }
}

/// Such as "a floor". Empty if there is nothing there, or nothing that we read.
std::string_view format_of(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(native(path), ignored) || fs::is_empty(native(path), ignored)) return "";
  const std::string_view named = format_named(path);
  return named.empty() ? format_held(path) : named;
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
  std::vector<std::string> flags{"--html", "--junit",   "--throughput", "--snapshot",
                                 "--dot",  "--mermaid", "--sarif"};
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
          writers.emplace(fs::weakly_canonical(fs::absolute(native(path)), ignored), flag);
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
