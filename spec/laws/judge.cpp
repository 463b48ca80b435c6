#include "spec/laws/judge.hpp"

#include <utility>

#include "spec/format/state_json.hpp"
#include "spec/laws/checks/checks.hpp"

namespace floorproof::laws {

static std::vector<Place> within_two_cells(Place centre) {
  std::vector<Place> places;
  for (std::int32_t y = -2; y <= 2; ++y)
    for (std::int32_t x = std::abs(y) - 2; x <= 2 - std::abs(y); ++x)
      for (const Level level : {Level::ground, Level::under})
        places.push_back({centre.cell + Cell{x, y}, level});
  return places;
}

Judge::Judge(const Catalogue& catalogue, const FloorRules& rules, Fields promised)
    : config_{catalogue, rules}, fields_{promised}, before_{State{}} {
  make_canonical(*before_, catalogue);
}

bool Judge::take(const Command& command) {
  const std::size_t edits = history_.edits().size();
  if (!history_.take(command)) return false;
  // A job that a bot already has is finished under the settings that it was given by.
  if (history_.edits().size() > edits && history_.now().frame > 0)
    bots_with_old_jobs_ = history_.built().bots;
  if (const auto* const put = std::get_if<PutIn>(&command)) puts_.in_machines.push_back(*put);
  if (const auto* const put = std::get_if<PutAt>(&command)) {
    const bool is_on_carrier = history_.built().tiles.contains(put->at) ||
                               history_.built().machine_at(put->at.cell) != nullptr;
    (is_on_carrier ? puts_.on_carriers : puts_.on_ground).push_back(*put);
    // The engine may not have the run yet that the stack should keep its distance on.
    may_be_close_ = may_be_close_ || (is_on_carrier && !history_.edits().empty());
  }
  if (const auto* const step = std::get_if<Step>(&command))
    for (const Microseconds length : step->frame_lengths) {
      longest_uneven_frame_ = std::max(longest_uneven_frame_, length);
      if (constexpr Microseconds millisecond{1'000}; length % millisecond == Microseconds{})
        rounding_ += Microseconds{500};
    }
  return true;
}

void Judge::join_running_floor() {
  history_.assume_long_running();
  bots_with_old_jobs_ = history_.built().bots;
  before_.reset();
}

void Judge::respell(State& state) const {
  const auto is_known = [&](const MachineState& machine) {
    return history_.built().machines.contains(machine.name);
  };
  const auto is_known_bot = [&](const BotState& bot) {
    return history_.built().bots.contains(bot.name);
  };
  if (std::ranges::all_of(state.machines, is_known) &&
      std::ranges::all_of(state.bots, is_known_bot))
    return;
  State known;
  std::set<std::string> names = history_.built().bots;
  for (const Version& version : history_.versions())
    for (const auto& [name, machine] : version.built.machines) names.insert(name);
  for (const std::string& name : names) known.machines.push_back({name});
  respell_names(state, known);
}

/// §4.6 keeps every stack through a join or a flip, and also keeps stacks a spacing apart.
void Judge::find_crowded_runs(const Observation& seen) {
  const Ways& now = seen.latest().ways;
  const Ways& then = history_.versions().front().ways;
  std::vector<StackState> stacks = before_->stacks;
  for (const PutAt& put : puts_.on_carriers) stacks.push_back({put.at, put.offset});
  std::set<Place> loaded;
  for (const StackState& stack : stacks)
    if (now.piece_at(stack.at) != nullptr && then.piece_at(stack.at) != nullptr)
      loaded.insert(stack.at);
  for (const Place a : loaded)
    for (const Place b : within_two_cells(a)) {
      if (!loaded.contains(b) || then.piece_at(a)->lane == then.piece_at(b)->lane) continue;
      // An engine's run may go on past a joint that another's ends at.
      const auto is_fed_by_b = std::ranges::count(now.piece_at(a)->feeders, b) > 0;
      if (now.piece_at(b)->lane != now.piece_at(a)->lane && !is_fed_by_b) continue;
      for (const Place place : {a, b})
        crowded_.insert(now.lanes[now.piece_at(place)->lane].begin(),
                        now.lanes[now.piece_at(place)->lane].end());
    }
  if (stacks.empty()) return;
  may_be_close_ = true;
  has_joined_loaded_runs_ = has_joined_loaded_runs_ || !crowded_.empty();

  // As they would stand if the engine moved none of them.
  std::vector<StackState> unmoved = before_->stacks;
  for (const Edit& edit : history_.edits()) {
    if (edit.sort == Edit::Sort::flip && edit.when.frame < last_seen_.frame) return;
    for (StackState& stack : unmoved)
      if (edit.sort == Edit::Sort::flip && std::ranges::count(edit.places, stack.at) > 0)
        stack.offset = cell_length - stack.offset;
  }
  if (const auto close = find_close_pair(seen, unmoved); close && !crowded_.empty())
    findings_.contradictions.try_emplace(Contradiction::spacing, close->did);
}

void Judge::check_once(const Interval& interval, Findings& findings) const {
  check_runs(interval, findings);
  check_room(interval, findings);
  check_demand_order(interval, findings);
  check_lasting_networks(interval, findings);
  check_piles(interval, findings);
  check_totals(interval, findings);
  // Once components have come from nowhere, every later difference would be laid to that.
  if (!findings.is_broken("law/conservation"_rule)) check_movement(interval, findings);
}

void Judge::check_interval(const Observation& seen) {
  if (seen.has_recent(Edit::Sort::building) || seen.has_recent(Edit::Sort::removal) ||
      seen.has_recent(Edit::Sort::flip))
    find_crowded_runs(seen);
  // An engine that is given uneven frames may still run in whole ticks.
  std::vector<Microseconds> times{seen.slack.elapsed};
  if (longest_uneven_frame_ > Microseconds{}) {
    const std::int64_t rate = config_.rules.ticks_per_second;
    const double ticks = in_seconds(seen.slack.elapsed) * static_cast<double>(rate);
    for (const double whole : {std::floor(ticks), std::floor(ticks) + 1})
      times.push_back(scaled(seconds(1), whole / static_cast<double>(rate)));
  }
  std::optional<Findings> first;
  for (const InputsLeave inputs_leave : inputs_leave_)
    for (const Microseconds time : times) {
      Findings trial = findings_;
      check_once({seen, *before_, puts_, time, std::max(seen.tick(), longest_uneven_frame_),
                  inputs_leave, bots_with_old_jobs_, crowded_},
                 trial);
      if (trial.breaches.size() == findings_.breaches.size()) {
        findings_ = std::move(trial);
        if (inputs_leave != inputs_leave_.front()) inputs_leave_ = {inputs_leave};
        return;
      }
      if (!first) first = std::move(trial);
    }
  findings_ = std::move(first).value();
}

void Judge::check_settled_state(const Observation& seen) {
  crowded_.clear();
  check_what_is_listed(seen, findings_);
  check_shares(seen, findings_);
  check_reservations(seen, findings_);
  check_networks(seen, findings_);
  const auto close = may_be_close_ ? find_close_pair(seen, seen.after.stacks) : std::nullopt;
  if (close && has_joined_loaded_runs_)
    findings_.contradictions.try_emplace(Contradiction::spacing, close->did);
  if (close) return;
  may_be_close_ = has_joined_loaded_runs_ = false;
  check_spacing(seen, findings_);
}

void Judge::follow_jobs(const State& after) {
  for (const BotState& bot : before_->bots) {
    const auto later = std::ranges::find(after.bots, bot.name, &BotState::name);
    if (bot.cargo && later != after.bots.end() && !later->cargo)
      bots_with_old_jobs_.erase(bot.name);
  }
}

void Judge::observe(State& state) {
  history_.publish();
  respell(state);
  make_canonical(state, config_.catalogue);
  fields_ = fields_ | fields_in(state);
  findings_.has_seen_contents = findings_.has_seen_contents || has_contents(state);
  const Moment now = history_.now();
  const double frames_of_game = static_cast<double>(std::max(state.frame, now.frame));
  const Microseconds clock = std::max(
      now.time,
      scaled(seconds(1), frames_of_game / static_cast<double>(config_.rules.ticks_per_second)));
  const Observation seen{
      config_, history_, fields_,
      Slack{now.frame - last_seen_.frame, now.time - last_seen_.time, clock, rounding_}, state};
  // What outlasts a clear or a reload is judged by probes, as the design leaves much of it open.
  const bool is_sound = check_figures(seen, findings_) && !seen.has_recent(Edit::Sort::wipe);
  if (is_sound && before_) {
    check_interval(seen);
    if (seen.is_settled()) follow_jobs(state);
  } else if (!history_.edits().empty()) {
    may_be_close_ = may_be_close_ || !state.stacks.empty();
  }
  history_.settle();
  if (is_sound && seen.is_settled()) check_settled_state(seen);

  before_ = state;
  if (!is_sound) before_.reset();
  last_seen_ = now;
  puts_ = {};
  longest_uneven_frame_ = rounding_ = {};
}

}  // namespace floorproof::laws
