#include <unistd.h>

#include <iostream>

#include "cli/command_line.hpp"

int main(int count, char** arguments) {
  std::ios::sync_with_stdio(false);
  return floorproof::cli::run_program({arguments + 1, arguments + count}, std::cout, std::cerr,
                                      isatty(STDERR_FILENO) != 0);
}
