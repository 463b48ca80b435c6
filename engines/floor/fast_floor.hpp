// The fast engine: a whole floor, exactly equal to the reference and sharing no rule code with it.
#pragma once

#include <chrono>
#include <memory>

#include "spec/data/candidate.hpp"
#include "spec/data/gauge.hpp"

namespace floorproof::fast {

struct Threading {
  /// Results do not depend on either.
  std::size_t threads = 1;
  /// With fewer islands awake than this, a pass stays on the calling thread.
  std::size_t fewest_islands = 64;
};

/// Where the time goes, for the benchmarks.
struct Costs {
  using Time = std::chrono::nanoseconds;
  /// By processor. That of `bot-walk` leaves out finding paths.
  std::array<Time, processor_count> stages{};
  /// The part of each that the island with most machines took.
  std::array<Time, processor_count> largest_island{};
  Time path_finding{};
};

struct IslandCensus {
  std::size_t islands = 0;
  std::size_t machines = 0;
  std::size_t machines_in_largest = 0;
  /// Machines and tiles. The island with most of those may be another.
  std::size_t pieces = 0;
  std::size_t pieces_in_largest = 0;
};

/// It runs the processors in the simulator's order only: a step with an `order` throws
/// std::invalid_argument.
/// It follows every choice but the proposals, and `reset` throws std::invalid_argument with this.
std::optional<std::string> refusal_of(const Choices& choices);

class FastFloor final : public Candidate {
 public:
  explicit FastFloor(Threading threading = {});
  ~FastFloor() override;

  Abilities hello() override { return {.version = "the fast engine", .choices = true}; }
  /// The catalogue must be valid, and commands within its ids and the limits, as a file's are.
  void reset(const Catalogue& catalogue, const FloorRules& rules) override;
  [[nodiscard]] Reply apply(const Command& command) override;
  [[nodiscard]] State observe() const override;
  void observe_into(State& state) const override;

  void read_gauges(std::vector<Gauge>& gauges) const;

  /// From now on adds each stage's time to `costs`, on one thread. Null stops that.
  void measure(Costs* costs);
  /// Makes the next frame rebuild every link and island, as if all had been edited.
  void rebuild_everything();
  /// The same for the island with most pieces alone.
  void rebuild_largest_island();
  /// An edit that parts an island leaves it as one, until it is rebuilt in one of those ways.
  IslandCensus census() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace floorproof::fast
