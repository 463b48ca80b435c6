#include "reference/carriers/beltway.hpp"

#include "reference/machines/trade.hpp"

namespace floorproof::reference {

Beltway::Beltway(BeltView view)
    : view_{view},
      set_{view.read<Sections>().belts},
      cargo_{view.write<BeltCargo>()},
      spacing_{view.rules().spacing()} {
  gather(view.read<Sections>(), set_, cargo_, view.span().belt);
  for (const LaneId id : set_.lanes.ids())
    if (const auto splitter = set_.lanes[id].splitter) {
      std::vector<Stack>& stacks = cargo_.splitters[*splitter].stacks;
      for (const Stack& stack : stacks)
        riders(id).push_back({stack, {stack.offset, view.span().belt}});
      stacks.clear();
    }
}

void Beltway::put_back() {
  for (const LaneId id : set_.lanes.ids())
    if (const auto splitter = set_.lanes[id].splitter) {
      for (const auto& [stack, motion] : riders(id))
        cargo_.splitters[*splitter].stacks.push_back(
            {.kind = stack.kind, .offset = motion.position, .chalk = stack.chalk});
      riders(id).clear();
    }
  scatter(view_.read<Sections>(), set_, cargo_);
  forget_departures(cargo_);
}

void Beltway::advance(LaneId lane) {
  const Lane& shape = set_.lanes[lane];
  std::vector<Rider>& file = riders(lane);
  if (file.empty()) return;
  if (shape.ring) {
    for (Rider& rider : file)
      rider.motion = view_.kernels().turn_ring(rider.motion, shape.length());
    std::ranges::stable_sort(file, std::greater{},
                             [](const Rider& rider) { return rider.motion.position; });
    view_.fire({"belt/ring"_rule, entity_of(shape)});
  } else if (advance_file(view_.context(), file, kernel::stop_at(shape.length(), spacing_))) {
    view_.fire({"belt/advance"_rule, entity_of(shape)});
  }
}

const Rider* Beltway::waiting(LaneId lane) const {
  const std::vector<Rider>& file = riders(lane);
  return !file.empty() && file.front().motion.position >= set_.lanes[lane].length() ? &file.front()
                                                                                    : nullptr;
}

void Beltway::leave(LaneId lane, const Event& event) {
  take_front(cargo_.in_hand[lane]);
  view_.fire(event);
  advance(lane);
}

std::optional<Motion> Beltway::landing(LaneId lane, Micrometres budget) const {
  const Hand& hand = cargo_.in_hand[lane];

  const Micrometres open = kernel::stop_at(set_.lanes[lane].length(), spacing_);
  const Micrometres rear =
      hand.riders.empty() ? hand.departed.value_or(open) : hand.riders.back().motion.position;
  const auto landed = view_.kernels().land({}, budget, {rear, -spacing_}, spacing_);
  return landed.accepted ? std::optional{landed.motion} : std::nullopt;
}

void Beltway::pass(LaneId from, LaneId to, const Event& event) {
  const Rider front = riders(from).front();
  riders(to).push_back({front.stack, landing(to, front.motion.budget).value()});
  leave(from, event);
}

void Beltway::merge(LaneId into, const Merge& merge) {
  const Rider* const front = waiting(merge.from);
  if (front == nullptr) return;
  const Lane& shape = set_.lanes[into];
  std::vector<Rider>& file = riders(into);
  Neighbours beyond{kernel::stop_at(shape.length(), spacing_), -spacing_};
  if (shape.ring)
    beyond = file.empty() ? Neighbours{merge.centre + shape.length(), -spacing_}
                          : Neighbours{file.back().motion.position + shape.length(),
                                       file.front().motion.position - shape.length()};
  const auto landed = view_.kernels().land(merge.centre, front->motion.budget,
                                           neighbours_of(file, merge.centre, beyond), spacing_);
  if (!landed.accepted) return;

  Rider rider{front->stack, landed.motion};
  if (shape.ring) rider.motion = {rider.motion.position % shape.length(), {}};
  join_file(file, rider);
  leave(merge.from, {"belt/merge"_rule, set_.lanes[merge.from].tiles.back(),
                     tile_at(shape, merge.centre), one(rider.stack.kind)});
}

bool Beltway::has_room(PortLink port, Solid kind) const {
  const auto machine = view_.find(port.machine);
  return machine && machine->uses_port(kind, port.port) && machine->room(kind) >= one_unit;
}

void Beltway::deliver(LaneId from, PortLink port, Event event) {
  const auto machine = view_.find(port.machine).value();
  const Solid kind = riders(from).front().stack.kind;
  machine.deliver(kind, one_unit);
  event.object = machine.id();
  event.lot = one(kind);
  leave(from, event);
}

std::optional<Solid> Beltway::offered(PortLink port) const {
  const auto machine = view_.find(port.machine);
  const Few<Solid> kinds = machine ? offered_solids(*machine, port.port) : Few<Solid>{};
  return kinds.empty() ? std::nullopt : std::optional{kinds.front()};
}

void Beltway::load(PortLink port, LaneId to, Event event) {
  const auto machine = view_.find(port.machine).value();
  const Solid kind = offered(port).value();
  machine.take(kind, one_unit);
  riders(to).push_back({{kind}, landing(to, view_.span().belt).value()});
  event.subject = machine.id();
  event.lot = one(kind);
  view_.fire(event);
}

}  // namespace floorproof::reference
