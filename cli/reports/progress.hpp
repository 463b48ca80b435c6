// Saying how far long work has got.
#pragma once

#include <chrono>
#include <functional>

#include "cli/reports/interruption.hpp"
#include "cli/reports/report.hpp"

namespace floorproof::cli {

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
