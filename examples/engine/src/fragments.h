// The plan's fragments (section 4), as EnTT components.
//
// A link holds an entity where the plan holds a floor index (5.1). An EnTT entity has a version,
// so a link to something that is gone finds nothing, even after its slot is used again.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <entt/entity/entity.hpp>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalogue.h"
#include "grid.h"

namespace engine {

using Entity = entt::entity;
inline constexpr Entity no_entity = entt::null;

// The lower the serial, the older (5.1).
struct BuildOrder {
  std::uint64_t serial = 0;
};

// ---- Machines (4.2 to 4.4)

struct Machine {
  std::string name;
  const MachineType* type = nullptr;
  Cell at;
  std::vector<Cell> footprint;
  std::vector<Port> ports;  // The type's, turned and moved to where the machine stands.
};

// All that a player sets, and so all that a save keeps (5.2, 6).
struct Settings {
  std::vector<std::size_t> recipes;          // Those that are on, in the player's order.
  std::optional<std::vector<KindId>> kinds;  // The stock's setting.
  int priority = 0;
  bool bots = true;
  bool sweep = false;
  std::optional<Side> priority_side;
};

struct Row {
  KindId kind = no_kind;
  float held = 0;  // Whole for a solid.
  float share = 0;
};

// The rows follow the type's layout, or on a stock there is one for each kind.
struct Buffer {
  std::vector<Row> rows;
};

inline constexpr std::uint64_t no_demand = std::numeric_limits<std::uint64_t>::max();

struct LedgerEntry {
  KindId kind = no_kind;
  int inbound = 0;
  int outbound = 0;
  std::uint64_t demand_since = no_demand;  // A frame number.
};

struct Ledger {
  std::vector<LedgerEntry> entries;
};

struct Stock {
  std::deque<KindId> queue;  // Its solids, oldest first.
  // The topology writes the rest.
  float room = 0;
  std::vector<KindId> list;
  std::vector<KindId> piped;  // The fluids of the networks on its input ports.
};

struct Run {
  std::size_t recipe = 0;
  float seconds_left = 0;
  std::vector<Row> inputs;
};

struct RecipeExecution {
  std::optional<Run> run;
};

struct Consumed {
  std::map<KindId, double> amounts;  // Only ever grows, so a float would stop counting.
};

// What the giving rules need to know of a machine, as of the last rebuild (4.4).
struct TradeFlags {
  bool takes_and_gives = false;
  bool floor_supplied = false;
  bool refuses_supply = false;
};

// A giver as it was when it gave. Cargo keeps this so that the rules still hold if it is
// re-addressed.
struct Giver {
  Entity machine = no_entity;
  TradeFlags flags;
  int priority = 0;
};

struct PortLink {
  Entity machine = no_entity;
  std::size_t port = 0;
};

struct DirectConnection {
  PortLink from;
  PortLink to;
};

// The outputs of other machines that face this one's inputs.
struct MachineLinks {
  std::vector<DirectConnection> direct;
};

// ---- Belts, rails and pipes (4.5 to 4.8)

enum class Carrier : std::uint8_t { Belt, Rail, Pipe };

// A section is one tile long, so a cut or a join never has to move a stack (4.6).
struct Section {
  Carrier carrier = Carrier::Belt;
  Cell at;
  Way entry;               // Back along the path that it was laid in.
  std::vector<Way> exits;  // Only a rail can have more than one.
};

struct Stack {
  KindId kind = no_kind;
  float distance_cm = 0;
  // Only rails use the rest. It is in the stack so that no second list has to keep step (8).
  Entity to = no_entity;
  Giver giver{};
  float travel_left_cm = 0;
};

// On belts, rails and splitters. Front first.
struct CarrierStacks {
  std::vector<Stack> stacks;
};

// A section that was just laid or flipped has no links, and stands still until the rebuild.
struct BeltLinks {
  Entity previous = no_entity;
  Entity next = no_entity;
  Entity joins = no_entity;       // At a run's end: the belt whose side it meets,
  PortLink delivers;              // or the input that it meets.
  std::vector<PortLink> loaders;  // At a run's start: the outputs that face it.
};

// Either a belt or a machine's port.
struct SplitterSide {
  Flow flow = Flow::None;
  Entity belt = no_entity;
  PortLink port;
};

struct Splitter {
  std::array<SplitterSide, 4> sides{};
  std::size_t next_input = 0;
  std::size_t next_output = 0;
};

// One step of the shortest way from a rail to a machine's input.
struct RailRoute {
  PortLink destination;
  Entity next = no_entity;  // None on the rail that meets the input.
  int tiles = 0;
};

struct RailLinks {
  std::vector<Entity> feeders;  // Oldest first.
  std::vector<RailRoute> routes;
};

struct RailJoin {
  Entity last_through = no_entity;  // The feeder that had the last turn.
};

struct NetworkMember {
  Entity network = no_entity;
};

struct CarrierNetwork {
  Carrier carrier = Carrier::Pipe;
  std::uint64_t oldest = 0;
  std::uint64_t starts_on_frame = 0;
  std::vector<Entity> sections;
};

struct PipeNetwork {
  KindId fluid = no_kind;
  bool mixed = false;
  std::vector<PortLink> givers;  // Oldest machine first.
  std::vector<PortLink> takers;
};

struct RailSource {
  PortLink port;
  Entity rail = no_entity;
};

struct RailNetwork {
  std::vector<RailSource> sources;  // Oldest machine first.
  std::vector<Entity> downstream_first;
};

// ---- Piles and bots (4.9, 4.10)

struct Pile {
  KindId kind = no_kind;
  int count = 0;
  Cell at;
  int outbound = 0;
};

struct Unplaced {};

struct Bot {
  std::string name;
  Cell at;
  float past_cm = 0;  // How far it has gone towards the next cell.
};

struct BotJob {
  KindId kind = no_kind;
  Entity from = no_entity;  // A machine or a pile.
  Entity to = no_entity;
  Giver giver;
  float pick_up_left = 0;
  bool sweeping = false;
  bool carrying = false;
};

}  // namespace engine
