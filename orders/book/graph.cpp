#include "orders/book/graph.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace floorproof::orders {
namespace {

constexpr std::size_t longest_cycle_shown = 12;

/// Each operation that was left out waits for another that was, so going back must come round.
BookFault cycle_in(const Book& book, const std::vector<OperationId>& workable) {
  Column<OperationId, std::size_t> visits(book.operations.size());
  for (const OperationId id : workable) visits[id] = 2;
  const auto is_left_out = [&](OperationId id) { return visits[id] < 2; };
  std::vector<OperationId> trail{
      id_at<OperationId>(std::ranges::find(visits, 0U) - visits.begin())};
  while (visits[trail.back()]++ == 0)
    trail.push_back(*std::ranges::find_if(book.operations[trail.back()].after, is_left_out));
  trail.erase(trail.begin(), std::ranges::find(trail, trail.back()));
  std::string names;
  for (std::size_t i = 0; i < trail.size(); ++i)
    if (i < longest_cycle_shown || i + 1 == trail.size())
      names += (i == 0                     ? ""
                : i <= longest_cycle_shown ? " after "
                                           : " … after ") +
               quote(book.operations[trail[i]].name);
  return {trail.front(),
          fmt::format("order {} has a cycle: {}",
                      quote(book.orders[book.operations[trail.front()].order].name), names)};
}

}  // namespace

Successors successors_in(const Book& book) {
  Successors successors(book.operations.size());
  for (const OperationId id : book.operations.ids())
    for (const OperationId earlier : book.operations[id].after) successors[earlier].push_back(id);
  return successors;
}

std::vector<OperationId> in_working_order(const Book& book, const Successors& successors) {
  Column<OperationId, std::size_t> awaited;
  std::vector<OperationId> order;
  for (const OperationId id : book.operations.ids())
    if (awaited.emplace_back(book.operations[id].after.size()) == 0) order.push_back(id);
  for (std::size_t next = 0; next < order.size(); ++next)
    for (const OperationId later : successors[order[next]])
      if (--awaited[later] == 0) order.push_back(later);
  return order;
}

Microseconds time_at(Microseconds time, Speed speed) {
  return Microseconds{(time.value * million + speed.value / 2) / speed.value};
}

std::string full_name(const Book& book, OperationId id) {
  return book.orders[book.operations[id].order].name + "/" + book.operations[id].name;
}

/// Rule order/state (definition, stated). An order is a graph of operations with no cycle. Until it
/// is over, an operation is in exactly one state: waiting for parts, waiting for a machine,
/// receiver awaiting delivery, queued, in progress, or sender awaiting export.
static std::optional<BookFault> order_state(const Book& book) {
  // Each operation's state is its one `Phase`.
  const std::vector<OperationId> workable = in_working_order(book, successors_in(book));
  if (workable.size() == book.operations.size()) return std::nullopt;
  return cycle_in(book, workable);
}

/// Rule order/graph (definition, assumed). An operation takes one part from each that it follows,
/// and its materials from the bins. It makes one part for each that follows it, or with none a
/// product. Some machine must have its process, and the bins must hold enough.
std::vector<BookFault> order_graph(const Book& book) {
  std::vector<BookFault> faults;
  Column<SkillId, std::optional<Speed>> slowest(book.processes.size());
  for (const Machine& machine : book.machines)
    for (const auto [process, speed, time] : machine.skills)
      slowest[process] = std::min(slowest[process].value_or(speed), speed);
  Column<MaterialId, std::int64_t> left(book.materials.size());
  for (const Bin& bin : book.bins)
    for (const auto [material, count] : bin.stock) left[material] += count;

  for (const OperationId id : book.operations.ids()) {
    const Operation& operation = book.operations[id];
    const auto fault = [&](const std::string& cause) {
      faults.push_back({id, "operation " + quote(full_name(book, id)) + " " + cause});
    };
    const std::string& process = book.processes[operation.process].name;
    if (!slowest[operation.process]) {
      std::vector<std::string_view> known;
      for (const SkillId other : slowest.ids())
        if (slowest[other]) known.emplace_back(book.processes[other].name);
      fault("needs the process " + quote(process) + ", which no machine has" +
            suggestion(process, known));
    } else if (time_at(operation.time, *slowest[operation.process]) > seconds(limits::seconds)) {
      fault(fmt::format("would take over {} s on the slowest machine", limits::seconds));
    }
    for (const auto [material, count] : operation.takes) {
      left[material] -= count;
      if (left[material] < 0 && left[material] + count >= 0)
        fault(fmt::format("takes {}, and with those before it that is {} more than the bins hold",
                          quote(book.materials[material].name), -left[material]));
    }
  }
  if (const std::optional<BookFault> cycle = order_state(book)) faults.push_back(*cycle);
  return faults;
}

}  // namespace floorproof::orders
