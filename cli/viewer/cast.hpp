// The looks of a floor's things, as page/types.js describes them.
#pragma once

#include "cli/viewer/reel.hpp"
#include "reference/floor.hpp"

namespace floorproof::cli {

/// All of a stack's look.
struct StackLook {
  KindId kind = no_kind;
  Place place{};
  std::string to{};
  std::optional<Side> enters{};
  std::optional<Side> leaves{};
  bool operator==(const StackLook&) const = default;
};
struct SeatedStack {
  StackLook seat;
  LookId look{};
};
struct MachineLook {
  MachineState state;
  LookId look{};
};

/// Copies a floor, or a part of it, to a reel. Only what has changed is written.
class Cast {
 public:
  /// The setup must outlive it.
  explicit Cast(const reference::Setup& setup) : setup_{setup} {}

  Reel& reel() { return reel_; }

  /// What is built, and how it is set and linked.
  void layout(const reference::World& world);
  void machines(const reference::World& world);
  void machine(const reference::World& world, reference::MachineId id);
  /// Those on sections, between processors.
  void stacks(const reference::World& world);
  /// Those that a processor has in hand on these lanes.
  void riders(const reference::World& world, Carrier carrier,
              const std::vector<reference::LaneId>& lanes);
  void bots(const reference::World& world);
  void bot(const reference::World& world, reference::BotId id);
  void piles(const reference::World& world);
  void totals(const Column<KindId, KindTotals>& totals, Microseconds now);
  /// Everything but the layout, from what an engine reports.
  void contents(const State& state);

  std::optional<ThingId> thing_of(const reference::World& world,
                                  const reference::Entity& entity) const;

 private:
  void tile(const reference::World& world, reference::TileId id);
  void body(const reference::World& world, reference::MachineId id);
  void machine(MachineState& state);
  void stack(std::uint32_t key, StackLook seat, Micrometres offset);
  /// Returns the mark that the stack keeps for as long as it rides.
  std::uint32_t stack(const reference::World& world, const reference::Stack& stack,
                      const reference::Entity& holder, Micrometres offset);
  void bot(const BotState& state, const reference::Bot* walker);
  void pile(std::uint32_t key, const PileState& state);
  Json kind_or_null(std::optional<KindId> kind) const;

  const reference::Setup& setup_;
  Reel reel_;
  ThingId clock_ = reel_.add();
  Troupe<Place> tiles_{reel_};
  Troupe<std::string> bodies_{reel_};
  Troupe<std::string, MachineLook> machines_{reel_};
  Troupe<std::uint32_t, SeatedStack> stacks_{reel_};
  Troupe<std::string> bots_{reel_};
  Troupe<std::uint32_t, std::pair<PileState, LookId>> piles_{reel_};
  Troupe<std::pair<KindId, Total>, LookId> totals_{reel_};
  /// The marks that were last seen on each lane.
  std::map<std::pair<Carrier, reference::LaneId>, std::vector<std::uint32_t>> on_lane_;
  std::uint32_t marks_ = 0;
  MachineState scratch_;
};

}  // namespace floorproof::cli
