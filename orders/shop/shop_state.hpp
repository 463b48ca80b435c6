// The whole state of a book that is being filled, as a plain value.
#pragma once

#include <deque>
#include <memory>
#include <set>

#include "orders/book/graph.hpp"
#include "orders/shop/registry.hpp"
#include "spec/data/nearest.hpp"
#include "spec/rules/rule_id.hpp"

namespace floorproof::orders {

enum class Phase : std::uint8_t {
  waiting_for_parts,
  waiting_for_machine,
  awaiting_delivery,
  queued,
  in_progress,
  awaiting_export,
  complete,
};
constexpr auto words_for(Phase) {
  return word_list("waiting for parts", "waiting for a machine", "receiver awaiting delivery",
                   "queued", "in progress", "sender awaiting export", "complete");
}

/// In the chain's order.
enum class Processor : std::uint8_t {
  readiness,
  work_remaining,
  dispatch,
  progress,
  completion,
  hand_off
};
inline constexpr std::size_t chain_length = number(Processor::hand_off) + 1;

/// What follows from a valid book alone.
struct Plan {
  explicit Plan(Book valid_book);

  Book book;
  Successors successors;
  /// Each order's operations, each before all that it follows.
  Column<OrderId, std::vector<OperationId>> last_first;
  /// The orders, by the time at which each is placed.
  std::vector<OrderId> arrivals;
  Column<SlotId, MachineId> machine_of;
  Column<MachineId, SlotId> first_slot;
  Nearest<BinId> bins;
};

struct Task {
  Phase phase = Phase::waiting_for_parts;
  /// None until its order has been placed and the graph walked.
  std::optional<Microseconds> work_remaining{};
  /// None once its machine has been destroyed, whatever its phase.
  std::optional<SlotId> slot{};
  /// The consumer's handles. It keeps them once it has consumed the parts, when they are stale.
  std::vector<PartRef> inputs{};
  /// By its phase: the operations that it waits for, its inputs that are not in its slot, or its
  /// outputs that have not been picked up.
  std::size_t awaited = 0;
  /// While it is in progress: the work left when it last had power, and when that will be done.
  Microseconds left{};
  std::optional<Microseconds> ends{};
};

struct MachineState {
  bool standing = true;
  bool powered = true;
  std::set<SlotId> free_slots{};
};

struct BotJob {
  PartRef part;
  bool loaded = false;
  Cell goal{};
  Microseconds set_out{};
  Microseconds arrives{};
};

struct BotState {
  bool standing = true;
  /// Where it last stopped.
  Cell at{};
  std::optional<BotJob> job{};
};

struct ShopState {
  explicit ShopState(std::shared_ptr<const Plan> shared_plan);

  const Book& book() const { return plan->book; }
  /// Every operation is complete, and every product is in its bin.
  bool is_finished() const { return unfinished == 0; }
  void add_idle(BotId bot) { idle_bots.add(bots[bot].at, static_cast<std::int64_t>(bot), bot); }
  void remove_idle(BotId bot) { idle_bots.remove(bots[bot].at, static_cast<std::int64_t>(bot)); }

  std::shared_ptr<const Plan> plan;
  Microseconds now{};
  Processor next = Processor::readiness;
  /// How many processors have run at this time.
  std::int64_t steps_now = 0;
  /// Something has happened since `progress` last ran, so more may be due at this time.
  bool has_changed = true;
  std::size_t orders_placed = 0;
  std::size_t events_done = 0;
  /// Operations, and products that are made and not yet in their bin.
  std::size_t unfinished = 0;

  Column<OperationId, Task> tasks;
  Column<MachineId, MachineState> machines;
  Column<SlotId, std::optional<OperationId>> slots;
  Column<BotId, BotState> bots;
  Registry registry;
  /// In the bins, and given to no operation yet. The last goes first.
  Column<MaterialId, std::vector<PartRef>> spare;

  // What each processor has to look at, so that none goes through the whole book.
  std::set<OperationId> maybe_ready;
  std::vector<OrderId> new_graphs;
  std::vector<OperationId> newly_waiting;
  /// For each process, the waiting operations with most work remaining first, and the machines
  /// that could take one.
  Column<SkillId, std::set<std::pair<Microseconds, OperationId>>> waiting;
  Column<SkillId, std::set<MachineId>> willing;
  std::set<SkillId> changed_processes;
  std::set<OperationId> queued;
  std::set<std::pair<Microseconds, OperationId>> run_ends;
  std::set<std::pair<Microseconds, BotId>> bot_arrivals;
  Nearest<BotId> idle_bots;
  /// Parts that may have somewhere to go, in the order that this came about.
  std::deque<PartRef> to_move;
};

}  // namespace floorproof::orders
