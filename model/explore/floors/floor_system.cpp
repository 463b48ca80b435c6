#include "model/explore/floors/floor_system.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "reference/state/packing.hpp"
#include "spec/format/files.hpp"
#include "spec/format/state_json.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;

constexpr std::size_t most_conditions = 64;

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

SearchContext context_of(const FloorFile& file, const Mechanics& mechanics,
                         std::optional<RandomRun> run) {
  const std::vector<Condition>& conditions = file.explore.conditions;
  const Floor start = played(file, mechanics).first;
  if (conditions.size() > most_conditions)
    throw BadInput{conditions[most_conditions].where + ": there can be at most " +
                   std::to_string(most_conditions) + " conditions"};
  return {file,
          mechanics,
          start,
          to_json(start.observe(), file.catalogue),
          Moves{file, start},
          WorldStore{changing_fragments(file)},
          std::move(run)};
}

std::int64_t pieces_of(const World& world) {
  constexpr std::size_t tiles_a_piece = 3;
  return static_cast<std::int64_t>(1 + world.read<Bodies>().size() + world.read<Bots>().all.size() +
                                   world.read<Tiles>().size() / tiles_a_piece);
}

}  // namespace

struct FloorSystem::Expanders {
  Expander& own() {
    std::unique_ptr<Expander>& mine = by_thread.local();
    if (!mine) mine = std::make_unique<Expander>(context);
    return *mine;
  }

  const SearchContext& context;
  tbb::enumerable_thread_specific<std::unique_ptr<Expander>> by_thread{};
};

FloorSystem::FloorSystem(const FloorFile& file, const Mechanics& mechanics,
                         std::optional<RandomRun> run)
    : context_{context_of(file, mechanics, std::move(run))},
      expanders_{std::make_unique<Expanders>(Expanders{context_})},
      pieces_{pieces_of(context_.start.world())} {
  start_ = state_of(expanders_->own().packed_start());
}

FloorSystem::~FloorSystem() = default;

const std::string& FloorSystem::state_of(std::string_view packed) {
  scratch_.clear();
  context_.store.intern(packed, scratch_);
  return scratch_ += packed;
}

MoveId FloorSystem::id_of(const Move& move) {
  const auto [entry, fresh] = move_ids_.try_emplace(move, id_at<MoveId>(moves_.size()));
  if (fresh) moves_.push_back(move);
  return entry->second;
}

LabelId FloorSystem::label_of(const std::vector<std::string>& effects) {
  SmallVector<EffectsId> frames;
  for (const std::string& packed : effects)
    if (number(frames.emplace_back(id_at<EffectsId>(effects_ids_.intern(packed)))) ==
        labels_.effects.size())
      labels_.effects.push_back(unpack_effects(packed));
  std::sort(frames.begin(), frames.end());
  scratch_.clear();
  for (const EffectsId frame : frames) pack_number(number(frame), scratch_);
  const auto label = id_at<LabelId>(label_ids_.intern(scratch_));
  if (number(label) == labels_.frames.size())
    labels_.frames.emplace_back(frames.begin(), frames.end());
  return label;
}

void FloorSystem::add(StateGraph& graph, const Successor& successor) {
  const LabelId label = label_of(successor.effects);
  const StateId to = graph.add(state_of(successor.packed), id_of(successor.move), label);
  is_near_edit_.resize(graph.states());
  if (successor.is_near_edit) is_near_edit_[number(to)] = true;
  if (successor.move.edit) edits_taken_.insert(*successor.move.edit);
}

void FloorSystem::expand_batch(const StateGraph& graph) {
  // Enough to share out, and few enough that an interruption is soon heard.
  constexpr std::int64_t work_a_batch = 20'000;
  constexpr std::size_t fewest_shared = 8;
  const std::size_t first = number(graph.frontier());
  batch_.resize(std::min(graph.states() - first,
                         fewest_shared + static_cast<std::size_t>(work_a_batch / pieces_)));
  const auto expand_range = [&](const tbb::blocked_range<std::size_t>& range) {
    Expander& expander = expanders_->own();
    for (std::size_t nth = range.begin(); nth < range.end(); ++nth)
      batch_[nth] = expander.expand(graph.bytes_of(id_at<StateId>(first + nth)),
                                    skips_frames_ && !is_near_edit_[first + nth]);
  };
  if (batch_.size() < fewest_shared)
    expand_range({0, batch_.size()});
  else
    tbb::parallel_for(tbb::blocked_range<std::size_t>{0, batch_.size()}, expand_range);
}

bool FloorSystem::expand(StateGraph& graph) {
  if (batch_.empty()) expand_batch(graph);
  const Expansion found = std::move(batch_.front());
  batch_.pop_front();
  const StateId state = graph.frontier();
  frames_ += found.frames;
  judged_ |= found.judged;
  left_orders_out_ = left_orders_out_ || found.left_orders_out;
  if (state == StateId{} && (file().explore.edits.empty() || file().explore.budget == 0))
    require_conditions_judged();
  for (const auto& [condition, why] : found.unmet) {
    failures_.unmet.try_emplace(condition, SafetyFailure{.state = state, .text = why});
    context_.refuted |= std::uint64_t{1} << condition;
  }
  if (found.race && !failures_.race)
    failures_.race = {state, id_of(found.race->move), found.race->text};
  for (const Successor& successor : found.successors) add(graph, successor);
  if (found.violation)
    failures_.violation = {state, id_of(found.violation->move), found.violation->text};
  return !found.violation;
}

void FloorSystem::require_conditions_judged() {
  const std::vector<Condition>& conditions = file().explore.conditions;
  for (std::size_t i = 0; i < conditions.size(); ++i)
    if ((judged_ >> i & 1U) == 0)
      throw BadInput{conditions[i].where + ": " + expanders_->own().complaint_at_start(i)};
}

const World& FloorSystem::world_at(const StateGraph& graph, StateId state) {
  return expanders_->own().world_at(graph.bytes_of(state));
}

std::vector<std::vector<Command>> FloorSystem::commands_of(MoveId move) const {
  Move single = moves_[move];
  const auto count = static_cast<std::size_t>(std::exchange(single.frames, 1));
  return {count, context_.moves.commands_of(single)};
}

Playback FloorSystem::replay(const FloorFile& file) const {
  return played(file, context_.mechanics).second;
}

bool FloorSystem::is_bare() const {
  return context_.start.world().read<Grid>().cells.empty() && file().explore.edits.empty();
}

std::vector<std::size_t> FloorSystem::edits_never_taken() const {
  std::vector<std::size_t> edits;
  for (std::size_t edit = 0; edit < file().explore.edits.size(); ++edit)
    if (!edits_taken_.contains(edit)) edits.push_back(edit);
  return edits;
}

std::size_t FloorSystem::memory_bytes() const {
  constexpr std::size_t unpacked_factor = 6;
  return context_.store.memory_bytes() +
         (effects_ids_.memory_bytes() + label_ids_.memory_bytes()) * unpacked_factor;
}

}  // namespace floorproof::explore
