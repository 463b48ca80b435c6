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

/// Rule frame/flush (step, assumed, §3.1). After the last processor, deferred commands are applied
/// by type (create, add a tag, remove a tag, destroy) and then by content. If one flush both adds
/// and removes the dirty tag, the choice `tag_flush` says which wins.
void frame_flush(World& world, const Context& context) {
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

/// Rule frame/access (definition, stated, §3.1). A processor reads and writes only what it
/// declares, and declares each processor that it must follow. Two that are not ordered may run
/// either way round, so they must give one result. None is pruned, since an order that passes
/// through it would be lost.
template <ProcessorId P>
void frame_access(World& world, const Context& context) {
  // A view has only what `declaration_of` gives it, so any other access fails to compile.
  void (*const body)(ViewOf<P>) = std::get<number(P)>(processor::all);
  body({world, context});
}

template <std::size_t... Ids>
Mechanics assemble(std::index_sequence<Ids...>) {
  return {.processors = {frame_access<id_at<ProcessorId>(Ids)>...},
          .flush = frame_flush,
          .cut =
              [](World& world, const Context& context) {
                section_cut({world, context});
              },
          .edit = edit::apply};
}

}  // namespace

const Mechanics& true_mechanics() {
  static const Mechanics mechanics = assemble(std::make_index_sequence<processor_count>{});
  return mechanics;
}

}  // namespace floorproof::reference
