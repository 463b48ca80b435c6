#include "model/explore/floors/moves.hpp"

#include <random>

#include "spec/format/files.hpp"

namespace floorproof::explore {
namespace {

using namespace reference;

constexpr std::size_t most_pauses = 8;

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

std::optional<MachineId> machine_named(const World& world, const std::string& name) {
  const Names& names = world.read<Names>();
  const auto found = names.find(name);
  const MachineId* const id =
      found == names.end() ? nullptr : std::get_if<MachineId>(&found->second);
  return id == nullptr ? std::nullopt : std::optional{*id};
}

Moves::Moves(const FloorFile& file, const Floor& start)
    : exploration_{file.explore}, precedence_{precedence_of(file)} {
  if (exploration_.pause.size() > most_pauses)
    throw BadInput{"at most " + std::to_string(most_pauses) + " machines can pause"};
  for (const std::string& name : exploration_.pause)
    resumptions_.push_back(resumption_of(start, name));
}

std::vector<Command> Moves::commands_of(const Move& move) const {
  if (move.edit) return {std::get<Command>(exploration_.edits[*move.edit].action)};
  std::vector<Command> commands;
  for (std::size_t i = 0; i < resumptions_.size(); ++i) {
    if ((move.resuming >> i & 1U) != 0) commands.emplace_back(resumptions_[i]);
    if ((move.pausing >> i & 1U) != 0)
      commands.emplace_back(SetMachine{resumptions_[i].name, {.recipes = std::vector<RecipeId>{}}});
  }
  Step step = move.length ? Step{.frame_lengths = {*move.length}} : Step{.frames = move.frames};
  if (!move.order.empty()) {
    const Order order = precedence_.with_unlisted(move.order);
    step.order = {order.begin(), order.end()};
  }
  commands.emplace_back(std::move(step));
  return commands;
}

std::vector<Move> Moves::frames_from(const World& world) const {
  std::vector<Move> frames;
  for (const Microseconds length : exploration_.frame_lengths) frames.push_back({.length = length});
  if (frames.empty()) frames.emplace_back();
  for (std::size_t i = 0; i < resumptions_.size(); ++i) {
    const std::optional<MachineId> id = machine_named(world, resumptions_[i].name);
    if (!id) continue;
    const bool is_paused = world.read<AllSettings>()[*id].order.empty();
    for (Move frame : std::vector<Move>{frames}) {
      (is_paused ? frame.resuming : frame.pausing) |= 1U << i;
      frames.push_back(frame);
    }
  }
  return frames;
}

std::vector<std::pair<std::uint32_t, MachineId>> Moves::paused_in(const World& world) const {
  std::vector<std::pair<std::uint32_t, MachineId>> paused;
  for (std::size_t i = 0; i < resumptions_.size(); ++i)
    if (const auto id = machine_named(world, resumptions_[i].name);
        id && world.read<AllSettings>()[*id].order.empty())
      paused.emplace_back(1U << i, *id);
  return paused;
}

RandomRun::RandomRun(const Exploration& exploration, std::uint64_t seed, std::uint64_t index) {
  // A wait is as likely to be a few frames as a few thousand.
  constexpr std::uint64_t longest_wait_bits = 13;
  std::seed_seq seeds{seed, seed >> 32U, index, index >> 32U};
  std::mt19937_64 random{seeds};
  const auto wait = [&] {
    const std::uint64_t bits = random() % longest_wait_bits;
    return random() % (std::uint64_t{1} << bits);
  };
  seed_ = random();
  const std::size_t choices = exploration.edits.size();
  // One run in so many makes no edit.
  std::size_t next = index % (choices + 1);
  for (std::int64_t made = 0; made < exploration.budget && next < choices; ++made) {
    edits_[horizon_ += wait()] = std::exchange(next, random() % (choices + 1));
    ++horizon_;
  }
  if (!exploration.pause.empty() || !exploration.frame_lengths.empty()) horizon_ += wait();
}

std::optional<std::size_t> RandomRun::edit_at(std::uint64_t moves) const {
  const auto edit = edits_.find(moves);
  return edit == edits_.end() ? std::nullopt : std::optional{edit->second};
}

Move RandomRun::frame_at(std::uint64_t moves, const Moves& choices, const World& world) const {
  constexpr std::uint64_t frames_between_pauses = 8;
  const std::vector<Move> frames = choices.frames_from(world);
  std::mt19937_64 random{seed_ + moves};
  const Move& drawn = frames[random() % frames.size()];
  if (moves < horizon_ && random() % frames_between_pauses == 0) return drawn;
  Move frame{.length = drawn.length};
  if (moves >= horizon_)
    for (const auto& [bit, machine] : choices.paused_in(world)) frame.resuming |= bit;
  return frame;
}

}  // namespace floorproof::explore
