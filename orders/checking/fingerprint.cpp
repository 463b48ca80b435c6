#include "orders/checking/exploration.hpp"

#include "reference/state/packing.hpp"

namespace floorproof::orders {
namespace {

class Printer {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (add(values), ...);
  }

  std::string bytes;

 private:
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void add(T value) {
    const auto wide = static_cast<std::int64_t>(value);
    reference::pack_number(static_cast<std::uint64_t>((wide << 1) ^ (wide >> 63)), bytes);
  }
  void add(Microseconds time) { add(time.value); }
  void add(Cell cell) { (*this)(cell.x, cell.y); }
  void add(const PartRef& ref) { (*this)(ref.handle.index, ref.handle.generation, ref.meant); }
  template <class T>
  void add(const std::optional<T>& value) {
    add(value.has_value());
    if (value) add(*value);
  }
  template <std::ranges::sized_range Range>
  void add(const Range& range) {
    add(range.size());
    for (const auto& value : range) add(value);
  }
};

}  // namespace

std::string fingerprint_of(const ShopState& state) {
  Printer print;
  const bool has_appointments = state.orders_placed < state.book().orders.size() ||
                                state.events_done < state.book().events.size();
  if (has_appointments) print(state.now, state.steps_now);
  print(has_appointments, state.next, state.has_changed, state.orders_placed, state.events_done,
        state.unfinished);
  for (const auto& [phase, work_remaining, slot, inputs, awaited, left, ends] : state.tasks)
    print(phase, work_remaining, slot, inputs, awaited, ends.has_value(),
          ends ? *ends - state.now : left);
  for (const MachineState& station : state.machines) print(station.standing, station.powered);
  for (const auto& [standing, at, job] : state.bots) {
    print(standing, at, job.has_value());
    if (job)
      print(job->part, job->loaded, job->goal, state.now - job->set_out, job->arrives - state.now);
  }
  print(state.registry.records.size(), state.registry.reusable, state.registry.created);
  for (const auto& [life, part] : state.registry.records) {
    const auto& [serial, maker, consumer, at, exported, claimed] = part;
    print(life.generation, life.owner);
    if (kernel::is_live(life)) print(serial, maker, consumer, at, exported, claimed);
  }
  print(state.spare, state.maybe_ready, state.new_graphs, state.newly_waiting, state.queued,
        state.to_move);
  return std::move(print.bytes);
}

}  // namespace floorproof::orders
