#include "oracle/judge/comparator.hpp"

#include <algorithm>

#include "spec/format/state_json.hpp"

namespace floorproof::oracle {
namespace {

using namespace reference;

template <class Tag>
bool is_within(Unit<Tag> a, Unit<Tag> b, Unit<Tag> tolerance) {
  return a >= b - tolerance && a <= b + tolerance;
}

/// Whether a stack goes from the end of one place to the start of the other.
bool leads_on(const World& world, Place from, Place to) {
  if (distance(from.cell, to.cell) != 1) return false;
  const Side side = toward(from.cell, to.cell);
  const auto tile = world.read<Grid>().find<TileId>(from);
  const auto next = world.read<Grid>().find<TileId>(to);
  if (!tile) {
    const auto splitter = world.read<Grid>().find<MachineId>(from);
    return splitter && next &&
           world.read<MachineLinks>().of[*splitter].sides[side] == Link{*next, Flow::out};
  }
  const TileLink& link = world.read<TileLinks>()[*tile];
  if (!next)
    return link.sides[side].flow == Flow::out &&
           std::holds_alternative<SplitterLink>(link.sides[side].other);
  // A belt that merges goes to the next tile's centre, which is no small step.
  return link.follower == next || (world.read<Tiles>()[*tile].carrier == Carrier::rail &&
                                   link.sides[side] == Link{*next, Flow::out});
}

bool is_near(const StackState& actual, const StackState& expected, Micrometres tolerance,
             const World& world) {
  if (actual.kind != expected.kind || actual.to != expected.to) return false;
  if (actual.at == expected.at)
    return actual.on == expected.on && is_within(actual.offset, expected.offset, tolerance);
  if ((actual.on == Bearer::rail) != (expected.on == Bearer::rail)) return false;
  return (leads_on(world, actual.at, expected.at) &&
          is_within(actual.offset, expected.offset + cell_length, tolerance)) ||
         (leads_on(world, expected.at, actual.at) &&
          is_within(actual.offset, expected.offset - cell_length, tolerance));
}

/// Each expected stack excuses at most one.
void absorb_positions(std::vector<StackState>& actual, std::vector<StackState> unmatched,
                      Micrometres tolerance, const World& world) {
  for (StackState& stack : actual) {
    const auto twin = std::ranges::find_if(unmatched, [&](const StackState& other) {
      return is_near(stack, other, tolerance, world);
    });
    if (twin == unmatched.end()) continue;
    stack = std::move(*twin);
    unmatched.erase(twin);
  }
}

class FluidAbsorber {
 public:
  FluidAbsorber(const Setup& setup, Amount tolerance) : setup_{setup}, tolerance_{tolerance} {}

  void operator()(KindId kind, Amount& actual, Amount expected) const {
    if (setup_.form_of(kind) == Form::fluid && is_within(actual, expected, tolerance_))
      actual = expected;
  }

  /// Either may have left out what is next to nothing.
  void operator()(Amounts& actual, const Amounts& expected) const {
    for (const Lot& lot : expected)
      if (std::ranges::count(actual, lot.kind, &Lot::kind) == 0) actual.push_back({lot.kind, {}});
    for (Lot& lot : actual) {
      const auto twin = std::ranges::find(expected, lot.kind, &Lot::kind);
      (*this)(lot.kind, lot.amount, twin == expected.end() ? Amount{} : twin->amount);
    }
  }

  void operator()(std::vector<RecipeAmounts>& actual,
                  const std::vector<RecipeAmounts>& expected) const {
    for (const RecipeAmounts& entry : expected)
      if (std::ranges::count(actual, entry.recipe, &RecipeAmounts::recipe) == 0)
        actual.push_back({entry.recipe});
    for (RecipeAmounts& entry : actual) {
      const auto twin = std::ranges::find(expected, entry.recipe, &RecipeAmounts::recipe);
      (*this)(entry.takes, twin == expected.end() ? Amounts{} : twin->takes);
      (*this)(entry.makes, twin == expected.end() ? Amounts{} : twin->makes);
    }
  }

 private:
  const Setup& setup_;
  Amount tolerance_;
};

}  // namespace

void absorb(State& actual, const State& expected, const Tolerances& tolerances,
            const Floor& floor) {
  if (tolerances.position > Micrometres{})
    absorb_positions(actual.stacks, expected.stacks, tolerances.position, floor.world());
  const FluidAbsorber fluid{floor.setup(), tolerances.fluid};
  for (MachineState& machine : actual.machines) {
    const auto twin =
        std::ranges::lower_bound(expected.machines, machine.name, {}, &MachineState::name);
    if (twin == expected.machines.end() || twin->name != machine.name) continue;
    if (machine.run && twin->run && is_within(machine.run->left, twin->run->left, tolerances.time))
      machine.run->left = twin->run->left;
    for (const auto field :
         {&MachineState::held, &MachineState::consumed, &MachineState::stock_shares})
      fluid(machine.*field, (*twin).*field);
    fluid(machine.rows, twin->rows);
    fluid(machine.shares, twin->shares);
  }
  for (const KindId kind : expected.totals.ids())
    for (const Total total : every<Total>())
      fluid(kind, actual.totals[kind][total], expected.totals[kind][total]);
  make_canonical(actual, floor.setup().catalogue);
}

}  // namespace floorproof::oracle
