// Everything that can be asked of a floor, and the ways it can say no.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "spec/data/catalogue.hpp"

namespace floorproof {

enum class Carrier : std::uint8_t { belt, rail, pipe };

/// In the simulator's order.
enum class ProcessorId : std::uint8_t {
  bot_walk,
  settings,
  topology,
  supply,
  recipes,
  direct,
  pipes,
  rail_advance,
  bot_rail_priority,
  rail_load,
  belts,
  bot_hand_off,
  bot_dispatch,
  piles,
};
constexpr auto words_for(ProcessorId) {
  return std::to_array<std::string_view>(
      {"bot-walk", "settings", "topology", "supply", "recipes", "direct", "pipes", "rail-advance",
       "bot-rail-priority", "rail-load", "belts", "bot-hand-off", "bot-dispatch", "piles"});
}
inline constexpr std::size_t processor_count = words_for(ProcessorId{}).size();

/// The kinds a stock is limited to. With no value it accepts any.
using KindSetting = std::optional<std::vector<KindId>>;

/// A field with no value leaves that setting alone.
struct SettingsChange {
  /// The recipes that are on, in the order they are tried.
  std::optional<std::vector<RecipeId>> recipes{};
  std::optional<KindSetting> kinds{};
  std::optional<Priority> priority{};
  std::optional<bool> bots{};
  std::optional<bool> sweep{};
  std::optional<std::optional<Side>> priority_side{};
  bool operator==(const SettingsChange&) const = default;
};

/// Calls `visit` with the key, the member and the description of each setting.
constexpr void each_setting(auto visit) {
  visit("recipes", &SettingsChange::recipes, "Those that are on, in order");
  visit("kinds", &SettingsChange::kinds, "The kinds that a stock takes; null for any");
  visit("priority", &SettingsChange::priority, "Higher wins");
  visit("bots", &SettingsChange::bots, "Whether bots serve it");
  visit("sweep", &SettingsChange::sweep, "Whether bots bring it piles");
  visit("priority_side", &SettingsChange::priority_side, "A splitter's first choice");
}

struct PlaceMachine {
  TypeId type{};
  /// The north-west cell of the turned footprint.
  Cell at{};
  std::string name{};
  Side facing = Side::east;
  SettingsChange settings{};
  bool operator==(const PlaceMachine&) const = default;
};

struct Lay {
  Carrier carrier = Carrier::belt;
  /// Corners, joined by straight lines.
  std::vector<Cell> path{};
  std::optional<Side> facing{};
  std::vector<Cell> under{};
  bool operator==(const Lay&) const = default;
};

struct AddBot {
  std::string name;
  Cell at;
  bool operator==(const AddBot&) const = default;
};

struct RemoveNamed {
  std::string name;
  bool operator==(const RemoveNamed&) const = default;
};

struct RemoveAt {
  Place at;
  bool operator==(const RemoveAt&) const = default;
};

struct Flip {
  Place at;
  bool operator==(const Flip&) const = default;
};

struct SetMachine {
  std::string name;
  SettingsChange settings;
  bool operator==(const SetMachine&) const = default;
};

struct SetSupply {
  KindId kind{};
  Amount per_minute;
  bool operator==(const SetSupply&) const = default;
};

struct PutIn {
  Lot lot;
  std::string name;
  bool operator==(const PutIn&) const = default;
};

struct PutAt {
  Lot lot;
  Place at;
  Micrometres offset = centimetres(50);
  bool operator==(const PutAt&) const = default;
};

struct Clear {
  bool operator==(const Clear&) const = default;
};

struct Reload {
  bool operator==(const Reload&) const = default;
};

struct Step {
  /// Frames of one tick each.
  std::int64_t frames = 0;
  /// Or, in their place, one frame of each of these lengths.
  std::vector<Microseconds> frame_lengths{};
  /// These processors trade places so as to run in this order. The others keep theirs.
  std::vector<ProcessorId> order{};
  bool operator==(const Step&) const = default;
};

using Command = std::variant<PlaceMachine, Lay, AddBot, RemoveNamed, RemoveAt, Flip, SetMachine,
                             SetSupply, PutIn, PutAt, Clear, Reload, Step>;

enum class RefusalCode : std::uint8_t {
  occupied,
  no_room,
  name_taken,
  unknown_name,
  nothing_there,
  bad_path,
  not_a_run,
  bad_setting,
  wrong_form,
  bad_count,
  too_large,
};

struct Refusal {
  RefusalCode code;
  std::string cause;
};

/// A command that was refused has changed nothing.
using Reply = std::optional<Refusal>;

/// Several lambdas as one visitor.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace floorproof
