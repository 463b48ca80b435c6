// A child process that answers each line with a line. It needs POSIX.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace floorproof::oracle {

class Child {
 public:
  /// Runs the command line with /bin/sh, in a process group of its own. That group is killed when
  /// this is destroyed, or when our own process ends in any way.
  explicit Child(const std::string& command_line);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// The next line that starts with `{`, valid until the next call. Throws EngineBroke, after which
  /// the child is of no use. `interrupted` is asked while it waits.
  std::string_view ask(std::string_view request, double seconds,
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
  /// Drops log lines, and says how long the reply at the front is, if it is whole.
  std::size_t reply_length();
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
  std::string reply_;
  std::string error_text_;
};

}  // namespace floorproof::oracle
