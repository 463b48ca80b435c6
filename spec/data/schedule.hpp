// A dependency table, as a schedule file gives it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/data/commands.hpp"

namespace floorproof {

/// A processor's place in a table.
enum class EntryId : std::uint32_t {};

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
