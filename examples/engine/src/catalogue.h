// What never changes while a floor runs: kinds, recipes, machine types and the floor's rules.
// This stands in for the plan's catalogue subsystem and its const shared fragments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "grid.h"
#include "json.h"

namespace engine {

using KindId = std::uint16_t;
inline constexpr KindId no_kind = 0xFFFF;
inline constexpr KindId wildcard = 0xFFFE;

enum class Flow : std::uint8_t { None, In, Out };
enum class PortType : std::uint8_t { Belt, Pipe, Bot };

struct Kind {
  std::string name;
  bool fluid = false;
};

struct Port {
  PortType type = PortType::Belt;
  Flow flow = Flow::None;
  Cell cell;
  Side side = Side::East;
  std::vector<KindId> kinds;  // Those that use it, whether listed or worked out (4.2).
};

// One kind on one side of one recipe (4.3).
struct RowLayout {
  std::size_t recipe = 0;
  Flow flow = Flow::In;
  KindId kind = no_kind;
  float per_run = 0;
};

// A recipe as one type runs it. Its rows are [row_start, row_end), with the inputs first.
struct Recipe {
  std::string name;
  float seconds = 1;
  std::size_t row_start = 0;
  std::size_t row_end = 0;
  bool takes_any = false;
  bool makes_any = false;
  bool can_run = false;
  bool consumes = false;  // It makes nothing.
};

struct MachineType {
  std::string name;
  int width = 1;
  int height = 1;
  std::vector<Port> ports;
  std::vector<Recipe> recipes;
  std::vector<RowLayout> rows;
  int capacity = 0;
  int priority = 10;
  bool runs = true;
  bool sweeps = false;
  bool refuses_supply = false;
  bool splits = false;
  bool can_take = false;  // Some recipe takes the wildcard (4.4).
  bool can_give = false;  // Some recipe makes it.

  bool has_stock() const { return can_take || can_give; }
  bool floor_supplied() const { return can_give && !can_take; }
  bool has_port(PortType type) const;
};

struct Rules {
  float frame_seconds = 0;
  float spacing_cm = 0;
  float belt_cm_per_second = 0;
  float rail_cm_per_second = 0;
  float bot_cm_per_second = 0;
  float pick_up_seconds = 0;
  float pipe_units_per_second = 0;
  float fluid_tolerance = 0;
  int headroom = 0;
  int space = 0;
  int stock_queue = 0;
  std::size_t stock_rows = 0;
};

struct Catalogue {
  std::vector<Kind> kinds;
  std::vector<MachineType> types;

  // Both throw std::invalid_argument for an unknown name.
  KindId kind_named(const std::string& name) const;
  const MachineType& type_named(const std::string& name) const;

  bool is_fluid(KindId kind) const { return kinds[kind].fluid; }
  PortType port_type_for(KindId kind) const {
    return is_fluid(kind) ? PortType::Pipe : PortType::Belt;
  }
};

Rules read_rules(const Json& rules);
Catalogue read_catalogue(const Json& given, const Rules& rules);

}  // namespace engine
