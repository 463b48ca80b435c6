#include "model/checking/twin.hpp"

#include "spec/data/cells.hpp"

namespace floorproof::checking {
namespace {

std::shared_ptr<const reference::Setup> varied(reference::Setup setup,
                                               EnumSet<Variation> variations) {
  std::int64_t& tiles = setup.rules.section_tiles;
  if (variations.has(Variation::section_length)) tiles = tiles == 2 ? 7 : 2;
  return std::make_shared<const reference::Setup>(std::move(setup));
}

/// Multiplying by a number that is prime to the count scatters the ids and repeats none.
template <Id I, class T>
void scatter_ids(reference::Slots<I, T>& slots, std::size_t count) {
  constexpr std::size_t stride = 37;
  std::vector<I> order;
  for (std::size_t i = 0; i < count; ++i) order.push_back(id_at<I>(i * stride % count));
  slots.deal_from(std::move(order));
}

}  // namespace

// The offset is odd on both axes, and takes a floor near the origin across both of them.
Twin::Twin(const reference::Setup& setup, const reference::Mechanics& mechanics, const Order& order,
           EnumSet<Variation> variations)
    : offset_{variations.has(Variation::moved) ? Cell{-1013, -7} : Cell{}},
      floor_{varied(setup, variations)} {
  floor_.use(mechanics);
  floor_.set_order(order);
  reference::World& world = floor_.world();
  if (variations.has(Variation::indexes)) scatter_ids(world.write<reference::Indexes>(), 96);
  if (variations.has(Variation::storage)) {
    scatter_ids(world.write<reference::Bodies>(), 24);
    scatter_ids(world.write<reference::Tiles>(), 128);
    scatter_ids(world.write<reference::PipeNetworks>().all, 8);
    scatter_ids(world.write<reference::RailNetworks>().all, 8);
  }
}

Reply Twin::apply(const Command& command) { return floor_.apply(moved(command, offset_)); }

State Twin::observe() const {
  State state = floor_.observe();
  const auto back = [&](Cell& cell) { cell = cell + Cell{-offset_.x, -offset_.y}; };
  for (MachineState& machine : state.machines) back(machine.at);
  for (StackState& stack : state.stacks) back(stack.at.cell);
  for (PileState& pile : state.piles) back(pile.at);
  for (BotState& bot : state.bots) back(bot.at);
  return state;
}

}  // namespace floorproof::checking
