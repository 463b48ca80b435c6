#include "model/schedule/orders.hpp"

#include <algorithm>

#include "reference/machines/machine.hpp"

namespace floorproof::schedule {
namespace {

using namespace reference;

Buffer renumbered(const Machine& machine) {
  Buffer buffer = machine.buffer;
  std::ranges::sort(buffer.rows, {}, &Row::kind);
  if (!machine.has_list())
    for (Row& row : buffer.rows) row.share = {};
  std::erase_if(buffer.rows, [](const Row& row) {
    return kernel::row_is_free(row) && row.share == Amount{} &&
           row.demand_since == kernel::not_waiting;
  });
  return buffer;
}

std::vector<ProcessorId> with_trailing(const Precedence& precedence, ProcessorId processor) {
  std::vector<ProcessorId> all = precedence.trailing[number(processor)];
  all.push_back(processor);
  return all;
}

bool conflict(const Precedence& precedence, ProcessorId a, ProcessorId b) {
  for (const ProcessorId one : with_trailing(precedence, a))
    for (const ProcessorId other : with_trailing(precedence, b))
      if (!disjoint(declaration_of(one).access, declaration_of(other).access)) return true;
  return false;
}

bool has_pipe(const World& world) {
  const Tiles& tiles = world.read<Tiles>();
  for (const TileId tile : tiles)
    if (tiles[tile].carrier == Carrier::pipe) return true;
  return false;
}

/// Those that have work at the start of the pass, or that one of them may give work to.
EnumSet<ProcessorId> may_work(const World& start) {
  Fragments waking = occupied_fragments(start);
  EnumSet<ProcessorId> working;
  for (bool grew = true; grew;) {
    grew = false;
    for (const ProcessorId processor : every<ProcessorId>()) {
      const Declaration& declared = declarations[number(processor)];
      if (working.has(processor) || !waking.covers(declared.needs)) continue;
      working.add(processor);
      // No rebuild makes a pipe network without a pipe, which spares most floors the walk.
      const bool dry = processor == ProcessorId::topology && !has_pipe(start);
      waking = waking | declared.access.writes.without(dry ? Fragments{Fragment::pipe_networks}
                                                           : Fragments{});
      grew = true;
    }
  }
  return working;
}

}  // namespace

bool same_result(const World& a, const World& b, const Setup& setup) {
  if (a.first_difference(b, {Fragment::buffers})) return false;
  const Context context{setup, true_mechanics().kernels};
  for (const MachineId id : a.read<Bodies>()) {
    const Machine one = machine_of(a, context, id);
    const Machine other = machine_of(b, context, id);
    if (one.buffer != other.buffer &&
        (!one.layout.has_stock() || renumbered(one) != renumbered(other)))
      return false;
  }
  return true;
}

Orders::Orders(Precedence precedence, const Mechanics& mechanics)
    : precedence_{std::move(precedence)}, mechanics_{&mechanics} {
  const Listing& listed = precedence_.listed;
  for (auto first = listed.begin(); first != listed.end(); ++first)
    for (auto second = first + 1; second != listed.end(); ++second) {
      if (precedence_.before(*second, *first)) allows_simulator_ = false;
      if (precedence_.before(*first, *second) || !conflict(precedence_, *first, *second)) continue;
      rivals_[number(*first)].add(*second);
      rivals_[number(*second)].add(*first);
    }
}

Orders::Processors Orders::awake(const World& start) const {
  const Processors working = may_work(start);
  Processors all = working;
  for (const ProcessorId host : precedence_.listed)
    for (const ProcessorId guest : precedence_.trailing[number(host)])
      if (working.has(guest)) all.add(host);
  return all;
}

bool Orders::can_differ(const World& start) const {
  const Processors working = awake(start);
  return std::ranges::any_of(precedence_.listed, [&](ProcessorId processor) {
    return working.has(processor) && working.meets(rivals_[number(processor)]);
  });
}

void Orders::run_listed(ProcessorId processor, World& world, const Context& context) const {
  mechanics_->run(processor, world, context);
  for (const ProcessorId guest : precedence_.trailing[number(processor)])
    mechanics_->run(guest, world, context);
}

Ending Orders::run(World world, Context context, Listing order) const {
  context.observer = nullptr;
  for (const ProcessorId processor : precedence_.with_unlisted(order))
    mechanics_->run(processor, world, context);
  mechanics_->flush(world, context);
  return {std::move(order), std::move(world)};
}

std::vector<ProcessorId> Orders::enabled(Processors done) const {
  std::vector<ProcessorId> ready;
  for (const ProcessorId processor : precedence_.listed)
    if (!done.has(processor) && done.covers(precedence_.after[number(processor)]))
      ready.push_back(processor);
  return ready;
}

/// One that can be moved ahead of all that is still to run stands for every choice.
std::vector<ProcessorId> Orders::worth_trying(Processors done, Processors awake) const {
  std::vector<ProcessorId> ready = enabled(done);
  for (const ProcessorId processor : ready)
    if (!awake.has(processor) || done.covers(rivals_[number(processor)] & awake))
      return {processor};
  return ready;
}

std::vector<Ending> Orders::endings(const World& start, Context context) const {
  struct Point : Ending {
    Processors done;
  };
  context.observer = nullptr;
  const Processors working = awake(start);
  std::vector<Point> level{{{{}, start}, {}}};
  for (const ProcessorId processor : precedence_.leading)
    mechanics_->run(processor, level.front().world, context);
  std::vector<Point> next;
  for (std::size_t depth = 0; depth < precedence_.listed.size(); ++depth, level.swap(next)) {
    next.clear();
    for (Point& point : level) {
      const std::vector<ProcessorId> choices = worth_trying(point.done, working);
      for (std::size_t i = 0; i < choices.size(); ++i) {
        // NOLINTNEXTLINE(bugprone-use-after-move): only the last choice moves.
        Point moved = i + 1 < choices.size() ? point : std::move(point);
        run_listed(choices[i], moved.world, context);
        moved.order.push_back(choices[i]);
        moved.done.add(choices[i]);
        const auto same = [&](const Point& other) {
          return other.done == moved.done && other.world == moved.world;
        };
        if (std::ranges::none_of(next, same)) next.push_back(std::move(moved));
      }
    }
  }
  std::vector<Ending> ends;
  for (Point& point : level) {
    mechanics_->flush(point.world, context);
    ends.push_back({std::move(point.order), std::move(point.world)});
  }
  return ends;
}

std::optional<Race> Orders::find_race(const World& start, const Context& context,
                                      const std::vector<Ending>& endings) const {
  if (endings.size() == 1 && allows_simulator_) return std::nullopt;
  Ending current = run(start, context, precedence_.listed);
  const auto differing = std::ranges::find_if(endings, [&](const Ending& ending) {
    return !same_result(ending.world, current.world, context.setup);
  });
  if (differing == endings.end()) return std::nullopt;
  // An insertion sort from one order to the other swaps only neighbours that may trade places.
  const Listing& goal = differing->order;
  for (std::size_t place = 0; place < goal.size(); ++place)
    while (current.order[place] != goal[place]) {
      Listing order = current.order;
      const auto late = std::ranges::find(order, goal[place]);
      const RacingPair pair{*(late - 1), *late};
      std::iter_swap(late - 1, late);
      Ending swapped = run(start, context, std::move(order));
      if (!same_result(swapped.world, current.world, context.setup))
        return Race{pair, std::move(current), std::move(swapped)};
      current = std::move(swapped);
    }
  throw std::logic_error{"one order gave two results"};
}

std::optional<std::vector<Listing>> Orders::all_legal(std::size_t most) const {
  std::vector<Listing> orders{{}};
  for (std::size_t depth = 0; depth < precedence_.listed.size(); ++depth) {
    std::vector<Listing> longer;
    for (const Listing& order : orders) {
      Processors done;
      for (const ProcessorId processor : order) done.add(processor);
      for (const ProcessorId processor : worth_trying(done, every_processor))
        longer.emplace_back(order).push_back(processor);
    }
    if (longer.size() > most) return std::nullopt;
    orders = std::move(longer);
  }
  return orders;
}

}  // namespace floorproof::schedule
