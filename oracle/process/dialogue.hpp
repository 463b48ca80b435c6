// A child process that answers each line with a line.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "oracle/process/child.hpp"
#include "oracle/protocol/lines.hpp"
#include "spec/data/candidate.hpp"

namespace floorproof::oracle {

class Dialogue {
 public:
  explicit Dialogue(const std::string& command_line) : child_{command_line} {}

  /// The next reply, valid until the next call. Throws EngineBroke, after which the child is of no
  /// use. `interrupted` is asked while it waits. A child that logs a request or a reply has
  /// started, and from then has no more than `seconds_once_started`.
  std::string_view ask(std::string_view request, double seconds, double seconds_once_started,
                       const std::function<bool()>& interrupted);

  /// The end of what it has written to stderr.
  std::string errors();

 private:
  /// Waits a moment for output, and returns how many bytes came. Throws if the child has gone.
  std::size_t receive();
  /// Reads whole lines up to a reply, and says whether there was one.
  bool take_reply();
  /// What to tell of a child that gave no reply.
  std::string hint() const;
  [[noreturn]] void give_up(Breakage how, const std::string& what);

  Child child_;
  /// How much of its output is known to hold no line's end.
  std::size_t scanned_ = 0;
  LineSorter sorter_;
  std::string reply_;
  /// The last line since a reply that may have been meant as one.
  std::string passed_over_;
  bool has_started_ = false;
};

}  // namespace floorproof::oracle
