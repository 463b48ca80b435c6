// What `./dev mutate` puts into a copy of the sources: a switch for each fault, and a count of each
// way that each condition goes.
#pragma once

#include <array>
#include <cstdlib>
#include <fstream>
#include <type_traits>

namespace mutation {

struct Switches {
  Switches() = default;
  Switches(const Switches&) = delete;
  Switches& operator=(const Switches&) = delete;
  ~Switches() {
    const char* const path = std::getenv("MUTATION_COUNTS");
    if (path == nullptr) return;
    std::ofstream file{path};
    for (const long count : counts) file << count << '\n';
  }

  const char* const chosen = std::getenv("MUTANT");
  const int fault = chosen == nullptr ? -1 : std::atoi(chosen);
  std::array<long, 8192> counts{};
};

inline Switches switches;

constexpr bool is_on(int fault) {
  if (std::is_constant_evaluated()) return false;
  ++switches.counts[static_cast<std::size_t>(fault)];
  return switches.fault == fault;
}

constexpr bool branch(std::size_t counter, bool is_taken) {
  if (!std::is_constant_evaluated()) ++switches.counts[counter + (is_taken ? 1 : 0)];
  return is_taken;
}

}  // namespace mutation
