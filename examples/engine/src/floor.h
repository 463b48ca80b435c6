// One floor: its entities, its occupancy grid and what the plan keeps on the floor entity (4.11).
#pragma once

#include <entt/entity/registry.hpp>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "catalogue.h"
#include "fragments.h"

namespace engine {

struct Supply {
  KindId kind = no_kind;
  float per_second = 0;
  float owed = 0;
  std::uint64_t last_served = 0;  // A build serial.
};

struct BeltRun {
  std::vector<Entity> sections;  // From start to end.
  std::uint64_t oldest = 0;
  bool ring = false;
};

// A machine's claim on a kind. The lesser claim is served first (3.1).
struct Demand {
  Entity machine = no_entity;
  KindId kind = no_kind;
  int priority = 0;
  std::uint64_t since = no_demand;
  std::uint64_t serial = 0;

  bool operator<(const Demand& other) const {
    return std::tie(other.priority, since, serial, kind) <
           std::tie(priority, other.since, other.serial, other.kind);
  }
};

struct Floor {
  Rules rules;
  Catalogue catalogue;
  entt::registry registry;
  std::map<Cell, Entity> occupancy;
  std::map<std::string, Entity> names;
  std::vector<Supply> supplies;
  std::uint64_t frame = 0;
  std::uint64_t next_serial = 1;

  // Oldest first, because the order of EnTT's storage changes with every removal.
  std::vector<Entity> machines;  // Those that hold components.
  std::vector<Entity> splitters;
  std::vector<Entity> bots;
  std::vector<Entity> networks;

  bool dirty_deferred = false;  // Becomes `dirty` when the frame ends (3.1).
  bool dirty = false;
  std::optional<std::vector<BeltRun>> belt_runs;  // Gathered again after any change.
  std::vector<Demand> demands;                    // This frame's, in demand order.

  template <typename Fragment>
  Fragment& get(Entity entity) {
    return pool<Fragment>().get(entity);
  }

  // Null if the entity is gone or has no such fragment.
  template <typename Fragment>
  Fragment* find(Entity entity) {
    auto& fragments = pool<Fragment>();
    return fragments.contains(entity) ? &fragments.get(entity) : nullptr;
  }

  bool exists(Entity entity) const { return registry.valid(entity); }
  std::uint64_t serial(Entity entity) { return get<BuildOrder>(entity).serial; }
  const MachineType& type_of(Entity machine) { return *get<Machine>(machine).type; }
  const Port& port(PortLink link) { return get<Machine>(link.machine).ports[link.port]; }

  Entity built_at(Cell cell) const;
  void sort_oldest_first(std::vector<Entity>& entities);
  void mark_changed();

 private:
  // The registry finds a pool by hashing, which is slow for processors that mostly follow links.
  template <typename Fragment>
  entt::storage_for_t<Fragment>& pool() {
    auto*& known = std::get<entt::storage_for_t<Fragment>*>(pools_);
    if (!known) known = &registry.storage<Fragment>();
    return *known;
  }

  template <typename... Fragments>
  using Pools = std::tuple<entt::storage_for_t<Fragments>*...>;

  Pools<BuildOrder, Machine, Settings, Buffer, Ledger, Stock, RecipeExecution, Consumed, TradeFlags,
        MachineLinks, Section, CarrierStacks, BeltLinks, Splitter, RailLinks, RailJoin,
        NetworkMember, CarrierNetwork, PipeNetwork, RailNetwork, Pile, Bot, BotJob>
      pools_;
};

// Runs the server chain once (3.1).
void run_frame(Floor& floor, float seconds);

}  // namespace engine
