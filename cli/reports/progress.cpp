#include "cli/reports/progress.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ostream>

namespace floorproof::cli {

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

Microseconds Progress::elapsed() const {
  return Microseconds{std::llround(seconds() * 1000) * 1000};
}

void Progress::show(const std::function<std::string()>& line) {
  const double now = seconds();
  if (now < shown_at_ + (console_.terminal ? 0.25 : 5)) return;
  shown_at_ = now;
  console_.err << fmt::format("{:.0f} s: {}{}", now, line(), console_.terminal ? "\x1b[K\r" : "\n")
               << std::flush;
}

void Progress::finish() const {
  if (console_.terminal && shown_at_ > 0) console_.err << "\x1b[K" << std::flush;
}

}  // namespace floorproof::cli
