// Calling the program, and files for it to read.
#pragma once

#include <string>
#include <vector>

#include "spec/format/document.hpp"
#include "spec/format/json.hpp"

namespace floorproof {

struct Call {
  int status = 0;
  std::string out;
  std::string err;

  Json json() const;
};

enum class Replays : std::uint8_t { must_fail, may_pass };

Call call(std::vector<std::string> arguments, Replays replays = Replays::must_fail);

/// A folder that is removed with all that is in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name = "") const { return folder_ + "/" + name; }
  /// Writes JSON that is given with single quotes, and returns the file's path.
  std::string write(const std::string& name, const std::string& json) const;

 private:
  std::string folder_;
};

}  // namespace floorproof
