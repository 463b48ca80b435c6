#include "model/orders/fingerprint.hpp"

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

std::string fingerprint_of(const Works& works) {
  Printer print;
  const bool has_appointments = works.orders_placed < works.book().orders.size() ||
                                works.events_done < works.book().events.size();
  if (has_appointments) print(works.now, works.steps_now);
  print(has_appointments, works.next, works.astir, works.orders_placed, works.events_done,
        works.unfinished);
  for (const auto& [phase, work_remaining, slot, inputs, awaited, left, ends] : works.tasks)
    print(phase, work_remaining, slot, inputs, awaited, ends.has_value(),
          ends ? *ends - works.now : left);
  for (const Station& station : works.stations) print(station.standing, station.powered);
  for (const auto& [standing, at, haul] : works.haulers) {
    print(standing, at, haul.has_value());
    if (haul)
      print(haul->part, haul->loaded, haul->goal, works.now - haul->set_out,
            haul->arrives - works.now);
  }
  print(works.registry.records.size(), works.registry.reusable, works.registry.created);
  for (const auto& [life, part] : works.registry.records) {
    const auto& [serial, maker, consumer, at, exported, claimed] = part;
    print(life.generation, life.owner);
    if (kernel::is_live(life)) print(serial, maker, consumer, at, exported, claimed);
  }
  print(works.spare, works.maybe_ready, works.new_graphs, works.newly_waiting, works.queued,
        works.to_move);
  return std::move(print.bytes);
}

}  // namespace floorproof::orders
