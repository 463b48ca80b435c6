// What may happen next on a floor: one of its file's edits, or a frame of one of the lengths, in
// one of the legal orders, and after any machines have paused or gone on.
#pragma once

#include "model/schedule/orders.hpp"
#include "reference/floor.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::explore {

struct Move {
  /// By its number in the file. With none, it is frames.
  std::optional<std::size_t> edit{};
  /// These have a bit for each machine that may pause.
  std::uint32_t pausing = 0;
  std::uint32_t resuming = 0;
  std::optional<Microseconds> length{};
  /// Empty for the simulator's.
  schedule::Listing order{};
  /// Only plain ticks come several together.
  std::int64_t frames = 1;
  auto operator<=>(const Move&) const = default;
};

class Moves {
 public:
  /// `start` is the floor that the script leaves. Throws BadInput. The file must outlive it.
  Moves(const FloorFile& file, const reference::Floor& start);

  std::vector<Command> commands_of(const Move& move) const;
  /// The frames that can follow, in the simulator's order. The first pauses and resumes nothing.
  std::vector<Move> frames_from(const reference::World& world) const;
  /// Each machine that is paused, by its bit.
  std::vector<std::pair<std::uint32_t, reference::MachineId>> paused_in(
      const reference::World& world) const;
  /// Whether every frame is a plain tick.
  bool has_one_frame() const { return resumptions_.empty() && exploration_.frame_lengths.empty(); }

 private:
  const Exploration& exploration_;
  Precedence precedence_;
  /// For each machine that may pause, what sets its recipes as they were.
  std::vector<SetMachine> resumptions_;
};

std::optional<reference::MachineId> machine_named(const reference::World& world,
                                                  const std::string& name);

/// One future of a floor, drawn from a seed. From its horizon on nothing more is edited or paused,
/// so it ends in a cycle.
class RandomRun {
 public:
  /// Successive indexes start with each of the edits in turn.
  RandomRun(const Exploration& exploration, std::uint64_t seed, std::uint64_t index);

  std::uint64_t horizon() const { return horizon_; }
  /// These go by how many moves have been made.
  std::optional<std::size_t> edit_at(std::uint64_t moves) const;
  Move frame_at(std::uint64_t moves, const Moves& choices, const reference::World& world) const;

 private:
  std::uint64_t seed_ = 0;
  std::uint64_t horizon_ = 0;
  std::map<std::uint64_t, std::size_t> edits_;
};

}  // namespace floorproof::explore
