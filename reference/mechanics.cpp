#include "reference/mechanics.hpp"

#include "reference/carriers/sections.hpp"
#include "reference/edits/edits.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference {
namespace {

using Type = DeferredCommand::Type;

template <class Fragment>
void flush_network(Fragment& networks, const DeferredCommand& command) {
  if (command.type == Type::create)
    networks.all[command.network].life = Life::working;
  else
    networks.all.erase(command.network);
}

/// frame/flush: by type, then content, whatever order the processors ran in.
void flush(World& world, const Context& context) {
  if (std::ranges::all_of(world.read<Deferred>(), &std::vector<DeferredCommand>::empty)) return;
  std::vector<DeferredCommand> commands;
  for (std::vector<DeferredCommand>& buffer : world.write<Deferred>()) {
    commands.insert(commands.end(), buffer.begin(), buffer.end());
    buffer.clear();
  }
  std::ranges::sort(commands);

  const Choices& choices = context.setup.rules.choices;
  bool added = false;
  for (const DeferredCommand& command : commands) {
    added = added || command.type == Type::add_tag;
    if (command.fragment == Fragment::pipe_networks)
      flush_network(world.write<PipeNetworks>(), command);
    else if (command.fragment == Fragment::rail_networks)
      flush_network(world.write<RailNetworks>(), command);
    else
      world.write<DirtyTag>().set =
          command.type == Type::add_tag || (added && choices.tag_flush == TagFlush::add_wins);
  }
  if (context.observer != nullptr) context.observer->on_event(world, {"frame/flush"_rule});
}

/// The compiler checks that the body takes the view of the processor that it is entered for.
template <ProcessorId P, void (*Body)(ViewOf<P>)>
void enter(Mechanics& mechanics) {
  mechanics[P] = [](World& world, const Context& context) { Body({world, context}); };
}

Mechanics assemble() {
  using P = ProcessorId;
  Mechanics mechanics{.flush = flush,
                      .cut =
                          [](World& world, const Context& context) {
                            cut_sections({world, context});
                          },
                      .edit = edit::apply};
  enter<P::bot_walk, processor::bot_walk>(mechanics);
  enter<P::settings, processor::settings>(mechanics);
  enter<P::topology, processor::topology>(mechanics);
  enter<P::supply, processor::supply>(mechanics);
  enter<P::recipes, processor::recipes>(mechanics);
  enter<P::direct, processor::direct>(mechanics);
  enter<P::pipes, processor::pipes>(mechanics);
  enter<P::rail_advance, processor::rail_advance>(mechanics);
  enter<P::bot_rail_priority, processor::bot_rail_priority>(mechanics);
  enter<P::rail_load, processor::rail_load>(mechanics);
  enter<P::belts, processor::belts>(mechanics);
  enter<P::bot_hand_off, processor::bot_hand_off>(mechanics);
  enter<P::bot_dispatch, processor::bot_dispatch>(mechanics);
  enter<P::piles, processor::piles>(mechanics);
  return mechanics;
}

}  // namespace

const Mechanics& true_mechanics() {
  static const Mechanics mechanics = assemble();
  return mechanics;
}

}  // namespace floorproof::reference
