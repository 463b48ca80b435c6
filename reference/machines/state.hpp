// The fragments of machines and splitters.
#pragma once

#include <boost/container/small_vector.hpp>
#include <string>

#include "reference/state/links.hpp"
#include "reference/state/slots.hpp"
#include "spec/data/commands.hpp"
#include "spec/rules/access.hpp"
#include "spec/rules/footprint.hpp"
#include "spec/rules/kernels/index.hpp"
#include "spec/rules/kernels/stock.hpp"
#include "spec/rules/layout.hpp"

namespace floorproof::reference {

/// A list that is nearly always short.
template <class T>
using SmallVector = boost::container::small_vector<T, 8>;

struct Body {
  std::string name;
  TypeId type{};
  Footprint footprint;
  Serial serial{};
  bool operator==(const Body&) const = default;
};

struct Bodies : Slots<MachineId, Body> {
  static constexpr Fragment id = Fragment::bodies;
};

struct Settings {
  /// The recipes that are on, as a list in the player's order and as a set.
  std::vector<RecipeSlot> order{};
  EnumSet<RecipeSlot> on{};
  KindSetting kinds{};
  Priority priority = default_priority;
  bool bots = true;
  bool sweep = false;
  std::optional<Side> priority_side{};
  bool operator==(const Settings&) const = default;
};

struct AllSettings : Column<MachineId, Settings> {
  static constexpr Fragment id = Fragment::settings;
};

using Row = kernel::Row<kernel::Concrete>;

struct Buffer {
  /// A stock's rows are added as they are first needed, up to the rule `stock_rows`.
  std::vector<Row> rows{};
  /// Every solid component in a stock, oldest first.
  std::vector<KindId> queue{};
  /// Kinds that the last rebuild found no row for. They have no room until the next.
  std::vector<KindId> rowless{};
  /// The recipe that it last started. It is kept only if recipes take turns.
  std::optional<RecipeSlot> last_started{};
  bool operator==(const Buffer&) const = default;
};

struct Buffers : Column<MachineId, Buffer> {
  static constexpr Fragment id = Fragment::buffers;
};

struct Run {
  RecipeSlot slot{};
  Microseconds left;
  SmallVector<Lot> inputs;
  bool operator==(const Run&) const = default;
};

struct Runs : Column<MachineId, std::optional<Run>> {
  static constexpr Fragment id = Fragment::runs;
};

/// A cell where bots deliver and collect.
struct BotPort {
  Cell cell;
  RegionId region{};
  bool operator==(const BotPort&) const = default;
};

struct TradeFlags {
  bool takes_and_gives = false;
  bool supplied = false;
  bool refuses_supply = false;
  auto operator<=>(const TradeFlags&) const = default;
};

struct MachineLink {
  /// None until the first rebuild after it is placed.
  std::optional<FloorIndex> index{};
  TradeFlags flags{};
  std::vector<BotPort> bot_ports{};
  /// A splitter's.
  BySide<Link> sides{};
  bool operator==(const MachineLink&) const = default;
};

struct DirectLink {
  PortLink giver;
  PortLink taker;
  bool operator==(const DirectLink&) const = default;
};

struct MachineLinks {
  static constexpr Fragment id = Fragment::machine_links;
  Column<MachineId, MachineLink> of;
  /// By the giver's age, then its port.
  std::vector<DirectLink> direct;
  bool operator==(const MachineLinks&) const = default;
};

struct IndexHolder {
  /// None for a section's index.
  std::optional<MachineId> machine{};
  kernel::IndexLife<bool> life{.given = true};
  bool operator==(const IndexHolder&) const = default;
};

struct Indexes : Slots<FloorIndex, IndexHolder> {
  static constexpr Fragment id = Fragment::indexes;

  std::optional<MachineId> machine_at(FloorIndex index) const {
    return has(index) && kernel::finds_entity((*this)[index].life) ? (*this)[index].machine
                                                                   : std::nullopt;
  }
  void retire(std::optional<FloorIndex> index) {
    if (index) (*this)[*index].life = kernel::retire_index((*this)[*index].life);
  }
};

}  // namespace floorproof::reference
