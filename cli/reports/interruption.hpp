// Ctrl-C and SIGTERM: every command stops within a second, with exit 3 and no half-written file.
#pragma once

#include <array>
#include <functional>
#include <thread>
#include <utility>

namespace floorproof::cli {

/// While it lives, either signal ends the program. `last_words` runs first, on another thread.
class Interruption {
 public:
  explicit Interruption(std::function<void()> last_words);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  /// For a command that may have found failures by then: it gets a moment to stop by itself and
  /// report them.
  static void allow_time_to_report();
  static bool is_requested();

 private:
  std::array<std::pair<int, void (*)(int)>, 2> previous_;
  std::jthread watcher_;
};

}  // namespace floorproof::cli
