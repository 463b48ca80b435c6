// One frame of many bitmap belts, for each instruction set.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "engines/lanes/kernels/bitmap.hpp"
#include "spec/data/words.hpp"

namespace floorproof::lanes {

enum class CpuPath : std::uint8_t { portable, avx2 };
constexpr auto words_for(CpuPath) { return word_list("portable", "avx2"); }

/// Those that this processor can run, the fastest last.
std::vector<CpuPath> cpu_paths();
/// Throws std::invalid_argument if this processor cannot run it.
void check_runs(CpuPath path);

/// The belts' words, a row at a time: a row holds the same word of each belt.
struct WordRows {
  /// A row's width is a multiple of this, so that vectors need no loop for the rest.
  static constexpr std::size_t group = 4;

  std::uint64_t* words;
  /// For each belt, 1 if its end is open, else 0.
  const std::uint64_t* open;
  std::size_t width;
  std::size_t rows;
};

constexpr std::size_t in_whole_groups(std::size_t belts) {
  return (belts + WordRows::group - 1) / WordRows::group * WordRows::group;
}

using Sweep = void (*)(WordRows);

/// Throws std::invalid_argument if this processor cannot run it.
Sweep sweep_for(CpuPath path);
void sweep_as_written(WordRows belts);
/// Null where it is not compiled, or this processor cannot run it.
Sweep avx2_sweep();

/// `Unit` reads, steps and writes `Unit::width` words at a time.
template <class Unit>
  requires bitmap::Word<typename Unit::Word>
[[gnu::always_inline]] inline void sweep_with(const WordRows& belts) {
  using W = typename Unit::Word;
  const W holes{bitmap::all_holes};
  const std::size_t width = belts.width;
  if (belts.rows == 1) {
#pragma GCC unroll 4
    for (std::size_t belt = 0; belt < width; belt += Unit::width) {
      const W open = Unit::read(belts.open + belt);
      const W word = Unit::step(Unit::read(belts.words + belt), holes, open).word;
      Unit::write(bitmap::drained(word, open), belts.words + belt);
    }
    return;
  }
  for (std::size_t belt = 0; belt < width; belt += Unit::width) {
    std::uint64_t* place = belts.words + belt;
    const W open = Unit::read(belts.open + belt);
    W behind = Unit::read(place + width);
    bitmap::Stepped<W> stepped = Unit::step(Unit::read(place), behind, open);
    Unit::write(bitmap::drained(stepped.word, open), place);
    for (std::size_t row = 2; row < belts.rows; ++row) {
      place += width;
      const W word = behind;
      behind = Unit::read(place + width);
      stepped = Unit::step(word, behind, stepped.flowing);
      Unit::write(stepped.word, place);
    }
    Unit::write(Unit::step(behind, holes, stepped.flowing).word, place + width);
  }
}

}  // namespace floorproof::lanes
