// What a player can do to a floor (3.2, 5.2, 6). A command that is refused changes nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "floor.h"

namespace engine {

// Thrown, with one of the protocol's codes.
struct Refusal {
  const char* code;
};

struct Path {
  Carrier carrier = Carrier::Belt;
  std::vector<Cell> corners;
  std::vector<Cell> under;
  std::optional<Side> facing;
};

Settings starting_settings(const MachineType& type);
Entity entity_named(const Floor& floor, const std::string& name);
Entity entity_at(const Floor& floor, Cell cell);

void place_machine(Floor& floor, const MachineType& type, Cell at, Side facing, std::string name,
                   const Settings& settings);
void lay_path(Floor& floor, const Path& path);
void add_bot(Floor& floor, const std::string& name, Cell at);
void remove_entity(Floor& floor, Entity entity);
void flip_run(Floor& floor, Entity entity);
void set_supply(Floor& floor, KindId kind, float per_minute);
void put_in_machine(Floor& floor, Entity machine, KindId kind, float amount);
void put_at_cell(Floor& floor, Cell cell, KindId kind, float amount, float offset_cm);
void clear_floor(Floor& floor);
void reload_floor(Floor& floor);

}  // namespace engine
