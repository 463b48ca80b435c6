#include <iostream>
#include <optional>
#include <string>

#include "protocol.h"
#include "recording.h"

int main(int count, char** arguments) {
  std::ios::sync_with_stdio(false);
  std::optional<engine::Recording> recording;
  if (count == 3 && std::string{arguments[1]} == "--trace") recording.emplace(arguments[2]);
  if (count > 1 && !(recording && recording->is_open())) {
    std::cerr << "usage: floor-engine [--trace FILE], with a file that can be written\n";
    return 2;
  }
  engine::Server server;
  for (std::string line; std::getline(std::cin, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const std::string reply = server.answer(line);
    if (recording) recording->add(line, reply);
    // The other end waits for each reply before it sends more.
    std::cout << reply << '\n' << std::flush;
  }
}
