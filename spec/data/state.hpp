// What can be observed of a floor. It does not show indexes, section cuts or storage order.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "spec/data/commands.hpp"

namespace floorproof {

/// Sorted by kind, each kind at most once.
using Amounts = std::vector<Lot>;

enum class Status : std::uint8_t { idle, running, starved, blocked };

struct RecipeAmounts {
  RecipeId recipe{};
  Amounts takes{};
  Amounts makes{};
  bool operator==(const RecipeAmounts&) const = default;
};

struct RunState {
  RecipeId recipe{};
  Microseconds left;
  bool operator==(const RunState&) const = default;
};

struct MachineState {
  std::string name;
  TypeId type{};
  Cell at{};
  Status status = Status::idle;
  Amounts held{};
  Amounts consumed{};
  Amounts inbound{};
  Amounts outbound{};
  std::vector<RecipeAmounts> shares{};
  Amounts stock_shares{};
  std::vector<RecipeAmounts> rows{};
  std::optional<RunState> run{};
  bool operator==(const MachineState&) const = default;
};

enum class Bearer : std::uint8_t { belt, rail, splitter };

/// Members are in the order that stacks are sorted by.
struct StackState {
  Place at;
  Micrometres offset;
  KindId kind{};
  Bearer on = Bearer::belt;
  /// The name of a rail stack's destination; empty if it has none.
  std::string to{};
  std::strong_ordering operator<=>(const StackState&) const = default;
};

struct PileState {
  Cell at;
  Lot lot;
  bool placed = true;
  auto operator<=>(const PileState&) const = default;
};

struct BotState {
  std::string name;
  Cell at;
  std::optional<KindId> cargo{};
  std::string to{};
  bool operator==(const BotState&) const = default;
};

struct NetworkState {
  Serial oldest{};
  Carrier carrier = Carrier::pipe;
  std::int64_t tiles = 0;
  std::optional<KindId> fluid{};
  bool mixed = false;
  bool operator==(const NetworkState&) const = default;
};

/// For each kind the first three add up to the other seven.
enum class Total : std::uint8_t {
  supplied,
  put,
  made,
  held,
  running,
  carried,
  piled,
  used,
  consumed,
  lost,
};
inline constexpr std::size_t total_count = number(Total::lost) + 1;

struct KindTotals {
  std::array<Amount, total_count> amounts{};
  Amount& operator[](Total total) { return amounts[number(total)]; }
  Amount operator[](Total total) const { return amounts[number(total)]; }
  bool operator==(const KindTotals&) const = default;
};

/// A count that only grows. It must not wrap round, since a bound on it would then be met.
inline void add_to_total(Amount& total, Amount amount) {
  if (amount.value > 0 && total.value > std::numeric_limits<std::int64_t>::max() - amount.value)
    throw std::overflow_error{
        "a total has passed nine million million units, which is the most that can be counted"};
  total += amount;
}

struct State {
  std::int64_t frame = 0;
  /// Machines and bots are sorted by name, networks oldest first.
  std::vector<MachineState> machines;
  std::vector<StackState> stacks;
  std::vector<PileState> piles;
  std::vector<BotState> bots;
  std::vector<NetworkState> networks;
  Column<KindId, KindTotals> totals;
  bool operator==(const State&) const = default;
};

}  // namespace floorproof
