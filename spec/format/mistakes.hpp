// Gathering a file's mistakes, so that one run names them all.
#pragma once

#include <concepts>
#include <vector>

#include "spec/format/files.hpp"

namespace floorproof {

class Mistakes {
 public:
  /// Returns whether `read` met no mistake.
  bool collect(std::invocable auto read) {
    try {
      read();
      return true;
    } catch (const BadInput& error) {
      add(error);
      return false;
    }
  }

  /// Throws BadInput with a line for each, if there are any.
  void raise() const;

 private:
  /// Raises at once if there are too many to read.
  void add(const BadInput& error);

  std::vector<Mistake> all_;
};

/// Runs each reader, and then raises what any of them met.
void read_all(std::invocable auto... readers) {
  Mistakes mistakes;
  (mistakes.collect(readers), ...);
  mistakes.raise();
}

/// The same for each item of a range.
template <class Range, class Read>
void read_each(const Range& items, Read read) {
  Mistakes mistakes;
  for (const auto& item : items) mistakes.collect([&] { read(item); });
  mistakes.raise();
}

}  // namespace floorproof
