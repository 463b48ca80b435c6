#include "model/studies/stack_model.hpp"

#include <fmt/format.h>

#include <cstring>

#include "model/explore/search.hpp"
#include "spec/rules/precedence.hpp"

namespace floorproof::studies {
namespace {

constexpr std::int32_t lane_end = 3;
constexpr std::int32_t stack_spacing = 2;
constexpr std::int32_t largest_stack = 3;
constexpr std::int32_t machine_room = 2;
constexpr std::int32_t hot = 2;

/// Some components. `heat` is the sum of their temperatures.
struct Batch {
  std::int32_t quantity = 0;
  std::int32_t heat = 0;
  bool operator==(const Batch&) const = default;
};

Batch plus(Batch a, Batch b) { return {a.quantity + b.quantity, a.heat + b.heat}; }

Batch combined(Batch first, Batch second, HeatRule rule) {
  const auto [quantity, heat] = plus(first, second);
  if (first.quantity == 0) return second;
  if (rule == HeatRule::mean_rounded)
    return {quantity, (heat + quantity / 2) / quantity * quantity};
  if (rule == HeatRule::first_kept) return {quantity, first.heat / first.quantity * quantity};
  return {quantity, heat};
}

/// What a division leaves over stays behind.
Batch take_part(Batch& from, std::int32_t quantity) {
  const Batch part{quantity, from.heat * quantity / from.quantity};
  from = {from.quantity - part.quantity, from.heat - part.heat};
  return part;
}

/// With a quantity of 0 there is none. Its heat is as of its stamp, and halves in a tick.
struct ModelStack {
  Batch batch{};
  std::int32_t at = 0;
  std::int32_t to = 0;
  std::int32_t ticks_since_stamp = 0;

  explicit operator bool() const { return batch.quantity > 0; }
  Batch now() const { return {batch.quantity, batch.heat >> ticks_since_stamp}; }
  void stamp() { *this = {now(), at, to}; }
};

/// Machine 1 uses up at once what it gets, and so needs no row.
struct ModelFloor {
  ModelStack front{};
  ModelStack rear{};
  Batch row{};
  std::array<std::int32_t, 2> reserved{};

  Batch all() const { return plus(plus(front.now(), rear.now()), row); }
  std::int32_t held_by(std::int32_t machine) const { return machine == 0 ? row.quantity : 0; }
  std::int32_t& reserved_at(std::int32_t machine) {
    return reserved[static_cast<std::size_t>(machine)];
  }
};

class StackSystem final : public explore::System {
 public:
  StackSystem(const StackRules& rules, bool is_rail, StackSearch& result)
      : rules_{rules}, is_rail_{is_rail}, result_{result} {}

  static std::string bytes_of(const ModelFloor& floor) {
    std::string bytes(sizeof floor, 0);
    std::memcpy(bytes.data(), &floor, sizeof floor);
    return bytes;
  }

  std::size_t memory_bytes() const override { return 0; }

  bool expand(explore::StateGraph& graph) override {
    graph_ = &graph;
    std::memcpy(static_cast<void*>(&start_), graph.bytes_of(graph.frontier()).data(),
                sizeof start_);
    for (std::int32_t quantity = 1; quantity <= largest_stack; ++quantity)
      for (std::int32_t to = 0; to < (is_rail_ ? 2 : 1); ++to)
        for (const std::int32_t temperature : {0, hot})
          load({quantity, quantity * temperature}, to);
    advance();
    join();
    deliver();
    consume();
    cool();
    return true;
  }

 private:
  enum class Move : std::uint8_t { load, advance, join, deliver, consume, cool };

  void load(Batch batch, std::int32_t to) {
    ModelFloor next = start_;
    if (next.rear || (next.front && next.front.at < stack_spacing)) return;
    if (is_rail_) {
      const std::int32_t room = machine_room - next.held_by(to) - next.reserved_at(to);
      if (room < (rules_.part == PartRule::waits ? batch.quantity : 1)) return;
      if (rules_.part == PartRule::cut_to_fit)
        batch = take_part(batch, std::min(room, batch.quantity));
      next.reserved_at(to) += batch.quantity;
    }
    (next.front ? next.rear : next.front) = {batch, 0, to};
    make(Move::load, next, batch, {});
  }

  bool may_join() const {
    return rules_.join != JoinRule::never && start_.rear &&
           start_.front.batch.quantity + start_.rear.batch.quantity <= largest_stack &&
           (start_.front.to == start_.rear.to || rules_.join == JoinRule::any_destination);
  }

  /// How near two stacks come before they join.
  std::int32_t joining_gap() const {
    return rules_.join == JoinRule::on_meeting ? 0 : stack_spacing;
  }

  void advance() {
    if (ModelFloor next = start_; next.front && ++next.front.at <= lane_end)
      make(Move::advance, next);
    if (ModelFloor next = start_;
        next.rear && next.front.at - ++next.rear.at >= (may_join() ? joining_gap() : stack_spacing))
      make(Move::advance, next);
  }

  void join() {
    ModelFloor next = start_;
    if (!may_join() || next.front.at - next.rear.at > joining_gap()) return;
    if (rules_.cooling != CoolingRule::older_stamp_kept) {
      next.front.stamp();
      next.rear.stamp();
    }
    next.front.batch = combined(next.front.batch, std::exchange(next.rear, {}).batch, rules_.heat);
    make(Move::join, next);
  }

  void deliver() {
    ModelFloor next = start_;
    ModelStack& stack = next.front;
    if (!stack || stack.at < lane_end) return;
    const std::int32_t room = machine_room - next.held_by(stack.to);
    if (room < (rules_.part == PartRule::waits ? stack.batch.quantity : 1)) {
      if (room == machine_room) report(StackLaw::progress, Move::deliver);
      return;
    }
    stack.stamp();
    const std::int32_t whole = stack.batch.quantity;
    const Batch part =
        take_part(stack.batch, rules_.part == PartRule::overfills ? whole : std::min(room, whole));
    Batch gone = stack.to == 0 ? Batch{} : part;
    if (stack.to == 0) next.row = combined(next.row, part, rules_.heat);
    if (rules_.heat == HeatRule::dropped_in_rows) next.row.heat = 0;
    if (rules_.part == PartRule::spills) gone = plus(gone, stack.batch);
    if (rules_.part == PartRule::spills || rules_.part == PartRule::is_lost) stack.batch = {};
    if (is_rail_) next.reserved_at(stack.to) -= whole - stack.batch.quantity;
    if (!stack) stack = std::exchange(next.rear, {});
    make(Move::deliver, next, {}, gone);
  }

  void consume() {
    ModelFloor next = start_;
    if (next.row.quantity == 0) return;
    const Batch used = take_part(next.row, 1);
    make(Move::consume, next, {}, used);
  }

  void cool() {
    if (rules_.cooling == CoolingRule::none) return;
    ModelFloor next = start_;
    for (ModelStack* const stack : {&next.front, &next.rear}) {
      if (!*stack) continue;
      stack->ticks_since_stamp = 1;
      if (rules_.cooling == CoolingRule::each_frame) stack->stamp();
    }
    make(Move::cool, next, {}, {0, start_.all().heat - next.all().heat});
  }

  bool keeps_reservations(ModelFloor floor) const {
    for (const std::int32_t machine : {0, 1}) {
      std::int32_t coming = 0;
      for (const ModelStack& stack : {floor.front, floor.rear})
        if (stack.to == machine) coming += stack.batch.quantity;
      if (coming != floor.reserved_at(machine) ||
          (coming > 0 && coming + floor.held_by(machine) > machine_room))
        return false;
    }
    return true;
  }

  /// The search goes on past a broken law, so that one does not hide another.
  void make(Move move, const ModelFloor& next, Batch came = {}, Batch went = {}) {
    const Batch before = plus(start_.all(), came);
    const Batch after = plus(next.all(), went);
    if (before.quantity != after.quantity) report(StackLaw::conservation, move);
    if (before.heat != after.heat) report(StackLaw::heat, move);
    if (next.row.quantity > machine_room) report(StackLaw::room, move);
    if (next.rear && next.front.at - next.rear.at < stack_spacing) report(StackLaw::spacing, move);
    if (is_rail_ && !keeps_reservations(next)) report(StackLaw::reservations, move);
    // A ledger that is wrong can drift without end.
    if (std::ranges::all_of(next.reserved, [](std::int32_t reserved) {
          return std::abs(reserved) <= 2 * largest_stack;
        }))
      graph_->add(bytes_of(next), id_at<explore::MoveId>(number(move)), {});
  }

  void report(StackLaw law, Move last) {
    if (result_.broken.contains(law)) return;
    constexpr auto names = word_list("load", "advance", "join", "deliver", "consume", "cool");
    std::vector<std::string_view> moves;
    for (const explore::Transition& step : graph_->path_to(graph_->frontier()))
      moves.push_back(names[number(step.move)]);
    moves.push_back(names[number(last)]);
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    result_.broken[law] =
        fmt::format("on a {}: {}", is_rail_ ? "rail" : "belt", fmt::join(moves, ", "));
  }

  StackRules rules_;
  bool is_rail_;
  StackSearch& result_;
  explore::StateGraph* graph_ = nullptr;
  ModelFloor start_;
};

std::vector<Batch> small_batches() {
  std::vector<Batch> batches;
  for (std::int32_t quantity = 1; quantity <= largest_stack; ++quantity)
    for (std::int32_t temperature = 0; temperature <= hot; ++temperature)
      batches.push_back({quantity, quantity * temperature});
  return batches;
}

bool piles_keep_heat(HeatRule rule) {
  for (const Batch first : small_batches())
    for (const Batch second : small_batches())
      if (combined(first, second, rule) != plus(first, second)) return false;
  return true;
}

/// Whether a solid that is taken is as warm before a pipe's delivery as after it.
bool commutes_with_pipes(HeatRule rule) {
  const auto taken = [&](Batch solids, Batch fluid) {
    if (rule == HeatRule::one_for_the_machine) solids = plus(solids, fluid);
    return take_part(solids, 1);
  };
  for (const Batch solids : small_batches())
    for (const Batch fluid : small_batches())
      if (taken(solids, {}) != taken(solids, fluid)) return false;
  return true;
}

/// What the rules add to the access of a processor that moves stacks.
Access added_access(const StackRules& rules) {
  Access added;
  if (rules.part == PartRule::spills) added.writes.add(Fragment::piles);
  if (rules.cooling == CoolingRule::each_frame) added.writes.add(Fragment::buffers);
  if (rules.cooling != CoolingRule::none) added.reads.add(Fragment::clock);
  return added;
}

/// One that the table leaves free of a mover, and that would now conflict with it.
std::optional<ProcessorId> new_rival(const StackRules& rules) {
  for (const ProcessorId mover : {ProcessorId::rail_advance, ProcessorId::belts})
    for (const ProcessorId other : every<ProcessorId>())
      if (other != mover && !built_in_precedence().before(mover, other) &&
          !built_in_precedence().before(other, mover) &&
          !disjoint(added_access(rules), declaration_of(other).access))
        return other;
  return std::nullopt;
}

}  // namespace

StackSearch search_stacks(const StackRules& rules) {
  StackSearch result;
  for (const bool is_rail : {false, true}) {
    StackSystem system{rules, is_rail, result};
    explore::StateGraph graph{StackSystem::bytes_of({})};
    result.is_complete =
        explore::search(graph, system, {}) == explore::Stop::complete && result.is_complete;
    result.states += graph.states();
  }
  if (!piles_keep_heat(rules.heat)) result.broken.emplace(StackLaw::heat, "two piles join");
  if (!commutes_with_pipes(rules.heat))
    result.broken.emplace(StackLaw::schedule, "a solid's heat depends on whether pipes go first");
  if (const auto rival = new_rival(rules))
    result.broken.emplace(StackLaw::schedule,
                          fmt::format("the movers need an order against {}", word(*rival)));
  return result;
}

}  // namespace floorproof::studies
