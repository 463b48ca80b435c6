#include "tools/bench/benchmarks.hpp"

#ifdef _WIN32
#include <windows.h>
//
#include <psapi.h>
#else
#include <sys/resource.h>
#endif
#if defined(__GLIBC__) || defined(_WIN32)
#include <malloc.h>
#endif

namespace floorproof::tools {

double peak_megabytes() {
#ifdef _WIN32
  PROCESS_MEMORY_COUNTERS used{};
  GetProcessMemoryInfo(GetCurrentProcess(), &used, sizeof used);
  return static_cast<double>(used.PeakWorkingSetSize) / 1024 / 1024;
#else
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  return static_cast<double>(used.ru_maxrss) / 1024;
#endif
}

double heap_megabytes() {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1024 / 1024;
#elif defined(_WIN32)
  std::size_t used = 0;
  for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;)
    used += block._useflag == _USEDENTRY ? block._size : 0;
  return static_cast<double>(used) / 1024 / 1024;
#else
  return 0;
#endif
}

}  // namespace floorproof::tools
