// The three answers that a check can give. Running out of time or finding nothing is `unknown`.
#pragma once

#include <algorithm>

#include "spec/data/words.hpp"

namespace floorproof {

enum class Verdict : std::uint8_t { holds, unknown, fails };

constexpr auto words_for(Verdict) { return word_list("holds", "unknown", "fails"); }

constexpr Verdict worse(Verdict a, Verdict b) { return std::max(a, b); }

}  // namespace floorproof
