#include "oracle/judge/design_round.hpp"

#include <fmt/format.h>

#include "oracle/judge/drawing.hpp"
#include "oracle/judge/report.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/files.hpp"
#include "spec/format/state_json.hpp"
#include "spec/laws/judge.hpp"

namespace floorproof::oracle {
namespace {

const Expect* ruled_expectation(const Line& line) {
  const auto* const expect = std::get_if<Expect>(&line.action);
  return expect != nullptr && expect->rule && number(*expect->rule) < rule_count ? expect : nullptr;
}

laws::Fields fields_read_by(const Expect& expect) {
  const std::vector<std::string> keys = split_pointer(expect.path);
  if (keys.empty()) return {};
  return laws::fields_named(keys.size() > 2 && keys[0] == "machines" ? "machines/" + keys[2]
                                                                     : keys[0]);
}

/// The rule that an engine breaks by refusing a plain command. A `put` and a bot are ours.
std::optional<RuleId> rule_of_command(const Command& command) {
  using Found = std::optional<RuleId>;
  return std::visit(Overloaded{[](const PlaceMachine&) -> Found { return "edit/place"_rule; },
                               [](const Lay&) -> Found { return "edit/lay"_rule; },
                               [](const RemoveAt&) -> Found { return "edit/remove"_rule; },
                               [](const RemoveNamed&) -> Found { return "edit/remove"_rule; },
                               [](const Flip&) -> Found { return "belt/flip"_rule; },
                               [](const SetMachine&) -> Found { return "settings/request"_rule; },
                               [](const SetSupply&) -> Found { return "supply/stock"_rule; },
                               [](const Clear&) -> Found { return "edit/clear"_rule; },
                               [](const Reload&) -> Found { return "edit/reload"_rule; },
                               [](const auto&) { return Found{}; }},
                    command);
}

bool is_put(const Command& command) {
  return std::holds_alternative<PutAt>(command) || std::holds_alternative<PutIn>(command);
}

class DesignPlayer {
 public:
  DesignPlayer(const FloorFile& floor, Candidate& engine, const Criteria& criteria, Pace pace,
               std::optional<RuleId> stop_at)
      : floor_{floor},
        sent_{.rules = floor.rules, .catalogue = floor.catalogue, .schedule = floor.schedule},
        engine_{engine},
        criteria_{criteria},
        pace_{pace},
        stop_at_{stop_at},
        is_probe_{std::ranges::any_of(floor.script, ruled_expectation)},
        reference_{floor.catalogue, floor.rules},
        judge_{floor.catalogue, floor.rules, criteria.promised} {}

  /// Each state is compared with `earlier`'s, if it has one, and otherwise added to it.
  DesignRound play(std::vector<State>* earlier = nullptr) {
    earlier_ = earlier;
    guard([&] { engine_.reset(floor_.catalogue, floor_.rules); });
    for (const Line& line : floor_.script) {
      if (is_over_) break;
      if (const auto* const command = std::get_if<Command>(&line.action))
        send(*command);
      else if (is_probe_)
        check(line);
    }
    observe();
    round_.findings = judge_.findings();
    round_.fields = judge_.fields();
    return std::move(round_);
  }

 private:
  template <std::invocable Call>
  bool guard(Call call) {
    try {
      call();
      return true;
    } catch (const std::exception&) {
      round_.witnesses.push_back({breakage(), sent_});
      round_.witnesses.back().failure.frame = judge_.history().now().frame;
      is_over_ = true;
      return false;
    }
  }

  void set_aside() { round_.set_aside = is_over_ = true; }

  /// Where serials start is ours, so a machine is not left to take its name from one.
  Command named(Command command) const {
    if (auto* const place = std::get_if<PlaceMachine>(&command); place && place->name.empty())
      place->name = fmt::format("{}#{}", floor_.catalogue.types[place->type].name,
                                number(judge_.history().built().next_serial));
    return command;
  }

  bool has_no_buffer(const Command& command) const {
    const auto* const put = std::get_if<PutIn>(&command);
    const laws::Machine* const machine =
        put != nullptr ? judge_.history().built().machine_named(put->name) : nullptr;
    return machine != nullptr && machine->type->splits;
  }

  void send(const Command& command) {
    if (!criteria_.scope.allows(command, reference_) || has_no_buffer(command)) return;
    if (const auto* const step = std::get_if<Step>(&command)) return send_step(*step);
    // The design does not say what is refused, or how.
    const Reply expected = reference_.apply(command);
    if (expected && (!is_put(command) || expected->code != RefusalCode::no_room)) return;
    sent_.script.push_back({command, expected ? std::optional{expected->code} : std::nullopt});
    const Command whole = named(command);
    Reply reply;
    if (!guard([&] { reply = engine_.apply(whole); })) return;
    is_observed_ = false;
    // Only its `expect` lines make a floor a probe, so a refusal replays only with them.
    if (reply && is_probe_) sent_.script = floor_.script;
    if (const std::optional<RuleId> rule = rule_of_command(command); rule && is_probe_)
      judge_.findings().require(*rule, !reply, [&] {
        return laws::Complaint{
            fmt::format("it refused {} as {}",
                        printable(one_line(to_json(Line{whole}, floor_.catalogue))),
                        word(reply->code)),
            "it is carried out"};
      });
    collect(true);
    if (reply ? is_probe_ || !is_put(command) : !judge_.take(whole)) return set_aside();
    if (std::holds_alternative<PlaceMachine>(command) || std::holds_alternative<Lay>(command))
      return;
    is_look_owed_ = is_large(reference_.world());
    if (!is_look_owed_) observe();
  }

  void send_step(const Step& step) {
    if (std::exchange(is_look_owed_, false)) observe();
    if (is_over_) return;
    if (pace_ == Pace::by_step) {
      sent_.script.push_back({step});
      return send_frames(step);
    }
    sent_.script.push_back({Step{}});
    bool runs_ahead = false;
    guard([&] { runs_ahead = engine_.foresee(step); });
    const auto done = [&]() -> Step& {
      return std::get<Step>(std::get<Command>(sent_.script.back().action));
    };
    for (const Microseconds length : step.frame_lengths)
      if (!is_over_) send_frames({.frame_lengths = {done().frame_lengths.emplace_back(length)}});
    while (!is_over_ && done().frames < step.frames) {
      ++done().frames;
      send_frames({.frames = 1});
    }
    // It may have broken at any frame that it was asked for.
    if (runs_ahead && !round_.witnesses.empty() && round_.witnesses.back().failure.broke)
      round_.witnesses.back().floor.script.back() = {step};
  }

  void send_frames(const Command& step) {
    // In a probe no reply depends on what has moved, so the reference need only rebuild.
    const bool is_long = is_probe_ && std::get<Step>(step).frames > laws::settling_frames;
    std::ignore = reference_.apply(is_long ? Command{Step{.frames = laws::settling_frames}} : step);
    if (!guard([&] {
          if (engine_.apply(step)) throw EngineBroke{"sent a malformed reply: it refused a step"};
        }))
      return;
    judge_.take(step);
    is_observed_ = false;
    ++round_.frames;
    observe();
  }
  void send_frames(const Step& step) { send_frames(Command{step}); }

  void observe() {
    if (is_over_ || std::exchange(is_observed_, true)) return;
    if (!guard([&] { engine_.observe_into(seen_); })) return;
    judge_.observe(seen_);
    if (earlier_ != nullptr) compare_with_earlier();
    ++round_.states;
    collect(false);
  }

  void compare_with_earlier() {
    const auto position = static_cast<std::size_t>(round_.states);
    if (position == earlier_->size()) return earlier_->push_back(seen_);
    const State& first = (*earlier_)[position];
    judge_.findings().require("law/orders"_rule, first == seen_, [&] {
      const Difference difference = with_zeros(
          first_difference(to_json(first, floor_.catalogue), to_json(seen_, floor_.catalogue))
              .value_or(Difference{"the state", "one thing", "another"}));
      return laws::Complaint{
          printable(fmt::format("it answered the same script in two ways: {} was {}, and then {}",
                                difference.path, one_line(difference.first),
                                one_line(difference.second))),
          "one answer. Two are the sign of a missing dependency between processors, or of "
          "something that a reset leaves behind"};
    });
  }

  void check(const Line& line) {
    observe();
    const Expect* const expect = ruled_expectation(line);
    if (is_over_ || (expect == nullptr && !std::holds_alternative<Mark>(line.action))) return;
    sent_.script.push_back(line);
    Json state = to_json(seen_, floor_.catalogue);
    if (expect == nullptr) {
      mark_ = std::move(state);
      return;
    }
    std::optional<std::string> why;
    try {
      why = unmet(*expect, state, mark_, floor_.catalogue);
    } catch (const BadInput& error) {
      why = expect->path + ": " + error.what() + ", expected it to be there";
    }
    const laws::Fields unseen = fields_read_by(*expect).without(judge_.fields());
    if (!why && !unseen.empty()) return;
    judge_.findings().require(*expect->rule, !why, [&] {
      constexpr std::string_view joint = ", expected ";
      const std::size_t split = why->rfind(joint);
      std::string did = why->substr(0, split);
      if (did.ends_with(" is null")) did += ", as the state has no such entry";
      return laws::Complaint{
          did, why->substr(split + joint.size()) +
                   (floor_.about.empty() ? "" : ", since " + printable(floor_.about))};
    });
    collect(true, unseen);
  }

  void collect(bool is_expectation, laws::Fields unseen = {}) {
    const std::vector<laws::Breach>& breaches = judge_.findings().breaches;
    for (; collected_ < breaches.size(); ++collected_) {
      const laws::Breach& breach = breaches[collected_];
      if (criteria_.is_waived(breach.rule)) continue;
      Witness witness{as_divergence(breach, judge_.history().now().frame), sent_, is_expectation,
                      unseen};
      witness.failure.drawing = draw(reference_, seen_, witness.failure.cell);
      witness.floor.about = is_expectation ? floor_.about : witness.failure.text;
      if (!is_expectation)
        std::erase_if(witness.floor.script, [](const Line& line) {
          return !std::holds_alternative<Command>(line.action);
        });
      round_.witnesses.push_back(std::move(witness));
      is_over_ = is_over_ || breach.rule == stop_at_;
    }
  }

  const FloorFile& floor_;
  FloorFile sent_;
  Candidate& engine_;
  const Criteria& criteria_;
  Pace pace_;
  std::optional<RuleId> stop_at_;
  bool is_probe_;
  reference::Floor reference_;
  laws::Judge judge_;
  std::vector<State>* earlier_ = nullptr;
  State seen_;
  Json mark_;
  bool is_observed_ = false;
  bool is_look_owed_ = false;
  bool is_over_ = false;
  std::size_t collected_ = 0;
  DesignRound round_;
};

}  // namespace

DesignRound play_by_design(const FloorFile& floor, Candidate& engine, const Criteria& criteria,
                           Pace pace, std::optional<RuleId> stop_at) {
  return DesignPlayer{floor, engine, criteria, pace, stop_at}.play();
}

DesignRound play_repeatedly(const FloorFile& floor, Candidate& engine, const Criteria& criteria,
                            int times) {
  std::vector<State> states;
  DesignRound round;
  for (int played = 0; played < times; ++played) {
    DesignRound next = DesignPlayer{floor, engine, criteria, Pace::by_step, {}}.play(&states);
    std::ranges::move(round.witnesses, std::back_inserter(next.witnesses));
    round = std::move(next);
    const auto has_broken = [](const Witness& witness) { return witness.failure.broke; };
    if (round.findings.is_broken("law/orders"_rule) ||
        std::ranges::any_of(round.witnesses, has_broken))
      break;
  }
  return round;
}

bool can_observe_expectations(const FloorFile& floor, const Scope& scope) {
  return std::ranges::all_of(floor.script, [&](const Line& line) {
    const Expect* const expect = ruled_expectation(line);
    return expect == nullptr || scope.has_all(fields_read_by(*expect));
  });
}

}  // namespace floorproof::oracle
