// An order book: machines, bots and bins, the orders to fill, and the events on the way.
#pragma once

#include <optional>
#include <string>

#include "spec/data/words.hpp"

namespace floorproof::orders {

enum class MachineId : std::uint32_t {};
enum class BotId : std::uint32_t {};
enum class BinId : std::uint32_t {};
enum class OrderId : std::uint32_t {};
/// Numbered through the whole book, so a lower one is of an earlier order, or earlier in its own.
enum class OperationId : std::uint32_t {};
enum class SkillId : std::uint32_t {};
enum class MaterialId : std::uint32_t {};

enum class Generations : std::uint8_t { on_free, on_transfer };
enum class RecordReuse : std::uint8_t { keeps_generation, starts_again };
enum class LostReceiver : std::uint8_t { is_reset, waits };
enum class Export : std::uint8_t { to_a_bin_too, to_receiver_only };

constexpr auto words_for(Generations) { return word_list("on_free", "on_transfer"); }
constexpr auto words_for(RecordReuse) { return word_list("keeps_generation", "starts_again"); }
constexpr auto words_for(LostReceiver) { return word_list("is_reset", "waits"); }
constexpr auto words_for(Export) { return word_list("to_a_bin_too", "to_receiver_only"); }

/// Each place where our repairs differ from the design as written.
struct Repairs {
  Generations generations = Generations::on_free;
  RecordReuse record_reuse = RecordReuse::keeps_generation;
  LostReceiver lost_receiver = LostReceiver::is_reset;
  Export exports = Export::to_a_bin_too;
  bool operator==(const Repairs&) const = default;
};

inline constexpr Repairs as_written{Generations::on_transfer, RecordReuse::starts_again,
                                    LostReceiver::waits, Export::to_receiver_only};

/// Calls `visit` with the key and the member of each.
constexpr void each_repair(auto visit) {
  visit("generations", &Repairs::generations);
  visit("record_reuse", &Repairs::record_reuse);
  visit("lost_receiver", &Repairs::lost_receiver);
  visit("exports", &Repairs::exports);
}

struct Rules {
  Micrometres bot_per_second = centimetres(400);
  Microseconds pick_up_time{500'000};
  Repairs repairs{};
  bool operator==(const Rules&) const = default;
};

struct Named {
  std::string name;
  bool operator==(const Named&) const = default;
};

/// A process that a machine has, and its speed at it, or else its own time for any such operation.
struct Skill {
  SkillId process{};
  Speed speed = normal_speed;
  std::optional<Microseconds> time{};
  bool operator==(const Skill&) const = default;
};

struct Machine {
  std::string name;
  std::vector<Skill> skills{};
  std::size_t slots = 1;
  bool powered = true;
  Cell at{};
  bool operator==(const Machine&) const = default;
};

struct Bot {
  std::string name;
  Cell at{};
  bool operator==(const Bot&) const = default;
};

struct Materials {
  MaterialId material{};
  std::int64_t count = 0;
  bool operator==(const Materials&) const = default;
};

struct Bin {
  std::string name;
  Cell at{};
  std::vector<Materials> stock{};
  bool operator==(const Bin&) const = default;
};

struct Order {
  std::string name;
  Microseconds placed{};
  /// Where its products go.
  BinId bin{};
  bool operator==(const Order&) const = default;
};

/// It makes one part for each operation that comes after it, or with none its order's product.
struct Operation {
  std::string name;
  OrderId order{};
  SkillId process{};
  /// At a speed of 1.
  Microseconds time{};
  /// Of the same order. Each gives it one part.
  std::vector<OperationId> after{};
  /// From the bins.
  std::vector<Materials> takes{};
  bool operator==(const Operation&) const = default;
};

enum class Verb : std::uint8_t { destroy, rebuild, power_off, power_on };
constexpr auto words_for(Verb) { return word_list("destroy", "rebuild", "power-off", "power-on"); }

struct Event {
  Microseconds time{};
  /// How many processors run at that time before it. If fewer have work, it comes after them.
  std::int64_t after_steps = 0;
  Verb verb = Verb::destroy;
  std::variant<MachineId, BotId> target{};
  bool operator==(const Event&) const = default;
};

struct Book {
  std::string about{};
  Rules rules{};
  Column<SkillId, Named> processes{};
  Column<MaterialId, Named> materials{};
  Column<MachineId, Machine> machines{};
  /// With none, parts move at once.
  Column<BotId, Bot> bots{};
  /// There is at least one.
  Column<BinId, Bin> bins{};
  Column<OrderId, Order> orders{};
  Column<OperationId, Operation> operations{};
  /// In the order that they happen.
  std::vector<Event> events{};
  bool operator==(const Book&) const = default;
};

namespace limits {
inline constexpr std::int64_t slots = 1'000;
inline constexpr std::int64_t parts = 10'000'000;
/// Of an operation at any machine's speed, and of the time of an order or an event.
inline constexpr std::int64_t seconds = 1'000'000;
inline constexpr std::int64_t operations = 2'000'000;
}  // namespace limits

}  // namespace floorproof::orders
