// The three answers that a check can give. Running out of time or finding nothing is `unknown`.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <map>
#include <string>

#include "spec/data/words.hpp"

namespace floorproof {

enum class Verdict : std::uint8_t { holds, unknown, fails };
constexpr auto words_for(Verdict) { return word_list("holds", "unknown", "fails"); }

constexpr Verdict worse(Verdict a, Verdict b) { return std::max(a, b); }

/// What a check found, with how many things it checked. Every report is made of these, and none can
/// hold on a count of zero.
class Evidence {
 public:
  /// Of a check that met nothing, or did not finish.
  constexpr Evidence() = default;
  constexpr Evidence(Verdict found, std::integral auto checked)
      : verdict_{checked > 0 ? found : worse(found, Verdict::unknown)} {}

  static constexpr Evidence of_failure() { return {Verdict::fails, 1}; }
  /// It holds unless it has failed.
  static constexpr Evidence of(bool has_failed, std::integral auto checked) {
    return {has_failed ? Verdict::fails : Verdict::holds, checked};
  }

  constexpr Verdict verdict() const { return verdict_; }

 private:
  Verdict verdict_ = Verdict::unknown;
};

/// The least and the most that was tried of one quantity.
struct Range {
  std::int64_t least = 0;
  std::int64_t most = 0;
};

/// By the quantity's name.
using Ranges = std::map<std::string, Range>;

}  // namespace floorproof
