// Shrinking a failing case of any system: keep any smaller candidate that fails in the same way.
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "spec/rules/rule_id.hpp"

namespace floorproof::fuzz {

struct Failure {
  /// Two failures are the same if this is.
  std::string signature;
  std::string text;
  /// The rule or law that was broken, if it was one.
  std::optional<RuleId> rule{};
};

/// A check may also tidy the case, such as by cutting off what comes after the failure.
template <class Case>
using CheckOf = std::function<std::optional<Failure>(Case&)>;

template <std::copyable Case, std::totally_ordered Size>
class Shrinker {
 public:
  /// A pass offers candidates to `attempt`, and reads `best` again after each.
  using Pass = void (*)(Shrinker&);
  using Measure = Size (*)(const Case&);

  Shrinker(Case failing, Failure failure, CheckOf<Case> check, Measure measure)
      : best_{std::move(failing)},
        failure_{std::move(failure)},
        check_{std::move(check)},
        measure_{measure},
        size_{measure(best_)} {}

  const Case& best() const { return best_; }
  const Failure& failure() const { return failure_; }

  bool attempt(Case candidate) {
    std::optional<Failure> failure = check_(candidate);
    if (!failure || failure->signature != failure_.signature) return false;
    const Size size = measure_(candidate);
    if (size >= size_) return false;
    best_ = std::move(candidate);
    failure_ = std::move(*failure);
    size_ = size;
    return true;
  }

  /// Runs the passes in turn until none helps. It ends, because each success lowers the size.
  void run(std::span<const Pass> passes) {
    for (std::size_t next = 0, idle = 0; idle < passes.size(); next = (next + 1) % passes.size()) {
      const Size before = size_;
      passes[next](*this);
      idle = size_ < before ? 0 : idle + 1;
    }
  }

  /// Tries deleting ever smaller stretches of one of the case's lists, from the end.
  template <class Item>
  void delete_from(std::vector<Item> Case::*list) {
    for (std::ptrdiff_t length = std::ssize(best_.*list) / 2 + 1; length > 0; length /= 2)
      for (std::ptrdiff_t end = std::ssize(best_.*list); end > 0; end -= length) {
        Case candidate = best_;
        std::vector<Item>& items = candidate.*list;
        end = std::min(end, std::ssize(items));
        items.erase(items.begin() + std::max<std::ptrdiff_t>(0, end - length), items.begin() + end);
        attempt(std::move(candidate));
      }
  }

 private:
  Case best_;
  Failure failure_;
  CheckOf<Case> check_;
  Measure measure_;
  Size size_;
};

}  // namespace floorproof::fuzz
