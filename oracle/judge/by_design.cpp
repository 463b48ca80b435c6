// Judging a floor engine by the design.
#include <fmt/format.h>

#include <set>

#include "fuzz/generators/random.hpp"
#include "fuzz/shrinking/floors.hpp"
#include "oracle/judge/design_round.hpp"
#include "oracle/judge/floor_judge.hpp"
#include "oracle/judge/report.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"

namespace floorproof::oracle {
namespace {

/// Enough for each probe's few cases, such as its four ways of moving, to come up.
constexpr std::uint64_t draws_per_probe = 24;
/// When equality has failed already, and the probes only say why.
constexpr std::uint64_t draws_to_explain = 4;
/// A longer probe is sent only in whole steps.
constexpr std::int64_t most_single_frames = 400;
/// How often a floor is played while a second answer to it is looked for.
constexpr int patient_repeats = 6;

enum class Method : std::uint8_t { by_frame, by_step, repeatedly };

struct Case {
  Witness witness;
  Method method{};
  bool shrinks = false;
};

using Draws = std::vector<int>;

class DesignJudge final : public FloorJudge {
 public:
  explicit DesignJudge(const Trial& trial) : trial_{trial}, tally_{trial.session.tally} {}

  void begin() override {
    const std::uint64_t rounds =
        trial_.options.asks_for_equality() ? draws_to_explain : draws_per_probe;
    for (std::size_t index = 0; index < laws::probes().size(); ++index) {
      std::set<Draws> tried;
      for (std::uint64_t round = 0; round < rounds && trial_.session.goes_on(); ++round) {
        Draws draws;
        std::optional<FloorFile> floor;
        fuzz::with_seed(trial_.options.seed, index * draws_per_probe + round, [&] {
          floor = probe_floor(laws::probes()[index], [&](int lowest, int highest) {
            return lowest + draws.emplace_back(fuzz::roll(lowest, highest) - lowest);
          });
        });
        if (floor && tried.insert(draws).second)
          judge_probe(laws::probes()[index], *floor, draws, tried.size() == 1);
      }
      ++(tried.empty() ? tally_.probes_left_out : tally_.probes);
    }
  }

  void judge(const FloorFile& floor, Origin origin) override {
    const bool shrinks = origin != Origin::users_file;
    keep(count(play(floor, Method::by_frame)), Method::by_frame, shrinks);
    if (origin == Origin::generated || !trial_.session.goes_on()) return;
    keep(play_repeatedly(floor, trial_.engine, trial_.criteria, shrinks ? 2 : patient_repeats),
         Method::repeatedly, shrinks);
  }

  void finish() override {
    settle_unseen_fields();
    for (std::size_t done = 0; done < cases_.size(); ++done) {
      trial_.session.share_shrinking_among(cases_.size() - done);
      if (cases_[done].shrinks) shrink(cases_[done]);
      save(cases_[done].witness);
    }
    summarise(tally_, findings_);
  }

 private:
  DesignRound play(const FloorFile& floor, Method method, std::optional<RuleId> stop_at = {}) {
    if (method == Method::repeatedly)
      return play_repeatedly(floor, trial_.engine, trial_.criteria, patient_repeats);
    return play_by_design(floor, trial_.engine, trial_.criteria,
                          method == Method::by_frame ? Pace::by_frame : Pace::by_step, stop_at);
  }

  DesignRound count(DesignRound round) {
    fields_ = fields_ | round.fields;
    tally_.frames += round.frames;
    tally_.states += round.states;
    tally_.set_aside += round.set_aside ? 1 : 0;
    return round;
  }

  /// None if the engine cannot be asked it, or if the user's own rules or choices make nonsense of
  /// it.
  std::optional<FloorFile> probe_floor(const laws::Probe& probe, const laws::Draw& draw) const {
    std::optional<FloorFile> floor = laws::floor_of(probe, draw, trial_.fixed);
    if (!floor || trial_.criteria.is_waived(probe.rule) ||
        first_misfit(*floor, trial_.criteria.scope) != nullptr ||
        !can_observe_expectations(*floor, trial_.criteria.scope))
      return std::nullopt;
    if (trial_.fixed.rules == nullptr) {
      floor->rules.choices = trial_.criteria.with_stated(
          choices_of(trial_.options.profile.value_or(Profile::repaired)));
      // The others depart from the design on purpose.
      if (floor->rules.choices == choices_of(Profile::as_written) ||
          floor->rules.choices == Choices{})
        return floor;
    }
    if (is_replaced(probe.rule, floor->rules.choices)) return std::nullopt;
    try {
      reference::Floor reference{floor->catalogue, floor->rules};
      return floorproof::play(*floor, reference).unmet.empty() ? floor : std::nullopt;
    } catch (const BadInput&) {
      return std::nullopt;
    }
  }

  /// A save is blamed only for what goes right without it.
  DesignRound play_probe(const laws::Probe& probe, FloorFile floor) {
    constexpr RuleId saving = "edit/reload"_rule;
    DesignRound round = play(floor, Method::by_step);
    if (probe.rule == saving || !round.findings.is_broken(saving)) return round;
    floor.about = probe.claim;
    std::erase_if(floor.script, [](const Line& line) {
      return std::get_if<Reload>(std::get_if<Command>(&line.action)) != nullptr;
    });
    for (Line& line : floor.script)
      if (auto* const expect = std::get_if<Expect>(&line.action)) expect->rule = probe.rule;
    DesignRound unsaved = play(floor, Method::by_step);
    return unsaved.findings.is_broken(probe.rule) ? unsaved : round;
  }

  void judge_probe(const laws::Probe& probe, const FloorFile& floor, const Draws& draws,
                   bool is_first) {
    if (is_first && fuzz::size_of(floor).frames <= most_single_frames) {
      DesignRound round = count(play(floor, Method::by_frame));
      std::erase_if(round.witnesses, [](const Witness& each) { return each.is_expectation; });
      keep(std::move(round), Method::by_frame, true);
    }
    if (!trial_.session.goes_on()) return;
    DesignRound round = count(play_probe(probe, floor));
    const auto is_in_doubt = [&](const Witness& each) { return !fields_.covers(each.unseen); };
    if (std::ranges::any_of(round.witnesses, is_in_doubt)) {
      std::ranges::copy_if(round.witnesses, std::back_inserter(in_doubt_), is_in_doubt);
      std::erase_if(round.witnesses, is_in_doubt);
      round.findings.exercised[number(probe.rule)] = 0;
    }
    for (Witness& witness : round.witnesses)
      if (witness.is_expectation && !is_known(witness) && trial_.options.shrink_seconds > 0)
        simplify(probe, draws, witness);
    keep(std::move(round), Method::by_step, true);
  }

  /// A probe shrinks by its draws, so that what it expects stays true.
  void simplify(const laws::Probe& probe, Draws draws, Witness& witness) {
    for (std::size_t position = draws.size(); position-- > 0;) {
      if (draws[position] == 0) continue;
      Draws plainer = draws;
      plainer[position] = 0;
      std::size_t next = 0;
      const std::optional<FloorFile> floor = probe_floor(probe, [&](int lowest, int highest) {
        return std::min(highest, lowest + (next < plainer.size() ? plainer[next++] : 0));
      });
      if (!floor) continue;
      std::vector<Witness> found = play_probe(probe, *floor).witnesses;
      const auto again = std::ranges::find_if(found, [&](const Witness& each) {
        return each.is_expectation && each.failure.rule == witness.failure.rule;
      });
      if (again == found.end()) continue;
      witness = std::move(*again);
      draws = std::move(plainer);
    }
  }

  /// A field that no state of the whole run had is one that the engine does not report.
  void settle_unseen_fields() {
    for (Witness& witness : in_doubt_) {
      for (const laws::Field field : every<laws::Field>())
        if (const std::string name = fmt::format("field {}, which no state had", word(field));
            witness.unseen.without(fields_).has(field) &&
            std::ranges::count(tally_.left_out, name) == 0)
          tally_.left_out.push_back(name);
      if (fields_.covers(witness.unseen))
        keep({.witnesses = {std::move(witness)}}, Method::by_step, false);
    }
  }

  bool is_known(const Witness& witness) const {
    return std::ranges::any_of(cases_, [&](const Case& known) {
      return known.witness.failure.rule == witness.failure.rule;
    });
  }

  /// Each rule keeps its smallest floor.
  void keep(DesignRound round, Method method, bool shrinks) {
    findings_.add(round.findings);
    for (Witness& witness : round.witnesses) {
      const bool can_shrink = shrinks && !witness.is_expectation;
      const bool needs_repeats = witness.failure.rule == name_of("law/orders"_rule);
      Case found{std::move(witness),
                 method == Method::repeatedly && !needs_repeats ? Method::by_step : method,
                 can_shrink};
      if (found.witness.failure.broke) return give_up(std::move(found));
      const auto known =
          std::ranges::find(cases_, found.witness.failure.rule,
                            [](const Case& each) { return each.witness.failure.rule; });
      if (known == cases_.end())
        cases_.push_back(std::move(found));
      else if (std::ssize(found.witness.floor.script) < std::ssize(known->witness.floor.script) &&
               !found.witness.is_expectation)
        *known = std::move(found);
    }
  }

  void give_up(Case broken) {
    // An interruption ends the wait for a reply too, which is no fault of the engine's.
    if (!trial_.session.goes_on()) return;
    if (broken.shrinks) shrink(broken);
    for (Case& each : cases_) each.shrinks = false;
    save(broken.witness);
  }

  void shrink(Case& failing) {
    // Whole steps are far quicker, and remove most of a floor.
    if (failing.method == Method::by_frame && !failing.witness.failure.broke)
      if (const std::optional<Witness> whole =
              find_again(failing.witness.floor, failing.witness, Method::by_step))
        if (std::optional<Witness> smaller = find_again(shrunk(*whole, Method::by_step).floor,
                                                        failing.witness, Method::by_frame))
          failing.witness = std::move(*smaller);
    failing.witness = shrunk(failing.witness, failing.method);
  }

  std::optional<Witness> find_again(const FloorFile& floor, const Witness& like, Method method) {
    const auto rule = std::ranges::find(rule_names, like.failure.rule);
    const std::optional<RuleId> stop_at =
        like.failure.broke ? std::nullopt : std::optional{id_at<RuleId>(rule - rule_names.begin())};
    for (Witness& witness : play(floor, method, stop_at).witnesses)
      if (as_failure(witness.failure).signature == as_failure(like.failure).signature)
        return std::move(witness);
    return std::nullopt;
  }

  Witness shrunk(const Witness& start, Method method) {
    return trial_.shrink(start,
                         [&](const FloorFile& floor) { return find_again(floor, start, method); });
  }

  void save(Witness& witness) {
    if (witness.failure.broke) witness.floor.about = witness.failure.text;
    trial_.session.fail(witness.failure, ".floor.json", to_json(witness.floor),
                        witness.floor.script.size());
  }

  Trial trial_;
  Conformance& tally_;
  laws::Findings findings_;
  laws::Fields fields_{};
  std::vector<Case> cases_;
  std::vector<Witness> in_doubt_;
};

}  // namespace

std::unique_ptr<FloorJudge> judge_by_design(const Trial& trial) {
  return std::make_unique<DesignJudge>(trial);
}

}  // namespace floorproof::oracle
