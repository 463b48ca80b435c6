
#include <fmt/format.h>

#include "spec/laws/checks/checks.hpp"

namespace floorproof::laws {
namespace {

struct Count {
  std::int64_t least = 0;
  std::int64_t most = 0;
};

Range times(Amount amount, Count count) {
  const Amount a = scaled(amount, static_cast<double>(count.least));
  const Amount b = scaled(amount, static_cast<double>(count.most));
  return {std::min(a, b), std::max(a, b)};
}

/// The runs of one machine in one interval.
class Runs {
 public:
  Runs(const Interval& interval, const Machine& machine)
      : interval_{interval},
        machine_{machine},
        is_seen_{interval.fields.has(Field::run) && !was_removed(interval, machine.name)},
        first_{is_seen_ ? machine_in(interval.before, machine.name).run : std::nullopt},
        last_{is_seen_ ? machine_in(interval.after, machine.name).run : std::nullopt} {}

  /// The run of the first state is still the one under way. One that is over may wait to end.
  bool may_go_on() const {
    if (!first_ || !last_ || first_->recipe != last_->recipe) return false;
    const Microseconds due = first_->left - interval_.time;
    const Microseconds slack = slack_of(first_->recipe);
    if (may_be_stopped()) return last_->left <= first_->left + slack && last_->left >= due - slack;
    return last_->left >= due - slack && last_->left <= std::max(due, Microseconds{}) + slack;
  }

  bool may_have_ended() const {
    return first_ && first_->left <= interval_.time + slack_of(first_->recipe);
  }

  /// The design does not say what becomes of a run whose recipe is turned off.
  bool may_be_stopped() const {
    return first_ &&
           (!machine_.is_on(first_->recipe) || (!interval_.is_settled() && machine_.was_altered));
  }

  /// How many runs of the recipe have ended.
  Count ended(const RecipeLayout& recipe) const {
    if (!recipe.can_run) return {};
    const bool may_start = machine_.is_on(recipe.recipe) ||
                           (machine_.was_altered && (!is_seen_ || !interval_.is_settled()));
    Count count;
    if (first_ && first_->recipe == recipe.recipe && may_have_ended())
      count = {may_go_on() || may_be_stopped() ? 0 : 1, 1};
    if (!may_start || interval_.slack.frames == 0) return count;
    const Microseconds shortest = scaled(recipe.run_length, 1 - rate_error);
    count.most += spare_time() / std::max(shortest, Microseconds{1}) + (is_seen_ ? 0 : 1);
    return count;
  }

  /// What the inputs of runs that have not ended do to the buffer.
  Range taken_early(const RecipeLayout& recipe, Amount takes) const {
    if (!is_seen_) {
      const bool may_run =
          recipe.can_run && (machine_.is_on(recipe.recipe) || machine_.was_altered);
      return may_run ? Range{-takes, takes} : Range{};
    }
    const auto is_of = [&](const std::optional<RunState>& run) {
      return run && run->recipe == recipe.recipe;
    };
    Range gain;
    if (interval_.inputs_leave == InputsLeave::at_start)
      gain = times(takes, {(is_of(first_) ? 1 : 0) - (is_of(last_) ? 1 : 0),
                           (is_of(first_) ? 1 : 0) - (is_of(last_) ? 1 : 0)});
    if (is_of(first_) && may_be_stopped()) gain.least -= takes;
    return gain;
  }

  /// A state does not say which kind a stock's run has taken.
  Range gained_by_stock(KindId kind) const {
    const Count count = ended_in_all();
    const bool may_run = std::ranges::any_of(machine_.layout->recipes, &RecipeLayout::can_run);
    const bool is_one_run = is_seen_ && count.most == 0 && may_go_on();
    Range gain{may_run && !is_one_run && (last_ || !is_seen_) ? -one_unit : Amount{},
               may_run && !is_one_run && (first_ || !is_seen_) ? one_unit : Amount{}};
    if (is_consumption_seen()) {
      const Amount consumed = amount_in(machine_in(interval_.after, machine_.name).consumed, kind) -
                              amount_in(machine_in(interval_.before, machine_.name).consumed, kind);
      gain += {-consumed, -consumed};
    } else {
      gain += {may_be_swept_into() ? -unlimited(one_unit) : times(-one_unit, count).least, {}};
    }
    return gain;
  }

  void check(Findings& findings) const {
    if (is_seen_ && last_ && !check_recipe(findings)) return;
    if (first_ && !may_have_ended() && !may_be_stopped())
      check_countdown(findings);
    else if (last_ && !may_go_on())
      check_start(findings);
    if (machine_.layout->has_stock() && is_consumption_seen()) check_consumption(findings);
  }

  Count ended_in_all() const {
    Count all;
    for (const RecipeLayout& recipe : machine_.layout->recipes) {
      all.least += ended(recipe).least;
      all.most += ended(recipe).most;
    }
    return all;
  }

 private:
  Microseconds length_of(RecipeId recipe) const {
    const std::optional<RecipeSlot> slot = machine_.layout->slot_of(recipe);
    return slot ? machine_.layout->recipes[*slot].run_length : Microseconds{};
  }
  Microseconds slack_of(RecipeId recipe) const { return interval_.slack.time(length_of(recipe)); }
  bool is_consumption_seen() const {
    return interval_.fields.has(Field::consumed) && !was_removed(interval_, machine_.name);
  }
  bool may_be_swept_into() const {
    return machine_.type->sweeps && !interval_.history.built().bots.empty();
  }

  /// The time for whole runs. An engine may carry up to a frame over from the run before.
  Microseconds spare_time() const {
    if (first_ && !may_have_ended() && !may_be_stopped()) return {};
    Microseconds spare = interval_.time + interval_.longest_frame + interval_.slack.time();
    if (first_ && !may_be_stopped()) spare -= std::max(first_->left, Microseconds{});
    if (last_ && !may_go_on())
      spare -= std::max(length_of(last_->recipe) - last_->left, Microseconds{});
    return std::max(spare, Microseconds{});
  }

  Complaint complaint(const std::string& did, std::string allowed) const {
    return {quote(machine_.name) + " " + did, std::move(allowed), machine_.footprint.at};
  }

  bool check_recipe(Findings& findings) const {
    const std::optional<RecipeSlot> slot = machine_.layout->slot_of(last_->recipe);
    return findings.require("run/never"_rule, slot && machine_.layout->recipes[*slot].can_run, [&] {
      return complaint("runs " + interval_.config.name_of(last_->recipe),
                       "only its type's recipes that take something and change it");
    });
  }

  void check_countdown(Findings& findings) const {
    findings.require("run/length"_rule, may_go_on(), [&] {
      return complaint(
          fmt::format("had {} left of a run, and {} later has {}", text(first_->left),
                      text(interval_.time), last_ ? text(last_->left) + " left" : "none"),
          "the same run, with " + text(first_->left - interval_.time) + " left");
    });
  }

  void check_start(Findings& findings) const {
    const std::string recipe = interval_.config.name_of(last_->recipe);
    if (interval_.is_settled())
      findings.require("run/recipe"_rule, machine_.is_on(last_->recipe), [&] {
        return complaint("started a run of " + recipe, "only the recipes that are on");
      });
    // An engine may count a run in whole ticks.
    const Microseconds length = length_of(last_->recipe);
    const Microseconds slack = slack_of(last_->recipe) + interval_.longest_frame;
    const Microseconds least = length - interval_.time;
    findings.require(
        "run/length"_rule, last_->left <= length + slack && last_->left >= least - slack, [&] {
          return complaint(
              fmt::format("started a run of {}, and has {} left of it", recipe, text(last_->left)),
              fmt::format("{} to {}, as the run lasts {}", text(std::max(least, Microseconds{})),
                          text(length), text(length)));
        });
  }

  void check_consumption(Findings& findings) const {
    Amount consumed;
    Amount slack;
    const Count count = ended_in_all();
    for (const auto& [state, sign] : {std::pair{&interval_.after, 1}, {&interval_.before, -1}})
      for (const Lot& lot : machine_in(*state, machine_.name).consumed) {
        consumed += lot.amount * sign;
        slack += scaled(interval_.amount_slack(lot.kind, lot.amount),
                        static_cast<double>(count.most + 1));
      }
    if (consumed == Amount{} && count.least == 0) return;
    const Range due = times(one_unit, count);
    const bool fits =
        consumed >= due.least - slack && (consumed <= due.most + slack || may_be_swept_into());
    findings.require("run/consume"_rule, fits, [&] {
      return complaint(
          fmt::format("consumed {} in {}", text(consumed), text(interval_.time)),
          fmt::format("one for each run that ended, which is {} to {}", count.least, count.most));
    });
  }

  const Interval& interval_;
  const Machine& machine_;
  bool is_seen_;
  std::optional<RunState> first_;
  std::optional<RunState> last_;
};

}  // namespace

bool was_removed(const Observation& seen, const std::string& name) {
  return seen.history.has_removed(name);
}

Range gained_by_runs(const Interval& interval, const Machine& machine, KindId kind) {
  const Runs runs{interval, machine};
  Range gain;
  std::int64_t most_runs = 0;
  if (machine.layout->has_stock()) {
    gain = runs.gained_by_stock(kind);
    most_runs = runs.ended_in_all().most;
  }
  for (const RecipeLayout& recipe : machine.layout->recipes) {
    const Recipe& declared = interval.config.catalogue.recipes[recipe.recipe];
    const Amount takes = amount_in(declared.takes, kind);
    const Amount makes = amount_in(declared.makes, kind);
    if (takes == Amount{} && makes == Amount{}) continue;
    gain += times(makes - takes, runs.ended(recipe));
    gain += runs.taken_early(recipe, takes);
    most_runs += runs.ended(recipe).most;
  }
  // With no frame, only an edit that ends a run can give its inputs back.
  if (interval.slack.frames == 0 && !was_removed(interval, machine.name) &&
      !interval.has_recent(Edit::Sort::setting))
    gain.most = std::max(gain.least, std::min(gain.most, Amount{}));
  // run/tolerance
  if (interval.config.is_solid(kind)) return gain;
  const Amount shortfall =
      scaled(interval.config.rules.fluid_tolerance, static_cast<double>(most_runs + 1));
  return gain += {-shortfall, shortfall};
}

void check_runs(const Interval& interval, Findings& findings) {
  for (const auto& [name, machine] : interval.built().machines)
    if (find_machine(interval.after, name) != nullptr) Runs{interval, machine}.check(findings);
}

}  // namespace floorproof::laws
