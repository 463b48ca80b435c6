// Other ways with bots, piles and cargo that has lost its destination.
#include "properties/variants/variant.hpp"
#include "reference/bots/navigation.hpp"
#include "reference/piles/piles.hpp"

namespace floorproof::variants {
namespace {

using namespace reference;

void walk_slower(World& world, const Context& context) {
  Context slower = context;
  slower.pass_budget.bot = Micrometres{context.pass_budget.bot.value * 375 / 400};
  run_as_written(ProcessorId::bot_walk, world, slower);
}

/// Square rings, each in reading order, as two nested loops would search them.
Cell first_in_rings(Cell from, std::predicate<Cell> auto suits) {
  for (std::int32_t reach = 0;; ++reach)
    for (std::int32_t y = -reach; y <= reach; ++y)
      for (std::int32_t x = -reach; x <= reach; ++x)
        if (suits(from + Cell{x, y})) return from + Cell{x, y};
}

enum class Placing : std::uint8_t { in_rings, never_joining };

template <Placing How>
void place_piles(World& world, const Context&) {
  Piles& piles = world.write<Piles>();
  std::vector<PileId> unplaced;
  for (const auto& [id, pile] : piles.all)
    if (!pile.placed) unplaced.push_back(id);
  for (const PileId id : unplaced) {
    const Pile pile = piles.all.at(id);
    const auto suits = [&](Cell cell) {
      return !world.read<Grid>().cells.contains({cell}) &&
             (How == Placing::in_rings ? piles.suits(cell, pile.kind)
                                       : !piles.on_cell.contains(cell));
    };
    pile_join(piles, id,
              How == Placing::in_rings ? first_in_rings(pile.cell, suits)
                                       : nearest_cell(pile.cell, suits));
  }
}

/// A rebuild asks this only to find a new address.
bool give_to_none(const Trader&, const Trader&) { return false; }

}  // namespace

Variants ground_variants() {
  using enum ProcessorId;
  return {
      {"bot/walk", "slower", "Bots walk at 375/400 of the speed.",
       with_processor(bot_walk, walk_slower)},
      {"pile/place", "in-rings", "A pile takes the first cell that suits in growing squares.",
       with_processor(piles, place_piles<Placing::in_rings>)},
      {"pile/place", "never-joining", "A pile that falls takes a cell of its own.",
       with_processor(piles, place_piles<Placing::never_joining>)},
      {"claim/readdress", "always-dropped", "Cargo that loses its destination becomes a pile.",
       with_kernel_in<topology, &Kernels::may_give, give_to_none>()},
  };
}

}  // namespace floorproof::variants
