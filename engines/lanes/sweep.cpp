#include "engines/lanes/sweep.hpp"

#include <stdexcept>
#include <string>

namespace floorproof::lanes {
namespace {

struct OneWord {
  using Word = std::uint64_t;
  static constexpr std::size_t width = 1;
  static Word read(const Word* from) { return *from; }
  static void write(Word word, Word* to) { *to = word; }
  static auto step(Word word, Word behind, Word flowing) {
    return bitmap::step(word, behind, flowing);
  }
};

struct OneWordAsWritten : OneWord {
  static auto step(Word word, Word behind, Word flowing) {
    return bitmap::step_as_written(word, behind, flowing);
  }
};

void sweep_portably(WordRows belts) { sweep_with<OneWord>(belts); }

Sweep sweep_or_null(CpuPath path) { return path == CpuPath::avx2 ? avx2_sweep() : sweep_portably; }

}  // namespace

void sweep_as_written(WordRows belts) { sweep_with<OneWordAsWritten>(belts); }

std::vector<CpuPath> cpu_paths() {
  std::vector<CpuPath> paths;
  for (const CpuPath path : every<CpuPath>())
    if (sweep_or_null(path) != nullptr) paths.push_back(path);
  return paths;
}

void check_runs(CpuPath path) {
  if (sweep_or_null(path) == nullptr)
    throw std::invalid_argument{"this processor cannot run the path " + std::string{word(path)}};
}

Sweep sweep_for(CpuPath path) {
  check_runs(path);
  return sweep_or_null(path);
}

}  // namespace floorproof::lanes
