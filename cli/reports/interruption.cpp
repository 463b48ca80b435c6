#include "cli/reports/interruption.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "cli/reports/report.hpp"
#include "spec/format/files.hpp"

namespace floorproof::cli {
namespace {

constexpr std::chrono::milliseconds time_between_looks{20};
constexpr std::chrono::milliseconds time_to_report{600};

std::atomic<bool> stop_requested = false;
std::atomic<bool> reports_by_itself = false;
/// Made before any thread, since ThreadSanitizer cannot see how a stop token orders two of them.
std::condition_variable_any command_ended;

#ifdef _WIN32
/// Ctrl-Break, and a console that is closed.
constexpr int termination = SIGBREAK;
#else
constexpr int termination = SIGTERM;
#endif

void request_stop(int signal) {
  stop_requested = true;
  // Windows forgets a handler once it has called it.
  std::signal(signal, request_stop);
}

/// Returns whether the command ended within that time.
bool ends_within(const std::stop_token& ended, std::chrono::milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock{mutex};
  return command_ended.wait_for(lock, ended, time, [&] { return ended.stop_requested(); });
}

/// A signal handler may do next to nothing, so a thread acts on its flag.
void watch_for_stop(const std::stop_token& ended, const std::function<void()>& last_words) {
  while (!stop_requested)
    if (ends_within(ended, time_between_looks)) return;
  if (reports_by_itself && ends_within(ended, time_to_report)) return;
  last_words();
  abandon_drafts();
  std::_Exit(static_cast<int>(Exit::unknown));
}

}  // namespace

Interruption::Interruption(std::function<void()> last_words)
    : previous_{{{SIGINT, nullptr}, {termination, nullptr}}} {
  stop_requested = reports_by_itself = false;
  for (auto& [signal, handler] : previous_) handler = std::signal(signal, request_stop);
  watcher_ = std::jthread{watch_for_stop, std::move(last_words)};
}

Interruption::~Interruption() {
  for (const auto& [signal, handler] : previous_) std::signal(signal, handler);
}

void Interruption::allow_time_to_report() { reports_by_itself = true; }

bool Interruption::is_requested() { return stop_requested; }

}  // namespace floorproof::cli
