// A child process with three pipes, which does not outlive us.
#pragma once

#include <chrono>
#include <memory>
#include <string>

namespace floorproof::oracle {

class Child {
 public:
  /// Runs the command line with the system's shell, in a group of its own. That group is killed
  /// when this is destroyed, or when our own process ends in any way.
  explicit Child(const std::string& command_line);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Starts to write this to its input. The last must have been sent.
  void send(std::string text);
  bool is_sending();

  /// Waits so long for a write to end or for output, and returns whether either came.
  bool wait(std::chrono::milliseconds longest);

  /// What it has written so far. The caller erases what it has used.
  std::string& output();
  std::string& errors();
  bool has_closed_output() const;

  /// How it ended, if it does within that time.
  std::string ending(std::chrono::milliseconds longest);
  void kill();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace floorproof::oracle
