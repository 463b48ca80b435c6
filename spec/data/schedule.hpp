// A dependency table, as a schedule file gives it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/data/commands.hpp"

namespace floorproof {

/// A processor's place in a table.
enum class EntryId : std::uint32_t {};

/// The processors around the chain, in the order that we take them to run. Those up to
/// `path_refill` come before it, and the rest after.
enum class OutsideId : std::uint8_t {
  tile_split,
  footprints,
  path_refill,
  utilisation,
  arm_work,
  sync_machines,
  sync_status,
  sync_carriers,
  sync_pipes,
  sync_piles,
  sync_bots,
  sync_floor,
  proxy_send,
};
constexpr auto words_for(OutsideId) {
  return std::to_array<std::string_view>({"tile-split", "footprints", "path-refill", "utilisation",
                                          "arm-work", "sync-machines", "sync-status",
                                          "sync-carriers", "sync-pipes", "sync-piles", "sync-bots",
                                          "sync-floor", "proxy-send"});
}

/// What can race one of the chain on a floor: another of it, or a sync processor.
using Contender = std::variant<ProcessorId, OutsideId>;
using RacingPair = std::pair<ProcessorId, Contender>;
inline std::string_view word_of(Contender contender) {
  return std::visit([](auto processor) { return words_for(processor)[number(processor)]; },
                    contender);
}

struct ScheduleEntry {
  std::string name;
  /// Its name in the user's source, if that differs.
  std::string class_name{};
  /// Which of the reference's processors it is, if any.
  std::optional<ProcessorId> models{};
  /// Fragments, by our names or the user's own. With no value, it does not say.
  std::optional<std::vector<std::string>> reads{};
  std::optional<std::vector<std::string>> writes{};
  /// The engine leaves it out while it has nothing to work on.
  bool prunable = false;
  /// Which of those around the chain it is, if any.
  std::optional<OutsideId> outside{};
  /// With no value, as the design says.
  std::optional<bool> game_thread{};
  /// What it takes of a frame, if the user has measured that.
  std::optional<Microseconds> cost{};
  bool operator==(const ScheduleEntry&) const = default;
};

/// `first` runs before `second`.
struct Dependency {
  EntryId first{};
  EntryId second{};
  auto operator<=>(const Dependency&) const = default;
};

struct Schedule {
  /// In the simulator's order.
  Column<EntryId, ScheduleEntry> entries{};
  /// Sorted, with no repeat and no cycle.
  std::vector<Dependency> dependencies{};
  bool operator==(const Schedule&) const = default;
};

}  // namespace floorproof
