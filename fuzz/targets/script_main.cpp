// libFuzzer target: any floor that reads plays without undefined behaviour, and breaks no check.
//
// Byte mutations rarely make sense as JSON, so the mutator often offers a generated case instead.
#include <cstdlib>
#include <iostream>

#include "fuzz/generators/cases.hpp"
#include "fuzz/trial.hpp"
#include "spec/data/cells.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"

namespace {

using namespace floorproof;

/// Floors that are merely slow would hide the ones that are wrong.
bool is_quick(FloorFile& floor) {
  const FloorRules& rules = floor.rules;
  constexpr std::int64_t most_passes = 3000;
  const std::int64_t passes_a_second =
      std::max(rules.belt_per_second, rules.rail_per_second) / rules.spacing() + 1;
  std::int64_t passes = 0;
  bool near = true;
  for (Line& line : floor.script) {
    auto* const command = std::get_if<Command>(&line.action);
    if (command == nullptr) continue;
    each_cell(*command, [&](Cell cell) { near = near && distance(cell, {}) < 200; });
    if (auto* const step = std::get_if<Step>(command)) {
      step->frames = std::min<std::int64_t>(step->frames, 40);
      passes += step->frames * (passes_a_second / rules.ticks_per_second + 1);
      for (const Microseconds length : step->frame_lengths)
        passes += length.value * passes_a_second / million + 1;
    }
  }
  return near && passes <= most_passes && rules.stock_queue <= units(200);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer fixes the names.
extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  if (seed % 64 == 0)
    if (const std::string text = one_line(to_json(fuzz::generate_case(seed, 0)));
        text.size() <= room)
      return text.copy(bytes, room);
  return LLVMFuzzerMutate(bytes, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    FloorFile floor = parse_floor("", {bytes, size}, {}, Reach::this_text);
    if (!is_quick(floor)) return -1;
    // The design as written has known faults, and so may any order but the simulator's.
    floor.rules.choices = {};
    FloorFile reordered = floor;
    for (Line& line : floor.script)
      if (auto* const step = std::get_if<Step>(std::get_if<Command>(&line.action)))
        step->order.clear();
    if (const auto failure = fuzz::try_floor(floor, {.orders = false}).failure) {
      std::cerr << failure->text << '\n';
      std::abort();
    }
    reference::Floor engine{floor.catalogue, floor.rules};
    play(reordered, engine);
  } catch (const BadInput&) {
    return 0;
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
