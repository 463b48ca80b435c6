#include "cli/commands/engines.hpp"

#include "spec/format/document.hpp"

namespace floorproof::cli {

std::unique_ptr<fast::FastFloor> fast_engine_if_named(const std::string& name,
                                                      std::optional<std::size_t> threads,
                                                      const std::string& plant, bool being_judged) {
  if (name != fast_engine_name) {
    if (threads) throw BadInput{"--threads goes with --engine fast"};
    return nullptr;
  }
  if (!plant.empty()) throw BadInput{"--plant goes with --engine reference"};
  fast::Threading threading{.threads = threads.value_or(1)};
  if (being_judged) threading.fewest_islands = 2;
  return std::make_unique<fast::FastFloor>(threading);
}

}  // namespace floorproof::cli
