// What an engine is held to, and what those laws have found so far.
#pragma once

#include <algorithm>
#include <map>

#include "spec/rules/rule_id.hpp"

namespace floorproof::laws {

struct Complaint {
  /// Two clauses, each with no full stop.
  std::string did;
  std::string allowed;
  std::optional<Cell> where{};
};

struct Breach {
  RuleId rule{};
  Complaint complaint;
};

/// One sentence, with the rule's name and section.
std::string sentence_of(const Breach& breach);

/// Where two sentences of the design cannot both be kept. An engine may keep either.
enum class Contradiction : std::uint8_t { queue, spacing };
constexpr auto words_for(Contradiction) {
  return word_list("Reservations overflow the queue", "A flip can put two stacks in one place");
}

struct Findings {
  /// The first of each rule, in the order that they were met.
  std::vector<Breach> breaches;
  /// How often each rule's law had something to judge.
  std::array<std::int64_t, rule_count> exercised{};
  /// With what happened the first time.
  std::map<Contradiction, std::string> contradictions;
  /// Until some state has had contents, the laws have had nothing to judge.
  bool has_seen_contents = false;

  bool is_broken(RuleId rule) const {
    return std::ranges::find(breaches, rule, &Breach::rule) != breaches.end();
  }
  void exercise(RuleId rule) { ++exercised[number(rule)]; }
  void breach(RuleId rule, Complaint complaint) {
    if (!is_broken(rule)) breaches.push_back({rule, std::move(complaint)});
  }

  /// Takes in the counts and contradictions of another floor.
  void add(const Findings& other) {
    std::ranges::transform(exercised, other.exercised, exercised.begin(), std::plus{});
    has_seen_contents = has_seen_contents || other.has_seen_contents;
    contradictions.insert(other.contradictions.begin(), other.contradictions.end());
  }

  /// One use of a law. Returns whether it holds.
  template <std::invocable Describe>
  bool require(RuleId rule, bool holds, Describe describe) {
    exercise(rule);
    if (!holds && !is_broken(rule)) breach(rule, describe());
    return holds;
  }
};

/// The rule's law on an engine's states, if it has one, and then the claim of each of its probes.
/// Empty for a rule of ours, and for one that leaves no trace in the state.
std::vector<std::string_view> laws_of(RuleId rule);

}  // namespace floorproof::laws
