#include "model/explore/floors/expander.hpp"

#include "model/checking/order_check.hpp"
#include "reference/state/packing.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;
using namespace invariants;

constexpr std::size_t most_whole_orders = 2'000;
/// The clock's usual periods divide it, so a floor that has stopped is one state.
constexpr std::int64_t most_ticks_skipped = 60;

/// Runs that have come to be alike then stop in the same state, whenever each began.
bool is_stopping_place(const Effects& effects) {
  return std::ranges::any_of(effects, [](const Effect& effect) {
    return effect.sort == Effect::Sort::supplied || effect.sort == Effect::Sort::ran;
  });
}

}  // namespace

/// Finds, while a frame runs in the simulator's order, the other orders that are worth running.
class Expander::OrderProbe final : public Check {
 public:
  OrderProbe(CheckContext& check_context, const schedule::Orders& orders)
      : Check{check_context}, orders_{orders} {}

  void before_frame(const World&, std::optional<Microseconds>) override { passes_ = 0; }

  void before_pass(const World& world, const Context& context) override {
    ++passes_;
    if (!is_active_ || !orders_.can_differ(world)) return;
    const std::vector<schedule::Ending> endings = orders_.endings(world, context);
    const auto found = orders_.find_race(world, context, endings);
    if (found && race.empty()) race = checking::describe(*found, context.setup);
    if (found || endings.size() > 1)
      for (const schedule::Ending& ending : endings) worth_running_.push_back(ending.order);
  }

  void begin() {
    is_active_ = true;
    race.clear();
  }

  /// One order holds for all the passes of a frame, so if there are several, each order is run.
  std::vector<schedule::Listing> end(bool& left_orders_out) {
    is_active_ = false;
    std::vector<schedule::Listing> found = std::exchange(worth_running_, {});
    if (found.empty() || passes_ == 1) return found;
    if (auto all = orders_.all_legal(most_whole_orders)) return std::move(*all);
    left_orders_out = true;
    return found;
  }

  /// The first that was found in the frame.
  std::string race;

 private:
  const schedule::Orders& orders_;
  std::vector<schedule::Listing> worth_running_;
  int passes_ = 0;
  bool is_active_ = false;
};

Expander::Expander(const SearchContext& context)
    : context_{context},
      floor_{context.start},
      monitor_{floor_.setup(), context.mechanics},
      orders_{precedence_of(context.file), context.mechanics},
      abstraction_{floor_.setup(), context.file.explore, context.start_json},
      cursor_{context.store, floor_.world()} {
  for (const Condition& condition : context.file.explore.conditions)
    judges_.emplace_back(condition.expect, context.start_json);
  if (!context.file.explore.skip.has(Concern::invariants)) monitor_.add_invariants();
  monitor_.add(record_effects(monitor_.check_context(), effects_));
  auto probe = std::make_unique<OrderProbe>(monitor_.check_context(), orders_);
  probe_ = probe.get();
  monitor_.add(std::move(probe));
  floor_.watch(&monitor_);
}

std::string Expander::packed_start() {
  const Exploration& exploration = context_.file.explore;
  abstraction_.apply(floor_.world());
  std::string packed;
  pack({exploration.edits.empty() ? 0 : static_cast<std::uint64_t>(exploration.budget)}, packed);
  return packed;
}

void Expander::pack(const History& history, std::string& packed) {
  cursor_.pack(packed);
  for (const std::uint64_t part : {history.edits_left, history.met, history.moves})
    pack_number(part, packed);
}

Expander::History Expander::load() {
  std::string_view bytes = state_;
  cursor_.load(bytes);
  is_loaded_ = true;
  return {unpack_number(bytes), unpack_number(bytes), unpack_number(bytes)};
}

const World& Expander::world_at(std::string_view state) {
  state_ = state;
  load();
  return floor_.world();
}

Effects Expander::judge_conditions(History& history, std::uint64_t& unmet) {
  using Answer = ConditionJudge::Answer;
  Effects waiting;
  for (std::uint32_t i = 0; i < judges_.size(); ++i) {
    const TemporalOperator when = context_.file.explore.conditions[i].when;
    const std::uint64_t bit = std::uint64_t{1} << i;
    if (((refuted_ | history.met) & bit) != 0) continue;
    const Answer answer = judges_[i].judge(floor_);
    if (answer != Answer::meaningless) found_.judged |= bit;
    if (when == TemporalOperator::always)
      unmet |= answer == Answer::unmet ? bit : 0;
    else if (answer != Answer::met)
      waiting.push_back({Effect::Sort::unmet, i});
    else if (when == TemporalOperator::eventually)
      history.met |= bit;
  }
  return waiting;
}

Expander::Outcome Expander::make(const Move& move, const History& history, const Effects& waiting) {
  const auto [known, fresh] = commands_.try_emplace(move);
  if (fresh) known->second = context_.moves.commands_of(move);
  const auto breached = [&](const Breach& breach) {
    // The state does not know how many frames lead to it.
    breach_ = monitor_.explain(floor_.world(), breach).text_without_frame();
    return Outcome::breached;
  };
  is_loaded_ = false;
  monitor_.resume(floor_.world());
  effects_.clear();
  ++found_.frames;
  try {
    for (const Command& command : known->second)
      if (floor_.apply(command)) return Outcome::refused;
  } catch (const Breach& breach) {
    return breached(breach);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return breached({"law/total"_rule, {}, error.what()});
  }
  for (const auto& [bit, machine] : context_.moves.paused_in(floor_.world()))
    effects_.push_back({Effect::Sort::paused, static_cast<std::uint32_t>(machine)});
  effects_.insert(effects_.end(), waiting.begin(), waiting.end());
  label_.clear();
  pack_effects(effects_, label_);
  abstraction_.apply(floor_.world(), refuted_ | history.met);
  return Outcome::made;
}

Expander::Outcome Expander::add_successor(const Move& move, const History& history,
                                          const Effects& waiting) {
  if (!is_loaded_) load();
  const bool is_near_edit = move.edit || !is_settled(floor_.world());
  const Outcome outcome = make(move, history, waiting);
  if (outcome == Outcome::breached) found_.violation = {move, breach_};
  if (outcome == Outcome::made)
    pack(history,
         found_.successors.emplace_back(Successor{move, {}, {label_}, is_near_edit}).packed);
  return outcome;
}

bool Expander::add_each_order(Move frame, const History& history, const Effects& waiting) {
  probe_->begin();
  const Outcome in_order = add_successor(frame, history, waiting);
  std::vector<schedule::Listing> others = probe_->end(found_.left_orders_out);
  if (in_order == Outcome::breached) return false;
  if (!probe_->race.empty() && !found_.race) found_.race = {frame, probe_->race};
  for (schedule::Listing& listing : others) {
    frame.order = std::move(listing);
    if (add_successor(frame, history, waiting) == Outcome::breached) return false;
  }
  return true;
}

bool Expander::add_edit(std::size_t edit, History history) {
  --history.edits_left;
  return add_successor({.edit = edit}, history, {}) != Outcome::breached;
}

bool Expander::add_ticks(std::int64_t most, History history, Effects waiting) {
  const History first_history = history;
  const Effects first_waiting = waiting;
  Successor next{{.frames = 0}};
  for (;;) {
    probe_->begin();
    const Outcome outcome = make({}, history, waiting);
    if (!probe_->end(found_.left_orders_out).empty() || outcome != Outcome::made) {
      load();
      return next.move.frames > 0 && add_ticks(next.move.frames, first_history, first_waiting);
    }
    if (std::ranges::count(next.effects, label_) == 0) next.effects.push_back(label_);
    if (++next.move.frames == most || is_stopping_place(effects_)) break;
    History later = history;
    std::uint64_t unmet = 0;
    waiting = judge_conditions(later, unmet);
    if (unmet != 0) break;
    history = later;
  }
  pack(history, next.packed);
  found_.successors.push_back(std::move(next));
  return true;
}

void Expander::add_random_move(History history, const Effects& waiting) {
  const RandomRun& run = context_.run.value();
  const std::uint64_t moves = history.moves;
  history.moves = std::min(moves + 1, run.horizon());
  const Move frame = run.frame_at(moves, context_.moves, floor_.world());
  if (const std::optional<std::size_t> edit = run.edit_at(moves);
      edit && (!add_edit(*edit, history) || !found_.successors.empty()))
    return;
  add_each_order(frame, history, waiting);
}

Expansion Expander::expand(std::string_view state, bool may_skip) {
  state_ = state;
  found_ = {};
  refuted_ = context_.refuted;
  History history = load();
  std::uint64_t unmet = 0;
  const Effects waiting = judge_conditions(history, unmet);
  for (std::size_t i = 0; i < judges_.size(); ++i)
    if ((unmet >> i & 1U) != 0) found_.unmet[i] = judges_[i].complaint(floor_);
  refuted_ |= unmet;

  const bool has_no_choice =
      context_.moves.has_one_frame() &&
      (context_.run ? history.moves == context_.run->horizon() : history.edits_left == 0);
  if (may_skip && has_no_choice && is_settled(floor_.world()) &&
      add_ticks(most_ticks_skipped, history, waiting))
    return std::move(found_);
  if (context_.run) {
    add_random_move(history, waiting);
    return std::move(found_);
  }
  bool goes_on = true;
  for (const Move& frame : context_.moves.frames_from(floor_.world()))
    goes_on = goes_on && add_each_order(frame, history, waiting);
  for (std::size_t edit = 0; history.edits_left > 0 && edit < context_.file.explore.edits.size();
       ++edit)
    goes_on = goes_on && add_edit(edit, history);
  return std::move(found_);
}

}  // namespace floorproof::explore
