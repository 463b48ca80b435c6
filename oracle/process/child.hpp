// A child process that answers each line with a line. It needs POSIX.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "oracle/protocol/lines.hpp"

namespace floorproof::oracle {

class Child {
 public:
  /// Runs the command line with /bin/sh, in a process group of its own. That group is killed when
  /// this is destroyed, or when our own process ends in any way.
  explicit Child(const std::string& command_line);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// The next reply, valid until the next call. Throws EngineBroke, after which the child is of no
  /// use. `interrupted` is asked while it waits. A child that logs a request or a reply has
  /// started, and from then has no more than `seconds_once_started`.
  std::string_view ask(std::string_view request, double seconds, double seconds_once_started,
                       const std::function<bool()>& interrupted);

  /// The end of what it has written to stderr.
  std::string errors();

 private:
  class Descriptor {
   public:
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(); }

    int get() const { return number_; }
    void reset(int number = -1);

   private:
    int number_ = -1;
  };

  /// Appends what there is to read, and closes the descriptor at its end.
  static std::size_t drain(Descriptor& from, std::string& text);
  /// Reads whole lines up to a reply, and says whether there was one.
  bool take_reply();
  /// What to tell of a child that gave no reply.
  std::string hint() const;
  /// How it ended, if it has within so many milliseconds.
  std::string ending(int milliseconds);
  [[noreturn]] void give_up(const std::string& what) const;

  int process_ = 0;
  bool reaped_ = false;
  Descriptor requests_;
  Descriptor replies_;
  Descriptor errors_;
  /// A watchdog in the group waits for this to close.
  Descriptor lifeline_;
  std::string unread_;
  /// How much of `unread_` is known to hold no line's end.
  std::size_t scanned_ = 0;
  LineSorter sorter_;
  std::string reply_;
  /// The last line since a reply that may have been meant as one.
  std::string passed_over_;
  bool has_started_ = false;
  std::string error_text_;
};

}  // namespace floorproof::oracle
