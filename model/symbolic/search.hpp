// Running a function on every path through it.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "model/symbolic/number.hpp"

namespace symbolic {

using Values = std::map<std::string, std::int64_t>;

/// Where a function gets its unknowns: terms on a path, and constants in a replay.
class Inputs {
 public:
  virtual ~Inputs() = default;
  /// Each needs a name of its own.
  virtual Number any(const std::string& name, std::int64_t lowest, std::int64_t highest) = 0;
};

/// Thrown where a path cannot be followed. It is no `std::exception`, since it is no fault.
struct Unfinished {
  std::string cause;
};

struct SearchLimits {
  std::int64_t paths;
  /// Z3's steps, for one question.
  unsigned effort;
};

/// Calls `run` once for each path, and then `finished` with values that take that path. Returns
/// false as soon as `finished` does. It returns true only when Z3 has shown that all values take
/// one of the paths, and else throws Unfinished.
bool search(const std::function<void(Inputs&)>& run,
            const std::function<bool(const Values&)>& finished, SearchLimits limits);

}  // namespace symbolic
