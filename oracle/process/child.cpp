#include "oracle/process/child.hpp"

// Boost 1.74's Asio uses std::exchange without including it.
#include <utility>
//
#include <fmt/format.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/write.hpp>
#include <boost/version.hpp>
#include <csignal>
#include <cstring>
#include <thread>

// MinGW's headers lack this annotation, which Boost 1.74 uses.
#if defined(__MINGW32__) && !defined(__kernel_entry)
#define __kernel_entry
#endif

#if BOOST_VERSION >= 108600
#include <boost/process/v1.hpp>
#include <boost/process/v1/extend.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
namespace process = boost::process;
#endif

namespace floorproof::oracle {

using std::chrono::milliseconds;

/// One of the child's outputs, gathered as it comes.
struct Incoming {
  explicit Incoming(boost::asio::io_context& context) : pipe{context} {}

  void listen() {
    pipe.async_read_some(boost::asio::buffer(chunk),
                         [this](const boost::system::error_code& error, std::size_t count) {
                           text.append(chunk.data(), count);
                           is_open = !error;
                           if (is_open) listen();
                         });
  }

  process::async_pipe pipe;
  std::array<char, 65'536> chunk{};
  std::string text;
  bool is_open = true;
};

struct Child::Parts {
  /// Takes in what has already happened, but no endless flood.
  void catch_up() {
    for (int events = 0; events < 8; ++events) context.poll_one();
  }

  void start(const std::string& command_line);
  std::string describe_ending() const;

  boost::asio::io_context context;
  process::async_pipe input{context};
  Incoming output{context};
  Incoming errors{context};
  /// On POSIX, a watchdog in the group waits for this to close.
  process::pipe lifeline;
  process::group group;
  process::child child;
  std::string unsent;
};

#ifdef _WIN32

void Child::Parts::start(const std::string& command_line) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  job.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(group.native_handle(), JobObjectExtendedLimitInformation, &job,
                          sizeof job);
  child = process::child{process::cmd = "cmd.exe /d /s /c \"" + command_line + '"',
                         process::std_in = input, process::std_out = output.pipe,
                         process::std_err = errors.pipe, group};
}

std::string Child::Parts::describe_ending() const {
  return fmt::format("exit status {:#x}", static_cast<unsigned>(child.exit_code()));
}

#else

void Child::Parts::start(const std::string& command_line) {
  // The watchdog holds none of the engine's streams, or we could not see them close.
  constexpr const char* launcher =
      "(trap '' INT TERM; read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec /bin/sh -c \"$1\" 3<&-";
  // A write to an engine that has gone must be an error here, and not our own end.
  std::signal(SIGPIPE, SIG_IGN);
  for (const int end :
       {input.native_sink(), output.pipe.native_source(), errors.pipe.native_source(),
        lifeline.native_source(), lifeline.native_sink()})
    fcntl(end, F_SETFD, FD_CLOEXEC);
  child =
      process::child{process::exe = "/bin/sh",
                     process::args = std::vector<std::string>{"-c", launcher, "sh", command_line},
                     process::std_in = input,
                     process::std_out = output.pipe,
                     process::std_err = errors.pipe,
                     process::posix::fd.bind(3, lifeline.native_source()),
                     process::extend::on_exec_setup = [](auto&) { std::signal(SIGPIPE, SIG_DFL); },
                     group};
}

std::string Child::Parts::describe_ending() const {
  const auto named = [](int signal) {
    return fmt::format("signal {} ({})", signal, strsignal(signal));
  };
  const int status = child.native_exit_code();
  if (WIFSIGNALED(status)) return named(WTERMSIG(status));
  // The shell reports a signal as 128 more, so these alone are more likely a crash than a status.
  const int signal = WEXITSTATUS(status) - 128;
  const bool is_crash = signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS ||
                        signal == SIGFPE || signal == SIGILL || signal == SIGKILL;
  return fmt::format("exit status {}{}", WEXITSTATUS(status),
                     is_crash ? ", which is also how a shell passes on " + named(signal) : "");
}

#endif

Child::Child(const std::string& command_line) : parts_{std::make_unique<Parts>()} {
  parts_->start(command_line);
  parts_->output.listen();
  parts_->errors.listen();
}

Child::~Child() {
  // The end of its input asks it to finish, and it gets a moment to.
  boost::system::error_code unclosed;
  parts_->input.close(unclosed);
  ending(milliseconds{200});
  kill();
  std::error_code ignored;
  parts_->child.wait(ignored);
}

void Child::send(std::string text) {
  parts_->unsent = std::move(text);
  // It may have closed its input, and its output will say more.
  boost::asio::async_write(
      parts_->input, boost::asio::buffer(parts_->unsent),
      [this](const boost::system::error_code&, std::size_t) { parts_->unsent.clear(); });
}

bool Child::is_sending() {
  if (!parts_->unsent.empty()) parts_->catch_up();
  return !parts_->unsent.empty();
}

bool Child::wait(milliseconds longest) {
  parts_->context.restart();
  return parts_->context.run_one_for(longest) > 0;
}

std::string& Child::output() { return parts_->output.text; }

std::string& Child::errors() { return parts_->errors.text; }

bool Child::has_closed_output() const { return !parts_->output.is_open; }

std::string Child::ending(milliseconds longest) {
  std::error_code ignored;
  for (milliseconds waited{}; parts_->child.running(ignored); ++waited) {
    if (waited >= longest) return "";
    std::this_thread::sleep_for(milliseconds{1});
  }
  parts_->catch_up();
  return parts_->describe_ending();
}

void Child::kill() {
  std::error_code ignored;
  if (parts_->group.valid()) parts_->group.terminate(ignored);
  parts_->catch_up();
}

}  // namespace floorproof::oracle
