// The two ways to judge an engine of whole floors, one floor at a time.
#pragma once

#include "fuzz/shrinking/floors.hpp"
#include "oracle/judge/criteria.hpp"
#include "oracle/judge/design_round.hpp"
#include "oracle/judge/session.hpp"
#include "spec/laws/probes/probes.hpp"

namespace floorproof::oracle {

/// Where a floor comes from, which decides how it is sent and whether it is shrunk.
enum class Origin : std::uint8_t { fixture, generated, generated_and_sent_whole, users_file };

class FloorJudge {
 public:
  virtual ~FloorJudge() = default;
  virtual void begin() {}
  virtual void judge(const FloorFile& floor, Origin origin) = 0;
  /// Puts what is left to say in the session's tally.
  virtual void finish() {}
};

/// All that a judge is given. It must outlive the judge.
struct Trial {
  Candidate& engine;
  const ConformOptions& options;
  const Criteria& criteria;
  Session& session;
  laws::Fixed fixed;

  /// Whether the engine makes whichever choices a floor has.
  bool varies_choices() const {
    return criteria.scope.follows_choices() && !options.profile && options.choices.empty();
  }
  /// Shrinking must not change what the engine cannot, or the floor would fail for that instead.
  bool may_shrink_to(const FloorFile& smaller, const FloorFile& floor) const {
    return (varies_choices()
                ? proposals_in(smaller.rules.choices) == proposals_in(floor.rules.choices)
                : smaller.rules.choices == floor.rules.choices) &&
           (fixed.rules == nullptr || smaller.rules == floor.rules) &&
           (fixed.catalogue == nullptr || smaller.catalogue == floor.catalogue) &&
           session.may_shrink();
  }

  /// The smallest floor on which `find` meets a failure like that of `start`.
  Witness shrink(const Witness& start, std::invocable<const FloorFile&> auto find) const {
    std::map<std::string, Witness> seen;
    const auto key_of = [](FloorFile floor) {
      floor.about.clear();
      return one_line(to_json(floor));
    };
    const std::optional<fuzz::Shrunk> result =
        fuzz::shrink(start.floor, [&](FloorFile& candidate) -> std::optional<fuzz::Failure> {
          const std::optional<Witness> found = seen.empty() ? std::optional{start}
                                               : may_shrink_to(candidate, start.floor)
                                                   ? find(candidate)
                                                   : std::nullopt;
          if (!found) return std::nullopt;
          candidate.script = found->floor.script;
          return as_failure(seen.insert_or_assign(key_of(candidate), *found).first->second.failure);
        });
    return seen.at(key_of(result.value().floor));
  }
};

/// It stops at the first difference.
std::unique_ptr<FloorJudge> judge_by_equality(const Trial& trial);
/// It begins with the probes, and reports one failure for each rule that is broken.
std::unique_ptr<FloorJudge> judge_by_design(const Trial& trial);

}  // namespace floorproof::oracle
