// How a floor works, as data: a schedule can reorder it and a planted fault can swap a part.
#pragma once

#include "reference/context.hpp"
#include "spec/rules/chain.hpp"

namespace floorproof::reference {

using Stage = void (*)(World&, const Context&);

struct Mechanics {
  std::array<Stage, processor_count> processors{};
  Stage flush = nullptr;
  /// Cuts sections between frames, after an edit.
  Stage cut = nullptr;
  Reply (*edit)(World&, const Context&, const Command&) = nullptr;
  Kernels kernels{};

  Stage& operator[](ProcessorId processor) { return processors[number(processor)]; }

  static bool has_work(ProcessorId processor, const World& world) {
    return occupied_fragments(world).covers(declarations[number(processor)].needs);
  }

  void run(ProcessorId processor, World& world, Context context) const {
    if (!has_work(processor, world)) return;
    context.processor = processor;
    processors[number(processor)](world, context);
  }
};

/// The specification's own.
const Mechanics& true_mechanics();

}  // namespace floorproof::reference
