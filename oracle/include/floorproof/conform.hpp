// Judging an engine against the reference.
#pragma once

#include <functional>
#include <memory>

#include "spec/data/candidate.hpp"
#include "spec/data/verdict.hpp"

namespace floorproof {

struct Tolerances {
  /// Along the run.
  Micrometres position{};
  Amount fluid{};
  Microseconds time{};
};

struct Conformance;

struct ConformOptions {
  std::uint64_t seed = 1;
  /// Generated cases end at whichever limit comes first. With neither, they take ten seconds.
  std::optional<std::int64_t> cases{};
  std::optional<double> seconds{};
  double shrink_seconds = 60;
  /// Paths of floors or lane scripts to run, in place of the fixtures and generated cases.
  std::vector<std::string> files{};
  /// The path of a catalogue to build with; of a floor, for its rules too.
  std::string catalogue{};
  std::optional<Profile> profile{};
  /// Rules by name. A case is set aside from the moment that one fires.
  std::vector<std::string> waive{};
  Tolerances tolerances{};
  /// Checks the laws and rates on the engine's own states, and compares none.
  bool laws = false;
  /// The folder that a failure's script is saved in.
  std::string out = "floorproof-out";
  /// Asked between cases and while shrinking. False interrupts.
  std::function<bool(const Conformance&)> go_on = [](const Conformance&) { return true; };
};

struct Divergence {
  /// What is wrong, in a sentence.
  std::string text{};
  /// How many frames had run.
  std::int64_t frame = 0;
  std::string entity{};
  /// A JSON Pointer into the state, and each side's value there as JSON.
  std::string path{};
  std::string expected{};
  std::string actual{};
  /// Those that fired at the entity in that frame or edit; if none did, all that fired in it.
  std::vector<std::string> rules{};
  std::string drawing{};
  /// The script that replays it.
  std::string file{};
  std::size_t commands = 0;
  /// The engine crashed, hung or broke the protocol.
  bool broke = false;
  std::string last_request{};
  std::string errors{};
  /// Where the entity is, if it has a place.
  std::optional<Cell> cell{};
};

struct Conformance {
  std::string version{};
  std::int64_t fixtures = 0;
  std::int64_t fixtures_left_out = 0;
  std::int64_t cases = 0;
  /// Cases and fixtures that a waived rule cut short.
  std::int64_t set_aside = 0;
  /// Those after which the engine's state was checked.
  std::int64_t frames = 0;
  /// With those that were checked after an edit.
  std::int64_t states = 0;
  /// Parts and fields, such as `part rails` and `field totals`.
  std::vector<std::string> left_out{};
  bool interrupted = false;
  std::optional<Divergence> failure{};

  /// Unknown if it was interrupted, checked no state, or set aside every frame.
  Verdict verdict() const;
  /// The report, for a person.
  std::string text() const;
};

/// These throw std::runtime_error for options that name something unknown or unreadable.
Conformance conform(Candidate& engine, const ConformOptions& options = {});
Conformance conform(LaneEngine& engine, const ConformOptions& options = {});

/// The reference itself, such as to stand in for parts that are not written yet.
std::unique_ptr<Candidate> reference_engine();

}  // namespace floorproof
