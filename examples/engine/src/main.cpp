#include <iostream>
#include <string>

#include "protocol.h"

int main() {
  std::ios::sync_with_stdio(false);
  engine::Server server;
  for (std::string line; std::getline(std::cin, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    // The other end waits for each reply before it sends more.
    std::cout << server.answer(line) << '\n' << std::flush;
  }
}
