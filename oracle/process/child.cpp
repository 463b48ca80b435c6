#include "oracle/process/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "spec/data/candidate.hpp"
#include "spec/data/words.hpp"

namespace floorproof::oracle {
namespace {

constexpr std::size_t most_bytes_a_reply = std::size_t{64} << 20U;
constexpr std::size_t errors_kept = 4096;
constexpr int milliseconds_between_looks = 100;

/// The watchdog holds none of the engine's streams, or we could not see them close.
constexpr const char* launcher =
    "(trap '' INT TERM; read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec /bin/sh -c \"$1\" 3<&-";

}  // namespace

void Child::Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

Child::Child(const std::string& command_line) {
  // A write to an engine that has gone must be an error here, and not our own end.
  std::signal(SIGPIPE, SIG_IGN);
  std::array<Descriptor, 4> theirs;
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  int target = 0;
  for (Descriptor* ours : {&requests_, &replies_, &errors_, &lifeline_}) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error{errno, std::generic_category(), "pipe"};
    // Above the child's own four, so that moving one into place overwrites no other.
    constexpr int lowest = 10;
    const std::size_t our_end = ours == &requests_ || ours == &lifeline_ ? 1 : 0;
    Descriptor& their_end = theirs[static_cast<std::size_t>(target)];
    ours->reset(fcntl(ends[our_end], F_DUPFD_CLOEXEC, lowest));
    their_end.reset(fcntl(ends[1 - our_end], F_DUPFD_CLOEXEC, lowest));
    for (const int end : ends) close(end);
    fcntl(ours->get(), F_SETFL, O_NONBLOCK);
    posix_spawn_file_actions_adddup2(&actions, their_end.get(), target++);
  }
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigset_t restored{};
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::array<std::string, 5> words{"sh", "-c", launcher, "sh", command_line};
  std::array<char*, 6> arguments{};
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  const int error =
      posix_spawn(&process_, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error{error, std::generic_category(), "/bin/sh"};
}

Child::~Child() {
  // The end of its input asks it to finish, and it gets a moment to.
  constexpr int grace_milliseconds = 200;
  requests_.reset();
  ending(grace_milliseconds);
  kill(-process_, SIGKILL);
  if (!reaped_) waitpid(process_, nullptr, 0);
}

std::string Child::ending(int milliseconds) {
  int status = 0;
  for (; !reaped_ && milliseconds >= 0; --milliseconds) {
    reaped_ = waitpid(process_, &status, WNOHANG) == process_;
    if (!reaped_) {
      if (milliseconds > 0) std::this_thread::sleep_for(std::chrono::milliseconds{1});
      continue;
    }
    const auto named = [](int signal) {
      return fmt::format("signal {} ({})", signal, strsignal(signal));
    };
    if (WIFSIGNALED(status)) return named(WTERMSIG(status));
    const int signal = WEXITSTATUS(status) - 128;
    return fmt::format("exit status {}{}", WEXITSTATUS(status),
                       signal > 0 && signal < NSIG
                           ? ", which is also how a shell passes on " + named(signal)
                           : "");
  }
  return "";
}

std::size_t Child::drain(Descriptor& from, std::string& text) {
  std::array<char, 65536> chunk;
  const ssize_t count = from.get() < 0 ? 0 : read(from.get(), chunk.data(), chunk.size());
  if (count == 0) from.reset();
  if (count <= 0) return 0;
  text.append(chunk.data(), static_cast<std::size_t>(count));
  return static_cast<std::size_t>(count);
}

bool Child::take_reply() {
  using Sort = SortedLine::Sort;
  constexpr std::size_t shown = 200;
  if (unread_.starts_with("\xFF\xFE")) give_up("wrote UTF-16, and its output must be UTF-8");
  std::size_t start = 0;
  for (std::size_t end = unread_.find('\n', scanned_); end != std::string::npos;
       end = unread_.find('\n', start)) {
    const std::string_view line = std::string_view{unread_}.substr(start, end - start);
    start = end + 1;
    SortedLine sorted = sorter_.sort(line);
    if (sorted.sort == Sort::reply || sorted.sort == Sort::damaged) {
      reply_ = std::move(sorted.text);
      passed_over_.clear();
      unread_.erase(0, start);
      scanned_ = 0;
      return true;
    }
    has_started_ = has_started_ || sorted.sort != Sort::log;
    if (sorted.sort == Sort::doubtful || (line.starts_with('{') && !mentions_key(line, "message")))
      passed_over_ = line.substr(0, shown);
  }
  unread_.erase(0, start);
  scanned_ = unread_.size();
  return false;
}

std::string Child::hint() const {
  if (passed_over_.empty()) return "Does it flush each line?";
  return R"(A reply is one line of JSON with "ok", behind nothing but Unreal's log prefix, so )"
         "this was passed over: " +
         printable(passed_over_);
}

void Child::give_up(const std::string& what) const {
  kill(-process_, SIGKILL);
  throw EngineBroke{what};
}

std::string Child::errors() {
  drain(errors_, error_text_);
  return error_text_.substr(error_text_.size() - std::min(error_text_.size(), errors_kept));
}

std::string_view Child::ask(std::string_view request, double seconds, double seconds_once_started,
                            const std::function<bool()>& interrupted) {
  using Clock = std::chrono::steady_clock;
  auto since = Clock::now();
  if (take_reply())
    give_up("flooded its output: it sent a reply to no request. Does it also log each reply?");
  const std::string line = std::string{request} + '\n';
  std::string_view unsent = line;
  for (std::size_t received = 0;;) {
    // It may have closed its input, and its output will say more.
    if (const ssize_t count =
            unsent.empty() ? 0 : write(requests_.get(), unsent.data(), unsent.size());
        count >= 0 || errno == EPIPE)
      unsent.remove_prefix(count >= 0 ? static_cast<std::size_t>(count) : unsent.size());
    std::array<pollfd, 3> waits{{{replies_.get(), POLLIN, 0},
                                 {errors_.get(), POLLIN, 0},
                                 {unsent.empty() ? -1 : requests_.get(), POLLOUT, 0}}};
    const bool quiet = poll(waits.data(), waits.size(), milliseconds_between_looks) <= 0;
    if (waits[0].revents != 0) received += drain(replies_, unread_);
    if (waits[1].revents != 0) received += drain(errors_, error_text_);
    if (error_text_.size() > 4 * errors_kept)
      error_text_.erase(0, error_text_.size() - errors_kept);
    if (take_reply()) {
      if (!unsent.empty())
        give_up("flooded its output: it replied before it had the whole request");
      return reply_;
    }
    // A process that it left behind may hold its output open.
    if (const std::string how = replies_.get() < 0 ? ending(1000)
                                : quiet            ? ending(0)
                                                   : "";
        !how.empty())
      give_up("crashed, with " + how);
    if (replies_.get() < 0) give_up("closed its output");
    if (received > most_bytes_a_reply)
      give_up(
          fmt::format("flooded its output: over {} MiB and no reply", most_bytes_a_reply >> 20U));
    if (interrupted()) give_up("was interrupted");
    if (has_started_ && seconds > seconds_once_started) {
      since = Clock::now();
      seconds = seconds_once_started;
    }
    if (Clock::now() - since > std::chrono::duration<double>{seconds})
      give_up(fmt::format("hung: no reply in {:g} s. {}", seconds, hint()));
  }
}

}  // namespace floorproof::oracle
