// What a designer declares: kinds, processes, recipes and machine types.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/data/geometry.hpp"
#include "spec/data/ids.hpp"
#include "spec/data/units.hpp"

namespace floorproof {

enum class Form : std::uint8_t { solid, fluid };
enum class PortType : std::uint8_t { belt, pipe, bot };
enum class Flow : std::uint8_t { in, out };
/// Higher wins.
enum class Priority : std::int32_t {};
inline constexpr Priority default_priority{10};

constexpr PortType port_type_for(Form form) {
  return form == Form::solid ? PortType::belt : PortType::pipe;
}

struct Kind {
  std::string name;
  Form form = Form::solid;
  bool operator==(const Kind&) const = default;
};

struct Process {
  std::string name;
  Speed base_speed = normal_speed;
  bool operator==(const Process&) const = default;
};

/// So much of one kind.
struct Lot {
  KindId kind = no_kind;
  Amount amount;
  std::strong_ordering operator<=>(const Lot&) const = default;
};

struct Recipe {
  std::string name;
  ProcessId process{};
  std::vector<Lot> takes{};
  std::vector<Lot> makes{};
  Microseconds time = seconds(1);
  bool operator==(const Recipe&) const = default;
};

/// Described as on a machine that faces east. A bot port has only a cell.
struct Port {
  PortType type = PortType::belt;
  Flow flow = Flow::in;
  Side side = Side::west;
  Cell cell{};
  std::vector<KindId> kinds{};
  bool operator==(const Port&) const = default;
};

struct ProcessSpeed {
  ProcessId process{};
  Speed speed = normal_speed;
  bool operator==(const ProcessSpeed&) const = default;
};

struct MachineType {
  std::string name;
  Size size{};
  std::vector<ProcessSpeed> processes{};
  Column<PortId, Port> ports{};
  bool runs = true;
  /// A stock's own room, in place of the floor rule `space`.
  std::optional<Amount> capacity{};
  bool sweeps = false;
  bool refuses_supply = false;
  /// Has a splitter's lane and four sides, in place of a buffer and ports.
  bool splits = false;
  Priority priority = default_priority;
  bool operator==(const MachineType&) const = default;
};

struct Catalogue {
  Column<KindId, Kind> kinds;
  Column<ProcessId, Process> processes;
  Column<RecipeId, Recipe> recipes;
  Column<TypeId, MachineType> types;
  bool operator==(const Catalogue&) const = default;
};

}  // namespace floorproof
