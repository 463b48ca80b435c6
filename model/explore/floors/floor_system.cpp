#include "model/explore/floors/floor_system.hpp"

#include "model/checking/order_check.hpp"
#include "reference/state/packing.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/files.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;
using namespace invariants;

constexpr std::size_t most_pauses = 8;
constexpr std::size_t most_conditions = 64;
constexpr std::size_t most_whole_orders = 2'000;

Fragments changing_fragments(const FloorFile& file) {
  Fragments changing{Fragment::clock,      Fragment::buffers, Fragment::runs,
                     Fragment::belt_cargo, Fragment::supply,  Fragment::counters};
  for (const std::vector<Line>* lines : {&file.script, &file.explore.edits})
    for (const Line& line : *lines) {
      const auto* const command = std::get_if<Command>(&line.action);
      if (const auto* const lay = std::get_if<Lay>(command); lay && lay->carrier == Carrier::rail)
        changing.add(Fragment::rail_cargo);
      if (std::get_if<AddBot>(command) != nullptr)
        changing = changing | Fragments{Fragment::bots, Fragment::piles};
    }
  return changing;
}

std::pair<Floor, Playback> played(const FloorFile& file, const Mechanics& mechanics) {
  Floor floor{file.catalogue, file.rules};
  floor.use(mechanics);
  floor.set_order(precedence_of(file).simulator_order());
  Playback playback = play(file, floor);
  return {std::move(floor), std::move(playback)};
}

/// What sets the machine's recipes as they are once the script's requests have been applied.
SetMachine resumption_of(Floor floor, const std::string& name) {
  if (const Reply refusal = floor.apply(SetMachine{name, {}}))
    throw BadInput{"pause: " + refusal->cause};
  std::ignore = floor.apply(Step{.frame_lengths = {Microseconds{}}});
  const World& world = floor.world();
  const auto id = std::get<MachineId>(world.read<Names>().at(name));
  std::vector<RecipeId> recipes;
  for (const RecipeSlot slot : world.read<AllSettings>()[id].order)
    recipes.push_back(floor.setup().layouts[world.read<Bodies>()[id].type].recipes[slot].recipe);
  if (recipes.empty())
    throw BadInput{"pause: " + quote(name) + " has no recipe on, so it has nothing to pause"};
  return {name, {.recipes = recipes}};
}

}  // namespace

/// Finds, while a frame runs in the simulator's order, the other orders that are worth running.
class FloorSystem::OrderProbe final : public Check {
 public:
  OrderProbe(CheckContext& check_context, const schedule::Orders& orders)
      : Check{check_context}, orders_{orders} {}

  void before_frame(const World&, std::optional<Microseconds>) override { passes_ = 0; }

  void before_pass(const World& world, const Context& context) override {
    ++passes_;
    if (!active || !orders_.can_differ(world)) return;
    const std::vector<schedule::Ending> endings = orders_.endings(world, context);
    const auto found = orders_.find_race(world, context, endings);
    if (found && race.empty()) race = checking::describe(*found, context.setup);
    if (found || endings.size() > 1)
      for (const schedule::Ending& ending : endings) worth_running_.push_back(ending.order);
  }

  /// One order holds for all the passes of a frame, so if there are several, each order is run.
  std::vector<schedule::Listing> take_orders() {
    std::vector<schedule::Listing> found = std::exchange(worth_running_, {});
    if (found.empty() || passes_ == 1) return found;
    if (auto all = orders_.all_legal(most_whole_orders)) return std::move(*all);
    left_orders_out = true;
    return found;
  }

  bool left_orders_out = false;
  bool active = false;
  /// The first that was found.
  std::string race;

 private:
  const schedule::Orders& orders_;
  std::vector<schedule::Listing> worth_running_;
  int passes_ = 0;
};

FloorSystem::FloorSystem(const FloorFile& file, const Mechanics& mechanics)
    : file_{file},
      mechanics_{mechanics},
      floor_{played(file, mechanics).first},
      monitor_{floor_.setup(), mechanics},
      orders_{precedence_of(file), mechanics},
      start_json_{to_json(floor_.observe(), file.catalogue)},
      abstraction_{floor_.setup(), file.explore, start_json_},
      store_{floor_.world(), changing_fragments(file)} {
  const Exploration& exploration = file.explore;
  if (exploration.conditions.size() > most_conditions)
    throw BadInput{exploration.conditions[most_conditions].where + ": there can be at most " +
                   std::to_string(most_conditions) + " conditions"};
  for (std::size_t i = 0; i < exploration.conditions.size(); ++i) unjudged_[i] = "";
  for (const Line& edit : exploration.edits) moves_.push_back({std::get<Command>(edit.action)});
  if (exploration.pause.size() > most_pauses)
    throw BadInput{"at most " + std::to_string(most_pauses) + " machines can pause"};
  for (const std::string& name : exploration.pause)
    resumptions_.push_back(resumption_of(floor_, name));
  taken_.resize(moves_.size());
  is_bare_ = floor_.world().read<Grid>().cells.empty() && exploration.edits.empty();
  if (!exploration.skip.has(Concern::invariants)) monitor_.add_invariants();
  monitor_.add(record_effects(monitor_.check_context(), effects_));
  auto probe = std::make_unique<OrderProbe>(monitor_.check_context(), orders_);
  probe_ = probe.get();
  monitor_.add(std::move(probe));
  floor_.watch(&monitor_);
  start_ = save({exploration.edits.empty() ? 0 : static_cast<std::uint64_t>(exploration.budget)});
}

std::string_view FloorSystem::save(const History& history) {
  abstraction_.apply(floor_.world(), refuted_ | history.met);
  scratch_.clear();
  store_.save(scratch_);
  pack_number(history.edits_left, scratch_);
  pack_number(history.met, scratch_);
  return scratch_;
}

FloorSystem::History FloorSystem::load(const StateGraph& graph, StateId state) {
  std::string_view bytes = graph.bytes_of(state);
  store_.load(bytes);
  return {unpack_number(bytes), unpack_number(bytes)};
}

const World& FloorSystem::world_at(const StateGraph& graph, StateId state) {
  load(graph, state);
  return floor_.world();
}

Effects FloorSystem::judge_conditions(StateId state, History& history) {
  const std::vector<Condition>& conditions = file_.explore.conditions;
  if (conditions.empty()) return {};
  const Json seen = to_json(floor_.observe(), file_.catalogue);
  Effects waiting;
  for (std::uint32_t i = 0; i < conditions.size(); ++i) {
    const auto& [when, expect, where] = conditions[i];
    bool met = false;
    try {
      const std::optional<std::string> why = unmet(expect, seen, start_json_, file_.catalogue);
      unjudged_.erase(i);
      met = !why;
      if (why && when == TemporalOperator::always) {
        failures_.unmet.try_emplace(i, SafetyFailure{.state = state, .text = *why});
        refuted_ |= std::uint64_t{1} << i;
      }
    } catch (const BadInput& error) {
      // It may name a machine that an edit has removed, or has yet to place.
      if (unjudged_.contains(i)) unjudged_[i] = where + ": " + error.what();
    }
    const std::uint64_t bit = std::uint64_t{1} << i;
    if (met && when == TemporalOperator::eventually) history.met |= bit;
    if (!met && when != TemporalOperator::always && (history.met & bit) == 0)
      waiting.push_back({Effect::Sort::unmet, i});
  }
  return waiting;
}

void FloorSystem::require_conditions_judged() const {
  for (const auto& [condition, why] : unjudged_)
    if (!why.empty()) throw BadInput{why};
}

LabelId FloorSystem::label_of(const Effects& effects) {
  scratch_.clear();
  for (const Effect& effect : effects)
    for (const std::size_t part : {number(effect.sort), std::size_t{effect.subject},
                                   static_cast<std::size_t>(effect.amount.value),
                                   number(effect.from), number(effect.to), number(effect.recipe)})
      pack_number(part, scratch_);
  const auto label = id_at<LabelId>(label_ids_.intern(scratch_));
  if (number(label) == labels_.size()) labels_.push_back(effects);
  return label;
}

bool FloorSystem::try_move(StateGraph& graph, MoveId move, const History& after,
                           const Effects& waiting) {
  const auto halt = [&](const Breach& breach) {
    // The state does not know how many frames lead to it.
    failures_.violation = {graph.frontier(), move,
                           monitor_.explain(floor_.world(), breach).text_without_frame()};
    return false;
  };
  monitor_.resume(floor_.world());
  effects_.clear();
  try {
    for (const Command& command : moves_[move])
      if (floor_.apply(command)) return true;
  } catch (const Breach& breach) {
    return halt(breach);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return halt({"law/total"_rule, {}, error.what()});
  }
  taken_.set(move, 1);
  for (const SetMachine& resumption : resumptions_)
    if (const auto id = machine_named(resumption.name);
        id && floor_.world().read<AllSettings>()[*id].order.empty())
      effects_.push_back({Effect::Sort::paused, static_cast<std::uint32_t>(*id)});
  effects_.insert(effects_.end(), waiting.begin(), waiting.end());
  const LabelId label = label_of(effects_);
  graph.add(save(after), move, label);
  return true;
}

std::optional<MachineId> FloorSystem::machine_named(const std::string& name) const {
  const Names& names = floor_.world().read<Names>();
  const auto found = names.find(name);
  const MachineId* const id =
      found == names.end() ? nullptr : std::get_if<MachineId>(&found->second);
  return id == nullptr ? std::nullopt : std::optional{*id};
}

std::vector<FloorSystem::Frame> FloorSystem::possible_frames() const {
  std::vector<Frame> frames;
  for (const Microseconds length : file_.explore.frame_lengths)
    frames.push_back({.length = length});
  if (frames.empty()) frames.emplace_back();
  for (std::size_t i = 0; i < resumptions_.size(); ++i) {
    const std::optional<MachineId> id = machine_named(resumptions_[i].name);
    if (!id) continue;
    const bool is_paused = floor_.world().read<AllSettings>()[*id].order.empty();
    for (Frame frame : std::vector<Frame>{frames}) {
      (is_paused ? frame.resuming : frame.pausing) |= 1U << i;
      frames.push_back(frame);
    }
  }
  return frames;
}

MoveId FloorSystem::move_for(const Frame& frame) {
  const auto [entry, fresh] = frame_moves_.try_emplace(frame, id_at<MoveId>(moves_.size()));
  if (!fresh) return entry->second;
  std::vector<Command>& commands = moves_.emplace_back();
  for (std::size_t i = 0; i < resumptions_.size(); ++i) {
    if ((frame.resuming >> i & 1U) != 0) commands.emplace_back(resumptions_[i]);
    if ((frame.pausing >> i & 1U) != 0)
      commands.emplace_back(SetMachine{resumptions_[i].name, {.recipes = std::vector<RecipeId>{}}});
  }
  Step step = frame.length ? Step{.frame_lengths = {*frame.length}} : Step{.frames = 1};
  if (!frame.order.empty()) {
    const Order order = orders_.precedence().with_unlisted(frame.order);
    step.order = {order.begin(), order.end()};
  }
  commands.emplace_back(std::move(step));
  return entry->second;
}

bool FloorSystem::try_each_order(StateGraph& graph, Frame frame, const History& history,
                                 const Effects& waiting) {
  const MoveId in_order = move_for(frame);
  probe_->active = true;
  if (!try_move(graph, in_order, history, waiting)) return false;
  probe_->active = false;
  if (!probe_->race.empty() && !failures_.race)
    failures_.race = {graph.frontier(), in_order, probe_->race};
  for (schedule::Listing& listing : probe_->take_orders()) {
    frame.order = std::move(listing);
    load(graph, graph.frontier());
    if (!try_move(graph, move_for(frame), history, waiting)) return false;
  }
  return true;
}

bool FloorSystem::expand(StateGraph& graph) {
  const StateId state = graph.frontier();
  History history = load(graph, state);
  const Effects waiting = judge_conditions(state, history);
  if (history.edits_left == 0 && state == StateId{}) require_conditions_judged();

  bool is_loaded = true;
  for (const Frame& frame : possible_frames()) {
    if (!std::exchange(is_loaded, false)) load(graph, state);
    if (!try_each_order(graph, frame, history, waiting)) return false;
  }

  for (std::size_t edit = 0; history.edits_left > 0 && edit < file_.explore.edits.size(); ++edit) {
    load(graph, state);
    if (!try_move(graph, id_at<MoveId>(edit), {history.edits_left - 1, history.met}, {}))
      return false;
  }
  return true;
}

Playback FloorSystem::replay(const FloorFile& file) const {
  return played(file, mechanics_).second;
}

Floor FloorSystem::floor_at_start() const { return played(file_, mechanics_).first; }

bool FloorSystem::left_orders_out() const { return probe_->left_orders_out; }

std::vector<std::size_t> FloorSystem::edits_never_taken() const {
  std::vector<std::size_t> edits;
  for (std::size_t edit = 0; edit < file_.explore.edits.size(); ++edit)
    if (taken_[id_at<MoveId>(edit)] == 0) edits.push_back(edit);
  return edits;
}

std::size_t FloorSystem::memory_bytes() const {
  constexpr std::size_t unpacked_label_factor = 6;
  return store_.memory_bytes() + label_ids_.memory_bytes() * unpacked_label_factor;
}

}  // namespace floorproof::explore
