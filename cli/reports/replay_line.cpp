#include "cli/reports/report.hpp"

#include <fmt/format.h>

#include <random>
#include <sstream>

#include "cli/command_line.hpp"
#include "cli/reports/interruption.hpp"
#include "spec/format/paths.hpp"

namespace floorproof::cli {
namespace {

constexpr std::string_view doubt_of_replay = "  # it did not fail again when this was run";

bool fails_again(const Console& console, Arguments arguments, std::string_view phrase) {
  if (console.is_replay || Interruption::is_requested()) return true;
  const std::filesystem::path scratch = std::filesystem::temp_directory_path() /
                                        fmt::format("floorproof-{:x}", std::random_device{}());
  // None of these changes the verdict on the floor.
  arguments.emplace_back("--json");
  if (arguments.front() != "run") arguments.insert(arguments.end(), {"--out", path_text(scratch)});

  std::ostringstream report;
  const Exit exit = run_command({.out = report, .err = report, .is_replay = true}, arguments);
  std::error_code ignored;
  std::filesystem::remove_all(scratch, ignored);
  return (exit == Exit::fails || exit == Exit::engine_broke) &&
         report.str().find(phrase) != std::string::npos;
}

}  // namespace

std::string replay_line(const Console& console, const Arguments& arguments,
                        std::string_view phrase) {
  return command_text(arguments).append(fails_again(console, arguments, phrase) ? ""
                                                                                : doubt_of_replay);
}

std::string floor_replay_line(const Console& console, const std::string& command,
                              const std::string& floor, const std::string& plant,
                              std::string_view phrase) {
  Arguments plain{command, floor};
  if (!plant.empty()) plain.insert(plain.end(), {"--plant", plant});
  if (fails_again(console, plain, phrase)) return command_text(plain);
  if (command == "verify")
    for (const char* const others : {"orders,independence", "invariants", "invariants,networks",
                                     "invariants,orders", "invariants,networks,orders"}) {
      Arguments narrower = plain;
      narrower.insert(narrower.end(), {"--skip", others});
      if (fails_again(console, narrower, phrase)) return command_text(narrower);
    }
  return command_text(plain).append(doubt_of_replay);
}

}  // namespace floorproof::cli
