// The looks of a floor's things, as page/types.d.ts describes them.
#pragma once

#include <set>

#include "model/waits/wait_graph.hpp"
#include "reference/floor.hpp"
#include "tools/viewer/recording.hpp"

namespace floorproof::tools {

/// All of a stack's look.
struct StackLook {
  KindId kind = no_kind;
  Place place{};
  std::string to{};
  std::optional<Side> enters{};
  std::optional<Side> leaves{};
  bool operator==(const StackLook&) const = default;
};
struct PositionedStack {
  StackLook tile_position;
  LookId look{};
  /// The last visit to the stacks that met it.
  std::uint64_t visit = 0;
};
struct MachineLook {
  MachineState state;
  LookId look{};
};

/// Copies a floor, or a part of it, to a recording. Only what has changed is written.
class SceneWriter {
 public:
  /// The setup must outlive it.
  explicit SceneWriter(const reference::Setup& setup) : setup_{setup} {}

  Recording& recording() { return recording_; }

  /// What is built, and how it is set and linked.
  void layout(const reference::World& world);
  void machines(const reference::World& world);
  void machine(const reference::World& world, reference::MachineId id);
  /// Those on sections, between processors.
  void stacks(const reference::World& world);
  /// Those that a processor has being moved on these lanes.
  void queue_on(const reference::World& world, Carrier carrier,
                const std::set<reference::LaneId>& lanes);
  void bots(const reference::World& world);
  void bot(const reference::World& world, reference::BotId id);
  void piles(const reference::World& world);
  void totals(const Column<KindId, KindTotals>& totals, Microseconds now);
  /// What waits for what, the rails' stop lines, and who holds each turn. With no world, or one
  /// that is not settled, there are none.
  void waiting(const reference::World* world);
  /// Everything but the layout, from what an engine reports.
  void contents(const State& state);

  std::optional<ThingId> thing_of(const reference::World& world,
                                  const reference::Entity& entity) const;

 private:
  void tile(const reference::World& world, reference::TileId id);
  void body(const reference::World& world, reference::MachineId id);
  void machine(MachineState& state);
  void stack(std::uint32_t key, StackLook tile_position, Micrometres offset);
  /// Returns the mark that the stack keeps for as long as it rides.
  std::uint32_t stack(const reference::World& world, const reference::Stack& stack,
                      const reference::Entity& holder, Micrometres offset);
  void bot(const BotState& state, const reference::Bot* walker);
  void pile(std::uint32_t key, const PileState& state);
  void stop_lines(const reference::World& world);
  void wait_graph(const reference::World& world);
  Json kind_or_null(std::optional<KindId> kind) const;

  const reference::Setup& setup_;
  Recording recording_;
  ThingId clock_ = recording_.add();
  EntityTracker<Place> tiles_{recording_};
  EntityTracker<std::string> bodies_{recording_};
  EntityTracker<std::string, MachineLook> machines_{recording_};
  EntityTracker<std::uint32_t, PositionedStack> stacks_{recording_};
  EntityTracker<std::string> bots_{recording_};
  EntityTracker<std::uint32_t, std::pair<PileState, LookId>> piles_{recording_};
  EntityTracker<std::pair<KindId, Total>, LookId> totals_{recording_};
  EntityTracker<waits::Waiter> waits_{recording_};
  EntityTracker<std::pair<Place, Side>> stop_lines_{recording_};
  /// The marks that were last seen on each lane.
  std::map<std::pair<Carrier, reference::LaneId>, std::vector<std::uint32_t>> on_lane_;
  std::uint32_t marks_ = 0;
  std::uint64_t visits_ = 0;
  MachineState scratch_;
};

}  // namespace floorproof::tools
