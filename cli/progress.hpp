// Long work: saying how far it has got, and stopping it with a report.
#pragma once

#include <array>
#include <chrono>
#include <functional>

#include "cli/report.hpp"

namespace floorproof::cli {

/// While it lives, the first Ctrl-C asks the work to stop, and a second ends the program.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  static bool is_requested();

 private:
  std::array<std::pair<int, void (*)(int)>, 2> previous_;
};

/// A line that is rewritten on a terminal, and repeated now and then in a log.
class Progress {
 public:
  explicit Progress(const Console& console) : console_{console} {}

  double seconds() const;
  /// To the millisecond.
  Microseconds elapsed() const;
  /// Asks for the line only when one is due.
  void show(const std::function<std::string()>& line);
  void finish() const;

 private:
  const Console& console_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double shown_at_ = 0;
};

}  // namespace floorproof::cli
