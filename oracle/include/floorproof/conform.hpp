// Judging an engine: by the design, or by equality with the reference.
#pragma once

#include <functional>
#include <memory>

#include "spec/data/candidate.hpp"
#include "spec/data/verdict.hpp"

namespace floorproof {

/// Any of these asks for equality with the reference, within it.
struct Tolerances {
  /// Along the run.
  Micrometres position{};
  Amount fluid{};
  Microseconds time{};
  bool operator==(const Tolerances&) const = default;
};

struct Conformance;

struct ConformOptions {
  std::uint64_t seed = 1;
  /// Generated cases end at whichever limit comes first. With neither, they take ten seconds.
  std::optional<std::int64_t> cases{};
  std::optional<double> seconds{};
  /// For all the failures together.
  double shrink_seconds = 20;
  /// Paths of floors or lane scripts to run, in place of the probes, fixtures and generated cases.
  std::vector<std::string> files{};
  /// The path of a catalogue to build with; of a floor, for its rules too.
  std::string catalogue{};
  std::optional<Profile> profile{};
  /// Generated lanes have only these shapes, if any is given.
  std::vector<LaneShape> lane_shapes{};
  /// Single choices, such as `dirty_tag=same_frame`, in place of the profile's.
  std::vector<std::string> choices{};
  /// Rules by name, whose laws are left out. When the engine must equal the reference, a case is
  /// set aside from the moment that one fires.
  std::vector<std::string> waive{};
  Tolerances tolerances{};
  /// The engine must equal the reference after every frame.
  bool exact = false;
  /// Judges by the design, whatever `exact` and the tolerances say.
  bool laws = false;
  /// The folder that a failure's script is saved in.
  std::string out = "floorproof-out";
  /// Asked between cases and while shrinking. False interrupts.
  std::function<bool(const Conformance&)> go_on = [](const Conformance&) { return true; };

  bool asks_for_equality() const { return !laws && (exact || tolerances != Tolerances{}); }
};

/// A broken rule of the design, a difference from the reference, or an engine that broke.
struct Divergence {
  /// What is wrong, in a sentence.
  std::string text{};
  /// How many frames had run.
  std::int64_t frame = 0;
  std::string entity{};
  /// Of a difference: a JSON Pointer into the state, and each side's value there as JSON.
  std::string path{};
  std::string expected{};
  std::string actual{};
  /// The broken rule. Of a difference, those that fired at the entity in that frame or edit; if
  /// none did, all that fired in it.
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

  /// Of a broken rule: its name and section, what the engine did, and what the design allows.
  std::string rule{};
  std::string section{};
  std::string did{};
  std::string allowed{};
  /// Of a difference that broke no rule: the choices of ours that the engine may make otherwise.
  /// Each is a rule's name, or a `key=value` under which the two agree.
  std::vector<std::string> choices{};
  /// How it broke, if it did.
  Breakage breakage = Breakage::bad_output;
};

/// A place where the design contradicts itself, and which the engine met. It is no failure.
struct DesignFault {
  /// Its heading in the findings.
  std::string finding;
  std::string text;
};

struct RuleUse {
  std::string rule;
  std::int64_t count = 0;
};

struct TraceUse {
  std::int64_t used = 0;
  /// Log lines, and the damaged ones.
  std::int64_t passed_over = 0;
  std::int64_t damaged = 0;
  /// Requests with no reply, and replies with no request.
  std::int64_t lost = 0;
};

struct Conformance {
  std::string version{};
  /// Whether it was held to equality with the reference.
  bool exact = false;
  std::int64_t probes = 0;
  std::int64_t probes_left_out = 0;
  std::int64_t fixtures = 0;
  std::int64_t fixtures_left_out = 0;
  std::int64_t cases = 0;
  /// Floors that were cut short: by a waived rule, or where the design leaves the result open.
  std::int64_t set_aside = 0;
  /// Those after which the engine's state was checked.
  std::int64_t frames = 0;
  /// With those that were checked after an edit.
  std::int64_t states = 0;
  /// Whether any of those had anything in it to judge.
  bool has_seen_contents = false;
  /// Of the generated cases, and those at the limits.
  Ranges ranges{};
  /// Parts and fields, such as `part rails` and `field totals`.
  std::vector<std::string> left_out{};
  bool interrupted = false;
  /// The first failure, and one for each other rule that is broken.
  std::optional<Divergence> failure{};
  std::vector<Divergence> more_failures{};

  /// By the design: the stated rules whose laws had something to judge, and those that had not.
  std::vector<RuleUse> exercised{};
  std::vector<std::string> not_exercised{};
  std::vector<DesignFault> design_faults{};
  /// Why no verdict can be given, if none can.
  std::string doubt{};
  std::optional<TraceUse> lines{};

  std::vector<Divergence> failures() const;
  /// Unknown if it was interrupted, or met nothing to judge.
  Verdict verdict() const { return evidence().verdict(); }
  Evidence evidence() const;
  /// The report, for a person.
  std::string text() const;
};

/// These throw std::runtime_error for options that name something unknown or unreadable.
Conformance conform(Candidate& engine, const ConformOptions& options = {});
Conformance conform(LaneEngine& engine, const ConformOptions& options = {});

/// The reference itself, such as to stand in for parts that are not written yet.
std::unique_ptr<Candidate> reference_engine();

}  // namespace floorproof
