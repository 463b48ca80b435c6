#include <array>
#include <cstdio>
#include <iostream>

#include "cli/command_line.hpp"
#include "cli/reports/report.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace {

#ifdef _WIN32

/// Whether it is a console that takes escape sequences, which it is asked to.
bool is_terminal(std::FILE* stream) {
  const HANDLE console = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

/// Bytes pass unchanged, and a console shows them as UTF-8.
void use_plain_streams() {
  for (std::FILE* const stream : std::array{stdin, stdout, stderr})
    _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
}

#else

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void use_plain_streams() { std::ios::sync_with_stdio(false); }

#endif

}  // namespace

int main(int count, char** arguments) {
  use_plain_streams();
  if (is_terminal(stdout)) floorproof::cli::allow_colour(std::cout);
  return floorproof::cli::run_program({arguments + 1, arguments + count}, std::cout, std::cerr,
                                      is_terminal(stderr), arguments[0]);
}
