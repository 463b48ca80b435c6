// Conformance as a GoogleTest assertion: EXPECT_TRUE(floorproof::conforms(engine)).
#pragma once

#include <gtest/gtest.h>

#include <floorproof/conform.hpp>

namespace floorproof {

template <class E>
  requires std::derived_from<E, Candidate> || std::derived_from<E, LaneEngine>
testing::AssertionResult conforms(E& engine, const ConformOptions& options = {.cases = 200}) {
  const Conformance result = conform(engine, options);
  return testing::AssertionResult{result.verdict() == Verdict::holds} << '\n' << result.text();
}

}  // namespace floorproof
