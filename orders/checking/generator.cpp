#include "orders/checking/campaign.hpp"

#include <random>

#include "fuzz/generators/random.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::orders {
namespace {

using fuzz::any_cell_near;
using fuzz::one_in;
using fuzz::roll;

/// In halves of a second, so that things often fall together.
Microseconds any_time(int most_seconds) {
  return Microseconds{million / 2} * roll(0, 2 * most_seconds);
}

template <Id I, class T>
I any_id(const Column<I, T>& column) {
  return id_at<I>(roll(0, static_cast<int>(column.size()) - 1));
}

std::string numbered(const char* noun, std::size_t count) { return noun + std::to_string(count); }

void add_any_shop(Book& book) {
  for (int left = roll(1, 3); left > 0; --left)
    book.processes.push_back({numbered("p", book.processes.size())});
  for (int left = roll(1, 4); left > 0; --left)
    book.machines.push_back({.name = numbered("m", book.machines.size()),
                             .slots = static_cast<std::size_t>(one_in(3) ? roll(2, 3) : 1),
                             .at = any_cell_near({}, 4)});
  for (const SkillId process : book.processes.ids()) {
    const MachineId sure = any_id(book.machines);
    for (const MachineId id : book.machines.ids())
      if (id == sure || one_in(3))
        book.machines[id].skills.push_back(
            {process, Speed{fuzz::any_of({million, million / 2, 3 * million})}});
  }
  for (int left = one_in(3) ? 0 : roll(1, 3); left > 0; --left)
    book.bots.push_back({numbered("b", book.bots.size()), any_cell_near({}, 4)});
  for (int left = roll(1, 2); left > 0; --left)
    book.bins.push_back({numbered("bin", book.bins.size()), any_cell_near({}, 4)});
  book.materials = {{"steel"}};
  book.rules.pick_up_time = any_time(1);
}

void add_any_order(Book& book) {
  const OrderId order =
      book.orders.add({numbered("o", book.orders.size()), one_in(3) ? any_time(8) : Microseconds{},
                       any_id(book.bins)});
  const std::size_t first = book.operations.size();
  for (int left = roll(1, 6); left > 0; --left) {
    Operation operation{numbered("s", book.operations.size() - first), order,
                        any_id(book.processes), any_time(3)};
    for (std::size_t earlier = first; earlier < book.operations.size(); ++earlier)
      if (one_in(2)) operation.after.push_back(id_at<OperationId>(earlier));
    if (one_in(3)) {
      operation.takes = {{MaterialId{}, roll(1, 2)}};
      std::vector<Materials>& stock = book.bins[any_id(book.bins)].stock;
      stock.resize(1);
      stock.front().count += operation.takes.front().count + roll(0, 1);
    }
    book.operations.push_back(std::move(operation));
  }
}

void add_any_disruption(Book& book) {
  const bool is_bot = !book.bots.empty() && one_in(2);
  const bool is_power = !is_bot && one_in(4);
  Event event{any_time(12), one_in(2) ? 0 : roll(0, 20),
              is_power ? Verb::power_off : Verb::destroy};
  event.target = is_bot ? decltype(event.target){any_id(book.bots)} : any_id(book.machines);
  book.events.push_back(event);
  event.time += any_time(5);
  event.verb = is_power ? Verb::power_on : Verb::rebuild;
  book.events.push_back(event);
}

/// The same book, with its numbers as far out as a file may have them.
void stretch_to_limits(Book& book) {
  constexpr auto far_out = static_cast<std::int32_t>(floorproof::limits::coordinate);
  // No machine is slower than half speed, and no operation longer than three seconds.
  for (Operation& operation : book.operations)
    operation.time = operation.time * (limits::seconds / 6);
  for (Machine& machine : book.machines) machine.at = {far_out, -far_out};
  book.machines.front().slots = limits::slots;
  book.bins.front().at = {-far_out, far_out};
  book.orders.back().placed = seconds(limits::seconds);
}

}  // namespace

Book generate_book(std::uint64_t seed, std::uint64_t index, const Repairs& repairs) {
  Book book{.rules = {.repairs = repairs}};
  fuzz::with_seed(seed, index, [&] {
    add_any_shop(book);
    for (int left = roll(1, 4); left > 0; --left) add_any_order(book);
    for (int left = roll(0, 6); left > 0; --left) add_any_disruption(book);
  });
  constexpr std::uint64_t period_of_limits = 64;
  if (index % period_of_limits == period_of_limits - 1) stretch_to_limits(book);
  std::ranges::stable_sort(book.events, {}, [](const Event& event) {
    return std::pair{event.time, event.after_steps};
  });
  return book;
}

Book large_book(std::size_t orders) {
  constexpr std::size_t processes = 20;
  constexpr std::size_t steps = 10;
  std::mt19937 random{1};
  const auto cell_at = [](std::size_t place) {
    return Cell{static_cast<std::int32_t>(place % 20), static_cast<std::int32_t>(place / 20)};
  };
  Book book{.materials = {{"steel"}},
            .bins = {{"store", {10, 5}, {{MaterialId{}, static_cast<std::int64_t>(orders)}}}}};
  while (book.processes.size() < processes)
    book.processes.push_back({numbered("p", book.processes.size())});
  for (std::size_t place = 0; place < 200; ++place) {
    book.machines.push_back({numbered("m", place),
                             {{id_at<SkillId>(place % processes)}},
                             1 + place % 2,
                             true,
                             cell_at(place)});
    if (place % 2 == 0) book.bots.push_back({numbered("b", place), cell_at(place)});
  }
  while (book.orders.size() < orders) {
    const OrderId order = book.orders.add({numbered("o", book.orders.size())});
    for (std::size_t step = 0; step < steps; ++step) {
      const auto back = [&](std::size_t count) {
        return id_at<OperationId>(book.operations.size() - count);
      };
      Operation operation{numbered("s", step), order, id_at<SkillId>(random() % processes),
                          seconds(1 + static_cast<std::int64_t>(random() % 60))};
      if (step == 0) operation.takes = {{MaterialId{}, 1}};
      if (step > 0) operation.after = {back(step % 3 == 2 ? 2 : 1)};
      if (step > 0 && step % 3 == 0) operation.after.push_back(back(2));
      book.operations.push_back(std::move(operation));
    }
  }
  return book;
}

}  // namespace floorproof::orders
