// Playing one floor on an engine, under the design's laws.
#pragma once

#include "oracle/judge/lockstep.hpp"
#include "spec/laws/findings.hpp"

namespace floorproof::oracle {

/// A failure, with the floor as far as it had been sent.
struct Witness {
  Divergence failure;
  FloorFile floor;
  /// An `expect` line failed. Then the floor proves nothing with a line taken out.
  bool is_expectation = false;
  /// The fields that it is about, if the engine has neither promised nor shown them.
  laws::Fields unseen{};
};

struct DesignRound {
  laws::Findings findings{};
  /// One for each breach, and then one if the engine broke.
  std::vector<Witness> witnesses{};
  /// Those that the engine promised or showed.
  laws::Fields fields{};
  std::int64_t frames = 0;
  std::int64_t states = 0;
  bool set_aside = false;
};

/// The reference runs beside it only to say which commands make sense, and to be drawn.
DesignRound play_by_design(const FloorFile& floor, Candidate& engine, const Criteria& criteria,
                           Pace pace, std::optional<RuleId> stop_at = {});

/// Plays it with whole steps so many times, and finds a breach of law/orders if they differ.
DesignRound play_repeatedly(const FloorFile& floor, Candidate& engine, const Criteria& criteria,
                            int times);

/// Whether the engine reports what the floor's rules expect something of.
bool can_observe_expectations(const FloorFile& floor, const Scope& scope);

}  // namespace floorproof::oracle
