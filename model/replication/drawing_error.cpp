#include "model/replication/drawing_error.hpp"

#include "reference/replication/sync.hpp"
#include "spec/rules/kernels/slide.hpp"

namespace floorproof::replication {
namespace {

using namespace reference;
using Marks = std::vector<Truth::Marked>;

std::optional<std::size_t> place_of(const Marks& stacks, std::uint32_t mark) {
  const auto found = std::ranges::find(stacks, mark, &Truth::Marked::mark);
  return found == stacks.end() ? std::nullopt
                               : std::optional{static_cast<std::size_t>(found - stacks.begin())};
}

/// Then no stack can be taken for the one behind it.
bool is_sparser_than(const Marks& stacks, Micrometres travel) {
  return std::ranges::adjacent_find(stacks, [&](const auto& ahead, const auto& next) {
           return ahead.at - next.at <= travel;
         }) == stacks.end();
}

/// One section, from one look to the next.
struct Stretch {
  const Marks& first;
  const Marks& last;
  Micrometres travel;
  /// What rounding the clock and the slide can add.
  Micrometres slack;
  bool unambiguous = is_sparser_than(first, travel) && is_sparser_than(last, travel);

  Fault check(const Truth::Marked& stack, const std::vector<DrawnStack>& drawn,
              DrawingErrors& errors) const {
    const auto earlier = place_of(first, stack.mark);
    const auto later = place_of(last, stack.mark);
    ++(earlier || later ? errors.checked : errors.unseen);
    if (!earlier && !later) return std::nullopt;
    const auto error_of = [&](const DrawnStack& one) {
      const bool is_it = (earlier && one.earlier == earlier) || (later && one.later == later);
      return is_it ? std::optional{std::max(one.at - stack.at, stack.at - one.at)} : std::nullopt;
    };
    std::optional<Micrometres> error;
    for (const DrawnStack& one : drawn)
      if (const auto off = error_of(one); off && (!error || *off < *error)) error = off;
    if (!error) return "is not drawn";

    const bool through = earlier && later;
    Micrometres& largest = through ? errors.in_both : errors.in_one;
    largest = std::max(largest, *error);
    const Micrometres bound = through && unambiguous ? Micrometres{travel.value / 4} : travel;
    if (kernel::drawn_within(stack.at + *error, stack.at, bound + slack)) return std::nullopt;
    return "is drawn " + text(*error) + " away, and the bound is " + text(bound);
  }
};

}  // namespace

const Marks& Truth::on(ProxyId id) const {
  static const Marks none;
  const auto found = sections.find(id);
  return found == sections.end() ? none : found->second;
}

Truth truth_of(const World& world, Microseconds now, const Truth& before, std::uint32_t& marks) {
  Truth truth{now};
  const auto add = [&](ProxyId id, const Stack& stack, Micrometres at) {
    const Marks& earlier = before.on(id);
    const auto place = place_of(earlier, stack.trace_mark.mark);
    const bool is_new = !place || earlier[*place].at > at;
    if (is_new) stack.trace_mark.mark = marks = std::max(marks + 1, 1U);
    truth.sections[id].push_back(
        {stack.trace_mark.mark, at,
         is_new ? Micrometres{} : earlier[*place].ridden + at - earlier[*place].at});
  };
  const Sections& sections = world.read<Sections>();
  for (const SectionId id : sections.all.ids()) {
    const Section& section = sections.all[id];
    const Micrometres start = sections.tile_positions[section.tiles.front()].start;
    for (const Cargo* const cargo :
         std::array<const Cargo*, 2>{&world.read<BeltCargo>(), &world.read<RailCargo>()})
      for (const Stack& stack : cargo->on_section[id])
        add(proxy_id(world.read<Tiles>(), section), stack,
            sections.tile_positions[stack.tile].start - start + stack.offset);
  }
  for (const MachineId id : world.read<Bodies>())
    for (const Stack& stack : world.read<BeltCargo>().splitters[id].stacks)
      add(proxy_id(world.read<Bodies>()[id]), stack, stack.offset);
  return truth;
}

/// Rule law/drawing (law, assumed, §6). With both samples at hand and no edit between them, a stack
/// that is in either is drawn within the travel between them. It is within a quarter of that if it
/// is in both, and no two stacks are as close as that travel. A stack that comes round to its
/// section again counts as a new one.
Fault law_drawing(const std::vector<Truth>& frames, const Client& client, const FloorRules& rules,
                  DrawingErrors& belts, DrawingErrors& rails) {
  for (std::size_t frame = 1; frame + 1 < frames.size(); ++frame)
    for (const auto& [id, stacks] : frames[frame].sections) {
      const Proxy* const proxy = client.find(id);
      if (proxy == nullptr) return "the client lacks a section that has stacks";
      const bool is_rail = proxy->section && proxy->section->carrier == Carrier::rail;
      const Micrometres speed = is_rail ? rules.rail_per_second : rules.belt_per_second;
      const Stretch stretch{frames.front().on(id), frames.back().on(id),
                            longest_travel(speed, frames.back().time - frames.front().time),
                            longest_travel(speed, Microseconds{1}) + Micrometres{1}};
      // A frame of no length puts this moment on one of the samples, where nothing is slid.
      if (frames[frame].time == frames.front().time || frames[frame].time == frames.back().time)
        continue;
      DrawingErrors& errors = is_rail ? rails : belts;
      errors.travel = std::max(errors.travel, stretch.travel);
      const std::vector<DrawnStack> drawn = client.stacks(id, frames[frame].time);
      for (const Truth::Marked& stack : stacks)
        if (const Fault fault = stretch.check(stack, drawn, errors))
          return "at " + text(frames[frame].time) + ", the stack " + text(stack.at) + " along " +
                 (proxy->section ? "the section at " + text(proxy->section->tiles.front().place)
                                 : "a splitter") +
                 " " + *fault;
    }
  return std::nullopt;
}

}  // namespace floorproof::replication
