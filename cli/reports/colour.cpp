#include "cli/reports/report.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <ostream>

namespace floorproof::cli {
namespace {

int colour_slot() {
  static const int slot = std::ios_base::xalloc();
  return slot;
}

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void allow_colour(std::ostream& terminal) {
  if (environment("NO_COLOR").empty() && environment("TERM") != "dumb")
    terminal.iword(colour_slot()) = 1;
}

std::string painted(std::ostream& out, Verdict verdict) {
  constexpr std::array green_yellow_red{32, 33, 31};
  if (out.iword(colour_slot()) == 0) return std::string{word(verdict)};
  return fmt::format("\x1b[{}m{}\x1b[0m", green_yellow_red[number(verdict)], word(verdict));
}

}  // namespace floorproof::cli
