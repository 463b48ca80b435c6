#include "engines/lanes/scan.hpp"

#include "engines/lanes/kernels/gaps.hpp"
#include "engines/lanes/kernels/timestamps.hpp"

namespace floorproof::lanes {
namespace {

std::size_t narrow_gaps_portably(std::span<Micrometres> gaps, Micrometres reach, BeltId* found) {
  std::size_t count = 0;
  for (std::size_t belt = 0; belt < gaps.size(); ++belt) {
    gaps[belt] = gap::narrowed(gaps[belt], reach);
    if (gap::is_shut(gaps[belt])) found[count++] = id_at<BeltId>(belt);
  }
  return count;
}

std::size_t find_due_portably(std::span<const Micrometres> due, Micrometres now, BeltId* found) {
  std::size_t count = 0;
  for (std::size_t belt = 0; belt < due.size(); ++belt)
    if (stamp::has_come(due[belt], now)) found[count++] = id_at<BeltId>(belt);
  return count;
}

}  // namespace

Scans scans_for(CpuPath path) {
  check_runs(path);
  return path == CpuPath::avx2 ? avx2_scans() : Scans{narrow_gaps_portably, find_due_portably};
}

}  // namespace floorproof::lanes
