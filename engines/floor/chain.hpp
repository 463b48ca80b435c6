// Running a frame: the floor-wide stages in turn, and between them the islands that are awake.
#pragma once

#include "engines/floor/fast_floor.hpp"
#include "engines/floor/threads/thread_pool.hpp"
#include "engines/floor/world.hpp"

namespace floorproof::fast {

class Chain {
 public:
  explicit Chain(Threading threading);

  void run_frame(World& world, std::optional<Microseconds> length);
  void measure(Costs* costs) { costs_ = costs; }

 private:
  /// What one thread's islands have to tell the floor. Each has a cache line to itself.
  struct alignas(64) Desk {
    std::vector<MachineId> reports;

    void run(World& world, IslandId id, EnumSet<ProcessorId> stages);
  };

  void run_pass(World& world, const Reading& span);
  void edit_and_rebuild(World& world);
  void run_islands(World& world, std::span<const IslandId> islands, EnumSet<ProcessorId> stages);
  void time_islands(World& world, std::span<const IslandId> islands, EnumSet<ProcessorId> stages);
  void timed(ProcessorId processor, std::invocable auto body);

  Threading threading_;
  std::optional<ThreadPool> thread_pool_;
  std::vector<Desk> desks_;
  std::vector<IslandId> awake_;
  Costs* costs_ = nullptr;
};

}  // namespace floorproof::fast
