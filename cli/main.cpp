#include <unistd.h>

#include <iostream>

#include "cli/command_line.hpp"
#include "cli/reports/report.hpp"

int main(int count, char** arguments) {
  std::ios::sync_with_stdio(false);
  if (isatty(STDOUT_FILENO) != 0) floorproof::cli::allow_colour(std::cout);
  return floorproof::cli::run_program({arguments + 1, arguments + count}, std::cout, std::cerr,
                                      isatty(STDERR_FILENO) != 0);
}
